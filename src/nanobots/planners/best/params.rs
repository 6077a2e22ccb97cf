//! The tunable parameters of a teardown, and how the search varies them at random.
//!
//! "Waste" is the steps that a team loses to flying and waiting for a job, per bot. Priorities are in the same unit.

use crate::nanobots::command::FAR_REACH;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::{MAX_BOTS, Offset, Region};

/// The longest side that a group command can have.
pub const MAX_SIDE: i32 = FAR_REACH + 1;
/// The bot-steps that a voxel, a line, a plane and a box take on average, flying and waiting included.
pub const COSTS: [f32; 4] = [2.4, 5.2, 13.0, 34.0];

/// Which pieces a plan may use.
#[derive(Clone, Copy, Debug)]
pub struct PieceLimits {
    /// The longest that a piece may be along each axis.
    pub sides: [i32; 3],
    pub dimensions: u32,
}

impl PieceLimits {
    pub fn new(sides: [i32; 3], bots: u8) -> Self {
        Self { sides, dimensions: bots.ilog2().min(3) }
    }

    pub fn allows(self, region: Region) -> bool {
        let Offset { x, y, z } = region.max - region.min;
        x < self.sides[0] && y < self.sides[1] && z < self.sides[2] && region.dimension() <= self.dimensions
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// The cost that the cover assumes for a piece, by its dimension.
    pub costs: [f32; 4],
    /// Rounds of growing and shrinking the cover's pieces.
    pub refine_rounds: u32,
    /// When refining, the credit for partly covering another piece's own voxels, relative to covering them all.
    pub partial_credit: f32,
    /// The waste that is normal for a job, by its dimension. Bids are scored on the excess.
    pub allowances: [f32; 4],
    /// The excess waste that a bot accepts: at once, and for each step that it has been idle.
    pub waste_limit: [f32; 2],
    /// The priority that a job gains for each voxel of height.
    pub height_weight: f32,
    /// The same, for each voxel of horizontal distance from the origin.
    pub distance_weight: f32,
    /// The same, for each piece between it and the floor.
    pub depth_weight: f32,
    /// The same, for each piece in the longest chain that is buried behind it.
    pub chain_weight: f32,
    /// A buried piece with at most this many slices is sliced; a thicker one gets a shaft.
    pub max_slices: u32,
    /// How many buried corners the dry run frees in one round.
    pub parallel_cuts: usize,
    /// The waste that is added for each move, on top of the step that it takes.
    pub move_penalty: f32,
    /// How many bids are checked by routing before one is accepted unchecked.
    pub max_routed_bids: u32,
    /// The steps that a bot stays idle before a buried piece is cut up to give it work.
    pub idle_before_unblock: f32,
    /// The most bots to use. Fewer bots spread and gather faster.
    pub bots: u8,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            costs: [2.2, 5.2, 16.0, 70.0],
            refine_rounds: 5,
            partial_credit: 0.15,
            allowances: [0.8, 0.8, 1.35, 2.4],
            waste_limit: [0.0, 0.6],
            height_weight: 0.09,
            distance_weight: 0.003,
            depth_weight: 2.0,
            chain_weight: 0.3,
            max_slices: 2,
            parallel_cuts: 4,
            move_penalty: 0.8,
            max_routed_bids: 12,
            idle_before_unblock: 15.0,
            bots: MAX_BOTS,
        }
    }
}

impl Params {
    pub fn for_blocks() -> Self {
        Self { allowances: [1.0, 2.0, 2.5, 3.0], idle_before_unblock: 2.0, waste_limit: [0.0, 0.7], ..Self::default() }
    }

    pub fn with_other_costs(mut self, rng: &mut Rng) -> Self {
        self.costs.iter_mut().for_each(|cost| *cost *= rng.between(0.7, 1.5));
        self
    }

    pub fn cost(&self, region: Region) -> f32 {
        self.costs[region.dimension() as usize]
    }

    pub fn varied(mut self, rng: &mut Rng) -> Self {
        let mut vary = |value: &mut f32, max_factor: f32| {
            if rng.below(3) == 0 {
                let factor = rng.between(1.0, max_factor);
                *value *= if rng.below(2) == 0 { factor } else { 1.0 / factor };
            }
        };

        self.allowances.iter_mut().chain(&mut self.waste_limit).for_each(|value| vary(value, 1.3));
        [&mut self.height_weight, &mut self.distance_weight, &mut self.depth_weight, &mut self.chain_weight]
            .into_iter()
            .for_each(|value| vary(value, 3.0));
        vary(&mut self.move_penalty, 3.0);
        vary(&mut self.idle_before_unblock, 2.0);
        self.partial_credit = rng.between(0.05, 0.35);
        if rng.below(8) == 0 {
            self.bots = [8, 9, 16, 17, 24, 32][rng.below(6) as usize];
        } else if rng.below(2) == 0 {
            self.bots = MAX_BOTS;
        }
        if rng.below(4) == 0 {
            (self.max_slices, self.parallel_cuts) = (2 << rng.below(5), 1 << rng.below(6));
        }
        self
    }
}

/// How to take a model apart in blocks.
#[derive(Clone, Copy, Debug)]
pub struct BlockParams {
    /// The model is cut across these directions in turn, starting at the side that each points to.
    pub directions: [Offset; 3],
    /// A block's side. Below the maximum, a block has room to grow over matter that it would leave floating.
    pub side: i32,
    /// Whether all slabs share their cuts, which lets them share shafts.
    pub is_aligned: bool,
    /// Whether to let matter float, and pay for High harmonics while it does.
    pub allows_floating: bool,
    /// The most shafts to dig at once.
    pub max_shafts: usize,
    /// An idle bot gets jobs for a block's orphans only if they have at most this many corners in all.
    pub max_orphan_corners: usize,
    pub height_weight: f32,
    pub distance_weight: f32,
}

impl Default for BlockParams {
    fn default() -> Self {
        let directions = [Offset::new(0, 1, 0), Offset::new(1, 0, 0), Offset::new(0, 0, 1)];
        Self {
            directions,
            side: 31,
            is_aligned: true,
            allows_floating: false,
            max_shafts: 16,
            max_orphan_corners: 16,
            height_weight: 0.08,
            distance_weight: -0.01,
        }
    }
}

impl BlockParams {
    pub fn with_other_cuts(mut self, rng: &mut Rng) -> Self {
        for _ in 0..rng.below(4) {
            match rng.below(5) {
                0 => rng.shuffle(&mut self.directions),
                1 => {
                    let direction = &mut self.directions[rng.below(3) as usize];
                    *direction = *direction * -1;
                }
                2 | 3 => self.side = MAX_SIDE - (rng.below(12) * rng.below(12) / 10) as i32,
                _ => self.is_aligned ^= true,
            }
        }
        self
    }

    /// Varies all but the cuts.
    pub fn varied(mut self, rng: &mut Rng) -> Self {
        for _ in 0..rng.below(3) {
            match rng.below(6) {
                0 => self.allows_floating ^= true,
                1 | 2 => self.max_shafts = rng.below(41) as usize,
                3 => self.max_orphan_corners = rng.below(48) as usize,
                4 => self.height_weight = rng.between(0.0, 0.2),
                _ => self.distance_weight = rng.between(-0.05, 0.04),
            }
        }
        self
    }
}
