// The vertex format is laid out in mesher.rs.
uniform mat4 toClip;
uniform vec3 origin;  // of this chunk
uniform vec3 cuts;    // where the three cutting planes lie
uniform float height;      // of the model; 0 colours by tone instead
uniform float depthBias;
uniform sampler2D palette;
in uint vertex;
out vec2 onFace;
out vec3 tint;
flat out float isCut;

const float FACE_LIGHT[6] = float[](0.7, 0.7, 1.0, 0.55, 0.85, 0.85);

void main() {
    vec3 at = vec3(uvec3(vertex, vertex >> 6, vertex >> 12) & 63u);
    uint direction = vertex >> 18 & 7u;
    float openness = float(vertex >> 21 & 3u) / 3.0;
    float tone = height > 0.0 ? (origin.y + at.y) / height * 255.0 : float(vertex >> 24);
    vec3 base = texelFetch(palette, ivec2(min(tone, 255.0), 0), 0).rgb;
    float light = FACE_LIGHT[direction] * mix(0.56, 1.0, openness);
    // Shadows lean to blue rather than to grey.
    tint = base * mix(vec3(0.0, 0.03, 0.16), vec3(1.0), light);
    onFace = direction < 2u ? at.yz : direction < 4u ? at.xz : at.xy;
    // The cuts take away -x, +y and -z, the sides that the camera first sees.
    int axis = int(direction) / 2;
    isCut = float(origin[axis] + at[axis] == cuts[axis] && int(direction) % 2 != axis % 2);
    gl_Position = toClip * vec4(at, 1.0);
    gl_Position.z += depthBias * gl_Position.w;
}
