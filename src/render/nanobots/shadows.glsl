// Reads the shadow maps. With FULL, shadows soften with distance and the sky casts them too.

uniform highp sampler2D sunMap;
// A texel of the sun's map, in voxels.
uniform float sunTexel;

float heightOn(highp sampler2D map, vec2 at) {
    return (1.0 - textureLod(map, at, 0.0).r) * MAX_HEIGHT;
}

// How far below the sun's first surface the point lies.
float depthInShadow(vec3 at) {
    return heightOn(sunMap, onMap(at, SUN_SLOPE)) - at.y;
}

#ifdef FULL

uniform highp sampler2D skyAtlas;
uniform int skyMapsDrawn;

const mat2 TURN = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));

// Differs between neighbouring pixels, which turns bands into a fine grain.
float noiseAngle() {
    return 6.2831853 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
}

// Samples stay in the plane of the face, so that it cannot shadow itself.
mat2x3 planeOf(vec3 normal) {
    return mat2x3(abs(normal.yzx), abs(normal.zxy));
}

float sunSeen(vec3 at, vec3 normal) {
    const float SPREAD = 0.085;
    const int SEARCHES = 6;
    const int SAMPLES = 16;
    mat2x3 plane = planeOf(normal);
    float widest = 0.05 * side;
    vec2 way = heading(noiseAngle());
    // What casts the shadow is found first, since the further it is, the softer the edge.
    float depth = depthInShadow(at);
    vec2 blockers = depth > 0.0 ? vec2(depth, 1.0) : vec2(0.0);
    for (int index = 1; index <= SEARCHES; index++, way = TURN * way) {
        float reach = widest * float(index) / float(SEARCHES);
        depth = depthInShadow(at + plane * way * reach);
        if (depth * SPREAD > reach) blockers += vec2(depth, 1.0);
    }
    float radius = clamp(SPREAD * blockers.x / max(blockers.y, 1.0), 1.4 * sunTexel, widest);
    float seen = 0.0;
    for (int index = 0; index < SAMPLES; index++, way = TURN * way) {
        seen += step(depthInShadow(at + plane * way * radius * sqrt((float(index) + 0.5) / float(SAMPLES))), 0.0);
    }
    return seen / float(SAMPLES);
}

// Samples are scattered over `blur` voxels. A map that is not drawn yet counts as `unknown`.
float skySeen(vec3 at, vec3 normal, float blur, float unknown) {
    mat2x3 plane = planeOf(normal);
    vec2 way = vec2(1.0, 0.0);
    vec2 scatter = heading(noiseAngle()) * blur;
    vec2 sum = vec2(0.0, 1e-4);
    for (int map = 0; map < SKY_MAPS; map++, way = TURN * way, scatter *= TURN) {
        vec2 slope = way * skyLean(map);
        float weight = max(dot(normal, vec3(slope.x, 1.0, slope.y)), 0.0);
        // A wall is sampled a texel away from itself.
        vec3 away = normal * (0.03 + vec3(1.0 + abs(slope.x), 0.0, 1.0 + abs(slope.y)) * side / 300.0);
        vec3 point = at + away + plane * scatter;
        float height = heightOn(skyAtlas, inSkyAtlas(clamp(onMap(point, slope), 0.004, 0.996), map));
        sum += weight * vec2(map < skyMapsDrawn ? step(height, point.y) : unknown, 1.0);
    }
    return normal.y < -0.5 ? 0.5 : sum.x / sum.y;
}

#else

// The four nearest texels, interpolated.
float sunSeen(vec3 at, vec3 normal) {
    float size = float(textureSize(sunMap, 0).x);
    vec2 centre = onMap(at, SUN_SLOPE) * size - 0.5;
    vec2 share = fract(centre);
    vec4 texels = (floor(centre).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size;
    vec4 seen = step(
        vec4(heightOn(sunMap, texels.xy), heightOn(sunMap, texels.zy), heightOn(sunMap, texels.xw), heightOn(sunMap, texels.zw)),
        vec4(at.y)
    );
    vec2 rows = mix(seen.xz, seen.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}

float skySeen(vec3 at, vec3 normal, float blur, float unknown) {
    return unknown;
}

#endif
