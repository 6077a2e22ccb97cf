//! Removes one model the Worms way: chooses the number of bots, cuts shards and wormholes, finds the yarns, and then
//! has `filling` schedule the work. The intermediate results are kept for the annotations.

use super::filling::{Assignment, UNASSIGNED, VoxelScheduler};
use super::hollows::{Hollows, OUTSIDE};
use super::wormholes::{self, Wormhole};
use super::{crew, yarns};
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Occupancy, Router, Schedule};
use crate::nanobots::planners::common::shards::Shards;
use crate::nanobots::planners::{ActivityLog, HollowAnnotation, PlanOptions, WormsAnnotations};
use crate::nanobots::{Matrix, Region, Voxel};

/// The analysis of one model, from which its removal was scheduled.
pub struct WormsTeardown {
    predictions: Vec<f64>,
    shards: Shards,
    hollows: Hollows,
    pub wormholes: Vec<Wormhole>,
    yarns: Vec<Vec<Voxel>>,
    pub assignments: Grid<Assignment>,
    /// The bot of each shard.
    pub bots: Vec<u8>,
}

impl WormsTeardown {
    /// `should_stop` is called with the number of voxels left.
    pub fn new(
        model: &Matrix,
        most_bots: u8,
        options: &PlanOptions,
        (router, rng): (&mut Router, &mut Rng),
        should_stop: &mut dyn FnMut(u32) -> bool,
    ) -> Option<(Schedule, Self)> {
        let predictions = crew::predict(model, most_bots);
        let count = options.crew.unwrap_or_else(|| crew::choose(&predictions));
        let count = u64::from(count.min(most_bots)).min(model.count()).max(1) as u8;
        let shards = Shards::cut(model, count, options.sharding);
        let mut assignments = Grid::new(model.resolution(), UNASSIGNED);
        for (voxel, &shard) in model.voxels().zip(&shards.of_voxels) {
            assignments[voxel] = Assignment { shard, layer: voxel.y as u8 };
        }

        let (hollows, mut with_wormholes) = (Hollows::of(model), model.clone());
        let wormholes = wormholes::cut(&mut with_wormholes, &hollows, |voxel| assignments[voxel].shard);
        let mut order = yarns::build_order(&with_wormholes);
        for Wormhole { passage, .. } in wormholes.iter().rev() {
            for &plug in passage.iter().rev() {
                order.build(plug);
                assignments[plug].shard = assignments[passage[0]].shard;
            }
        }
        // The bot whose shard has the hanging part builds the whole yarn.
        let yarns = std::mem::take(&mut order.yarns);
        for yarn in &yarns {
            let assignment = Assignment { shard: assignments[*yarn.path.last()?].shard, layer: yarn.layer as u8 };
            yarn.path.iter().for_each(|&voxel| assignments[voxel] = assignment);
        }

        let (schedule, bots) =
            VoxelScheduler::new(model, order, assignments.clone(), count, router).run(&wormholes, rng, should_stop)?;
        let yarns = yarns.into_iter().map(|yarn| yarn.path).collect();
        Some((schedule, Self { predictions, shards, hollows, wormholes, yarns, assignments, bots }))
    }

    /// The first step by which the hollow's wall has been built and every bot has left.
    pub fn emptied_at(&self, wormhole: &Wormhole, occupancy: &Occupancy) -> u32 {
        let wall = self.hollows.wall(wormhole.hollow).map(|(voxel, _)| voxel);
        let inside = self.hollows.list[wormhole.hollow].air.iter().copied();
        wall.chain(inside).map(|voxel| occupancy.free_at(voxel)).max().unwrap_or(0)
    }

    /// `owner` returns the id of a shard's bot.
    pub fn annotations(&self, model: &Matrix, activities: ActivityLog, owner: impl Fn(u8) -> u8) -> WormsAnnotations {
        let Self { predictions, shards, hollows, wormholes, yarns, bots, .. } = self;
        let surface = model.voxels().map(|voxel| match hollows.air_beside(voxel) {
            None => 0,
            Some(OUTSIDE) => 1,
            Some(label) => hollows.list[label as usize - 1].depth.min(254) as u8 + 1,
        });
        WormsAnnotations {
            surface: surface.collect(),
            owners: shards.of_voxels.iter().copied().map(owner).collect(),
            axis: shards.axis,
            hollows: hollows
                .list
                .iter()
                .map(|hollow| HollowAnnotation { depth: hollow.depth, rows: rows(&hollow.air) })
                .collect(),
            yarns: yarns.clone(),
            wormholes: wormholes.iter().map(|wormhole| wormhole.passage.clone()).collect(),
            predictions: predictions.clone(),
            bots: bots.len() as u8,
            activities,
        }
    }
}

/// Joins voxels into runs along z.
fn rows(voxels: &[Voxel]) -> Vec<Region> {
    let mut voxels = voxels.to_vec();
    voxels.sort_unstable_by_key(|voxel| (voxel.y, voxel.x, voxel.z));
    let runs = voxels.chunk_by(|&a, &b| b == Voxel { z: a.z + 1, ..a });
    runs.map(|run| Region::between(run[0], run[run.len() - 1])).collect()
}
