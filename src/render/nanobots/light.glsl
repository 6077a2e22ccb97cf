// What the nanobots' shaders share. Colours are linear, with a gamma of 2, since square roots are cheap.
//
// A light's direction is its slope: how far it leans along x and z for each unit of height. Its shadow map holds the
// height of the first surface on each ray, so a level face has one value all over and cannot shadow itself.

const vec2 SUN_SLOPE = vec2(0.42, -0.72);
const vec3 SUN = vec3(0.86, 0.78, 0.63);
// These two match shadows.rs.
const int SKY_MAPS = 32;
const vec2 SKY_GRID = vec2(8.0, 4.0);
const float MAX_HEIGHT = 256.0;
// How much of the sky a face is taken to see until that has been worked out.
const float USUAL_SKY = 0.8;
const float GOLDEN_ANGLE = 2.3999632;

// Of the cube.
uniform float side;

// From 0 to 1 for the cube, inside a margin that stays empty.
vec2 onMap(vec3 at, vec2 slope) {
    vec3 centred = at / side - 0.5;
    return 0.5 + 0.98 * (centred.xz - slope * centred.y) / (1.0 + abs(slope));
}

// The sky's lights lie on a spiral, denser overhead as their share of a level face's light is.
float skyLean(int map) {
    float sineSquared = 0.88 * (float(map) + 0.5) / float(SKY_MAPS);
    return sqrt(sineSquared / (1.0 - sineSquared));
}

vec2 heading(float angle) {
    return vec2(cos(angle), sin(angle));
}

vec2 inSkyAtlas(vec2 at, int map) {
    return (at + vec2(map & 7, map >> 3)) / SKY_GRID;
}

// Leaves most colours as they are, and rolls the brightest off towards white.
vec3 toneMapped(vec3 colour) {
    float peak = max(colour.r, max(colour.g, colour.b));
    float excess = max(peak - 0.72, 0.0);
    float lost = excess - 0.28 * excess / (excess + 0.28);
    return sqrt(mix(colour * (1.0 - lost / max(peak, 0.72)), vec3(peak - lost), 0.2 * lost));
}
