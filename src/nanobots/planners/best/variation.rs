//! The search's neighbourhood: which method a task tries first, and how later attempts vary the best one so far.

use super::consolidation::consolidate;
use super::params::{BlockParams, MAX_SIDE, Params};
use super::teardown::{Cover, Decomposition, Method, Task, Teardown};
use super::tiling::{estimate, tile};
use crate::nanobots::Region;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::Router;
use crate::nanobots::planners::search::StopCheck;
use std::sync::Arc;

/// A new cover is scheduled only if its estimate is below this multiple of the current one's.
const COVER_TOLERANCE: f32 = 1.04;
/// With more pieces than this times R, the first plan does not check its bids by routing.
const MANY_PIECES_PER_LAYER: usize = 100;
/// It refines more pieces than this in full only if one round brings the estimate below this multiple.
const MAX_REFINED_PIECES: usize = 40_000;
const WORTHWHILE_REFINEMENT: f32 = 0.7;
/// It makes only as many rounds of refinement as go over this many voxels.
const REFINED_VOXELS: u64 = 3_000_000;
/// A variation compares up to this many ways of cutting blocks, and the first plan this many.
const MAX_TILINGS: u32 = 80;
const FIRST_TILINGS: u32 = 6;
const TILINGS_PER_CONSOLIDATION: u32 = 4;
const CONSOLIDATION_ROUNDS: u32 = 8;
/// A first teardown in blocks that stays in Low is abandoned after these steps: a base, and an amount per block.
const GROUNDED_STEP_LIMIT: [u32; 2] = [300, 12];

