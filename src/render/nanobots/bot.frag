// A bot: a rounded body from -1 to 1 across, with an aerial, and a visor whose eyes turn to its work.
in vec4 onSprite;
in vec4 shell;
out vec4 pixel;

const vec3 INK = vec3(0.13, 0.16, 0.24);

float roundedBox(vec2 at, vec2 reach, float radius) {
    vec2 beyond = abs(at) - reach + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

void main() {
    vec2 at = onSprite.xy;
    vec2 gaze = onSprite.zw;
    float perPixel = fwidth(at.x);
    vec2 onFace = at - vec2(0.17, 0.16) * gaze;
    vec2 onEye = onFace - vec2(0.1, 0.06) * gaze;
    float body = min(roundedBox(at, vec2(0.94, 0.8), 0.62), length(at - vec2(0.0, 1.24)) - 0.13);
    vec4 distances = vec4(
        min(body, roundedBox(at - vec2(0.0, 1.0), vec2(0.0, 0.2), 0.0)) - max(0.06, 0.6 * perPixel),
        body,
        roundedBox(onFace, vec2(0.66, 0.38), 0.36),
        roundedBox(vec2(abs(onEye.x) - 0.27, onEye.y), vec2(0.125, 0.18), 0.125)
    );
    vec4 covered = clamp(0.5 - distances / perPixel, 0.0, 1.0);
    vec3 lit = shell.rgb * mix(vec3(0.72, 0.75, 0.84), vec3(1.0), smoothstep(-1.0, 0.5, at.y + 0.3 * at.x));
    vec3 colour = mix(mix(mix(INK, shell.rgb, 0.25), lit, covered.y), INK, covered.z);
    pixel = vec4(mix(colour, vec3(0.55, 0.97, 1.0), covered.w), 1.0) * covered.x * shell.a;
    // Only the body hides the ghost behind it.
    if (covered.x == 0.0) discard;
}
