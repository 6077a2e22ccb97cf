//! Steps a planner one attempt at a time, and lets through only the plans that the simulator accepts.

use super::{Annotations, Candidate, PlanOptions, Strategy};
use crate::nanobots::planners::PlanError;
use crate::nanobots::{Problem, Summary, check};

/// A search ends after this many attempts in a row have gained nothing.
const MAX_ATTEMPTS_WITHOUT_GAIN: u32 = 3000;

/// A trace that the simulator has accepted.
#[derive(Clone, Debug)]
pub struct Plan {
    pub trace: Vec<u8>,
    pub summary: Summary,
    pub annotations: Annotations,
}

pub struct Searcher<'a> {
    problem: &'a Problem,
    strategy: Box<dyn Strategy + 'a>,
    is_anytime: bool,
    /// Of this searcher's own plans.
    least_energy: i64,
    attempts_without_gain: u32,
}

impl<'a> Searcher<'a> {
    /// The problem's models must be well-formed.
    pub fn new(problem: &'a Problem, options: PlanOptions) -> Self {
        Self {
            problem,
            strategy: options.planner.strategy(problem, options),
            is_anytime: options.planner.is_anytime(),
            least_energy: i64::MAX,
            attempts_without_gain: 0,
        }
    }

    /// Makes the first plan. If its trace is that of `known`, it is not simulated again.
    pub fn first(&mut self, known: Option<&Plan>, on_progress: &mut dyn FnMut(f32)) -> Result<Plan, PlanError> {
        let never_stop = &mut |done| {
            on_progress(done);
            false
        };
        let mut candidate = self.strategy.first(never_stop).ok_or(PlanError::Stuck)?;
        let summary = loop {
            let known = known.filter(|known| known.trace == candidate.trace);
            match known.map_or_else(|| check(self.problem, &candidate.trace), |known| Ok(known.summary)) {
                Ok(summary) => break summary,
                Err(fault) => {
                    let Some(fallback) = self.strategy.fallback(never_stop) else {
                        return Err(PlanError::Rejected(fault));
                    };
                    // This is a planner's bug. Tests must fail on it, but a user is better served by another plan.
                    debug_assert!(false, "{fault}");
                    candidate = fallback;
                }
            }
        };
        self.least_energy = summary.energy;
        Ok(Plan { trace: candidate.trace, summary, annotations: candidate.annotations })
    }

    /// Makes one more attempt, and returns its plan if that beats all of this searcher's earlier ones.
    pub fn improve(&mut self, should_stop: &dyn Fn() -> bool) -> Option<Plan> {
        self.attempts_without_gain += 1;
        if self.is_exhausted() {
            return None;
        }
        let Candidate { trace, annotations } = self.strategy.improve(self.least_energy, &mut |_| should_stop())?;
        let verdict = check(self.problem, &trace);
        debug_assert!(verdict.is_ok(), "{verdict:?}");
        let summary = verdict.ok().filter(|summary| summary.energy < self.least_energy)?;
        (self.least_energy, self.attempts_without_gain) = (summary.energy, 0);
        Some(Plan { trace, summary, annotations })
    }

    /// Whether further attempts are pointless.
    pub fn is_exhausted(&self) -> bool {
        !self.is_anytime || self.attempts_without_gain > MAX_ATTEMPTS_WITHOUT_GAIN
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nanobots::gallery;
    use crate::nanobots::planners::Planner;

    fn rook() -> Problem {
        Problem::new(None, Some(gallery::find("rook").unwrap().generate())).unwrap()
    }

    #[test]
    fn a_search_can_go_on_after_a_cancelled_attempt() {
        let problem = rook();
        let mut searcher = Searcher::new(&problem, PlanOptions::new(Planner::Best));
        searcher.first(None, &mut |_| {}).unwrap();
        assert!((0..4).all(|_| searcher.improve(&|| true).is_none()));
        assert!((0..40).any(|_| searcher.improve(&|| false).is_some()));
    }

    #[test]
    fn only_a_first_plan_that_repeats_the_known_one_skips_the_simulator() {
        let problem = rook();
        let first = |planner, known: Option<&Plan>| {
            Searcher::new(&problem, PlanOptions::new(planner)).first(known, &mut |_| {}).unwrap()
        };
        // The simulator never gives this summary, so it shows where a result came from.
        let known = Plan { summary: Summary::default(), ..first(Planner::Best, None) };
        assert_eq!(first(Planner::Best, Some(&known)).summary, Summary::default());
        assert!(first(Planner::Pillars, Some(&known)).summary.energy > 0);
    }
}
