// Lengths are measured from the camera's centre, in units of its distance.
uniform vec3 eye;
uniform vec2 origin;
uniform vec3 ink;
uniform vec3 background;
uniform vec3 ground;
uniform float opacity;
#ifdef CELLS
uniform vec3 cells;  // the centre's place in a 2×2 block of cells, then cells per unit
uniform vec3 tile;
#endif
#ifdef LINES
uniform vec3 gridLines;  // the same for a block of 100×100 squares between grid lines
uniform float lineOpacity;
#endif
#ifdef MAP
uniform vec3 mapPlacement;  // the same for the map texture
uniform sampler2D mapColours;
#endif
in vec3 ray;
in vec2 onScreen;
out vec4 pixel;

// Lines at whole numbers, fading out before they crowd.
float lineCoverage(vec2 at, vec2 perPixel) {
    vec2 line = 1.0 - min(abs(fract(at + 0.5) - 0.5) / perPixel, 1.0);
    return max(line.x, line.y) * clamp(1.1 - 14.0 * max(perPixel.x, perPixel.y), 0.0, 1.0);
}

void main() {
    float depth = -eye.y / min(ray.y, -1e-4);
    vec2 at = eye.xz + ray.xz * depth;
    vec2 perPixel = fwidth(at);
    vec3 colour = ground;
    // The floor fades towards the horizon and the corners, which leaves the path in a pool of light.
    float vignette = 0.5 * dot(onScreen, onScreen);

#ifdef CELLS
    // Only the cells that a jump can land on have a tile.
    vec2 cell = at * cells.z + cells.xy;
    vec2 middle = floor(cell + 0.5);
    float blur = max(perPixel.x, perPixel.y) * cells.z;
    float outside = length(max(abs(cell - middle) - 0.32, 0.0)) - 0.15;
    float coverage = clamp(0.5 - outside / blur, 0.0, 1.0) * mod(middle.x + middle.y, 2.0);
#ifdef MAP
    // Close up, a whole cell takes the colour at its middle; far away, the colours blend.
    float isFar = smoothstep(0.08, 0.3, blur);
    vec2 onMap = (at + (middle - cell) / cells.z * step(isFar, 0.99)) * mapPlacement.z + mapPlacement.xy;
    vec2 fromMiddle = abs(onMap - 0.5);
    float reach = 1.0 - smoothstep(0.36, 0.44, max(fromMiddle.x, fromMiddle.y));
    colour = mix(colour, mix(tile, texture(mapColours, onMap).rgb, 0.56 * reach), mix(coverage, 0.75, isFar));
    vignette *= 0.4;
#else
    colour = mix(colour, tile, coverage * (1.0 - smoothstep(0.03, 0.25, blur)));
#endif
#endif

#ifdef LINES
    vec2 square = at * gridLines.z + gridLines.xy;
    vec2 squarePerPixel = perPixel * gridLines.z;
    float lines = max(lineCoverage(square, squarePerPixel), lineCoverage(square / 10.0, squarePerPixel / 10.0));
    colour = mix(colour, ink, lineOpacity * lines);
#endif

    vec2 axis = clamp(1.1 - abs(at - origin) / perPixel, 0.0, 1.0);
    colour = mix(colour, ink, 0.22 * max(axis.x, axis.y));
    float presence = (1.0 - smoothstep(1.0, 3.2, depth)) * (1.0 - 0.9 * smoothstep(0.05, 0.9, vignette));
    pixel = vec4(mix(background, colour, presence), 1.0) * opacity;
}
