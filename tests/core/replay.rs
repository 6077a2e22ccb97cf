mod profile;

use crate::files::open_trace;
use crate::random_runs::{TestRng, random_run};
use cubelab::nanobots::planners::{Planner, plan};
use cubelab::nanobots::{Bot, Command, Edit, FillRecord, Harmonics, Landmark, Matrix, Problem, Replay, Voxel, gallery};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashMap};

fn indexed(problem: &Problem, trace: &[u8]) -> Replay {
    let mut replay = Replay::new(problem, trace.to_vec());
    while replay.index_more() {}
    replay
}

/// Long enough for several checkpoints.
fn rebuild() -> (Problem, Vec<u8>) {
    let source = gallery::find("pagoda").unwrap().generate();
    let target = Matrix::from_fn(source.resolution(), |voxel| voxel.y < 20 && source.is_full(Voxel { y: 0, ..voxel }));
    let problem = Problem::new(Some(source), Some(target)).unwrap();
    let trace = plan(&problem, Planner::Sweep).unwrap().trace;
    (problem, trace)
}

proptest! {
    #![proptest_config(crate::seeded(6))]

    #[test]
    fn seeking_equals_replaying_from_the_start(seed: u64) {
        let (problem, trace) = rebuild();
        let (mut jumping, mut walking) = (indexed(&problem, &trace), Replay::new(&problem, trace));
        let (mut rng, last) = (TestRng::new(seed), jumping.index().steps());
        for step in 0..=last {
            // One step at a time, a replay has no reason to use a checkpoint.
            walking.seek(step);
            if rng.below(2000) == 0 || step == last {
                jumping.seek(rng.below(last as usize) as u32);
                jumping.seek(step);
                prop_assert_eq!((step, jumping.state()), (walking.state().steps, walking.state()));
                prop_assert!(jumping.matrix() == walking.matrix() && jumping.recent(1).eq(walking.recent(1)));
            }
        }
        prop_assert!(jumping.matrix() == problem.target());
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn the_index_agrees_with_watching_every_step(seed: u64) {
        let (problem, trace) = random_run(seed);
        let (known, mut replay) = (indexed(&problem, &trace), indexed(&problem, &trace));
        let index = known.index();
        let (mut fills, mut last_change, mut fissions) = (HashMap::new(), HashMap::new(), Vec::new());
        let (mut busy, mut high_steps) = (0, 0);
        for sample in index.samples().skip(1) {
            let (step, before) = (sample.steps, replay.matrix().clone());
            let orders: Vec<(Bot, Command)> = replay.upcoming().map(|(bot, command)| (bot, command.unwrap())).collect();
            high_steps += u32::from(replay.state().harmonics == Harmonics::High);
            replay.seek(step);
            for voxel in replay.matrix().without(&before).voxels() {
                let fills_it = |(bot, command): &&(Bot, Command)| matches!(command.work(bot.position), Some((Edit::Fill, region)) if region.contains(voxel));
                fills.insert(voxel, FillRecord { step, bot: orders.iter().find(fills_it).unwrap().0.id });
            }
            last_change.extend(replay.matrix().differences(&before).map(|stretch| (stretch.min.y, step)));
            fissions.extend(orders.iter().any(|order| matches!(order.1, Command::Fission { .. })).then_some(step));
            busy += orders.iter().filter(|order| order.1 != Command::Wait).count() as u64;

            prop_assert_eq!(
                (sample.energy, sample.voxels, sample.busy, sample.high_steps),
                (replay.state().energy.total(), replay.matrix().count(), busy, high_steps)
            );
            for voxel in replay.matrix().voxels() {
                prop_assert_eq!(index.last_fill(voxel, step), fills.get(&voxel).copied());
            }
        }
        for (landmark, steps) in [(Landmark::Fission, fissions), (Landmark::Layer, last_change.into_values().collect())] {
            for from in 0..=index.steps() {
                let expected = [steps.iter().copied().filter(|&step| step < from).max(), steps.iter().copied().filter(|&step| step > from).min()];
                prop_assert_eq!(index.around(landmark, from), expected);
            }
        }
    }

    #[test]
    fn each_layer_stop_shows_finished_layers_whatever_the_order_of_work(seed: u64) {
        let (problem, trace) = random_run(seed);
        let problem = Problem::new(Some(problem.source().clone()), Some(problem.source().clone())).unwrap();
        let mut replay = indexed(&problem, &trace);
        replay.seek(u32::MAX);
        let end = replay.matrix().clone();
        prop_assume!(end.count() > 0 && problem.source().count() > 0);
        let stops = replay.index().layer_stops();
        let layers: BTreeSet<i32> = end.voxels().map(|voxel| voxel.y).collect();
        prop_assert!(stops.is_sorted_by_key(|stop| stop.step) && stops.iter().map(|stop| stop.layer).eq(layers));
        for stop in stops {
            replay.seek(stop.step);
            prop_assert!(replay.matrix().differences(&end).all(|stretch| stretch.min.y > stop.layer));
        }
    }

    #[test]
    fn taking_apart_shows_each_layer_whole_whatever_the_order_of_work(seed: u64) {
        let (problem, trace) = random_run(seed);
        prop_assume!(problem.source().count() > 0);
        assert_shows_each_layer_whole(&problem, &trace);
    }
}

fn assert_shows_each_layer_whole(problem: &Problem, trace: &[u8]) {
    let mut replay = indexed(problem, trace);
    let mut stops = replay.index().layer_stops();
    assert!(stops.is_sorted_by_key(|stop| stop.step));
    assert_eq!(stops.pop().unwrap().step, replay.index().steps());
    assert!(stops.iter().map(|stop| stop.layer).eq((0..=problem.source().bounds().unwrap().max.y).rev()));
    for stop in stops {
        let mut is_whole_at = |step| {
            replay.seek(step);
            replay.matrix().differences(problem.source()).all(|stretch| stretch.min.y > stop.layer)
        };
        assert!(is_whole_at(stop.step));
        assert!(!is_whole_at(stop.step + 1) || stop.step == replay.index().steps());
    }
}

#[test]
fn a_model_that_goes_in_one_step_still_has_a_stop_for_each_layer() {
    let post = Matrix::from_fn(5, |voxel| (voxel.x, voxel.z) == (1, 1) && voxel.y < 3);
    let trace = "Fission 0 1 0 0\nWait; SMove 0 1 0\nGVoid 1 0 1 0 2 0; GVoid 1 0 1 0 -2 0
        Wait; SMove 0 -1 0\nFusionP 0 1 0; FusionS 0 -1 0\nHalt";
    let (trace, target) = (open_trace(trace).unwrap().bytes, Matrix::from_fn(5, |voxel| voxel == Voxel::new(3, 0, 3)));
    // The second is a rebuild that fails before it has built anything.
    for target in [None, Some(target)] {
        let stops = indexed(&Problem::new(Some(post.clone()), target).unwrap(), &trace).index().layer_stops();
        assert!(stops.iter().map(|stop| (stop.layer, stop.step)).eq([(2, 2), (1, 2), (0, 2), (2, 6)]));
    }
}

#[test]
fn the_sweep_takes_a_model_apart_a_layer_at_a_time() {
    let problem = Problem::new(Some(gallery::find("arch").unwrap().generate()), None).unwrap();
    let trace = plan(&problem, Planner::Sweep).unwrap().trace;
    assert_shows_each_layer_whole(&problem, &trace);
    assert!(indexed(&problem, &trace).index().layer_stops().is_sorted_by(|a, b| a.step < b.step));
}

#[test]
fn a_replay_can_be_ended_early() {
    let (problem, trace) = rebuild();
    let mut replay = indexed(&problem, &trace);
    replay.end_at(&problem, 500);
    replay.seek(9000);
    assert_eq!((replay.state().steps, replay.index().samples().last().unwrap().steps), (500, 500));
}
