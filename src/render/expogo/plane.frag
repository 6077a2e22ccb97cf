// Lengths are measured from the camera's centre, in units of its distance.
uniform vec3 eye;
uniform vec3 cells;  // the centre's place in a 2×2 block of cells, then cells per unit
uniform vec3 gridLines;  // the same for a block of 100×100 squares between grid lines
uniform vec3 mapPlacement;  // the same for the map texture
uniform sampler2D mapColours;
uniform float opacity;
uniform vec2 origin;
uniform vec3 ink;
uniform vec3 tile;
in vec3 ray;
out vec4 pixel;

vec4 over(vec4 below, vec3 colour, float alpha) {
    return vec4(colour, 1.0) * alpha + below * (1.0 - alpha);
}

// Lines at whole numbers, fading out before they crowd.
float lineCoverage(vec2 at, vec2 perPixel) {
    vec2 line = 1.0 - min(abs(fract(at + 0.5) - 0.5) / perPixel, 1.0);
    return max(line.x, line.y) * (1.0 - smoothstep(0.01, 0.09, max(perPixel.x, perPixel.y)));
}

void main() {
    float depth = -eye.y / min(ray.y, -1e-4);
    vec2 at = eye.xz + ray.xz * depth;
    vec2 perPixel = fwidth(at);

    vec2 cell = at * cells.z + cells.xy;
    float blur = max(perPixel.x, perPixel.y) * cells.z;
    vec2 beyond = abs(fract(cell + 0.5) - 0.5) - 0.36;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - 0.1;
    float chequer = mod(floor(cell.x + 0.5) + floor(cell.y + 0.5), 2.0);
    float coverage = clamp(0.5 - outside / blur, 0.0, 1.0) * mix(0.3, 1.0, chequer);
    // Close up, a whole cell takes the colour at its middle; far away, the colours blend.
    float isFar = smoothstep(0.08, 0.3, blur);
    vec2 onMap = (at + (floor(cell + 0.5) - cell) / cells.z * step(isFar, 0.99)) * mapPlacement.z + mapPlacement.xy;
    vec4 mapped = texture(mapColours, onMap);
    vec2 fromMiddle = abs(onMap - 0.5);
    float reach = 1.0 - smoothstep(0.36, 0.44, max(fromMiddle.x, fromMiddle.y));
    float strength = mapped.a * reach * mix(0.72 * chequer, 0.5, isFar);
    pixel = over(vec4(0.0), mix(tile, mapped.rgb, strength), mix(coverage, 0.55 + 0.8 * strength, isFar));

    vec2 square = at * gridLines.z + gridLines.xy;
    vec2 squarePerPixel = perPixel * gridLines.z;
    float lines = max(lineCoverage(square, squarePerPixel), lineCoverage(square / 10.0, squarePerPixel / 10.0));
    pixel = over(pixel, ink, 0.16 * max(lines, lineCoverage(square / 100.0, squarePerPixel / 100.0)));

    vec2 axis = clamp(1.2 - abs(at - origin) / perPixel, 0.0, 1.0);
    pixel = over(pixel, ink, 0.36 * max(axis.x, axis.y));
    pixel *= opacity * (1.0 - smoothstep(1.1, 3.6, depth));
}
