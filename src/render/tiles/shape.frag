uniform float pixelSize;
in vec2 offset;
in vec4 size;
in float line;
in vec4 tint;
out vec4 pixel;

void main() {
    vec2 beyond = abs(offset) - size.xy;
    vec2 rounded = beyond + size.z;
    float outside = length(max(rounded, 0.0)) + min(max(rounded.x, rounded.y), 0.0) - size.z;
    if (line > 0.0) outside = max(outside, -outside - line);
    if (line < 0.0) outside = max(max(beyond.x, beyond.y), size.z - length(vec2(offset.x, beyond.y)));
    float softness = max(size.w, 0.7 * pixelSize);
    pixel = tint * (1.0 - smoothstep(-softness, softness, outside));
}
