in vec2 offset;
flat in vec4 form;
flat in vec4 tint;
out vec4 pixel;

void main() {
    vec2 beyond = abs(offset) - form.xy + form.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - form.z;
    float softness = max(form.w, 0.7 * fwidth(offset.x));
    pixel = tint * (1.0 - smoothstep(-softness, softness, outside));
}
