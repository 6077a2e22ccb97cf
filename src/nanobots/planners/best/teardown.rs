//! A teardown is a schedule that removes one model, apart from the matter that is kept. A [`Task`] says what to remove,
//! and a [`Method`] how, so that the search can repeat a teardown with small changes.

use super::blocks::Blocks;
use super::cover::partition;
use super::dry_run::{OrderedPiece, dry_run};
use super::params::{BlockParams, COSTS, Params, PieceLimits};
use super::pieces::Pieces;
use super::refine::refine;
use super::scheduler::Scheduler;
use crate::nanobots::planners::common::finished::surcharge;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Router, Schedule};
use crate::nanobots::planners::optimiser::floating_steps;
use crate::nanobots::planners::search::StopCheck;
use crate::nanobots::{MAX_BOTS, Matrix, Region};
use std::sync::Arc;

/// The steps that each round of the dry run is expected to add.
const ROUND_STEPS: f32 = 1.2;

pub struct Cover {
    pub pieces: Vec<Region>,
    /// The pieces after the dry run's cuts.
    ordered: Vec<OrderedPiece>,
    /// The expected steps. It is far quicker to compute than a schedule, and filters out poor covers.
    pub estimate: f32,
}

impl Cover {
    /// Bots beyond these would find nothing to do: while one round's teams work, the next one's can fly.
    pub fn useful_bots(&self) -> u8 {
        let corners = |round: &[OrderedPiece]| round.iter().map(|piece| 1 << piece.region.dimension()).sum::<usize>();
        let widest = self.ordered.chunk_by(|a, b| a.round == b.round).map(corners).max().unwrap_or(1);
        (2 * widest - 1).min(MAX_BOTS.into()) as u8
    }
}

/// How the model is divided into jobs.
#[derive(Clone)]
pub enum Decomposition {
    Cover(Arc<Cover>),
    Blocks(BlockParams, Vec<Region>),
}

/// Everything that determines a task's teardown.
#[derive(Clone)]
pub struct Method {
    pub decomposition: Decomposition,
    pub params: Params,
    /// For the scheduler's random choices.
    pub seed: u32,
}

pub struct Teardown {
    pub schedule: Schedule,
    pub method: Method,
    /// For each step, whether it leaves matter floating.
    pub is_floating: Vec<bool>,
}

impl Teardown {
    pub fn cost(&self) -> u32 {
        self.schedule.log.steps() + surcharge(&self.is_floating)
    }
}

pub struct Task<'a> {
    pub model: &'a Matrix,
    pub kept: Arc<Matrix>,
    pub limits: PieceLimits,
    pub bots: u8,
    /// True for the target. Filling a voxel twice is harmless, but voiding one that another piece still needs is not.
    pub may_overlap: bool,
    /// The empty schedule, which each run copies.
    pub schedule: Schedule,
}

impl<'a> Task<'a> {
    pub fn new(model: &'a Matrix, kept: Arc<Matrix>, limits: PieceLimits, bots: u8, may_overlap: bool) -> Self {
        Self { model, kept, limits, bots, may_overlap, schedule: Schedule::new(model) }
    }

    pub fn has_work(&self) -> bool {
        *self.model != *self.kept
    }

    /// With `flat`, every piece is one voxel thick along that axis, so pieces cannot permanently bury each other.
    pub fn partition(&self, params: &Params, flat: Option<usize>, should_stop: StopCheck) -> Option<Cover> {
        let mut limits = self.limits;
        flat.into_iter().for_each(|axis| limits.sides[axis] = 1);
        self.evaluate(partition(&self.model.without(&self.kept), limits, params, should_stop)?, params, should_stop)
    }

    /// Grows and shrinks the pieces of at most `dimensions`. Grown boxes tend to bury each other's corners, so a lower
    /// limit can be better. Returns `None` if pieces may not overlap.
    pub fn refine(
        &self,
        cover: &Cover,
        dimensions: u32,
        params: &Params,
        (rng, should_stop): (&mut Rng, StopCheck),
    ) -> Option<Cover> {
        (self.may_overlap && !cover.pieces.is_empty() && params.refine_rounds > 0).then_some(())?;
        let limits = PieceLimits { dimensions: dimensions.min(self.limits.dimensions), ..self.limits };
        let pieces = refine(&cover.pieces, [self.model, &self.kept], limits, params, (rng, should_stop))?;
        self.evaluate(pieces, params, should_stop)
    }

    fn evaluate(&self, pieces: Vec<Region>, params: &Params, should_stop: StopCheck) -> Option<Cover> {
        let ordered = if pieces.is_empty() {
            Vec::new()
        } else {
            dry_run(&pieces, self.schedule.occupancy.clone(), &self.kept, params, should_stop)?
        };
        let work: f32 = ordered.iter().map(|piece| COSTS[piece.region.dimension() as usize]).sum();
        let rounds = ordered.last().map_or(0, |piece| piece.round);
        Some(Cover { pieces, ordered, estimate: work / f32::from(self.bots) + ROUND_STEPS * rounds as f32 })
    }

    /// Returns `None` if it is cancelled, gets stuck or would cost more than `limit`.
    pub fn run(&self, method: Method, router: &mut Router, limit: u32, should_stop: StopCheck) -> Option<Teardown> {
        let (Method { decomposition, params, seed }, schedule) = (&method, self.schedule.clone());
        let should_stop = &mut |step: u32, done: f32| step > limit || should_stop(done);
        let schedule = match decomposition {
            Decomposition::Cover(cover) if cover.pieces.is_empty() => schedule,
            Decomposition::Cover(cover) => {
                let (mut pieces, queue) = Pieces::new(&cover.ordered, &self.kept, params, &schedule);
                Scheduler { schedule, queue, router, params, seed: *seed }.run(&mut pieces, self.bots, should_stop)?
            }
            Decomposition::Blocks(block_params, tiles) => {
                let (mut blocks, queue) = Blocks::new(self.model, tiles, (block_params, self.limits), &schedule);
                Scheduler { schedule, queue, router, params, seed: *seed }.run(&mut blocks, self.bots, should_stop)?
            }
        };
        let allows_floating =
            matches!(decomposition, Decomposition::Blocks(BlockParams { allows_floating: true, .. }, _));
        let is_floating = if allows_floating { floating_steps(self.model, &schedule.log)? } else { Vec::new() };
        Some(Teardown { schedule, method, is_floating }).filter(|teardown| teardown.cost() <= limit)
    }
}
