uniform vec2 picture;
in vec4 corner; // its place in the picture, then its offset from the shape's centre before any turn
in vec4 form;   // half the width and height, the radius, the blur
in float kind;  // 0 for a filled rectangle, the line's width for an outline, -1 for a neck
in vec4 colour;
out vec2 offset;
out vec4 size;
out float line;
out vec4 tint;

void main() {
    offset = corner.zw;
    size = form;
    line = kind;
    tint = colour;
    vec2 at = corner.xy / picture * 2.0 - 1.0;
    gl_Position = vec4(at.x, -at.y, 0.0, 1.0);
}
