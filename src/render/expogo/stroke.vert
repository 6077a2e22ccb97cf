in vec4 corner;  // the position, then the offset from the shape's middle in radii
in vec4 colour;
in vec3 finish;
out vec2 offset;
out vec4 tint;
out vec3 style;

void main() {
    offset = corner.zw;
    tint = colour;
    style = finish;
    gl_Position = vec4(corner.xy, 0.0, 1.0);
}
