//! The planners with group commands.

use crate::naive::Naive;
use crate::random_models::random_model;
use crate::search::reported_plans;
use cubelab::nanobots::planners::{Annotations, Budget, Plan, PlanOptions, Planner, RegionEdit, least_steps, plan};
use cubelab::nanobots::{Edit, Matrix, Offset, Problem, Region, Replay, Round, Voxel, gallery};

/// The first plan and each better one.
fn plans(problem: &Problem, planner: Planner, seed: u64, attempts: u32) -> Vec<Plan> {
    let options = PlanOptions { seed, ..PlanOptions::new(planner) };
    reported_plans(problem, options, Budget::attempts(attempts)).0
}

fn edits(plan: &Plan) -> &[RegionEdit] {
    let Annotations::Cover(edits) = &plan.annotations else { panic!("it fell back on another planner") };
    edits
}

fn model(name: &str) -> Option<Matrix> {
    Some(gallery::find(name).unwrap().generate())
}

fn solid(resolution: i32, side: i32) -> Matrix {
    let block = Region::between(Voxel::new(1, 0, 1), Voxel::new(side, side - 1, side));
    Matrix::from_fn(resolution, |voxel| block.contains(voxel))
}

#[test]
fn random_models_are_built_taken_apart_and_rebuilt() {
    for seed in 0..64 {
        // The last few models are too large for one block.
        let resolution = if seed < 59 { 3 + (seed as i32 * 7 + seed as i32 / 8) % 13 } else { 35 };
        let [first, second] = [seed, 3 * seed + seed / 8].map(|seed| Some(random_model(resolution, seed)));
        for (source, target) in [(None, first.clone()), (first.clone(), None), (second, first)] {
            for bots in [1, 2, 7, 40].into_iter().skip(if resolution < 20 { 0 } else { 3 }) {
                let problem = Problem::new(source.clone(), target.clone()).unwrap().with_bots(bots);
                let planner = if (seed + u64::from(bots)).is_multiple_of(5) { Planner::Pillars } else { Planner::Best };
                let plans = plans(&problem, planner, seed, if seed % 4 == 3 - u64::from(bots) % 4 { 3 } else { 0 });
                assert_eq!(matches!(plans[0].annotations, Annotations::Cover(_)), bots > 1, "seed {seed}, {bots} bots");
                assert!(plans.iter().all(|plan| plan.summary.steps >= least_steps(&problem)), "seed {seed}");
                for plan in plans.iter().filter(|_| resolution < 8) {
                    assert_eq!(Naive::run(&problem, &plan.trace), Ok((plan.summary.energy, plan.summary.steps)));
                }
            }
        }
    }
}

#[test]
fn more_attempts_cost_less_and_a_seed_repeats_them() {
    let problem = Problem::new(model("shells"), model("umbrella")).unwrap();
    let [first, again, other] = [1, 1, 2].map(|seed| plans(&problem, Planner::Best, seed, 40));
    assert!(first.len() > 1 && first.is_sorted_by(|a, b| a.summary.energy > b.summary.energy));
    assert!(first.iter().map(|plan| &plan.trace).eq(again.iter().map(|plan| &plan.trace)));
    assert_ne!(first.last().unwrap().trace, other.last().unwrap().trace);
}

#[test]
fn each_planner_beats_the_one_before() {
    let problem = Problem::new(None, model("pagoda")).unwrap();
    let energies = [Planner::Sweep, Planner::Worms, Planner::Pillars, Planner::Best]
        .map(|planner| plan(&problem, planner).unwrap().summary.energy);
    assert!(energies.is_sorted_by(|a, b| a > b), "{energies:?}");
}

#[test]
fn pillars_uses_vertical_lines_alone() {
    let problem = Problem::new(model("shells"), model("umbrella")).unwrap();
    for plan in plans(&problem, Planner::Pillars, 0, 6) {
        let sizes: Vec<Offset> = edits(&plan).iter().map(|edit| edit.region.max - edit.region.min).collect();
        assert!(sizes.iter().all(|size| size.x == 0 && size.z == 0) && sizes.iter().any(|size| size.y > 3));
    }
}

#[test]
fn a_cube_is_one_box_either_way() {
    let cube = Some(solid(33, 31));
    for (source, target) in [(None, cube.clone()), (cube, None)] {
        let plan = plan(&Problem::new(source, target).unwrap(), Planner::Best).unwrap();
        assert_eq!((edits(&plan).len(), plan.summary.max_bots), (1, 8));
    }
}

#[test]
fn a_solid_with_buried_corners_is_done_in_low() {
    let cube = Some(solid(70, 68));
    for (source, target) in [(None, cube.clone()), (cube, None)] {
        let summary = plan(&Problem::new(source, target).unwrap(), Planner::Best).unwrap().summary;
        // Forty bots need over 7,800 steps for it with single commands, and 500 with a line for each pair and step.
        assert!(summary.high_steps == 0 && summary.steps < 400, "{summary:?}");
    }
}

#[test]
fn a_small_change_keeps_what_the_models_share() {
    let source = model("pagoda").unwrap();
    let mut target = source.clone();
    target.set(Voxel::new(1, 0, 1), true);
    let plans = plans(&Problem::new(Some(source), Some(target)).unwrap(), Planner::Best, 0, 1);
    assert_eq!(plans.last().unwrap().summary.steps, 2);
}

#[test]
fn the_cover_is_what_the_trace_does() {
    for (source, target) in [(model("knot"), None), (model("shells"), model("umbrella"))] {
        let problem = Problem::new(source, target).unwrap();
        for plan in plans(&problem, Planner::Best, 3, 30) {
            let mut replay = Replay::new(&problem, plan.trace.clone());
            while replay.index_more() {}
            for &RegionEdit { edit, region, step } in edits(&plan) {
                replay.seek(step);
                assert!(
                    replay.upcoming().any(|(bot, command)| command.unwrap().work(bot.position) == Some((edit, region)))
                );
                assert!(edit == Edit::Void || problem.target().has_all(region));
            }
        }
    }
}

#[test]
fn the_lightning_rules_are_kept() {
    let problem = Problem::new(None, model("umbrella")).unwrap().in_round(Round::Lightning).unwrap();
    let plans = plans(&problem, Planner::Best, 0, 20);
    assert!(plans.len() > 1 && plans.iter().all(|plan| plan.summary.max_bots <= 20));
}

#[test]
fn the_smallest_and_the_largest_cubes_work() {
    let mut gallows = Matrix::empty(250);
    for (from, to) in
        [([248, 0, 248], [248, 248, 248]), ([1, 248, 248], [248, 248, 248]), ([1, 200, 248], [1, 248, 248])]
    {
        gallows.set_all(Region::between(from.into(), to.into()), true);
    }
    for model in [Matrix::empty(1), Matrix::empty(2), gallows] {
        let problem = Problem::new(Some(model.clone()), Some(model.clone())).unwrap();
        assert_eq!(plan(&problem, Planner::Worms).unwrap().summary.high_steps, 0);
        assert_eq!(plan(&problem, Planner::Best).unwrap().trace, [0xff]);
        for problem in [Problem::new(Some(model.clone()), None), Problem::new(None, Some(model.clone()))] {
            assert_eq!(edits(&plan(&problem.unwrap(), Planner::Best).unwrap()).is_empty(), model.count() == 0);
        }
    }
}
