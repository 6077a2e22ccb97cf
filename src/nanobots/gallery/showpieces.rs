//! The decorative models.

use super::materials::*;
use super::{length, wrap};
use std::f32::consts::TAU;

pub fn pagoda([x, y, z]: [f32; 3], _grain: f32) -> Option<Material> {
    let (outer, inner) = (x.abs().max(z.abs()), x.abs().min(z.abs()));
    let terrace = y < 0.14 && outer < 0.88 - 2.0 * y;
    let spire = y > 1.5 && x.hypot(z) < if (1.76..1.86).contains(&y) { 0.08 } else { 0.03 };
    let storey = |(floor, wall, eave): (f32, f32, f32)| {
        let height = y - floor;
        let doorway = inner < 0.08 && (0.05..0.24).contains(&height);
        let room = (0.0..0.5).contains(&height) && outer < wall && outer > wall - 0.1 && !doorway;
        // The roof sags towards its eaves and turns up at its corners.
        let ridge = 0.3 + 0.42 * (1.0 - outer / eave).powi(2) + 0.1 * (inner / eave).powi(4);
        let roof = outer < eave && (ridge - 0.01..ridge + 0.1).contains(&height);
        let is_beam = outer > eave - 0.12 && height < ridge + 0.045;
        first(&[(roof && inner > eave - 0.06, GOLD), (roof && !is_beam, SLATE), (roof || room, VERMILION)])
    };
    let storeys = [(0.1, 0.46, 0.84), (0.58, 0.36, 0.66), (1.04, 0.26, 0.48)];
    first(&[(terrace, STONE), (spire, GOLD)]).or_else(|| storeys.into_iter().find_map(storey))
}

pub fn rook([x, y, z]: [f32; 3], _grain: f32) -> Option<Material> {
    let radius = x.hypot(z);
    let ring = |height: f32, reach: f32, thickness: f32| (radius - reach).max(0.0).hypot(y - height) < thickness;
    let shaft = y < 1.5 && radius < 0.33 + 0.2 * (y - 1.25).powi(2);
    let is_crenel = (z.atan2(x) / TAU * 6.0).rem_euclid(1.0) < 0.36;
    let crown = (1.45..1.95).contains(&y) && radius < 0.56 && (y < 1.72 || (radius > 0.38 && !is_crenel));
    let collars = ring(0.3, 0.52, 0.09) || ring(1.34, 0.38, 0.08);
    first(&[(ring(0.08, 0.62, 0.14), WALNUT), (collars, IVORY), (shaft || crown, OAK)])
}

pub fn knot([x, y, z]: [f32; 3], _grain: f32) -> Option<Material> {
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
    let is_within =
        |reach: f32, &[a, b, c]: &[f32; 3]| (x - a).powi(2) + (y - b).powi(2) + (z - c).powi(2) < reach.powi(2);
    // No sample is further than 0.35 from the middle of its stretch.
    let is_on = |stretch: &[[f32; 3]]| is_within(0.5, &stretch[5]) && stretch.iter().any(|at| is_within(THICKNESS, at));
    let rope = || {
        let nearest = CURVE.iter().position(|at| is_within(THICKNESS, at)).unwrap_or(0);
        gradient(&[CORAL, GOLD, VERDIGRIS, INDIGO, ROSE, CORAL], nearest as f32 / f32::from(SAMPLES))
    };
    first(&[(plinth, MARBLE)]).or_else(|| (z.abs() < 0.5 && CURVE.chunks(10).any(is_on)).then(rope))
}

pub fn sponge([x, y, z]: [f32; 3], _grain: f32) -> Option<Material> {
    let is_inside = [1.5, 4.5, 13.5].into_iter().all(|cells_per_unit| {
        let is_middle = |along: &f32| (along * cells_per_unit) as i32 % 3 == 1;
        [x + 1.0, y, z + 1.0].into_iter().filter(is_middle).count() < 2
    });
    let depth = 1.0 - x.abs().max(z.abs()).max((y - 1.0).abs());
    is_inside.then(|| if depth < 0.07 { INDIGO } else { gradient(&[ROSE, GOLD, LAMPLIGHT], depth / 0.4 - 0.25) })
}

pub fn staircase([x, y, z]: [f32; 3], _grain: f32) -> Option<Material> {
    const RISE_PER_TURN: f32 = 0.94;
    let radius = x.hypot(z);
    let above_tread = (y - z.atan2(x) / TAU * RISE_PER_TURN).rem_euclid(RISE_PER_TURN);
    let flight = y < 1.85 && radius < 0.74 && above_tread < if radius > 0.64 { 0.24 } else { 0.12 };
    let base = y < 0.06 && radius < 0.9;
    first(&[(base, STONE), (radius < 0.16, MARBLE), (flight, if radius > 0.64 { TEAL } else { OAK })])
}

