//! Budgets, and a whole search on one core: make a first plan, then try for cheaper ones until the budget is used.

use super::{Plan, PlanOptions, Searcher};
use crate::nanobots::Problem;
use crate::nanobots::planners::{PlanError, Planner};

/// When to stop improving. The first plan is always finished, whatever the budget.
#[derive(Clone, Copy)]
pub enum Budget<'a> {
    /// `count` attempts after the first plan, unless cancelled. The result is the same on every machine.
    Attempts { count: u32, is_cancelled: &'a dyn Fn() -> bool },
    /// `elapsed` returns the seconds since the search began, so the first plan counts.
    Time { seconds: f64, elapsed: &'a dyn Fn() -> f64 },
}

impl Budget<'_> {
    pub fn attempts(count: u32) -> Self {
        Self::Attempts { count, is_cancelled: &|| false }
    }

    /// The fraction that is used, after this many attempts.
    pub(super) fn used(self, attempts: u32) -> f64 {
        let (used, total) = match self {
            Self::Attempts { is_cancelled, .. } if is_cancelled() => return 1.0,
            Self::Attempts { count, .. } => (attempts.into(), count.into()),
            Self::Time { seconds, elapsed } => (elapsed(), seconds),
        };
        if used < total { used / total } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum SearchEvent<'a> {
    /// The fraction of the first plan that is done.
    FirstPlanProgress(f32),
    /// The fraction of the budget that is used. Sent before each attempt.
    BudgetUsed(f64),
    /// A plan that is cheaper than every one that the searcher has had.
    BetterPlan(&'a Plan),
}

/// Runs one search and returns the cheapest plan.
pub fn search(
    problem: &Problem,
    options: PlanOptions,
    budget: Budget,
    on_event: &mut dyn FnMut(SearchEvent),
) -> Result<Plan, PlanError> {
    let problem = &*options.apply_to(problem);
    let mut searcher = Searcher::new(problem, options, &mut |done| on_event(SearchEvent::FirstPlanProgress(done)))?;
    on_event(SearchEvent::BetterPlan(searcher.best()));
    searcher.run(budget, 1.0, on_event);
    Ok(searcher.into_best())
}

/// The planner's first plan. `on_progress` is called with the fraction that is done.
pub fn first_plan(
    problem: &Problem,
    options: PlanOptions,
    on_progress: &mut dyn FnMut(f32),
) -> Result<Plan, PlanError> {
    Searcher::new(&options.apply_to(problem), options, on_progress).map(Searcher::into_best)
}

/// The planner's first plan with the default options.
pub fn plan(problem: &Problem, planner: Planner) -> Result<Plan, PlanError> {
    first_plan(problem, PlanOptions::new(planner), &mut |_| {})
}