impl Task<'_> {
    /// Returns `None` if it is cancelled, gets stuck or would cost more than `limit`.
    pub fn first_teardown(
        &self,
        (router, rng): (&mut Router, &mut Rng),
        limit: u32,
        should_stop: StopCheck,
    ) -> Option<Teardown> {
        let seed = rng.below(u32::MAX);
        let in_blocks = self.can_use_blocks().then(|| self.first_in_blocks(seed, (router, rng), limit, should_stop));
        // Blocks that are only planes or lines can lose to exact pieces, which never need High.
        if self.limits.dimensions == 3 && in_blocks.is_some() {
            return in_blocks?;
        }
        let in_blocks = in_blocks.flatten();
        let limit = in_blocks.as_ref().map_or(limit, Teardown::cost);
        self.run(self.first_cover(seed, rng, should_stop)?, router, limit, should_stop).or(in_blocks)
    }

    fn first_in_blocks(
        &self,
        seed: u32,
        (router, rng): (&mut Router, &mut Rng),
        limit: u32,
        should_stop: StopCheck,
    ) -> Option<Teardown> {
        // The estimate misjudges planes and lines, which uncover each other's corners.
        let count = if self.limits.dimensions == 3 { FIRST_TILINGS } else { 0 };
        let (block_params, tiles) = self.best_tiling(BlockParams::default(), None, count, (rng, should_stop))?;
        // On a tangled model, staying grounded can degrade into single voxels. Letting matter float never does.
        let grounded_limit = GROUNDED_STEP_LIMIT[0] + GROUNDED_STEP_LIMIT[1] * tiles.len() as u32;
        let in_blocks = |allows_floating| {
            let decomposition = Decomposition::Blocks(BlockParams { allows_floating, ..block_params }, tiles.clone());
            Method { decomposition, params: Params::for_blocks(), seed }
        };
        self.run(in_blocks(false), router, limit.min(grounded_limit), should_stop)
            .or_else(|| self.run(in_blocks(true), router, limit, should_stop))
    }

    fn can_use_blocks(&self) -> bool {
        !self.may_overlap && self.kept.count() == 0 && self.has_work() && self.limits.sides == [MAX_SIDE; 3]
    }

    fn first_cover(&self, seed: u32, rng: &mut Rng, should_stop: StopCheck) -> Option<Method> {
        let params = Params::default();
        let cover = self.partition(&params, None, should_stop)?;
        let affordable = (REFINED_VOXELS / (self.model.count() - self.kept.count()).max(1)) as u32;
        let rounds = |rounds: u32| Params { refine_rounds: rounds.min(affordable), ..params };
        // With very many pieces, one round shows whether the model is regular enough for overlaps to pay.
        let probe =
            (cover.pieces.len() > MAX_REFINED_PIECES).then(|| self.refine(&cover, 3, &rounds(1), (rng, should_stop)));
        let cover = match probe.flatten() {
            Some(rough) if rough.estimate > WORTHWHILE_REFINEMENT * cover.estimate => rough,
            rough => self.refined(rough.unwrap_or(cover), &rounds(params.refine_rounds), (rng, should_stop)),
        };
        let has_many = cover.pieces.len() > MANY_PIECES_PER_LAYER * self.model.resolution() as usize;
        let params = Params { bots: cover.useful_bots(), ..params };
        let params = if has_many { Params { max_routed_bids: 0, ..params } } else { params };
        Some(Method { decomposition: Decomposition::Cover(Arc::new(cover)), params, seed })
    }

    /// Returns a random variation of `earlier`. `count` is how many this task has had.
    pub fn vary(&self, earlier: &Method, count: u32, rng: &mut Rng, should_stop: StopCheck) -> Option<Method> {
        let Method { decomposition, params, .. } = earlier.clone();
        // Large models get few attempts, so the first ones try a new cover, which gains most.
        let is_early = count < 4;
        let params = Params { max_routed_bids: Params::default().max_routed_bids, ..params.varied(rng) };
        let decomposition = match decomposition {
            Decomposition::Blocks(block_params, tiles) => {
                // The estimate knows nothing of orphans, so some variations start afresh, and some compare few cuts.
                let block_params = if rng.below(4) == 0 { BlockParams::default() } else { block_params };
                let most = *rng.choose(&[FIRST_TILINGS, MAX_TILINGS]);
                let (count, known) = (1 + rng.below(most), Some(tiles).filter(|_| rng.below(2) == 0));
                let (block_params, tiles) =
                    self.best_tiling(block_params.varied(rng), known, count, (rng, should_stop))?;
                Decomposition::Blocks(block_params, tiles)
            }
            Decomposition::Cover(cover) => {
                // Keep the cover, refine it again, or make a new one. Early attempts always make a new one.
                let variant = match if is_early { count + 4 } else { rng.below(8) } {
                    0 => None,
                    1..=3 => self.refine(&cover, 1 + rng.below(3), &params, (rng, should_stop)),
                    choice => {
                        let new = match choice {
                            4 => self.best_flat_partition(&params, should_stop),
                            _ => self.partition(&params.with_other_costs(rng), None, should_stop),
                        };
                        new.map(|new| self.refined(new, &params, (rng, should_stop)))
                    }
                };
                Decomposition::Cover(
                    variant
                        .filter(|variant| variant.estimate < COVER_TOLERANCE * cover.estimate)
                        .map_or(cover, Arc::new),
                )
            }
        };
        (!should_stop(0.0)).then(|| Method { decomposition, params, seed: rng.below(u32::MAX) })
    }

    /// Of `known`, `count` new tilings and the consolidations of the best, the one with the lowest estimate.
    fn best_tiling(
        &self,
        params: BlockParams,
        known: Option<Vec<Region>>,
        count: u32,
        (rng, should_stop): (&mut Rng, StopCheck),
    ) -> Option<(BlockParams, Vec<Region>)> {
        let rated =
            |params: BlockParams, tiles: Vec<Region>| (estimate(&tiles, &self.schedule.occupancy), params, tiles);
        let mut best = rated(params, known.unwrap_or_else(|| tile(self.model, (&params, self.limits), rng)));
        let consolidations = if self.limits.dimensions == 3 { count.div_ceil(TILINGS_PER_CONSOLIDATION) } else { 0 };
        for index in 0..count + consolidations {
            (!should_stop(0.0)).then_some(())?;
            let other = if index < count {
                let params = best.1.with_other_cuts(rng);
                rated(params, tile(self.model, (&params, self.limits), rng))
            } else {
                rated(best.1, consolidate(self.model, &best.2, CONSOLIDATION_ROUNDS, rng))
            };
            best = if other.0 <= best.0 { other } else { best };
        }
        Some((best.1, best.2))
    }

    /// The best of the three partitions into planes across one axis.
    fn best_flat_partition(&self, params: &Params, should_stop: StopCheck) -> Option<Cover> {
        (0..3)
            .filter_map(|axis| self.partition(params, Some(axis), should_stop))
            .min_by(|a, b| a.estimate.total_cmp(&b.estimate))
    }

    /// Refines all pieces and then only the lines, keeping each result if its estimate is lower.
    fn refined(&self, cover: Cover, params: &Params, (rng, should_stop): (&mut Rng, StopCheck)) -> Cover {
        [3, 1].into_iter().fold(cover, |cover, dimensions| {
            self.refine(&cover, dimensions, params, (rng, should_stop))
                .filter(|variant| variant.estimate < cover.estimate)
                .unwrap_or(cover)
        })
    }
}
