//! The anytime loop: make a first plan, then try for cheaper ones until the budget is used.

use super::searcher::Searcher;
use super::{Annotations, Plan, PlanOptions};
use crate::nanobots::planners::{PlanError, Planner, default_seconds, validate_problem};
use crate::nanobots::{Problem, check};

/// When to stop improving. The first plan is always finished, whatever the budget.
#[derive(Clone, Copy)]
pub enum Budget<'a> {
    /// This many attempts after the first plan. The result is the same on every machine.
    Attempts(u32),
    /// Measured from the start of the search, so the first plan counts.
    Time {
        /// `None` means [`default_seconds`].
        seconds: Option<f64>,
        /// Returns the time in seconds, from any origin.
        clock: &'a dyn Fn() -> f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum SearchEvent<'a> {
    /// The fraction of the first plan that is done.
    FirstPlanProgress(f32),
    /// The fraction of the budget that is used. Sent before each attempt.
    BudgetUsed(f64),
    /// A plan that is cheaper than the starting trace and than every plan sent before.
    BetterPlan(&'a Plan),
}

/// Runs one search and returns the cheapest plan.
///
/// `start` is a trace to improve on. It is checked, and is returned without annotations if nothing beats it. It does
/// not steer the search, which makes the same attempts with or without it. The planner still makes its own first
/// plan, since later attempts vary that plan's schedule, which a trace does not hold.
pub fn search(
    problem: &Problem,
    options: PlanOptions,
    budget: Budget,
    start: Option<Vec<u8>>,
    on_event: &mut dyn FnMut(SearchEvent),
) -> Result<Plan, PlanError> {
    let problem = &*options.apply_to(problem);
    let budget_used = budget.start(problem);
    validate_problem(problem)?;
    let start = start.map(|trace| starting_plan(problem, trace)).transpose()?;

    let mut searcher = Searcher::new(problem, options);
    let first = searcher.first(start.as_ref(), &mut |done| on_event(SearchEvent::FirstPlanProgress(done)))?;
    let mut best = match start {
        Some(start) if start.summary.energy <= first.summary.energy => start,
        _ => {
            on_event(SearchEvent::BetterPlan(&first));
            first
        }
    };
    for attempts in 0.. {
        let used = budget_used(attempts);
        if used >= 1.0 || searcher.is_exhausted() {
            break;
        }
        on_event(SearchEvent::BudgetUsed(used));
        if let Some(plan) = searcher.improve(&|| budget_used(attempts) >= 1.0)
            && plan.summary.energy < best.summary.energy
        {
            on_event(SearchEvent::BetterPlan(&plan));
            best = plan;
        }
    }
    Ok(best)
}

/// The planner's first plan. `on_progress` is called with the fraction that is done.
pub fn first_plan(
    problem: &Problem,
    options: PlanOptions,
    on_progress: &mut dyn FnMut(f32),
) -> Result<Plan, PlanError> {
    search(problem, options, Budget::Attempts(0), None, &mut |event| {
        if let SearchEvent::FirstPlanProgress(done) = event {
            on_progress(done);
        }
    })
}

/// The planner's first plan with the default options.
pub fn plan(problem: &Problem, planner: Planner) -> Result<Plan, PlanError> {
    first_plan(problem, PlanOptions::new(planner), &mut |_| {})
}

fn starting_plan(problem: &Problem, trace: Vec<u8>) -> Result<Plan, PlanError> {
    let summary = check(problem, &trace).map_err(PlanError::InvalidStart)?;
    Ok(Plan { trace, summary, annotations: Annotations::None })
}

impl<'a> Budget<'a> {
    /// Starts the clock. Returns a function from the attempts finished to the fraction of the budget that is used.
    fn start(self, problem: &Problem) -> Box<dyn Fn(u32) -> f64 + 'a> {
        let fraction = |used: f64, total: f64| if used < total { used / total } else { 1.0 };
        match self {
            Self::Attempts(total) => Box::new(move |attempts| fraction(attempts.into(), total.into())),
            Self::Time { seconds, clock } => {
                let (started, total) = (clock(), seconds.unwrap_or_else(|| default_seconds(problem)));
                Box::new(move |_| fraction(clock() - started, total))
            }
        }
    }
}
