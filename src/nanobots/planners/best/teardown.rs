//! A teardown is a schedule that removes one model, apart from the matter that is kept. A [`Task`] says what to remove,
//! and a [`Method`] how, so that the search can repeat a teardown with small changes.

use super::blocks::Blocks;
use super::cover::partition;
use super::dry_run::{OrderedPiece, dry_run};
use super::params::{BlockParams, COSTS, Params, PieceLimits, RngSeeds};
use super::pieces::Pieces;
use super::refine::refine;
use super::scheduler::Scheduler;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Action, ActionLog, Router, Schedule};
use crate::nanobots::planners::search::StopCheck;
use crate::nanobots::simulator::energy;
use crate::nanobots::{Matrix, Region, floating_part};
use std::rc::Rc;

/// The extra cost of a High step, in Low steps.
const HIGH_SURCHARGE: u32 = (energy::HIGH_FIELD_PER_VOXEL / energy::LOW_FIELD_PER_VOXEL - 1) as u32;
/// The steps that each round of the dry run is expected to add.
const ROUND_STEPS: f32 = 1.2;

pub struct Cover {
    pub pieces: Vec<Region>,
    /// The pieces after the dry run's cuts.
    ordered: Vec<OrderedPiece>,
    /// The expected steps. It is far quicker to compute than a schedule, and filters out poor covers.
    pub estimate: f32,
}

/// How the model is divided into jobs.
#[derive(Clone)]
pub enum Decomposition {
    Cover(Rc<Cover>),
    Blocks(BlockParams),
}

/// Everything that determines a task's teardown.
#[derive(Clone)]
pub struct Method {
    pub decomposition: Decomposition,
    pub params: Params,
    pub rng_seeds: RngSeeds,
}

pub struct Teardown {
    pub schedule: Schedule,
    pub method: Method,
    /// For each step, whether it leaves matter floating.
    pub is_floating: Vec<bool>,
}

impl Teardown {
    /// The extra cost of its High steps, in Low steps.
    pub fn surcharge(&self) -> u32 {
        HIGH_SURCHARGE * self.is_floating.iter().filter(|&&is_floating| is_floating).count() as u32
    }

    pub fn cost(&self) -> u32 {
        self.schedule.log.steps() + self.surcharge()
    }
}

pub struct Task<'a> {
    pub model: &'a Matrix,
    pub kept: Rc<Matrix>,
    pub limits: PieceLimits,
    pub bots: u8,
    /// True for the target. Filling a voxel twice is harmless, but voiding one that another piece still needs is not.
    pub may_overlap: bool,
    /// The empty schedule, which each run copies.
    pub schedule: Schedule,
}

impl Task<'_> {
    pub fn has_work(&self) -> bool {
        *self.model != *self.kept
    }

    /// With `flat`, every piece is one voxel thick along that axis, so pieces cannot permanently bury each other.
    pub fn partition(&self, params: &Params, flat: Option<usize>) -> Cover {
        let mut limits = self.limits;
        flat.into_iter().for_each(|axis| limits.sides[axis] = 1);
        self.evaluate(partition(&self.model.without(&self.kept), limits, params), params)
    }

    /// Grows and shrinks the pieces of at most `dimensions`. Grown boxes tend to bury each other's corners, so a lower
    /// limit can be better. Returns `None` if pieces may not overlap.
    pub fn refine(&self, cover: &Cover, dimensions: u32, params: &Params, rng: &mut Rng) -> Option<Cover> {
        let limits = PieceLimits { dimensions: dimensions.min(self.limits.dimensions), ..self.limits };
        let refined = || refine(&cover.pieces, [self.model, &self.kept], limits, params, rng);
        (self.may_overlap && !cover.pieces.is_empty()).then(refined).map(|pieces| self.evaluate(pieces, params))
    }

    fn evaluate(&self, pieces: Vec<Region>, params: &Params) -> Cover {
        let ordered = if pieces.is_empty() {
            Vec::new()
        } else {
            dry_run(&pieces, self.schedule.occupancy.clone(), &self.kept, params)
        };
        let work: f32 = ordered.iter().map(|piece| COSTS[piece.region.dimension() as usize]).sum();
        let rounds = ordered.last().map_or(0, |piece| piece.round);
        Cover { pieces, ordered, estimate: work / f32::from(self.bots) + ROUND_STEPS * rounds as f32 }
    }

    /// Returns `None` if it is cancelled, gets stuck or would cost more than `limit`.
    pub fn run(&self, method: Method, router: &mut Router, limit: u32, should_stop: StopCheck) -> Option<Teardown> {
        let (Method { decomposition, params, rng_seeds }, schedule) = (&method, self.schedule.clone());
        let should_stop = &mut |step: u32, done: f32| step > limit || should_stop(done);
        let schedule = match decomposition {
            Decomposition::Cover(cover) if cover.pieces.is_empty() => schedule,
            Decomposition::Cover(cover) => {
                let (mut pieces, queue) = Pieces::new(&cover.ordered, &self.kept, params, &schedule);
                Scheduler { schedule, queue, router, params, rng_seeds }.run(&mut pieces, self.bots, should_stop)?
            }
            Decomposition::Blocks(block_params) => {
                let (mut blocks, queue) = Blocks::new(self.model, block_params, &schedule);
                Scheduler { schedule, queue, router, params, rng_seeds }.run(&mut blocks, self.bots, should_stop)?
            }
        };
        let allows_floating = matches!(decomposition, Decomposition::Blocks(BlockParams { allows_floating: true, .. }));
        let is_floating = if allows_floating { find_floating_steps(self.model, &schedule.log) } else { Vec::new() };
        Some(Teardown { schedule, method, is_floating }).filter(|teardown| teardown.cost() <= limit)
    }
}

/// For each step, whether it leaves matter floating. Flood-fills the model after each step that voids something.
fn find_floating_steps(model: &Matrix, log: &ActionLog) -> Vec<bool> {
    let mut voids = vec![Vec::new(); log.steps() as usize];
    for &(step, action) in &log.actions {
        if let Action::Work { region, .. } = action {
            voids[step as usize].push(region.get());
        }
    }
    let (mut matter, mut is_floating) = (model.clone(), false);
    let after = |regions: Vec<Region>| {
        if !regions.is_empty() {
            regions.into_iter().for_each(|region| matter.set_all(region, false));
            is_floating = floating_part(&matter).count() > 0;
        }
        is_floating
    };
    voids.into_iter().map(after).collect()
}
