in vec4 position;
// Where this corner is on the sprite, and then which way the bot looks.
in vec4 place;
in vec4 colour;
out vec4 onSprite;
out vec4 shell;

void main() {
    onSprite = place;
    shell = colour;
    gl_Position = position;
}
