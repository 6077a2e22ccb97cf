//! The search's neighbourhood: which method a task tries first, and how later attempts vary the best one so far.

use super::params::{BlockParams, MAX_SIDE, Params, RngSeeds};
use super::teardown::{Cover, Decomposition, Method, Task, Teardown};
use crate::nanobots::Region;
use crate::nanobots::planners::common::rng::Rng;
use std::rc::Rc;

/// A new cover is scheduled only if its estimate is below this multiple of the current one's.
const COVER_TOLERANCE: f32 = 1.04;
/// With more pieces than this times R, the first plan skips the slow refinements.
const MANY_PIECES_PER_LAYER: usize = 100;
/// A first teardown in blocks that stays in Low is abandoned after these steps: a base, and an amount per block.
const GROUNDED_STEP_LIMIT: [u32; 2] = [300, 12];

impl Task<'_> {
    /// The methods to try until one works, each with the most steps that it may take.
    pub fn initial_methods(&self, rng: &mut Rng) -> Vec<(Method, u32)> {
        let rng_seeds = RngSeeds::new(rng);
        let can_use_blocks = !self.may_overlap
            && self.kept.count() == 0
            && self.limits.allows(Region::between([0; 3].into(), [1; 3].into()));
        if can_use_blocks && self.has_work() {
            // On a tangled model, staying grounded can degrade into single voxels. Letting matter float never does.
            let blocks = self.model.bounds().map_or(0, |bounds| bounds.volume() / (MAX_SIDE as u32).pow(3));
            let method = |(allows_floating, limit)| {
                let decomposition = Decomposition::Blocks(BlockParams { allows_floating, ..BlockParams::default() });
                (Method { decomposition, params: Params::for_blocks(), rng_seeds: rng_seeds.clone() }, limit)
            };
            return [(false, GROUNDED_STEP_LIMIT[0] + GROUNDED_STEP_LIMIT[1] * blocks), (true, u32::MAX)]
                .map(method)
                .into();
        }
        let params = Params::default();
        let cover = self.partition(&params, None);
        // With very many pieces, skip refining and route checks so that the first plan comes quickly.
        let (cover, params) = if cover.pieces.len() > MANY_PIECES_PER_LAYER * self.model.resolution() as usize {
            (cover, Params { max_routed_bids: 0, ..params })
        } else {
            (self.refined(cover, &params, rng), params)
        };
        vec![(Method { decomposition: Decomposition::Cover(Rc::new(cover)), params, rng_seeds }, u32::MAX)]
    }

    /// Returns a random variation of the method of `earlier`. `count` is how many this task has had.
    pub fn vary(&self, earlier: &Teardown, count: u32, rng: &mut Rng) -> Method {
        let Method { decomposition, params, rng_seeds } = earlier.method.clone();
        // Large models get few attempts, so the first ones try a new cover, which gains most.
        let is_early = count < 4;
        if !is_early && rng.below(5) < 2 {
            return Method {
                decomposition,
                params,
                rng_seeds: rng_seeds.redrawn_from(rng.below(earlier.schedule.log.steps().max(1)), rng),
            };
        }
        let params = Params { max_routed_bids: Params::default().max_routed_bids, ..params.varied(rng) };
        let decomposition = match decomposition {
            Decomposition::Blocks(block_params) => Decomposition::Blocks(block_params.varied(rng)),
            Decomposition::Cover(cover) => {
                // Keep the cover, refine it again, or make a new one. Early attempts always make a new one.
                let variant = match if is_early { count + 4 } else { rng.below(8) } {
                    0 | 1 => None,
                    2 | 3 => self.refine(&cover, 1 + rng.below(3), &params, rng),
                    4 => self.best_flat_partition(&params).map(|flat| self.refined(flat, &params, rng)),
                    _ => Some(self.refined(self.partition(&params.with_other_costs(rng), None), &params, rng)),
                };
                Decomposition::Cover(
                    variant
                        .filter(|variant| variant.estimate < COVER_TOLERANCE * cover.estimate)
                        .map_or(cover, Rc::new),
                )
            }
        };
        Method { decomposition, params, rng_seeds: RngSeeds::new(rng) }
    }

    /// The best of the three partitions into planes across one axis.
    fn best_flat_partition(&self, params: &Params) -> Option<Cover> {
        (0..3).map(|axis| self.partition(params, Some(axis))).min_by(|a, b| a.estimate.total_cmp(&b.estimate))
    }

    /// Refines all pieces and then only the lines, keeping each result if its estimate is lower.
    fn refined(&self, cover: Cover, params: &Params, rng: &mut Rng) -> Cover {
        [3, 1].into_iter().fold(cover, |cover, dimensions| {
            self.refine(&cover, dimensions, params, rng)
                .filter(|variant| variant.estimate < cover.estimate)
                .unwrap_or(cover)
        })
    }
}
