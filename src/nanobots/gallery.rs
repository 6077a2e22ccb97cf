//! Models generated from formulas.
//!
//! A shape is a test on a point whose x and z run from -1 to 1 across the floor, and whose y runs from
//! 0 to 2, so the same shape can be sampled at any resolution.

use super::flood::floating_part;
use super::{Matrix, Voxel};
use std::f32::consts::TAU;

pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    resolution: i32,
    is_inside: fn([f32; 3]) -> bool,
}

pub static ENTRIES: [Entry; 6] = [
    Entry { name: "pagoda", title: "Pagoda", resolution: 45, is_inside: pagoda },
    Entry { name: "rook", title: "Rook", resolution: 40, is_inside: rook },
    Entry { name: "knot", title: "Trefoil knot", resolution: 48, is_inside: knot },
    Entry { name: "sponge", title: "Menger sponge", resolution: 29, is_inside: sponge },
    Entry { name: "staircase", title: "Spiral staircase", resolution: 36, is_inside: staircase },
    Entry { name: "arch", title: "Arch", resolution: 16, is_inside: arch },
];

pub fn find(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name.trim()))
}

impl Entry {
    /// Samples the shape inside the margins and drops any crumb that is not grounded.
    pub fn generate(&self) -> Matrix {
        let room = self.resolution - 2;
        let scale = |index: i32| (2 * index + 1) as f32 / room as f32;
        let sampled = Matrix::from_fn(self.resolution, |Voxel { x, y, z }| {
            [x - 1, y, z - 1].iter().all(|index| (0..room).contains(index))
                && (self.is_inside)([scale(x - 1) - 1.0, scale(y), scale(z - 1) - 1.0])
        });
        sampled.without(&floating_part(&sampled))
    }
}

fn pagoda([x, y, z]: [f32; 3]) -> bool {
    let (outer, inner) = (x.abs().max(z.abs()), x.abs().min(z.abs()));
    let terrace = y < 0.14 && outer < 0.88 - 2.0 * y;
    let spire = y > 1.5 && x.hypot(z) < if (1.76..1.86).contains(&y) { 0.08 } else { 0.03 };
    let storey = |(floor, wall, eave): (f32, f32, f32)| {
        let height = y - floor;
        let doorway = inner < 0.08 && (0.05..0.24).contains(&height);
        let room = (0.0..0.5).contains(&height) && outer < wall && outer > wall - 0.1 && !doorway;
        // The roof sags towards its eaves and turns up at its corners.
        let ridge = 0.3 + 0.42 * (1.0 - outer / eave).powi(2) + 0.1 * (inner / eave).powi(4);
        room || (outer < eave && (ridge - 0.01..ridge + 0.1).contains(&height))
    };
    terrace || spire || [(0.1, 0.46, 0.84), (0.58, 0.36, 0.66), (1.04, 0.26, 0.48)].into_iter().any(storey)
}

fn rook([x, y, z]: [f32; 3]) -> bool {
    let radius = x.hypot(z);
    let ring = |height: f32, reach: f32, thickness: f32| (radius - reach).max(0.0).hypot(y - height) < thickness;
    let shaft = y < 1.5 && radius < 0.33 + 0.2 * (y - 1.25).powi(2);
    let is_crenel = (z.atan2(x) / TAU * 6.0).rem_euclid(1.0) < 0.36;
    let crown = (1.45..1.95).contains(&y) && radius < 0.56 && (y < 1.72 || (radius > 0.38 && !is_crenel));
    shaft || crown || ring(0.08, 0.62, 0.14) || ring(0.3, 0.52, 0.09) || ring(1.34, 0.38, 0.08)
}

fn knot([x, y, z]: [f32; 3]) -> bool {
    const THICKNESS: f32 = 0.15;
    const SAMPLES: u8 = 150;
    static CURVE: std::sync::LazyLock<Vec<[f32; 3]>> = std::sync::LazyLock::new(|| {
        let point = |t: f32| {
            let (across, up) = (t.sin() + 2.0 * (2.0 * t).sin(), t.cos() - 2.0 * (2.0 * t).cos());
            [0.29 * across, 0.82 - 0.29 * up, 0.3 * (3.0 * t).sin()]
        };
        (0..SAMPLES).map(|sample| point(TAU * f32::from(sample) / f32::from(SAMPLES))).collect()
    });
    let plinth = y < 0.12 && x.abs() < 0.8 && z.abs() < 0.5;
    let is_near = |&[a, b, c]: &[f32; 3]| (x - a).powi(2) + (y - b).powi(2) + (z - c).powi(2) < THICKNESS.powi(2);
    plinth || (z.abs() < 0.5 && CURVE.iter().any(is_near))
}

fn sponge([x, y, z]: [f32; 3]) -> bool {
    [1.5, 4.5, 13.5].into_iter().all(|cells_per_unit| {
        let is_middle = |along: &f32| (along * cells_per_unit) as i32 % 3 == 1;
        [x + 1.0, y, z + 1.0].into_iter().filter(is_middle).count() < 2
    })
}

fn staircase([x, y, z]: [f32; 3]) -> bool {
    const RISE_PER_TURN: f32 = 0.94;
    let radius = x.hypot(z);
    let above_tread = (y - z.atan2(x) / TAU * RISE_PER_TURN).rem_euclid(RISE_PER_TURN);
    let flight = y < 1.85 && radius < 0.74 && above_tread < if radius > 0.64 { 0.24 } else { 0.12 };
    flight || radius < 0.16 || (y < 0.06 && radius < 0.9)
}

fn arch([x, y, z]: [f32; 3]) -> bool {
    let from_axis = x.hypot((y - 0.8).max(0.0));
    (0.5..0.88).contains(&from_axis) && z.abs() < if y < 0.15 { 0.45 } else { 0.3 }
}
