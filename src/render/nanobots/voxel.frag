uniform float opacity;
in vec3 inside;
in vec3 normal;
in vec3 fromSky;
in vec3 fromSun;
out vec4 pixel;

void main() {
    vec3 perPixel = fwidth(inside) + 1e-4;
    vec3 edges = (0.5 - abs(fract(inside) - 0.5)) / perPixel;
    // Detail fades out before voxels get small enough for it to shimmer.
    float detail = 1.0 - smoothstep(0.12, 0.4, max(perPixel.x, max(perPixel.y, perPixel.z)));
    float edge = 1.0 - min(min(edges.x, edges.y), min(edges.z, 1.0));
    float grain = fract(dot(floor(inside), vec3(0.8191725, 0.6710436, 0.5497005))) - 0.5;
#ifdef SHADOWED
    vec3 at = inside + 0.5 * normal;
    vec3 away = normal * (0.02 + vec3(1.1, 0.0, 1.1) * sunTexel);
    float sky = skySeen(at, normal, 0.3, USUAL_SKY);
    // Where the sky is hidden, light still bounces between faces, and takes on their colour.
    vec3 colour = fromSky * mix(0.3 + 0.7 * fromSky, vec3(1.12), sky) + fromSun * sunSeen(at + away, normal);
#else
    vec3 colour = fromSky + fromSun;
#endif
    pixel = vec4(toneMapped(colour * (1.0 + detail * (0.08 * grain - 0.28 * edge))), 1.0) * opacity;
}
