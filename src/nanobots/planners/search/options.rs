//! The caller's choices. With the problem and the number of attempts, they determine the trace.

use crate::nanobots::Problem;
use crate::nanobots::planners::{Planner, Sharding};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug)]
pub struct PlanOptions {
    pub planner: Planner,
    pub seed: u64,
    /// The index of this search among those that run in parallel. Each index makes different random choices.
    pub searcher: u32,
    /// Exactly this many bots for Worms, and at most this many for the others. By default the planner chooses.
    pub crew: Option<u8>,
    /// How Worms divides the model among its bots.
    pub sharding: Sharding,
}

impl PlanOptions {
    /// The default options.
    pub fn new(planner: Planner) -> Self {
        Self { planner, seed: 0, searcher: 0, crew: None, sharding: Sharding::default() }
    }

    /// The problem that the planner is to solve.
    pub fn apply_to(self, problem: &Problem) -> Cow<'_, Problem> {
        match self.crew {
            Some(crew) if self.planner.crew_is_a_limit() && crew < problem.bots() => {
                Cow::Owned(problem.clone().with_bots(crew))
            }
            _ => Cow::Borrowed(problem),
        }
    }
}
