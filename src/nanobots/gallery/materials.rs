//! The gallery's colours, as sRGB.

pub type Material = u32;

pub const VERMILION: Material = 0xe24a33;
pub const CORAL: Material = 0xf0785a;
pub const TERRACOTTA: Material = 0xc9663f;
pub const GOLD: Material = 0xf2b93c;
pub const LAMPLIGHT: Material = 0xffe680;
pub const SANDSTONE: Material = 0xe6c391;
pub const IVORY: Material = 0xf4e9d3;
pub const MARBLE: Material = 0xf3f0ea;
pub const STONE: Material = 0xb8b4ad;
pub const ROCK: Material = 0x85858f;
pub const SLATE: Material = 0x4a566c;
pub const OAK: Material = 0xd09a5b;
pub const WALNUT: Material = 0x80522f;
pub const GRASS: Material = 0x77b04f;
pub const LEAF: Material = 0x4f9a48;
pub const YOUNG_LEAF: Material = 0xb4d65c;
pub const VERDIGRIS: Material = 0x5cb8a4;
pub const TEAL: Material = 0x23939c;
pub const ICE: Material = 0xa9dcf0;
pub const INDIGO: Material = 0x6668dc;
pub const ROSE: Material = 0xe8609a;

/// The material of the first part that the point is in.
pub fn first(parts: &[(bool, Material)]) -> Option<Material> {
    parts.iter().find(|part| part.0).map(|part| part.1)
}

/// The colour `along` (0 to 1) a gradient. It has few steps, so that a model's colours fit one palette.
pub fn gradient(stops: &[Material], along: f32) -> Material {
    const STEPS: usize = 12;
    let step = (along.clamp(0.0, 1.0) * ((stops.len() - 1) * STEPS) as f32) as usize;
    let [from, to] = [step / STEPS, step.div_ceil(STEPS)].map(|stop| stops[stop].to_be_bytes().map(usize::from));
    let share = step % STEPS;
    u32::from_be_bytes([0, 1, 2, 3].map(|at| ((from[at] * (STEPS - share) + to[at] * share) / STEPS) as u8))
}
