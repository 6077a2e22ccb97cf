uniform mat4 toClip;
uniform float side;
out vec2 at;

void main() {
    at = vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1) * side;
    gl_Position = toClip * vec4(at.x, 0.0, at.y, 1.0);
}
