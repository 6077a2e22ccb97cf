//! Turns a chunk of voxels into its visible faces.
//!
//! A vertex is one `u32`, from the lowest bit: x, y and z within the chunk (6 bits each), the face's
//! direction (3), its ambient occlusion (2), one spare bit, and a tone (8).

use crate::nanobots::{Matrix, Offset, Voxel};

pub(super) const CHUNK: i32 = 32;

/// For each direction, its outward normal and two edges, ordered so that every face winds the same way.
const FACES: [[Offset; 3]; 6] = {
    let (x, y, z) = (Offset::new(1, 0, 0), Offset::new(0, 1, 0), Offset::new(0, 0, 1));
    [
        [x, z, y],
        [Offset::new(-1, 0, 0), y, z],
        [y, x, z],
        [Offset::DOWN, z, x],
        [z, y, x],
        [Offset::new(0, 0, -1), x, y],
    ]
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

/// Meshes the chunk of `shown` whose lowest corner is `origin`.
pub(super) fn mesh(shown: &Matrix, origin: Voxel, tone: impl Fn(Voxel) -> u8, vertices: &mut Vec<u32>) {
    const IN_CHUNK: u64 = ((1 << CHUNK) - 1) << 1;
    if !shown.contains(origin) {
        return;
    }
    let rows = Rows::read(shown, origin);
    let places = (0..CHUNK).flat_map(|y| (0..CHUNK).map(move |x| (x, y, (y + 1) as usize * SIDE + (x + 1) as usize)));
    let occupied: Vec<_> = places.filter(|&(_, _, row)| rows.0[row] & IN_CHUNK != 0).collect();
    for (direction, [normal, u, v]) in (0..).zip(FACES) {
        let front = RowOffset::new(normal);
        let shades = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
            .map(|(a, b)| [u * a, v * b, u * a + v * b].map(|side| RowOffset::new(normal + side)));
        let near = Offset::new(normal.x.max(0), normal.y.max(0), normal.z.max(0));
        let corners = [near, near + u, near + u + v, near + v].map(|corner| pack(corner) | direction << 18);
        for &(x, y, row) in &occupied {
            let is_underside = origin.y + y + normal.y < 0;
            let mut exposed = rows.0[row] & IN_CHUNK & if is_underside { !0 } else { !rows.get(row, front) };
            while exposed != 0 {
                let bit = exposed.trailing_zeros();
                exposed &= exposed - 1;
                let place = Offset::new(x, y, bit as i32 - 1);
                let light = |corner: usize| openness(&rows, row, bit, &shades[corner]);
                let light = [light(0), light(1), light(2), light(3)];
                let base = pack(place) | u32::from(tone(origin + place)) << 24;
                let vertex = |corner: usize| base + corners[corner % 4] + (light[corner % 4] << 21);
                // Splitting the quad along its darker diagonal keeps a corner's shadow round.
                let first = usize::from(light[0] + light[2] > light[1] + light[3]);
                vertices.extend_from_slice(&[vertex(first), vertex(first + 1), vertex(first + 2), vertex(first + 3)]);
            }
        }
    }
}

fn pack(Offset { x, y, z }: Offset) -> u32 {
    (x | y << 6 | z << 12) as u32
}

/// Ambient occlusion, from 0 for a corner in a crease to 3 for one in the open.
#[inline(always)]
fn openness(rows: &Rows, row: usize, bit: u32, &[side, other_side, diagonal]: &[RowOffset; 3]) -> u32 {
    let (side, other_side, diagonal) =
        (rows.get(row, side) >> bit & 1, rows.get(row, other_side) >> bit & 1, rows.get(row, diagonal) >> bit & 1);
    if side + other_side == 2 { 0 } else { 3 - (side + other_side + diagonal) as u32 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_exposed_face_is_meshed_once_across_chunk_and_word_borders() {
        let model = Matrix::from_fn(70, |Voxel { x, y, z }| (x * 7 + y * 13 + z * z) % 5 < 2 && (x + y) % 9 < 4);
        // A face is named by its direction and the sum of its corners.
        let mut expected = BTreeSet::new();
        for (voxel, (direction, &[normal, ..])) in
            model.voxels().flat_map(|voxel| FACES.iter().enumerate().map(move |face| (voxel, face)))
        {
            if !model.is_full(voxel + normal) {
                let sum = (voxel - Voxel::ORIGIN) * 4 + Offset::new(2, 2, 2) + normal * 2;
                expected.insert((direction as u32, [sum.x, sum.y, sum.z]));
            }
        }
        let mut found = Vec::new();
        for origin in model.cube().voxels().filter(|at| [at.x, at.y, at.z].iter().all(|part| part % CHUNK == 0)) {
            let mut vertices = Vec::new();
            mesh(&model, origin, |_| 0, &mut vertices);
            found.extend(vertices.chunks(4).map(|quad| {
                let sum =
                    |shift: u32, start: i32| quad.iter().map(|vertex| (vertex >> shift & 63) as i32 + start).sum();
                (quad[0] >> 18 & 7, [sum(0, origin.x), sum(6, origin.y), sum(12, origin.z)])
            }));
        }
        found.sort_unstable();
        assert!(found.into_iter().eq(expected));
    }
}
