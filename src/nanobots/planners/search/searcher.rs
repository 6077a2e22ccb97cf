//! Steps a planner one attempt at a time, and lets through only the plans that the simulator accepts.

use super::{Annotations, Budget, Candidate, PlanOptions, SearchEvent, Strategy};
use crate::nanobots::planners::{PlanError, least_steps, validate_problem};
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

impl Plan {
    /// A plan to start a search from.
    pub fn checked(problem: &Problem, trace: Vec<u8>) -> Result<Self, PlanError> {
        validate_problem(problem)?;
        let summary = check(problem, &trace).map_err(PlanError::InvalidStart)?;
        Ok(Self { trace, summary, annotations: Annotations::None })
    }
}

/// One search. Several can run side by side, and [offer](Self::offer) each other their plans.
pub struct Searcher<'a> {
    problem: &'a Problem,
    strategy: Box<dyn Strategy + 'a>,
    is_anytime: bool,
    least_steps: u32,
    best: Plan,
    attempts: u32,
    attempts_without_gain: u32,
}

impl<'a> Searcher<'a> {
    /// Makes the first plan. `on_progress` is called with the fraction of it that is done.
    pub fn new(
        problem: &'a Problem,
        options: PlanOptions,
        on_progress: &mut dyn FnMut(f32),
    ) -> Result<Self, PlanError> {
        validate_problem(problem)?;
        let mut strategy = options.planner.strategy(problem, options);
        let never_stop = &mut |done| {
            on_progress(done);
            false
        };
        let mut candidate = strategy.first(never_stop).ok_or(PlanError::Stuck)?;
        loop {
            let Candidate { trace, annotations } = candidate;
            match check(problem, &trace) {
                Ok(summary) => return Ok(Self::with(problem, options, strategy, Plan { trace, summary, annotations })),
                Err(fault) => {
                    let Some(fallback) = strategy.fallback(never_stop) else { return Err(PlanError::Rejected(fault)) };
                    // This is a planner's bug. Tests must fail on it, but a user is better served by another plan.
                    debug_assert!(false, "{fault}");
                    candidate = fallback;
                }
            }
        }
    }

    /// Starts from a plan for this problem, and makes no first plan of its own.
    pub fn starting_from(problem: &'a Problem, options: PlanOptions, start: Plan) -> Self {
        Self::with(problem, options, options.planner.strategy(problem, options), start)
    }

    fn with(problem: &'a Problem, options: PlanOptions, strategy: Box<dyn Strategy + 'a>, best: Plan) -> Self {
        let (is_anytime, least_steps) = (options.planner.is_anytime(), least_steps(problem));
        Self { problem, strategy, is_anytime, least_steps, best, attempts: 0, attempts_without_gain: 0 }
    }

    pub fn best(&self) -> &Plan {
        &self.best
    }

    pub fn into_best(self) -> Plan {
        self.best
    }

    /// Takes over another searcher's plan if it is cheaper.
    pub fn offer(&mut self, plan: &Plan) {
        if plan.summary.energy < self.best.summary.energy {
            (self.best, self.attempts_without_gain) = (plan.clone(), 0);
        }
    }

    /// Makes attempts until the fraction `until` of the budget is used. The last may go on to the budget's end.
    pub fn run(&mut self, budget: Budget, until: f64, on_event: &mut dyn FnMut(SearchEvent)) {
        while !self.is_finished() {
            let attempts = self.attempts;
            let used = budget.used(attempts);
            if used >= until {
                break;
            }
            on_event(SearchEvent::BudgetUsed(used));
            (self.attempts, self.attempts_without_gain) = (attempts + 1, self.attempts_without_gain + 1);
            let Some(Candidate { trace, annotations }) = self.strategy.improve(&self.best, &|| budget.used(attempts))
            else {
                continue;
            };
            let verdict = check(self.problem, &trace);
            debug_assert!(verdict.is_ok(), "{verdict:?}");
            if let Some(summary) = verdict.ok().filter(|summary| summary.energy < self.best.summary.energy) {
                (self.best, self.attempts_without_gain) = (Plan { trace, summary, annotations }, 0);
                on_event(SearchEvent::BetterPlan(&self.best));
            }
        }
    }

    /// Whether further attempts are pointless.
    fn is_finished(&self) -> bool {
        let Summary { steps, high_steps, .. } = self.best.summary;
        !self.is_anytime
            || (steps, high_steps) == (self.least_steps, 0)
            || self.attempts_without_gain >= MAX_ATTEMPTS_WITHOUT_GAIN
    }
}
