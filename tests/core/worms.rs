//! The Worms planner as a whole. Each of its algorithms has unit tests in its own module.

use crate::naive::Naive;
use crate::random_models::random_model;
use cubelab::nanobots::planners::{
    Activity, Annotations, Plan, PlanOptions, Planner, Sharding, WormsAnnotations, first_plan,
};
use cubelab::nanobots::{Command, Edit, Matrix, Offset, Problem, Replay, Round, Voxel, count_hollows, gallery};
use std::collections::HashMap;

fn worms(problem: &Problem, options: PlanOptions) -> (Plan, WormsAnnotations) {
    let plan = first_plan(problem, options, &mut |_| {}).unwrap();
    let Annotations::Worms(annotations) = plan.annotations.clone() else { panic!("no annotations") };
    (plan, *annotations)
}

fn assembly(model: Matrix) -> Problem {
    Problem::new(None, Some(model)).unwrap()
}

fn with_crew(crew: u8) -> PlanOptions {
    PlanOptions { crew: Some(crew), ..PlanOptions::new(Planner::Worms) }
}

/// For each step, every bot's id, position and command.
fn steps(problem: &Problem, plan: &Plan) -> Vec<Vec<(u8, Voxel, Command)>> {
    let mut replay = Replay::new(problem, plan.trace.clone());
    while replay.index_more() {}
    let step = |step| {
        replay.seek(step);
        replay.upcoming().map(|(bot, command)| (bot.id, bot.position, command.unwrap())).collect()
    };
    (0..plan.summary.steps).map(step).collect()
}

/// The step and the bot that fill each voxel.
fn fillings(steps: &[Vec<(u8, Voxel, Command)>]) -> HashMap<Voxel, (usize, u8)> {
    let fills = steps.iter().enumerate().flat_map(|(step, bots)| {
        bots.iter().filter_map(move |&(id, at, command)| Some((command.work(at)?.1.min, (step, id))))
    });
    fills.collect()
}

#[test]
fn random_models_are_built_by_any_number_of_bots() {
    for seed in 0..160 {
        let resolution = 3 + (seed as i32 * 7 + seed as i32 / 8) % 18;
        let model = random_model(resolution, seed);
        for bots in [1, 2, 7, 40] {
            let problem = assembly(model.clone()).with_bots(bots);
            let sharding = if seed % 3 == 0 { Sharding::Vertical } else { Sharding::Angled };
            let (plan, annotations) = worms(&problem, PlanOptions { seed, sharding, ..with_crew(bots) });
            assert_eq!((plan.summary.high_steps, annotations.hollows.len()), (0, count_hollows(&model)), "seed {seed}");
            if resolution < 9 {
                assert_eq!(Naive::run(&problem, &plan.trace), Ok((plan.summary.energy, plan.summary.steps)));
            }
        }
    }
}

#[test]
fn it_also_takes_apart_and_rebuilds() {
    for seed in 0..48 {
        let [source, target] = [seed, 3 * seed + 1].map(|seed_here| random_model(3 + seed as i32 % 13, seed_here));
        for target in [None, Some(target)] {
            let problem =
                Problem::new(Some(source.clone()), target).unwrap().with_bots([1, 2, 7, 40][seed as usize / 3 % 4]);
            assert_eq!(worms(&problem, PlanOptions::new(Planner::Worms)).0.summary.high_steps, 0);
        }
    }
}

#[test]
fn it_keeps_to_single_fills_and_repeats_itself_for_a_seed() {
    let problem = assembly(gallery::find("chandelier").unwrap().generate()).in_round(Round::Lightning).unwrap();
    let [first, again] =
        [(); 2].map(|()| worms(&problem, PlanOptions { seed: 5, ..PlanOptions::new(Planner::Worms) }).0);
    assert_eq!(first.trace, again.trace);
    assert!((2..=20).contains(&first.summary.max_bots));
    let commands: Vec<_> = steps(&problem, &first).into_iter().flatten().map(|(.., command)| command).collect();
    assert!(!commands.contains(&Command::Flip));
    let fills = commands.iter().filter(|command| matches!(command, Command::Single(Edit::Fill, _)));
    assert_eq!(fills.count() as u64, problem.target().count());
}

