uniform float side;
uniform vec3 colour;
uniform vec3 ink;
uniform sampler2D shadow;
in vec2 at;
out vec4 pixel;

float ruled(vec2 at) {
    vec2 perPixel = fwidth(at);
    vec2 line = 1.0 - min(abs(fract(at + 0.5) - 0.5) / perPixel, 1.0);
    return max(line.x, line.y) * (1.0 - smoothstep(0.1, 0.4, max(perPixel.x, perPixel.y)));
}

void main() {
    vec3 ground = mix(colour, ink, 0.06 * ruled(at) + 0.08 * ruled(at / 10.0));
    float shade = texture(shadow, vec2(at.y, side - at.x) / side).r;
    pixel = vec4(ground * (1.0 - shade * vec3(0.34, 0.32, 0.25)), 1.0);
}
