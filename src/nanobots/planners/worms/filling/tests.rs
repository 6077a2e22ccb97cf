use super::super::samples::{gallery, solid};
use super::super::yarns::build_order;
use super::*;
use crate::nanobots::floating_part;
use crate::nanobots::planners::common::schedule::Action;

/// Returns the voxels in the order of removal, and the number of moves.
fn remove_all(model: &Matrix, shards: u8) -> (Vec<Voxel>, usize) {
    let (mut assignments, mut router) =
        (Grid::new(model.resolution(), UNASSIGNED), Router::breadth_first(model.resolution()));
    model
        .voxels()
        .for_each(|voxel| assignments[voxel] = Assignment { shard: voxel.x as u8 % shards, layer: voxel.y as u8 });
    let scheduler = VoxelScheduler::new(model, build_order(model), assignments, shards, &mut router);
    let actions = scheduler.run(&[], &mut Rng::new(0, 0), &mut |_| false).unwrap().0.log.actions;
    let voxel = |&(_, action): &(u32, Action)| {
        if let Action::Work { region, .. } = action { Some(region.get().min) } else { None }
    };
    let voxels: Vec<Voxel> = actions.iter().filter_map(voxel).collect();
    let moves = actions.len() - voxels.len();
    (voxels, moves)
}

#[test]
fn one_position_serves_several_voxels() {
    let (voxels, moves) = remove_all(&solid(14, [1, 0, 1], [12, 11, 12]), 1);
    assert!(voxels.len() == 12 * 12 * 12 && 4 * moves < voxels.len(), "{moves}");
}

/// The yarns are not assigned to their own layers here, so the top layer cannot go first and all the bots get
/// blocked.
#[test]
fn a_deadlock_is_broken_and_nothing_ever_floats() {
    let mut model = gallery("chandelier");
    for voxel in remove_all(&model, 3).0 {
        model.set(voxel, false);
        assert_eq!(floating_part(&model).count(), 0);
    }
    assert_eq!(model.count(), 0);
}
