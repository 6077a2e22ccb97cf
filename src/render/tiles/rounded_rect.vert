uniform vec2 picture;
in vec4 corner; // the rectangle's centre, then this corner's offset from it
in vec4 shape;  // half the width and height, the radius, the blur
in vec4 colour;
out vec2 offset;
flat out vec4 form;
flat out vec4 tint;

void main() {
    offset = corner.zw;
    form = shape;
    tint = colour;
    vec2 at = (corner.xy + offset) / picture * 2.0 - 1.0;
    gl_Position = vec4(at.x, -at.y, 0.0, 1.0);
}
