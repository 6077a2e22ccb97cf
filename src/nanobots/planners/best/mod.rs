//! The planners `best` and `pillars`, which differ only in the regions that their group commands may have.
//!
//! This file chooses the method for each attempt: group commands where possible, and otherwise Worms with random
//! options. The other modules plan with group commands:
//!
//! - `groups` joins a `teardown` of the source to a reversed one of the target, and keeps the best pair.
//! - `variation` chooses the `params` of each teardown.
//! - `cover`, `refine` and `dry_run` divide a model into exact pieces; `tiling` divides it into coarse blocks.
//! - `pieces` and `blocks` decide which of those can be removed next, and list them in `jobs`.
//! - `scheduler` gives the jobs to teams of bots, chosen by `bidding`.

mod bidding;
mod blocks;
mod cover;
mod dry_run;
mod groups;
mod jobs;
mod params;
mod pieces;
mod refine;
mod scheduler;
mod teardown;
mod tiling;
mod variation;

use super::common::rng::Rng;
use super::search::{Candidate, StopCheck, Strategy};
use super::sweep::Sweep;
use super::worms::Worms;
use super::{PlanOptions, Sharding};
use crate::nanobots::simulator::energy;
use crate::nanobots::{Problem, Round};
use groups::GroupPlanner;
use params::MAX_SIDE;

/// When Worms might win, it gets one attempt in this many.
const WORMS_PERIOD: u32 = 16;
/// Roughly the steps that Worms spends spreading and gathering.
const WORMS_OVERHEAD_STEPS: i64 = 20;

pub struct Best<'a> {
    problem: &'a Problem,
    options: PlanOptions,
    /// `None` if group commands are not allowed or not possible, or gave no first plan.
    groups: Option<GroupPlanner<'a>>,
    /// Whether Worms gets attempts even while group commands work.
    also_tries_worms: bool,
    /// Chooses the options of the attempts with Worms.
    worms_rng: Rng,
    /// The planners still to try if there is no valid first plan, from last to first.
    fallbacks: Vec<Box<dyn Strategy + 'a>>,
    attempts: u32,
}

impl<'a> Best<'a> {
    pub fn new(problem: &'a Problem, options: PlanOptions) -> Self {
        Self { also_tries_worms: problem.source().count() == 0, ..Self::with_sides(problem, options, [MAX_SIDE; 3]) }
    }

    /// The same planner, limited to vertical lines.
    pub fn pillars(problem: &'a Problem, options: PlanOptions) -> Self {
        Self::with_sides(problem, options, [1, MAX_SIDE, 1])
    }

    fn with_sides(problem: &'a Problem, options: PlanOptions, sides: [i32; 3]) -> Self {
        let rng = |stream: u64| Rng::new(options.seed, 2 * u64::from(options.searcher) + stream);
        let has_groups = problem.round() == Round::Full && problem.bots() > 1;
        Self {
            problem,
            options,
            groups: has_groups.then(|| GroupPlanner::new(problem, sides, rng(0))),
            also_tries_worms: false,
            worms_rng: rng(1),
            fallbacks: vec![Box::new(Sweep::new(problem, options)), Box::new(Worms::new(problem, options))],
            attempts: 0,
        }
    }

    /// Single fills can win on a model that has few lines and planes. Worms fills about two voxels in three bot-steps.
    fn worms_might_beat(&self, least_energy: i64) -> bool {
        let (target, bots) = (self.problem.target(), i64::from(self.problem.bots()));
        let steps = 3 * target.count() as i64 / (2 * bots) + WORMS_OVERHEAD_STEPS;
        steps * energy::LOW_FIELD_PER_VOXEL * i64::from(target.resolution()).pow(3) < least_energy
    }

    fn random_worms(&mut self) -> Worms<'a> {
        let (rng, bots) = (&mut self.worms_rng, self.problem.bots());
        let crew = (rng.below(2) == 0).then(|| bots - rng.below(bots.div_ceil(2).into()) as u8);
        let sharding = [Sharding::Vertical, Sharding::Angled][rng.below(2) as usize];
        Worms::new(self.problem, PlanOptions { seed: rng.below(u32::MAX).into(), crew, sharding, ..self.options })
    }
}

impl Strategy for Best<'_> {
    fn first(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        self.groups.as_mut().and_then(|groups| groups.attempt(should_stop)).or_else(|| self.fallback(should_stop))
    }

    fn fallback(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        self.groups = None;
        std::iter::from_fn(|| self.fallbacks.pop()).find_map(|mut planner| planner.first(should_stop))
    }

    fn improve(&mut self, least_energy: i64, should_stop: StopCheck) -> Option<Candidate> {
        self.attempts += 1;
        let is_worms_turn =
            self.also_tries_worms && self.attempts % WORMS_PERIOD == 2 && self.worms_might_beat(least_energy);
        match &mut self.groups {
            Some(groups) if !is_worms_turn => groups.attempt(should_stop),
            _ => self.random_worms().first(should_stop),
        }
    }
}
