//! The anytime driver: budgets, events, starting from a given trace, and the `crew` option.

use crate::files::open_trace;
use cubelab::nanobots::planners::{
    Annotations, Budget, Plan, PlanError, PlanOptions, Planner, SearchEvent, Searcher, default_seconds, first_plan,
    least_steps, plan, search,
};
use cubelab::nanobots::{Matrix, Problem, Rule, Voxel, check, gallery};
use std::cell::Cell;

/// Returns the plans that a search reports, and its result.
pub fn reported_plans(problem: &Problem, options: PlanOptions, budget: Budget) -> (Vec<Plan>, Plan) {
    let mut plans = Vec::new();
    let best = search(problem, options, budget, &mut |event| {
        if let SearchEvent::BetterPlan(plan) = event {
            plans.push(plan.clone());
        }
    });
    (plans, best.unwrap())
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
fn budget_events(problem: &Problem, planner: Planner, budget: impl Fn(&dyn Fn() -> f64) -> Budget) -> Vec<f64> {
    let (now, mut events) = (Cell::new(0.0), Vec::new());
    search(problem, PlanOptions::new(planner), budget(&|| now.get()), &mut |event| {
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
    let events = |planner, count| budget_events(&umbrella(), planner, |_| Budget::attempts(count));
    assert_eq!(events(Planner::Best, 4), [0.0, 0.25, 0.5, 0.75]);
    assert!(events(Planner::Best, 0).is_empty() && events(Planner::Worms, 4).is_empty());
}

#[test]
fn a_budget_of_time_follows_the_clock() {
    let events = |seconds| budget_events(&umbrella(), Planner::Best, move |elapsed| Budget::Time { seconds, elapsed });
    assert_eq!(events(0.5), [0.0, 0.5]);
    assert!(events(0.0).is_empty());
    assert_eq!(default_seconds(&domino()), 1.0);
}

#[test]
fn a_search_that_stops_gaining_ends_before_its_budget() {
    let attempts = budget_events(&domino().with_bots(1), Planner::Best, |_| Budget::attempts(100_000)).len();
    assert!((3000..10_000).contains(&attempts), "{attempts}");
}

#[test]
fn a_search_ends_when_it_meets_the_bound() {
    let problem = Problem::new(None, Some(Matrix::from_fn(40, |voxel| voxel == Voxel::new(38, 0, 38)))).unwrap();
    assert!(budget_events(&problem, Planner::Best, |_| Budget::attempts(1000)).len() < 3);
    // Each way, 37 voxels along x and along z take three moves each. Then come the Fill and the Halt.
    assert_eq!(least_steps(&problem), 2 * 6 + 2);
}

#[test]
fn the_first_plan_reports_its_progress() {
    let mut shares = Vec::new();
    first_plan(&umbrella(), PlanOptions::new(Planner::Worms), &mut |done| shares.push(done)).unwrap();
    assert!(shares.len() > 1 && shares.is_sorted() && shares.iter().all(|done| (0.0..=1.0).contains(done)));
}

#[test]
fn a_search_improves_the_plan_that_it_starts_from() {
    let problem = umbrella();
    for planner in [Planner::Sweep, Planner::Worms, Planner::Best] {
        let start = Plan::checked(&problem, plan(&problem, planner).unwrap().trace).unwrap();
        let mut energies = vec![start.summary.energy];
        let mut searcher = Searcher::starting_from(&problem, PlanOptions::new(Planner::Best), start);
        searcher.run(Budget::attempts(20), 1.0, &mut |event| match event {
            SearchEvent::BetterPlan(plan) => energies.push(plan.summary.energy),
            SearchEvent::BudgetUsed(_) => {}
            SearchEvent::FirstPlanProgress(_) => panic!("it made a first plan"),
        });
        assert!(energies.len() > 1 && energies.is_sorted_by(|a, b| a > b), "{planner}: {energies:?}");
        assert_eq!(check(&problem, &searcher.best().trace).unwrap().energy, *energies.last().unwrap());
    }
}

#[test]
fn a_searcher_takes_only_an_offer_that_is_cheaper() {
    let problem = umbrella();
    let [sweep, worms, best] =
        [Planner::Sweep, Planner::Worms, Planner::Best].map(|name| plan(&problem, name).unwrap());
    let mut searcher = Searcher::starting_from(&problem, PlanOptions::new(Planner::Best), worms.clone());
    searcher.offer(&sweep);
    assert_eq!(searcher.best().trace, worms.trace);
    searcher.offer(&best);
    assert_eq!(searcher.best().trace, best.trace);
}

#[test]
fn an_invalid_starting_trace_is_refused() {
    let outcome = Plan::checked(&domino(), open_trace("Fill 1 0 1\nHalt").unwrap().bytes);
    assert!(matches!(outcome, Err(PlanError::InvalidStart(fault)) if matches!(fault.rule, Rule::Mismatch { .. })));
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
