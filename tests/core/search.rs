//! The anytime driver: budgets, events, starting from a given trace, and the `crew` option.

use crate::files::open_trace;
use cubelab::nanobots::planners::{
    Annotations, Budget, Plan, PlanError, PlanOptions, Planner, SearchEvent, first_plan, plan, search,
};
use cubelab::nanobots::{Matrix, Problem, Rule, Voxel, check, gallery};
use std::cell::Cell;

/// Returns the plans that a search reports, and its result.
pub fn reported_plans(
    problem: &Problem,
    options: PlanOptions,
    budget: Budget,
    start: Option<Vec<u8>>,
) -> (Vec<Plan>, Plan) {
    let mut plans = Vec::new();
    let best = search(problem, options, budget, start, &mut |event| {
        if let SearchEvent::BetterPlan(plan) = event {
            plans.push(plan.clone());
        }
    });
    (plans, best.unwrap())
}

fn traces(plans: &[Plan]) -> Vec<&[u8]> {
    plans.iter().map(|plan| plan.trace.as_slice()).collect()
}

fn umbrella() -> Problem {
    Problem::new(None, Some(gallery::find("umbrella").unwrap().generate())).unwrap()
}

/// Two voxels side by side on the floor.
fn domino() -> Problem {
    let voxels = [Voxel::new(1, 0, 1), Voxel::new(2, 0, 1)];
    Problem::new(None, Some(Matrix::from_fn(8, |voxel| voxels.contains(&voxel)))).unwrap()
}

/// The `BudgetUsed` events of a search on a clock that stands still except for a quarter of a second at each of them.
fn budget_events(planner: Planner, budget: impl Fn(&dyn Fn() -> f64) -> Budget) -> Vec<f64> {
    let (now, mut events) = (Cell::new(100.0), Vec::new());
    search(&domino(), PlanOptions::new(planner), budget(&|| now.get()), None, &mut |event| {
        if let SearchEvent::BudgetUsed(used) = event {
            events.push(used);
            now.set(now.get() + 0.25);
        }
    })
    .unwrap();
    events
}

#[test]
fn a_budget_of_attempts_is_used_exactly() {
    assert_eq!(budget_events(Planner::Best, |_| Budget::Attempts(4)), [0.0, 0.25, 0.5, 0.75]);
    assert!(budget_events(Planner::Best, |_| Budget::Attempts(0)).is_empty());
    assert!(budget_events(Planner::Worms, |_| Budget::Attempts(4)).is_empty());
}

#[test]
fn a_budget_of_time_follows_the_clock() {
    let events = |seconds| budget_events(Planner::Best, move |clock| Budget::Time { seconds, clock });
    assert_eq!(events(Some(0.5)), [0.0, 0.5]);
    assert!(events(Some(0.0)).is_empty());
    // The default for a tiny model is one second.
    assert_eq!(events(None), [0.0, 0.25, 0.5, 0.75]);
}

#[test]
fn a_search_that_stops_gaining_ends_before_its_budget() {
    let attempts = budget_events(Planner::Best, |_| Budget::Attempts(100_000)).len();
    assert!((3000..10_000).contains(&attempts), "{attempts}");
}

#[test]
fn the_first_plan_reports_its_progress() {
    let mut shares = Vec::new();
    first_plan(&umbrella(), PlanOptions::new(Planner::Worms), &mut |done| shares.push(done)).unwrap();
    assert!(shares.len() > 1 && shares.is_sorted() && shares.iter().all(|done| (0.0..=1.0).contains(done)));
}

#[test]
fn a_starting_trace_hides_only_the_plans_that_are_no_cheaper() {
    let problem = umbrella();
    let run = |start| reported_plans(&problem, PlanOptions::new(Planner::Best), Budget::Attempts(30), start);
    let (all, best) = run(None);
    assert!(all.len() > 2 && all.last().unwrap().trace == best.trace);
    let sweep = plan(&problem, Planner::Sweep).unwrap();
    for (start, hidden) in [(&sweep, 0), (&all[0], 1), (&all[1], 2)] {
        let (reported, result) = run(Some(start.trace.clone()));
        assert_eq!(traces(&reported), traces(&all[hidden..]));
        assert_eq!(result.trace, best.trace);
    }
}

#[test]
fn a_starting_trace_that_beats_the_search_is_returned() {
    let problem = umbrella();
    let start = plan(&problem, Planner::Best).unwrap();
    for planner in [Planner::Pillars, Planner::Sweep] {
        let (reported, result) =
            reported_plans(&problem, PlanOptions::new(planner), Budget::Attempts(6), Some(start.trace.clone()));
        assert!(reported.is_empty());
        assert_eq!((&result.trace, result.summary), (&start.trace, start.summary));
    }
}

#[test]
fn an_invalid_starting_trace_is_refused_before_any_planning() {
    let (start, mut events) = (open_trace("Fill 1 0 1\nHalt").unwrap().bytes, 0);
    let outcome =
        search(&domino(), PlanOptions::new(Planner::Best), Budget::Attempts(4), Some(start), &mut |_| events += 1);
    assert!(matches!(outcome, Err(PlanError::InvalidStart(fault)) if matches!(fault.rule, Rule::Mismatch { .. })));
    assert_eq!(events, 0);
}

#[test]
fn the_crew_is_exact_for_worms_and_a_limit_for_the_others() {
    let problem = umbrella();
    let with_five = |planner| {
        first_plan(&problem, PlanOptions { crew: Some(5), ..PlanOptions::new(planner) }, &mut |_| {}).unwrap()
    };
    let worms = with_five(Planner::Worms);
    let Annotations::Worms(annotations) = worms.annotations else { panic!("no annotations") };
    assert_eq!((worms.summary.max_bots, annotations.predictions.len()), (5, 40));

    let limited = problem.clone().with_bots(5);
    let best = with_five(Planner::Best);
    assert_eq!(check(&limited, &best.trace), Ok(best.summary));
    assert_eq!(best.trace, plan(&limited, Planner::Best).unwrap().trace);
}

#[test]
fn planners_are_found_by_name() {
    for (name, is_anytime) in [("sweep", false), ("worms", false), ("pillars", true), ("best", true)] {
        let planner: Planner = format!(" {} ", name.to_uppercase()).parse().unwrap();
        assert_eq!((planner.to_string().as_str(), planner.is_anytime()), (name, is_anytime));
    }
    assert!("magic".parse::<Planner>().unwrap_err().to_string().ends_with("sweep, worms, pillars, best"));
}
