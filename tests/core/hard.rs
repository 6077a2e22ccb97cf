//! `best` on the hard models. `benches/hard.rs` measures the time and memory that they take.

use crate::hard_models::Hard;
use cubelab::nanobots::planners::{Annotations, Budget, PlanOptions, Planner, plan, search};
use cubelab::nanobots::{Matrix, Problem};

fn steps(source: Option<Matrix>, target: Option<Matrix>, bots: u8, attempts: u32) -> u32 {
    let problem = Problem::new(source, target).unwrap().with_bots(bots);
    search(&problem, PlanOptions::new(Planner::Best), Budget::attempts(attempts), &mut |_| {}).unwrap().summary.steps
}

#[test]
fn every_kind_is_planned_with_group_commands() {
    for kind in [Hard::Noise, Hard::Cube, Hard::Pitted, Hard::Hollows, Hard::Corner, Hard::Snake, Hard::Spiral] {
        let model = Some(kind.model(36));
        for (source, target) in [(None, model.clone()), (model.clone(), None), (Some(Hard::Spiral.model(36)), model)] {
            let plan = plan(&Problem::new(source, target).unwrap(), Planner::Best).unwrap();
            assert!(matches!(plan.annotations, Annotations::Cover(_)), "{kind:?}");
        }
    }
}

#[test]
fn a_winding_thread_is_taken_apart_in_blocks() {
    // One bot would need 25,000 steps for the snake's voxels, and 5,000 for the spiral's.
    assert!(steps(Some(Hard::Snake.model(60)), None, 40, 0) < 60);
    assert!(steps(Some(Hard::Spiral.model(150)), None, 40, 0) < 200);
}

#[test]
fn four_bots_take_noise_apart_in_planes() {
    assert!(steps(Some(Hard::Noise.model(30)), None, 4, 0) <= 74);
}

#[test]
fn pieces_overlap_between_many_hollows() {
    // Without overlaps it takes over 2,000.
    let [first, later] = [0, 12].map(|attempts| steps(None, Some(Hard::Hollows.model(60)), 40, attempts));
    assert!(first < 400 && later <= 271, "{first} {later}");
}

#[test]
fn one_buried_voxel_is_reached_by_a_tunnel() {
    assert!(steps(Some(Hard::Cube.model(100)), Some(Hard::Pitted.model(100)), 40, 0) <= 218);
}
