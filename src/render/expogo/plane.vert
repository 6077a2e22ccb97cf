uniform mat3 rays; // maps a point of the screen to the direction seen there
out vec3 ray;
out vec2 onScreen;

void main() {
    onScreen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = rays * vec3(onScreen, 1.0);
    gl_Position = vec4(onScreen, 0.0, 1.0);
}
