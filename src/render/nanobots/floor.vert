uniform mat4 toClip;
// The least and the greatest x and z to draw.
uniform vec4 area;
out vec2 at;

void main() {
    at = mix(area.xy, area.zw, vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1));
    gl_Position = toClip * vec4(at.x, 0.0, at.y, 1.0);
}
