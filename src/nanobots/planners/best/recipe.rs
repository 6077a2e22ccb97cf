//! The numbers that shape one attempt. The search varies them.

use crate::nanobots::command::FAR_REACH;
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::{MAX_BOTS, Offset, Region};

/// The longest side that a group command can have.
pub const MAX_SIDE: i32 = FAR_REACH + 1;
/// The bot-steps that a voxel, a line, a plane and a box take on average, flying and waiting included.
pub const COSTS: [f32; 4] = [2.4, 5.2, 13.0, 34.0];

/// Which pieces a plan may use.
#[derive(Clone, Copy, Debug)]
pub struct Shapes {
    /// The longest that a piece may be along each axis.
    pub sides: [i32; 3],
    pub dimensions: u32,
}

impl Shapes {
    pub fn allows(self, region: Region) -> bool {
        let Offset { x, y, z } = region.max - region.min;
        x < self.sides[0] && y < self.sides[1] && z < self.sides[2] && region.dimension() <= self.dimensions
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// What the cover takes each kind of piece to cost.
    pub costs: [f32; 4],
    /// Rounds of growing and shrinking the cover's pieces.
    pub polish: u32,
    /// What covering part of another piece's own voxels is worth, as a share of what covering all is.
    pub promise: f32,
    /// What a job may waste for each bot before it is no bargain, by its dimension.
    pub allowances: [f32; 4],
    /// How much waste beyond that a bot accepts at once, and how much more for each step that it has been idle.
    pub eagerness: [f32; 2],
    /// What a job gains, in steps of waste, for each voxel of height and of distance from the origin.
    pub height: f32,
    pub distance: f32,
    /// The same, for each piece between it and the ground.
    pub depth: f32,
    /// The same, for each piece in the longest run that lies buried behind it.
    pub chain: f32,
    /// A buried piece of at most this many slices is sliced, and a thicker one gets a shaft.
    pub thin: u32,
    /// How many buried corners are freed side by side.
    pub cuts: usize,
    /// What a move wastes beyond its step.
    pub flying: f32,
    /// How many bids may be routed before one is taken on trust.
    pub checks: u32,
    /// How long a bot is idle before a buried piece is cut up for it.
    pub hunger: f32,
    /// Fewer bots are sooner spread and gathered.
    pub bots: u8,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            costs: COSTS,
            polish: 5,
            promise: 0.15,
            allowances: [0.6, 1.2, 1.9, 2.8],
            eagerness: [-0.4, 0.35],
            height: 0.05,
            distance: 0.004,
            depth: 0.03,
            chain: 0.4,
            thin: 12,
            cuts: 8,
            flying: 0.05,
            checks: 12,
            hunger: 8.0,
            bots: MAX_BOTS,
        }
    }
}

impl Recipe {
    pub fn for_blocks() -> Self {
        Self { allowances: [1.0, 2.0, 2.5, 3.0], hunger: 2.0, eagerness: [0.0, 0.7], ..Self::default() }
    }

    pub fn with_other_costs(mut self, chance: &mut Chance) -> Self {
        self.costs.iter_mut().for_each(|cost| *cost *= chance.between(0.7, 1.5));
        self
    }

    pub fn cost(&self, region: Region) -> f32 {
        self.costs[region.dimension() as usize]
    }

    pub fn varied(mut self, chance: &mut Chance) -> Self {
        let mut vary = |value: &mut f32, most: f32| {
            if chance.below(3) == 0 {
                let factor = chance.between(1.0, most);
                *value *= if chance.below(2) == 0 { factor } else { 1.0 / factor };
            }
        };

        self.allowances.iter_mut().chain(&mut self.eagerness).for_each(|value| vary(value, 1.3));
        [&mut self.height, &mut self.distance, &mut self.depth, &mut self.chain]
            .into_iter()
            .for_each(|value| vary(value, 3.0));
        vary(&mut self.flying, 3.0);
        vary(&mut self.hunger, 2.0);
        self.promise = chance.between(0.05, 0.35);
        if chance.below(8) == 0 {
            self.bots = [8, 9, 16, 17, 24, 32][chance.below(6) as usize];
        } else if chance.below(2) == 0 {
            self.bots = MAX_BOTS;
        }
        if chance.below(4) == 0 {
            (self.thin, self.cuts) = (2 << chance.below(5), 1 << chance.below(6));
        }
        self
    }
}

/// How to take a model apart in blocks.
#[derive(Clone, Copy, Debug)]
pub struct Quarrying {
    /// The model is cut along these in turn, each from the side that it points to.
    pub ways: [Offset; 3],
    /// Blocks below the largest size can grow to take in what they would cut loose.
    pub side: i32,
    /// Whether all slabs share their cuts, which lets them share shafts.
    pub is_aligned: bool,
    /// Whether to let matter float, and pay for High harmonics while it does.
    pub is_reckless: bool,
    /// The most shafts to dig at once.
    pub shafts: usize,
    /// The most corners that a block's orphans may have for an idle bot to take them on.
    pub adoptions: usize,
    pub height: f32,
    pub distance: f32,
    /// Decides where the cuts fall.
    pub seed: u32,
}

impl Default for Quarrying {
    fn default() -> Self {
        let ways = [Offset::new(0, 1, 0), Offset::new(1, 0, 0), Offset::new(0, 0, 1)];
        Self {
            ways,
            side: 31,
            is_aligned: true,
            is_reckless: false,
            shafts: 16,
            adoptions: 16,
            height: 0.05,
            distance: 0.0,
            seed: 0,
        }
    }
}

impl Quarrying {
    pub fn varied(mut self, chance: &mut Chance) -> Self {
        if chance.below(3) > 0 {
            self.seed = chance.below(u32::MAX);
        }
        for _ in 0..chance.below(4) {
            match chance.below(10) {
                0 => self.ways.swap(chance.below(3) as usize, chance.below(3) as usize),
                1 => {
                    let way = &mut self.ways[chance.below(3) as usize];
                    *way = *way * -1;
                }
                2 | 3 => self.side = MAX_SIDE - (chance.below(12) * chance.below(12) / 10) as i32,
                4 => self.is_aligned ^= true,
                5 => self.is_reckless ^= true,
                6 => self.shafts = chance.below(41) as usize,
                7 => self.adoptions = chance.below(48) as usize,
                8 => self.height = chance.between(0.0, 0.2),
                _ => self.distance = chance.between(-0.03, 0.1),
            }
        }
        self
    }
}

/// The random choices of a schedule: a seed from each of these steps on. Changing the last leaves what came before.
#[derive(Clone, Debug)]
pub struct Luck(Vec<(u32, u32)>);

impl Luck {
    pub fn new(chance: &mut Chance) -> Self {
        Self(vec![(0, chance.below(u32::MAX))])
    }

    pub fn redrawn_from(mut self, step: u32, chance: &mut Chance) -> Self {
        self.0.retain(|&(from, _)| from < step);
        self.0.push((step, chance.below(u32::MAX)));
        self
    }

    pub fn seed_at(&self, step: u32) -> u64 {
        self.0.iter().rfind(|&&(from, _)| from <= step).map_or(0, |&(_, seed)| seed.into())
    }
}
