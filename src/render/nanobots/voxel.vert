// The vertex format is laid out in mesher.rs.
uniform mat4 toClip;
uniform vec3 origin;  // of this chunk
uniform vec3 cuts;    // where the three cutting planes lie
uniform float height; // of the model; 0 colours by tone instead
uniform float depthBias;
uniform sampler2D palette;
in uint vertex;
out vec3 inside;  // half a voxel beneath the face
out vec3 normal;
out vec3 fromSky;
out vec3 fromSun;

void main() {
    vec3 at = origin + vec3(uvec3(vertex, vertex >> 6, vertex >> 12) & 63u);
    uint direction = vertex >> 18 & 7u;
    normal = vec3(equal(uvec3(direction), uvec3(0, 2, 1))) - vec3(equal(uvec3(direction), uvec3(4, 5, 3)));
    inside = at - 0.5 * normal;
    float tone = height > 0.0 ? at.y / height * 255.0 : float(vertex >> 24);
    vec3 albedo = texelFetch(palette, ivec2(min(tone, 255.0), 0), 0).rgb;
    albedo *= albedo;

    // Blue from above and warm from the ground. Walls differ a little, so that corners show in the shade.
    vec3 sky = mix(vec3(0.5, 0.45, 0.44), vec3(0.48, 0.55, 0.68), 0.5 + 0.5 * normal.y) * (1.0 - 0.08 * abs(normal.x));
    float openness = mix(0.5, 1.0, float(vertex >> 21 & 3u) / 3.0);
    fromSky = albedo * sky * openness;
    fromSun = albedo * SUN * max(dot(normal, normalize(vec3(SUN_SLOPE.x, 1.0, SUN_SLOPE.y))), 0.0) * (0.6 + 0.4 * openness);

    // The cuts take away -x, +y and -z, the sides that the camera first sees. What they expose is pale, and evenly lit.
    if (dot(vec3(equal(at, cuts)), normal * vec3(-1.0, 1.0, -1.0)) > 0.5) {
        fromSky = mix(albedo, vec3(1.0), 0.14) * 1.35;
        fromSun = vec3(0.0);
    }
    gl_Position = toClip * vec4(at, 1.0);
    gl_Position.z += depthBias * gl_Position.w;
}