#[test]
fn bots_mostly_fill_their_own_shards_from_the_bottom_up() {
    let problem = assembly(gallery::find("rook").unwrap().generate());
    let (plan, annotations) = worms(&problem, with_crew(7));
    let (fillings, model) = (fillings(&steps(&problem, &plan)), problem.target());
    let own = model.voxels().zip(&annotations.owners).filter(|(voxel, owner)| fillings[voxel].1 == **owner);
    assert!(own.count() as u64 > model.count() * 3 / 4);
    let is_early =
        |voxel: &Voxel| fillings.get(&(*voxel + Offset::DOWN * 4)).is_some_and(|below| below.0 > fillings[voxel].0);
    assert!((model.voxels().filter(is_early).count() as u64) < model.count() / 100);
}

#[test]
fn hanging_parts_do_not_leave_the_bots_idle() {
    for name in ["pagoda", "willow"] {
        let problem = assembly(gallery::find(name).unwrap().generate());
        let bot_steps = 40 * u64::from(worms(&problem, with_crew(40)).0.summary.steps);
        assert!(2 * problem.target().count() > bot_steps, "{name}");
    }
}

#[test]
fn a_yarn_is_spun_before_the_layers_that_it_climbs_through() {
    let problem = assembly(gallery::find("chandelier").unwrap().generate());
    let (plan, annotations) = worms(&problem, with_crew(1));
    let fillings = fillings(&steps(&problem, &plan));
    let summit = *annotations.yarns[0].iter().max_by_key(|voxel| voxel.y).unwrap();
    let halfway = problem.target().voxels().filter(|voxel| voxel.y == summit.y - 6);
    assert!(halfway.map(|voxel| fillings[&voxel].0).max().unwrap() > fillings[&summit].0);
}

#[test]
fn wormholes_are_plugged_last_and_from_the_inside_out() {
    for (name, bots) in [("box", 1), ("box", 7), ("shells", 7), ("rooms", 40)] {
        let problem = assembly(gallery::find(name).unwrap().generate());
        let (plan, annotations) = worms(&problem, with_crew(bots));
        let fillings = fillings(&steps(&problem, &plan));
        assert!(annotations.wormholes.len() >= annotations.hollows.len());
        for passage in &annotations.wormholes {
            assert!(passage.iter().rev().map(|voxel| fillings[voxel].0).is_sorted());
        }
        let first_plug = annotations.wormholes.iter().flatten().map(|voxel| fillings[voxel].0).min().unwrap();
        let built = Matrix::from_fn(problem.target().resolution(), |voxel| {
            fillings.get(&voxel).is_some_and(|at| at.0 < first_plug)
        });
        assert_eq!(count_hollows(&built), 0, "{name}");
    }
}

#[test]
fn the_activity_log_agrees_with_the_trace() {
    let problem = assembly(gallery::find("umbrella").unwrap().generate());
    let (plan, annotations) = worms(&problem, PlanOptions { sharding: Sharding::Vertical, ..with_crew(12) });
    let steps = steps(&problem, &plan);
    let mut waits_for_ground = 0;
    for (step, bots) in steps.iter().enumerate() {
        for &(id, _, command) in bots {
            let activity = annotations.activities.activity(id, step as u32).unwrap();
            assert_eq!(activity.to_string().starts_with("waiting"), command == Command::Wait, "{activity}: {command}");
            if let Activity::WaitingForGround { bot } = activity {
                let work = |id: u8, step: &[(u8, Voxel, Command)]| {
                    step.iter().find(|found| found.0 == id).and_then(|&(_, at, command)| command.work(at))
                };
                let (own, other) =
                    steps[step..].iter().find_map(|step| Some((work(id, step)?, work(bot, step)))).unwrap();
                assert_eq!((own.1.min - other.unwrap().1.min).length(), 1);
                waits_for_ground += 1;
            }
        }
    }
    assert!(waits_for_ground > 0);
}

#[test]
fn an_ill_formed_model_is_refused_with_its_voxels() {
    let problem = assembly(Matrix::from_fn(6, |voxel| (voxel.x, voxel.y) == (2, 3) && (1..4).contains(&voxel.z)));
    let message = first_plan(&problem, PlanOptions::new(Planner::Worms), &mut |_| {}).unwrap_err().to_string();
    assert!(
        message.ends_with("floor (3 voxels, the lowest at (2, 3, 1)); next come (2, 3, 2), (2, 3, 3)"),
        "{message}"
    );
}
