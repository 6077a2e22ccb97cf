uniform mat3 rays; // maps a point of the screen to the direction seen there
out vec3 ray;

void main() {
    vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = rays * vec3(at, 1.0);
    gl_Position = vec4(at, 0.0, 1.0);
}
