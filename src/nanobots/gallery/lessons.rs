//! Small shapes, each made to show one thing that a planner must cope with.

use super::length;
use super::materials::*;
use std::f32::consts::TAU;

pub fn arch([x, y, z]: [f32; 3], _grain: f32) -> Option<Material> {
    let from_axis = x.hypot((y - 0.8).max(0.0));
    let is_inside = (0.5..0.88).contains(&from_axis) && z.abs() < if y < 0.15 { 0.45 } else { 0.3 };
    let is_keystone = x.abs() < 0.2;
    first(&[
        (y < 0.15, STONE),
        (is_keystone || (0.7..0.86).contains(&y), IVORY),
        (y > 0.8, TERRACOTTA),
        (true, SANDSTONE),
    ])
    .filter(|_| is_inside)
}

/// Most of its canopy overhangs, far from its foot.
pub fn umbrella([x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let (sin, cos) = 0.42f32.sin_cos();
    let (along, across) = ((x + 0.52) * sin + y * cos, (x + 0.52) * cos - y * sin);
    let handle = length([across, z]) < 0.09f32.max(1.6 * grain) && along < 1.85;
    let canopy = along > 1.3 && (length([across, along - 0.88, z]) - 0.76).abs() < 0.04f32.max(0.9 * grain);
    let is_striped = canopy && (z.atan2(across) / TAU * 4.0 + 0.25).rem_euclid(1.0) < 0.5;
    first(&[(handle, if along < 0.35 { WALNUT } else { OAK }), (is_striped, VERMILION), (canopy, IVORY)])
}

/// Its ring and candles hang from a beam far above them.
pub fn chandelier([x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let (radius, thin) = (length([x, z]), 0.045f32.max(0.75 * grain));
    let beam = 0.14f32.max(grain);
    let frame = z.abs() < 0.7 * beam && (x.abs() > 0.96 - beam || y > 1.96 - beam) && y < 1.96 && x.abs() < 0.96;
    let feet = y < 0.1 && x.abs() > 0.74 && z.abs() < 0.4;
    let stem = (radius < thin && y > 0.5 || length([radius, y - 0.5]) < 0.13) && y < 1.9;
    let arms = x.abs().min(z.abs()) < thin && radius < 0.56 && (y - 0.72).abs() < thin;
    let ring = (radius - 0.54).abs() < 1.3 * thin && (y - 0.72).abs() < thin;
    let (outer, inner) = (x.abs().max(z.abs()), x.abs().min(z.abs()));
    let candles = (0.72..1.06).contains(&y) && length([outer - 0.54, inner]) < 1.2 * thin;
    let drops = (0.42..0.72).contains(&y) && length([outer - 0.38, inner - 0.38]) < 1.2 * thin;
    let wax = if y > 0.97 { CORAL } else { MARBLE };
    first(&[(frame || feet, WALNUT), (stem || arms || ring, GOLD), (candles, wax), (drops, ICE)])
}

/// The signed distance from a box on the floor with these half-widths and this height.
fn beyond_box([x, y, z]: [f32; 3], [width, height, depth]: [f32; 3]) -> f32 {
    (x.abs() - width).max(z.abs() - depth).max(y - height).max(-y)
}

pub fn sealed_box(point @ [x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let is_wall = (-0.25f32.max(grain)..0.0).contains(&beyond_box(point, [0.8, 1.6, 0.8]));
    let is_ribbon = x.abs().min(z.abs()) < 0.17;
    first(&[(is_ribbon, GOLD), (y > 1.3, VERDIGRIS), (true, TEAL)]).filter(|_| is_wall)
}

/// Three domes, each within the last.
pub fn shells([x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let radius = length([x, 0.8 * y, z]);
    let dome = |outer: f32| (outer - 0.08f32.max(1.5 * grain)..outer).contains(&radius);
    let floor = y < grain && radius < 0.96;
    first(&[(floor, IVORY), (dome(0.96), gradient(&[TEAL, ICE], y / 1.3)), (dome(0.64), CORAL), (dome(0.33), GOLD)])
}

/// One hollow with a wall across it, and a door in the wall.
pub fn rooms(point @ [x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let (wall, roof) = (0.1f32.max(grain), 1.5 - 0.7 * z.abs());
    let depth = beyond_box(point, [0.96, 2.0, 0.64]).max((y - roof) / 1.7);
    let partition = x.abs() < 0.6 * wall && !(z.abs() < 0.2 && y < 0.6);
    let is_inside = depth < 0.0 && (depth > -wall || partition);
    let is_front = z.abs() > 0.64 - wall;
    let is_window = (0.42..0.75).contains(&y) && if is_front { (x.abs() - 0.52).abs() < 0.17 } else { z.abs() < 0.17 };
    let parts = [
        (y > roof - 1.7 * wall, TERRACOTTA),
        (y < wall, STONE),
        (is_front && x.abs() < 0.17 && y < 0.65, WALNUT),
        (depth <= -wall, OAK),
        (is_window, TEAL),
        (true, IVORY),
    ];
    first(&parts).filter(|_| is_inside)
}
