// Of this chunk.
uniform vec3 origin;
// Each instance draws one of the sky's maps, from this one on. Below zero, it draws the sun's.
uniform int firstMap;
in uint vertex;

void main() {
    vec3 at = origin + vec3(uvec3(vertex, vertex >> 6, vertex >> 12) & 63u);
    int map = firstMap + gl_InstanceID;
    vec2 place = map < 0
        ? onMap(at, SUN_SLOPE)
        : inSkyAtlas(onMap(at, heading(GOLDEN_ANGLE * float(map)) * skyLean(map)), map);
    gl_Position = vec4(2.0 * vec3(place, 1.0 - at.y / MAX_HEIGHT) - 1.0, 1.0);
}
