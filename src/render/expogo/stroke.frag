in vec2 offset;  // from the shape's middle, in radii, with y down
in vec4 tint;
in vec3 style;  // the width of the edge and the radius of the hole, in radii; then how rounded it looks
out vec4 pixel;

const vec3 LIGHT = vec3(0.39, -0.66, 0.64);
const vec3 HALFWAY = vec3(0.25, -0.44, 0.862);

void main() {
    float radius = length(offset);
    float coverage = smoothstep(-0.5, 0.5, min(1.0 - radius, radius - style.y) / style.x);

    vec3 normal = vec3(offset, sqrt(max(1.0 - radius * radius, 0.0)));
    float light = dot(normal, LIGHT);
    // Squaring a colour deepens it, where scaling alone would make it grey.
    vec3 shade = tint.rgb * (0.42 + 0.38 * tint.rgb);
    vec3 lit = mix(shade, tint.rgb, smoothstep(-0.45, 0.7, light));
    float shine = 0.16 * smoothstep(0.6, 1.0, light) + 0.42 * pow(max(dot(normal, HALFWAY), 0.0), 28.0);
    pixel = vec4(mix(tint.rgb, mix(lit, vec3(1.0), shine), style.z), 1.0) * (tint.a * coverage);
}
