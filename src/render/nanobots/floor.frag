uniform vec4 area;
uniform vec3 background;
uniform vec3 colour;
uniform vec3 ink;
uniform float strength;
uniform vec2 pixels;
in vec2 at;
out vec4 pixel;

void main() {
    vec2 perPixel = fwidth(at);
    vec2 lines = 1.0 - min(abs(fract(at + 0.5) - 0.5) / perPixel, 1.0);
    float grid = max(lines.x, lines.y) * (1.0 - smoothstep(0.08, 0.3, max(perPixel.x, perPixel.y)));
    vec2 beyond = abs(at - 0.5 * side) - 0.5 * side;
    vec2 pixelsOut = beyond / perPixel;
    float onFloor = clamp(0.5 - max(pixelsOut.x, pixelsOut.y), 0.0, 1.0);
    vec3 ground = mix(background, mix(colour, ink, 0.035 * grid), onFloor);

    // Shadows reach past the cube's floor, and fade before the edge of what is drawn.
    vec2 room = min(at - area.xy, area.zw - at) / (0.22 * side);
    float shown = strength * smoothstep(0.0, 1.0, min(room.x, room.y));
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 point = vec3(at.x, 0.02, at.y);
    vec3 light = vec3(0.6, 0.62, 0.69) * mix(vec3(0.2, 0.24, 0.32), vec3(1.0), skySeen(point, UP, 0.035 * side, 1.0));
    light += vec3(0.4, 0.38, 0.31) * sunSeen(point, UP);

    // The canvas has no border, so its edge must not be seen to cut the floor.
    vec2 inset = min(gl_FragCoord.xy, pixels - gl_FragCoord.xy) / (0.05 * min(pixels.x, pixels.y));
    float fade = smoothstep(0.0, 1.0, min(inset.x, inset.y));
    pixel = vec4(mix(background, ground * sqrt(mix(vec3(1.0), light, shown)), fade), 1.0);
}
