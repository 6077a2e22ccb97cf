//! The numbers that shape one attempt. The search varies them.

use crate::nanobots::planners::chance::Chance;
use crate::nanobots::{Offset, Region};

/// The longest side that a group command can have.
pub const MAX_SIDE: i32 = 31;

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
    /// The bot-steps that a voxel, a line, a plane and a box are expected to take.
    pub costs: [f32; 4],
    /// Rounds of growing and shrinking the cover's pieces.
    pub polish: u32,
    /// What a job may waste for each bot before it is no bargain, by its dimension.
    pub allowances: [f32; 4],
    /// How much waste beyond that a bot accepts at once, and how much more for each step that it has been idle.
    pub eagerness: [f32; 2],
    /// What a job gains, in steps of waste, for each voxel of height and of distance from the origin.
    pub height: f32,
    pub distance: f32,
    /// The same, for each piece between it and the ground.
    pub depth: f32,
    /// The share of a wait that counts as waste, where a move counts in full.
    pub waiting: f32,
    /// How long a bot is idle before a buried piece is cut up for it.
    pub hunger: f32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            costs: [1.9, 4.6, 11.0, 26.0],
            polish: 2,
            allowances: [0.6, 1.2, 1.9, 2.8],
            eagerness: [0.3, 0.6],
            height: 0.03,
            distance: 0.01,
            depth: 0.03,
            waiting: 1.0,
            hunger: 5.0,
        }
    }
}

impl Recipe {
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
        self.costs.iter_mut().for_each(|cost| vary(cost, 1.3));
        self.allowances.iter_mut().chain(&mut self.eagerness).for_each(|value| vary(value, 1.4));
        [&mut self.height, &mut self.distance, &mut self.depth].into_iter().for_each(|value| vary(value, 3.0));
        vary(&mut self.waiting, 1.2);
        vary(&mut self.hunger, 2.0);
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
    pub bots: u8,
}

impl Default for Quarrying {
    fn default() -> Self {
        let ways = [Offset::new(0, 1, 0), Offset::new(1, 0, 0), Offset::new(0, 0, 1)];
        Self {
            ways,
            side: 31,
            is_aligned: false,
            is_reckless: false,
            shafts: 24,
            adoptions: 16,
            height: 0.05,
            distance: 0.02,
            bots: 40,
        }
    }
}

impl Quarrying {
    pub fn varied(mut self, chance: &mut Chance) -> Self {
        for _ in 0..chance.below(4) {
            match chance.below(11) {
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
                9 => self.distance = chance.between(-0.03, 0.1),
                _ => self.bots = [8, 9, 16, 17, 24, 32, 40, 40, 40][chance.below(9) as usize],
            }
        }
        self
    }
}
