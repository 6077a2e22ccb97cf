//! Makes whole plans from scratch: with group commands where possible, and otherwise with Worms.

use super::groups::GroupPlanner;
use super::params::PieceLimits;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::search::{Candidate, StopCheck, Strategy};
use crate::nanobots::planners::sweep::Sweep;
use crate::nanobots::planners::worms::Worms;
use crate::nanobots::planners::{PlanOptions, Sharding};
use crate::nanobots::{Problem, Round};

pub struct Constructor<'a> {
    problem: &'a Problem,
    options: PlanOptions,
    /// `None` if group commands are not allowed or not possible, or gave no first plan.
    groups: Option<GroupPlanner<'a>>,
    /// Chooses the options of the attempts with Worms.
    rng: Rng,
    /// The planners still to try if there is no valid first plan, from last to first.
    fallbacks: Vec<Box<dyn Strategy + 'a>>,
}

impl<'a> Constructor<'a> {
    pub fn new(problem: &'a Problem, options: PlanOptions, limits: PieceLimits, mut rng: Rng) -> Self {
        let has_groups = problem.round() == Round::Full && problem.bots() > 1;
        Self {
            problem,
            options,
            groups: has_groups.then(|| GroupPlanner::new(problem, limits, rng.fork())),
            rng,
            fallbacks: vec![Box::new(Sweep::new(problem, options)), Box::new(Worms::new(problem, options))],
        }
    }

    pub fn first(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        let plan = self.groups.as_mut().and_then(|groups| groups.construct(should_stop));
        plan.map(|plan| plan.to_candidate(self.problem.bots())).or_else(|| self.fallback(should_stop))
    }

    pub fn fallback(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        self.groups = None;
        std::iter::from_fn(|| self.fallbacks.pop()).find_map(|mut planner| planner.first(should_stop))
    }

    pub fn variation(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        let (rng, bots) = (&mut self.rng, self.problem.bots());
        if let Some(groups) = &mut self.groups {
            return groups.construct(should_stop).map(|plan| plan.to_candidate(bots));
        }
        let crew = (rng.below(2) == 0).then(|| bots - rng.below(bots.div_ceil(2).into()) as u8);
        let sharding = [Sharding::Vertical, Sharding::Angled][rng.below(2) as usize];
        let options = PlanOptions { seed: rng.below(u32::MAX).into(), crew, sharding, ..self.options };
        Worms::new(self.problem, options).first(should_stop)
    }

    /// Makes later variations from the latest plan.
    pub fn adopt_latest(&mut self) {
        self.groups.iter_mut().for_each(GroupPlanner::adopt_latest);
    }
}
