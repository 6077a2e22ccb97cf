//! Detects two bots claiming the same voxel in one step. Claims (the contest's "volatile" voxels) are kept as boxes, so
//! that a group's region costs no more to check than one voxel.

use crate::nanobots::{Region, Voxel};

/// One spare bit above each of six 9-bit lanes.
const GUARDS: u64 = 0x200 * (1 | 1 << 10 | 1 << 20 | 1 << 30 | 1 << 40 | 1 << 50);

fn pack(Voxel { x, y, z }: Voxel) -> u64 {
    x as u64 | (y as u64) << 10 | (z as u64) << 20
}

/// Two bots, by their index in the step, and a voxel that both claim.
pub(super) struct Clash {
    pub bots: [usize; 2],
    pub voxel: Voxel,
}

#[derive(Clone, Default)]
pub(super) struct Claims {
    /// For each claim, `min` and `255 - max`, packed. Kept apart from `owners` so that the scan vectorises.
    bounds: Vec<u64>,
    owners: Vec<(usize, Region)>,
    /// The index of the current bot's first claim. A bot cannot clash with itself.
    own_start: usize,
}

impl Claims {
    pub fn clear(&mut self) {
        self.bounds.clear();
        self.owners.clear();
        self.own_start = 0;
    }

    /// All of a bot's claims must be added before the next bot's. `region` must be inside the cube.
    #[inline]
    pub fn add(&mut self, bot: usize, region: Region) -> Result<(), Clash> {
        if self.owners.last().is_some_and(|&(last, _)| last != bot) {
            self.own_start = self.owners.len();
        }
        let (min, max, limit) = (pack(region.min), pack(region.max), pack(Voxel::new(255, 255, 255)));
        // Boxes meet when each one's min is at most the other's max: six comparisons in one subtraction.
        let reach = max | (limit - min) << 30 | GUARDS;
        let meets = |bounds: &u64| (!(reach - bounds) & GUARDS).wrapping_sub(1);
        if self.bounds[..self.own_start].iter().map(meets).fold(0, |any, one| any | one) >> 63 != 0 {
            for &(other, claimed) in &self.owners[..self.own_start] {
                if let Some(overlap) = claimed.overlap(region) {
                    return Err(Clash { bots: [other, bot], voxel: overlap.min });
                }
            }
        }
        self.bounds.push(min | (limit - max) << 30);
        self.owners.push((bot, region));
        Ok(())
    }
}
