//! A triangle mesh, and whether it is closed.

use super::{ImportError, counted};
use std::array::from_fn;

pub(super) const MAX_TRIANGLES: usize = 5_000_000;

pub(super) type Triangle = [[f32; 3]; 3];

/// In a right-handed frame.
pub(super) struct Mesh {
    pub triangles: Vec<Triangle>,
    pub bounds: [[f64; 3]; 2],
    /// Edges with a triangle on one side only.
    pub open_edges: u64,
    /// Whether all neighbours agree on which side is outside.
    pub is_oriented: bool,
}

pub(super) fn check_triangle_count(triangles: usize) -> Result<(), ImportError> {
    if triangles > MAX_TRIANGLES {
        return Err(ImportError::TooLarge(format!("the mesh has over {}", counted(MAX_TRIANGLES as u64, "triangle"))));
    }
    Ok(())
}

impl Mesh {
    pub fn new(triangles: Vec<Triangle>, format: &'static str) -> Result<Self, ImportError> {
        check_triangle_count(triangles.len())?;
        if let Some(index) =
            triangles.iter().position(|corners| !corners.as_flattened().iter().all(|at| at.is_finite()))
        {
            return Err(ImportError::Damaged {
                format,
                detail: format!("a corner of triangle {} is no number", index + 1),
            });
        }
        let (mut min, mut max) = ([f64::MAX; 3], [f64::MIN; 3]);
        for corner in triangles.as_flattened().iter().map(|corner| corner.map(f64::from)) {
            (min, max) = (from_fn(|axis| min[axis].min(corner[axis])), from_fn(|axis| max[axis].max(corner[axis])));
        }
        let longest = (0..3).map(|axis| max[axis] - min[axis]).fold(0.0, f64::max);
        if longest == 0.0 {
            let cause = if triangles.is_empty() { "the mesh has no faces" } else { "the mesh is a single point" };
            return Err(ImportError::Nothing(cause));
        }

        // Corners a millionth of the mesh apart count as one, since files round them separately. The odd offset
        // keeps round coordinates away from the boundary between two keys.
        let key = |corner: [f32; 3]| {
            let quantise = |axis: usize| ((f64::from(corner[axis]) - min[axis]) / longest * 1e6 + 0.4142) as u64;
            quantise(0) << 42 | quantise(1) << 21 | quantise(2)
        };
        let mut edges = Vec::with_capacity(3 * triangles.len());
        for [a, b, c] in triangles.iter().map(|corners| corners.map(key)) {
            let sides = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to);
            edges.extend(sides.map(|(from, to)| mix(mix(from.min(to)) ^ from.max(to)) << 1 | u64::from(from < to)));
        }
        edges.sort_unstable();
        let (mut open_edges, mut is_oriented) = (0, true);
        for uses in edges.chunk_by(|a, b| a >> 1 == b >> 1) {
            open_edges += uses.len() as u64 % 2;
            is_oriented &= uses.len().abs_diff(2 * uses.iter().filter(|&edge| edge & 1 == 1).count()) < 2;
        }
        Ok(Self { triangles, bounds: [min, max], open_edges, is_oriented })
    }
}

/// SplitMix64's finaliser. Sorting edges by a hash takes half the memory of sorting their ends.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Twice the triangle's area, along its normal.
pub(super) fn normal([a, b, c]: [[f64; 3]; 3]) -> [f64; 3] {
    from_fn(|axis| {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])
    })
}
