//! Seeded random choices that are the same on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub struct Chance(Pcg32);

impl Chance {
    /// Each `stream` of one seed is unrelated to the others.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 24) as f32 / (1 << 24) as f32
    }
}
