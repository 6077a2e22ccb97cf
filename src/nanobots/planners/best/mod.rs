//! The planners `best` and `pillars`, which differ only in the regions that their group commands may have.
//!
//! A search first holds trials: each is a new plan from `construction`, briefly optimised. The optimiser then anneals
//! the winner. `pacing` divides the budget between the two. The other modules construct plans with group commands:
//!
//! - `groups` joins a `teardown` of the source to a reversed one of the target, around the matter that is `kept`.
//! - `variation` chooses the `params` of each teardown.
//! - `cover`, `refine` and `dry_run` divide a model into exact pieces; `tiling` and `consolidation` cover it
//!   with coarse blocks.
//! - `pieces` and `blocks` decide which of those can be removed next, and list them in `jobs`.
//! - `scheduler` gives the jobs to teams of bots, chosen by `bidding`.
//!
//! A problem that one team can solve without moving gets most of its attempts from `standing_team`, which shapes a
//! `fission_tree`.

mod bidding;
mod blocks;
mod consolidation;
mod construction;
mod cover;
mod dry_run;
mod fission_tree;
mod groups;
mod jobs;
mod kept;
mod pacing;
mod params;
mod pieces;
mod refine;
mod scheduler;
mod standing_team;
mod teardown;
mod tiling;
mod variation;

use super::PlanOptions;
use super::common::finished::cost_of;
use super::common::rng::Rng;
use super::common::schedule::Router;
use super::optimiser::Optimiser;
use super::search::{Candidate, Plan, StopCheck, Strategy, Used};
use crate::nanobots::Problem;
use construction::Constructor;
use pacing::{Annealing, Pacing, Stage};
use params::{MAX_SIDE, PieceLimits};
use standing_team::StandingTeam;

/// A trial gets the sweeps to try changes at this many visits, and at least this many.
const TRIAL_VISITS: usize = 6000;
const MIN_TRIAL_SWEEPS: u32 = 3;
const TRIAL_TEMPERATURE: f32 = 0.003;
/// The same for an attempt that anneals, so that the attempts on a small plan are not too short to time.
const ANNEALING_VISITS: usize = 5000;
/// Another searcher's plan is taken up if it is better by this factor, which is more than the luck of a realisation.
const TAKE_OVER_FACTOR: f32 = 1.02;

pub struct Best<'a> {
    problem: &'a Problem,
    constructor: Constructor<'a>,
    standing_team: Option<StandingTeam>,
    attempts: u32,
    router: Router,
    rng: Rng,
    pacing: Pacing,
    /// The winner of this epoch's trials so far, with its score.
    champion: Option<(Optimiser, f32)>,
    /// The least cost that this searcher's optimiser has started from or reached.
    least_cost: Option<u32>,
}

impl<'a> Best<'a> {
    pub fn new(problem: &'a Problem, options: PlanOptions) -> Self {
        Self::with_sides(problem, options, [MAX_SIDE; 3])
    }

    /// The same planner, limited to vertical lines.
    pub fn pillars(problem: &'a Problem, options: PlanOptions) -> Self {
        Self::with_sides(problem, options, [1, MAX_SIDE, 1])
    }

    fn with_sides(problem: &'a Problem, options: PlanOptions, sides: [i32; 3]) -> Self {
        let limits = PieceLimits::new(sides, problem.bots());
        let mut rng = Rng::new(options.seed, options.searcher.into());
        Self {
            problem,
            constructor: Constructor::new(problem, options, limits, rng.fork()),
            standing_team: StandingTeam::new(problem, limits),
            attempts: 0,
            router: Router::new(problem.target().resolution()),
            rng,
            pacing: Pacing::new(problem),
            champion: None,
            least_cost: None,
        }
    }

    /// The first trial is of the plan that the search starts from.
    fn hold_trial(&mut self, best: &Plan, used: Used) -> Option<Candidate> {
        let variation = match self.least_cost {
            Some(_) => Some(self.constructor.variation(&mut |_| used() >= 1.0)?),
            None => None,
        };
        self.least_cost.get_or_insert(cost_of(best.summary));
        let trace = variation.as_ref().map_or(&best.trace, |variation| &variation.trace);
        let Some(mut optimiser) = Optimiser::new(self.problem, trace, used) else { return variation };
        let sweeps = optimiser.sweeps_for(TRIAL_VISITS).max(MIN_TRIAL_SWEEPS);
        let heat = |sweep: u32| TRIAL_TEMPERATURE * (1.0 - (sweep + 1) as f32 / sweeps as f32);
        let candidate = self.anneal(&mut optimiser, (sweeps, &heat), best, used);
        let score = optimiser.score();
        if self.champion.as_ref().is_none_or(|&(_, least)| score <= least) {
            self.champion = Some((optimiser, score));
            self.constructor.adopt_latest();
        }
        candidate.or(variation)
    }

    fn anneal_champion(
        &mut self,
        Annealing { progress, heat, least_sweeps }: Annealing,
        best: &Plan,
        used: Used,
    ) -> Option<Candidate> {
        let cost = cost_of(best.summary);
        if self.least_cost.is_some_and(|least| cost as f32 * TAKE_OVER_FACTOR < least as f32) {
            self.least_cost = Some(cost);
            self.champion =
                Optimiser::new(self.problem, &best.trace, used).map(|new| (new, 0.0)).or(self.champion.take());
        }
        let (mut optimiser, score) = self.champion.take()?;
        let sweeps = optimiser.sweeps_for(ANNEALING_VISITS).max(least_sweeps);
        optimiser.sharpen(progress);
        self.pacing.note_sweeps(sweeps);
        let candidate = self.anneal(&mut optimiser, (sweeps, &|_| heat), best, used);
        self.champion = Some((optimiser, score));
        candidate
    }

    /// Returns the cheapest realisation if it might beat `best`.
    fn anneal(
        &mut self,
        optimiser: &mut Optimiser,
        (sweeps, heat): (u32, &dyn Fn(u32) -> f32),
        best: &Plan,
        used: Used,
    ) -> Option<Candidate> {
        let plan = optimiser.anneal(sweeps, heat, (&mut self.router, &mut self.rng), used)?;
        self.least_cost = self.least_cost.min(Some(plan.cost()));
        (plan.cost() <= cost_of(best.summary)).then(|| plan.to_candidate(self.problem.bots()))
    }
}

impl Strategy for Best<'_> {
    fn first(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        self.constructor.first(should_stop)
    }

    fn fallback(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        self.constructor.fallback(should_stop)
    }

    fn improve(&mut self, best: &Plan, used: Used) -> Option<Candidate> {
        self.attempts += 1;
        if let Some(standing_team) = self.standing_team.as_ref().filter(|_| !self.attempts.is_multiple_of(4)) {
            // These attempts take turns to look for fewer steps, and for less energy in as many.
            let plan = standing_team.attempt(cost_of(best.summary) - self.attempts % 2, &mut self.rng);
            return plan.map(|plan| plan.to_candidate(self.problem.bots()));
        }
        match self.pacing.next(used(), self.champion.is_some()) {
            Stage::NewEpoch => {
                self.champion = None;
                self.hold_trial(best, used)
            }
            Stage::Trial => self.hold_trial(best, used),
            Stage::Annealing(annealing) => self.anneal_champion(annealing, best, used),
        }
    }
}
