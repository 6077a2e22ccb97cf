//! Turns a chunk of voxels into its visible faces. Faces in a row that look alike become one quad.
//!
//! A vertex is one `u32`, from the lowest bit: x, y and z within the chunk (6 bits each), the face's
//! direction (3), its ambient occlusion (2), one spare bit, and a tone (8).

use crate::nanobots::{Matrix, Offset, Voxel};

pub(super) const CHUNK: i32 = 32;

/// For each direction, its outward normal and two edges, ordered so that every face winds the same way.
/// The directions that can be seen from one point above are close together, so that one draw call skips the rest.
pub(super) const FACES: [[Offset; 3]; 6] = {
    let (x, y, z) = (Offset::new(1, 0, 0), Offset::new(0, 1, 0), Offset::new(0, 0, 1));
    [
        [x, z, y],
        [z, y, x],
        [y, x, z],
        [Offset::new(0, 0, -1), x, y],
        [Offset::new(-1, 0, 0), y, z],
        [Offset::DOWN, z, x],
    ]
};

/// The eight voxels round the one in front of a face, along its two edges. Corner n touches 2n, 2n + 1 and 2n + 2.
const RING: [(i32, i32); 8] = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];

/// For each set of Full voxels in `RING`, each corner's ambient occlusion: 0 in a crease, up to 3 in the open.
const OPENNESS: [[u8; 4]; 256] = {
    let mut table = [[0; 4]; 256];
    let mut index = 0;
    while index < 1024 {
        let touching = ((index / 4) as u8).rotate_right(2 * (index % 4) as u32) & 0b111;
        table[index / 4][index % 4] = if touching & 0b101 == 0b101 { 0 } else { 3 - touching.count_ones() as u8 };
        index += 1;
    }
    table
};

/// A chunk's rows and those around it. Bit 0 of each is the voxel just before the chunk.
struct Rows([u64; SIDE * SIDE]);

const SIDE: usize = CHUNK as usize + 2;

/// How to get from a row to the voxels at some offset from it.
#[derive(Clone, Copy)]
struct RowOffset {
    rows: isize,
    shift: i32,
}

impl RowOffset {
    fn new(Offset { x, y, z }: Offset) -> Self {
        Self { rows: (y * SIDE as i32 + x) as isize, shift: z + 1 }
    }
}

impl Rows {
    /// Below the floor counts as Full, so that the floor shades what stands on it.
    fn read(matrix: &Matrix, origin: Voxel) -> Self {
        let mut rows = [0; SIDE * SIDE];
        let count = |start: i32| SIDE.min((matrix.resolution() - start + 2).max(0) as usize);
        for dy in 0..count(origin.y) {
            for dx in 0..count(origin.x) {
                let start = origin + Offset::new(dx as i32 - 1, dy as i32 - 1, -1);
                rows[dy * SIDE + dx] = if start.y < 0 { !0 } else { matrix.row(start) };
            }
        }
        Self(rows)
    }

    #[inline(always)]
    fn get(&self, row: usize, offset: RowOffset) -> u64 {
        self.0[row.wrapping_add_signed(offset.rows)] << 1 >> offset.shift
    }
}

/// A quad that the next face in its row may lengthen.
#[derive(Clone, Copy, Default)]
struct OpenQuad {
    /// The place and tone that such a face has, and its openness.
    wanted: (u32, u32),
    start: usize,
}

/// Meshes the chunk of `shown` whose lowest corner is `origin`. Returns where each direction's vertices end.
pub(super) fn mesh(shown: &Matrix, origin: Voxel, tone: impl Fn(Voxel) -> u8, vertices: &mut Vec<u32>) -> [u32; 6] {
    const IN_CHUNK: u64 = ((1 << CHUNK) - 1) << 1;
    let mut ends = [0; 6];
    if !shown.contains(origin) {
        return ends;
    }
    let rows = Rows::read(shown, origin);
    let places = (0..CHUNK).flat_map(|y| (0..CHUNK).map(move |x| (x, y, (y + 1) as usize * SIDE + (x + 1) as usize)));
    let occupied: Vec<_> = places.filter(|&(_, _, row)| rows.0[row] & IN_CHUNK != 0).collect();
    for (direction, [normal, u, v]) in (0..).zip(FACES) {
        let front = RowOffset::new(normal);
        let ring = RING.map(|(a, b)| RowOffset::new(normal + u * a + v * b));
        let near = Offset::new(normal.x.max(0), normal.y.max(0), normal.z.max(0));
        let corners = [near, near + u, near + u + v, near + v].map(|corner| pack(corner) | direction << 18);
        // Quads grow along z, or along x if they face that way. `far` is the two corners that then move.
        let along = if normal.z == 0 { Offset::new(0, 0, 1) } else { Offset::new(1, 0, 0) };
        let (step, far, opposite) = if along == u { (pack(u), [1, 2], [0, 3]) } else { (pack(v), [2, 3], [1, 0]) };
        let mut open = [OpenQuad::default(); SIDE];
        for &(x, y, row) in &occupied {
            let is_underside = origin.y + y + normal.y < 0;
            let mut exposed = rows.0[row] & IN_CHUNK & if is_underside { !0 } else { !rows.get(row, front) };
            if exposed == 0 {
                continue;
            }
            let mut around = [0; 8];
            for (bits, &offset) in around.iter_mut().zip(&ring) {
                *bits = (rows.get(row, offset) >> 1) as u32;
            }
            while exposed != 0 {
                let z = exposed.trailing_zeros() - 1;
                exposed &= exposed - 1;
                let place = Offset::new(x, y, z as i32);
                let light = OPENNESS[gather(&around, z)];
                let face = (pack(place) | u32::from(tone(origin + place)) << 24, u32::from_le_bytes(light));
                let quad = &mut open[if normal.z == 0 { 0 } else { z as usize }];
                if quad.wanted == face && face.0 != 0 {
                    vertices[quad.start + far[0]] += step;
                    vertices[quad.start + far[1]] += step;
                    quad.wanted.0 += step;
                    continue;
                }
                let is_even = light[far[0]] == light[opposite[0]] && light[far[1]] == light[opposite[1]];
                if is_even {
                    *quad = OpenQuad { wanted: (face.0 + step, face.1), start: vertices.len() };
                }
                let vertex = |corner: usize| face.0 + corners[corner % 4] + (u32::from(light[corner % 4]) << 21);
                // Splitting the quad along its darker diagonal keeps a corner's shadow round. An even quad has none.
                let first = usize::from(light[0] + light[2] > light[1] + light[3]);
                vertices.extend_from_slice(&[vertex(first), vertex(first + 1), vertex(first + 2), vertex(first + 3)]);
            }
        }
        ends[direction as usize] = vertices.len() as u32;
    }
    ends
}

