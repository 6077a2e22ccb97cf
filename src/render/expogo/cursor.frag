// A rounded block of coloured glass, found by sphere tracing. Lengths are in half cells from its middle.
uniform vec3 eye;
uniform vec3 extent;
uniform vec3 colour;
uniform vec3 glow;
uniform vec2 right;  // along the floor
uniform vec4 firstStroke;  // the ends of a line of the mark
uniform vec4 secondStroke;
uniform float pixelLength;
in vec3 through;
out vec4 pixel;

const float ROUNDING = 0.24;

vec3 beyond(vec3 at) {
    return max(abs(at) - extent + ROUNDING, 0.0);
}

float fromLine(vec2 at, vec4 ends) {
    vec2 along = ends.zw - ends.xy;
    at -= ends.xy;
    return length(at - along * clamp(dot(at, along) / dot(along, along), 0.0, 1.0));
}

float fromMark(vec2 at) {
    return min(fromLine(at, firstStroke), fromLine(at, secondStroke)) - 0.105;
}

void main() {
    vec3 ray = normalize(through - eye);
    vec3 at = through - ray * 3.0;
    vec3 nearest = at;
    float gap = 9.0;
    for (int tries = 0; tries < 20; tries++) {
        float ahead = length(beyond(at)) - ROUNDING;
        if (ahead < gap) nearest = at;
        gap = min(gap, ahead);
        at += ray * ahead;
    }
    float coverage = 1.0 - smoothstep(0.0, 1.3 * pixelLength, gap);

    vec3 normal = normalize(beyond(nearest) * sign(nearest));
    vec2 away = vec2(-right.y, right.x);
    vec2 sun = 0.75 * right - 0.3 * away;
    vec3 light = normalize(vec3(sun.x, 1.0, sun.y));
    vec3 deep = colour * (0.3 + 0.42 * colour);
    vec3 shaded = mix(deep, colour, smoothstep(-0.5, 0.85, dot(normal, light)));

    // Light that has come through gathers at the foot of the sides and towards the far edge of the top.
    float top = smoothstep(0.6, 1.0, normal.y);
    vec2 onTop = vec2(dot(nearest.xz, right), dot(nearest.xz, away)) / extent.x;
    float low = smoothstep(-0.5, 1.1, -nearest.y / extent.y);
    shaded = mix(shaded, glow, 0.5 * low * low + top * (0.2 + 0.14 * (onTop.y + 0.5 * onTop.x)));
    float bevel = 1.0 - max(max(abs(normal.x), abs(normal.z)), abs(normal.y));
    shaded = mix(shaded, glow, 1.7 * bevel * smoothstep(-0.5, 0.4, normal.y));
    shaded += 0.5 * pow(max(dot(normal, normalize(light - ray)), 0.0), 36.0) * smoothstep(0.0, 0.04, bevel);

    shaded = mix(shaded, deep, 0.4 * top * smoothstep(-0.13, 0.05, -fromMark(onTop + vec2(0.02, 0.08))));
    shaded = mix(shaded, vec3(1.0), top * smoothstep(-pixelLength, pixelLength, -fromMark(onTop)));
    pixel = vec4(shaded, 1.0) * coverage;
}
