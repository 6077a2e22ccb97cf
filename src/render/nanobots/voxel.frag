uniform float opacity;
in vec2 onFace;
in vec3 tint;
flat in float isCut;
out vec4 pixel;

void main() {
    vec2 perPixel = fwidth(onFace);
    vec2 edges = 1.0 - min(abs(fract(onFace + 0.5) - 0.5) / perPixel, 1.0);
    // Edges fade out before voxels get small enough for them to shimmer.
    float edge = max(edges.x, edges.y) * (1.0 - smoothstep(0.15, 0.45, max(perPixel.x, perPixel.y)));
    vec3 colour = mix(tint, vec3(1.0), 0.38 * isCut) * (1.0 - 0.24 * edge);
    pixel = vec4(colour, 1.0) * opacity;
}