fn pack(Offset { x, y, z }: Offset) -> u32 {
    (x | y << 6 | z << 12) as u32
}

/// One bit of each row, as a byte. It is spelled out, since a module optimised for size does not unroll loops.
#[inline(always)]
fn gather(rows: &[u32; 8], bit: u32) -> usize {
    let at = |index: usize| (rows[index] >> bit & 1) << index;
    (at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nanobots::Region;

    /// A voxel, a direction, a tone, and the openness of each corner in the order of their places.
    type Face = ([i32; 3], usize, u8, Vec<u32>);

    fn tone(Voxel { x, y, z }: Voxel) -> u8 {
        ((x / 5 + y + z / 7) % 3) as u8
    }

    fn naive_faces(model: &Matrix) -> Vec<Face> {
        let is_full = |voxel: Voxel| u32::from(voxel.y < 0 || model.is_full(voxel));
        let mut faces = Vec::new();
        for (voxel, (direction, [normal, u, v])) in
            model.voxels().flat_map(|voxel| FACES.into_iter().enumerate().map(move |face| (voxel, face)))
        {
            let mut corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(a, b)| {
                let [side, other, diagonal] = [u * a, v * b, u * a + v * b].map(|by| is_full(voxel + normal + by));
                (
                    <[i32; 3]>::from(voxel + u * a + v * b),
                    if side + other == 2 { 0 } else { 3 - side - other - diagonal },
                )
            });
            corners.sort_unstable();
            if !model.is_full(voxel + normal) {
                faces.push((voxel.into(), direction, tone(voxel), corners.map(|corner| corner.1).to_vec()));
            }
        }
        faces
    }

    fn faces_of(quad: &[u32], origin: Voxel) -> impl Iterator<Item = Face> + use<> {
        let place = |vertex: u32| [0, 6, 12].map(|shift| (vertex >> shift & 63) as i32);
        let mut corners: Vec<_> = quad.iter().map(|&vertex| (place(vertex), vertex >> 21 & 3)).collect();
        corners.sort_unstable();
        let (direction, tone) = ((quad[0] >> 18 & 7) as usize, (quad[0] >> 24) as u8);
        let [normal, u, v] = FACES[direction];
        let behind = Offset::new(-normal.x.max(0), -normal.y.max(0), -normal.z.max(0));
        let [min, max] = [corners[0].0, corners[3].0].map(|[x, y, z]| origin + Offset::new(x, y, z) + behind);
        let light: Vec<u32> = corners.iter().map(|corner| corner.1).collect();
        Region { min, max: max + (u + v) * -1 }
            .voxels()
            .map(move |voxel| (voxel.into(), direction, tone, light.clone()))
    }

    #[test]
    fn quads_cover_each_exposed_face_once_with_its_tone_and_light_across_chunk_and_word_borders() {
        let model = Matrix::from_fn(70, |Voxel { x, y, z }| {
            if y < 20 { (x * 7 + y * 13 + z * z) % 5 < 2 && (x + y) % 9 < 4 } else { (x / 6 + y / 4 + z / 9) % 3 == 0 }
        });
        let (mut found, mut quads) = (Vec::new(), 0);
        for origin in model.cube().voxels().filter(|at| [at.x, at.y, at.z].iter().all(|part| part % CHUNK == 0)) {
            let mut vertices = Vec::new();
            let ends = mesh(&model, origin, tone, &mut vertices);
            for (index, quad) in (0..).zip(vertices.chunks(4)) {
                assert_eq!(ends.partition_point(|&end| end <= 4 * index) as u32, quad[0] >> 18 & 7);
                found.extend(faces_of(quad, origin));
                quads += 1;
            }
        }
        let mut expected = naive_faces(&model);
        found.sort_unstable();
        expected.sort_unstable();
        assert!(found == expected);
        assert!(quads < found.len() * 3 / 4, "{quads} quads for {} faces", found.len());
    }
}
