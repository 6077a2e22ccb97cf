//! A seeded random number generator whose results are the same on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

pub struct Rng(Pcg32);

impl Rng {
    /// Different streams of one seed are independent.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// A new generator, seeded from this one.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64(), self.0.next_u64())
    }

    /// Uniform in `0..limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(limit)) >> 32) as u32
    }

    /// `items` must not be empty.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len() as u32) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.below(index as u32 + 1) as usize));
    }

    /// Roughly exponential, as the Metropolis rule needs, but without `ln`, whose last bits differ between platforms.
    pub fn exponential(&mut self) -> f32 {
        self.below(u32::MAX).leading_zeros() as f32 + self.between(0.0, 1.0)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 24) as f32 / (1 << 24) as f32
    }
}
