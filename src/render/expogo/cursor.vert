uniform vec4 bounds;  // the middle of the quad on screen, then half its size
uniform vec3 across;  // from its middle to its right edge, in the cube's coordinates
uniform vec3 upward;
out vec3 through;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2) * 2.0 - 1.0;
    through = across * corner.x + upward * corner.y;
    gl_Position = vec4(bounds.xy + bounds.zw * corner, 0.0, 1.0);
}