pub fn lighthouse([x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let (radius, wall) = (length([x, z]), grain.max(0.03) * 1.5);
    let rock = y < 0.2 && radius < 0.86 - 1.6 * y + 0.05 * (9.0 * x).sin() * (7.0 * z + 1.0).sin();
    let is_window = x.abs().min(z.abs()) < 0.04 && wrap(y, 0.36).abs() < 0.06;
    let outer = 0.2 + 0.09 * (1.4 - y).powi(2) + if wrap(y - 0.18, 0.36).abs() < 0.02 { 0.025 } else { 0.0 };
    let shaft = y < 1.4 && radius < outer && radius > outer - 2.0 * wall && !is_window;
    let balcony = (1.3..1.42).contains(&y) && radius < 0.2 + 1.3 * (y - 1.3);
    let post = |count: f32| (wrap(z.atan2(x), TAU / count) * radius).abs() < 0.6 * wall;
    let railing = (1.4..1.53).contains(&y) && (radius - 0.33).abs() < 0.6 * wall && (y > 1.53 - wall || post(12.0));
    let lantern = (1.4..1.72).contains(&y) && (0.15..0.15 + wall).contains(&radius) && post(8.0);
    let lamp = length([radius, y - 1.56]) < 0.08 || (radius < wall && (1.4..1.7).contains(&y));
    let roof = y >= 1.7 && radius < (0.26 - 1.1 * (y - 1.7)).max(0.6 * wall) && y < 1.99;
    first(&[
        (rock, if y > 0.16 { GRASS } else { ROCK }),
        (balcony || railing, SLATE),
        (shaft, if wrap(y - 0.36, 0.72).abs() < 0.18 { VERMILION } else { MARBLE }),
        (roof, VERMILION),
        (lantern, GOLD),
        (lamp, LAMPLIGHT),
    ])
}

pub fn temple([x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let radius = length([x, z]);
    let steps = y < 0.18 && radius < 0.98 - 0.06 * (y / 0.06).floor();
    let is_column = || {
        let angle = wrap(z.atan2(x), TAU / 12.0);
        let girth: f32 = if (0.24..0.9).contains(&y) { 0.062 } else { 0.085 };
        length([radius * angle.cos() - 0.7, radius * angle.sin()]) < girth.max(grain)
    };
    let cornice = (0.96..1.14).contains(&y) && radius > 0.56 && radius < if y > 1.08 { 0.86 } else { 0.79 };
    let from_centre = length([radius, 1.1 * (y - 1.12)]);
    let is_rib = || (wrap(z.atan2(x), TAU / 12.0) * radius).abs() < 0.025;
    let dome = y >= 1.12
        && from_centre > 0.6
        && (from_centre < 0.66f32.max(0.6 + 2.0 * grain) || (from_centre < 0.7 && is_rib()));
    let cupola = y > 1.68 && (radius < 0.11 && y < 1.84 || length([radius, y - 1.84]) < 0.13 && y >= 1.84);
    let altar = y < 0.42 && radius < 0.1 + 0.5 * (y - 0.28).abs();
    first(&[
        (steps, SANDSTONE),
        (cornice, if (1.02..1.08).contains(&y) { TERRACOTTA } else { MARBLE }),
        (y < 1.0 && radius > 0.55 && is_column(), MARBLE),
        (cupola || altar, GOLD),
        (dome, if dome && is_rib() { TEAL } else { VERDIGRIS }),
    ])
}

pub fn gyroid([x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    const WAVES: f32 = 6.5;
    let (radius, stand) = (length([x, y - 1.02, z]), y < 0.22 && length([x, z]) < 0.6 - 0.9 * y);
    let surface = || {
        let [(sin_x, cos_x), (sin_y, cos_y), (sin_z, cos_z)] = [x, y, z].map(|along| (WAVES * along).sin_cos());
        let level = sin_x * cos_y + sin_y * cos_z + sin_z * cos_x;
        // The surface parts space into two mazes, and each side has the colour of its own.
        first(&[(radius > 0.925, IVORY), (level > 0.0, CORAL), (true, TEAL)])
            .filter(|_| level.abs() < (9.0 * grain).max(0.34))
    };
    first(&[(stand, SLATE)]).or_else(|| (radius < 0.96).then(surface)?)
}

pub fn willow([x, y, z]: [f32; 3], grain: f32) -> Option<Material> {
    let radius = length([x, z]);
    let trunk = y < 1.7
        && length([x - 0.07 * (3.5 * y).sin(), z]) < 0.08f32.max(grain) + 0.2 * (-7.0 * y).exp() + 0.03 * (1.7 - y);
    let angle = z.atan2(x);
    // Each tier is a fountain of boughs, and from each bough hang fronds.
    let tier = |(boughs, reach, top): (f32, f32, f32)| {
        let (beside, crest) =
            (wrap(angle + reach * 9.0, TAU / boughs) * radius, top - 1.5 * (radius - 0.4 * reach).powi(2) / reach);
        let bough = length([beside, 0.7 * (y - crest)]) < (0.05 - 0.03 * radius).max(1.3 * grain);
        let frond = length([beside, wrap(radius, 0.13)]) < 0.014f32.max(0.75 * grain) && radius > 0.45 * reach;
        let hangs = frond && y < crest && y > crest - (0.75 + 0.2 * (5.0 * angle + 20.0 * reach).sin()) * radius;
        let is_bare = radius < 0.14;
        (radius < reach && (bough || hangs))
            .then(|| if is_bare { WALNUT } else { gradient(&[LEAF, YOUNG_LEAF], 0.35 * radius + 1.3 * (crest - y)) })
    };
    let tiers = [(13.0, 0.95, 1.55), (9.0, 0.69, 1.75), (6.0, 0.43, 1.8)];
    first(&[(y < 0.06 && radius < 0.7 - 3.0 * y, GRASS), (trunk, WALNUT)]).or_else(|| tiers.into_iter().find_map(tier))
}
