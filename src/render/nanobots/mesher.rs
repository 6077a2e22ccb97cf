//! Turns a chunk of voxels into its visible faces.
//!
//! A vertex is one `u32`, from the lowest bit: x, y and z within the chunk (6 bits each), the face's
//! direction (3), how open the corner is to light (2), one spare bit, and a tone (8).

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

/// Meshes the chunk of `shown` whose lowest corner is `origin`.
pub(super) fn mesh(shown: &Matrix, origin: Voxel, tone: impl Fn(Voxel) -> u8, vertices: &mut Vec<u32>) {
    let end = |start: i32| (start + CHUNK).min(shown.resolution());
    let in_chunk = ((1 << CHUNK) - 1) << 1;
    for y in origin.y..end(origin.y) {
        for x in origin.x..end(origin.x) {
            // Bit 0 of each row is the voxel just before the chunk.
            let row = |dx: i32, dy: i32| shown.row(Voxel::new(x + dx, y + dy, origin.z - 1));
            let full = row(0, 0) & in_chunk;
            if full == 0 {
                continue;
            }
            let rows = [-1, 0, 1].map(|dx| [-1, 0, 1].map(|dy| row(dx, dy)));
            let beside = |at: Offset| rows[(at.x + 1) as usize][(at.y + 1) as usize] << 1 >> (at.z + 1);
            for (direction, &[normal, u, v]) in FACES.iter().enumerate() {
                let mut exposed = full & !beside(normal);
                if exposed == 0 {
                    continue;
                }
                let around = |a: i32, b: i32| match normal + u * a + v * b {
                    at if y + at.y < 0 => !0,
                    at => beside(at),
                };
                let shades =
                    [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(a, b)| [around(a, 0), around(0, b), around(a, b)]);
                let near = Offset::new(normal.x.max(0), normal.y.max(0), normal.z.max(0));
                let corners = [near, near + u, near + u + v, near + v].map(pack);
                while exposed != 0 {
                    let bit = exposed.trailing_zeros();
                    exposed &= exposed - 1;
                    let voxel = Voxel::new(x, y, origin.z + bit as i32 - 1);

                    let face = (direction as u32) << 18 | u32::from(tone(voxel)) << 24;
                    let light = [
                        openness(shades[0], bit),
                        openness(shades[1], bit),
                        openness(shades[2], bit),
                        openness(shades[3], bit),
                    ];
                    // Splitting the quad along its darker diagonal keeps a corner's shadow round.
                    let first = usize::from(light[0] + light[2] > light[1] + light[3]);
                    let base = face | pack(voxel - origin);
                    let vertex = |corner: usize| base + corners[corner % 4] + (light[corner % 4] << 21);
                    vertices.extend_from_slice(&[
                        vertex(first),
                        vertex(first + 1),
                        vertex(first + 2),
                        vertex(first + 3),
                    ]);
                }
            }
        }
    }
}

fn pack(Offset { x, y, z }: Offset) -> u32 {
    (x | y << 6 | z << 12) as u32
}

/// From 0, in a crease, to 3, in the open.
#[inline(always)]
fn openness(rows: [u64; 3], bit: u32) -> u32 {
    let (side, other_side, diagonal) = (rows[0] >> bit & 1, rows[1] >> bit & 1, rows[2] >> bit & 1);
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
