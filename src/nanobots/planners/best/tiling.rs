//! Cuts a model into the initial blocks for `blocks`, each small enough for one group command.

use super::params::{BlockParams, MAX_SIDE, PieceLimits};
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::Occupancy;
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// The bot-steps that a block takes for each corner, and a shaft for each voxel. Other bots wait for the deepest one.
const CORNER_WORK: f32 = 5.0;
const SHAFT_WORK: f32 = 3.0;
const DEEPEST_SHAFT_WORK: f32 = 50.0;

/// Cuts slabs, then strips, then blocks, shrinking each to the bounds of its matter.
pub fn tile(model: &Matrix, (params, limits): (&BlockParams, PieceLimits), rng: &mut Rng) -> Vec<Region> {
    let Some(whole) = model.bounds() else { return Vec::new() };
    (0..).zip(params.directions).fold(vec![whole], |regions, (cut, direction)| {
        let length = |region: Region| depth_below(region, region.face(direction * -1), direction) + 1;
        let side = match length(whole) {
            // With too few bots for a box, the blocks are planes or lines.
            _ if cut + limits.dimensions < 3 => 1,
            ..=MAX_SIDE => MAX_SIDE,
            _ => params.side,
        };
        // The length that a whole number of blocks has to spare is split at random between the first and the last.
        let mut first_depth = |region: Region| side - rng.below((-length(region)).rem_euclid(side) as u32 + 1) as i32;
        let grid_start = first_depth(whole);
        let mut parts = Vec::new();
        for region in regions {
            let (mut rest, mut depth) = (Some(region), first_depth(region));
            while let Some(region) = rest {
                if params.is_aligned {
                    depth = (grid_start - depth_below(whole, region, direction) - 1).rem_euclid(side) + 1;
                }
                let [part, others] = region
                    .cut(direction, depth)
                    .map_or([Some(region), None], |parts| parts.map(|part| model.bounds_in(part)));
                parts.extend(part);
                (rest, depth) = (others, side);
            }
        }
        parts
    })
}

/// The distance between the faces of `outer` and `inner` on the side that `direction` points to.
fn depth_below(outer: Region, inner: Region, direction: Offset) -> i32 {
    let Offset { x, y, z } = outer.face(direction).min - inner.face(direction).min;
    x * direction.x + y * direction.y + z * direction.z
}

/// Roughly the bot-steps that these blocks take. `occupancy` must hold the model.
pub fn estimate(blocks: &[Region], occupancy: &Occupancy) -> f32 {
    let (mut work, mut buried, mut deepest) = (0.0, Vec::<Voxel>::new(), 0);
    for &block in blocks {
        for corner in block.corners() {
            work += CORNER_WORK;
            if occupancy.work_positions(block, corner).next().is_some()
                || buried.iter().any(|&other| (other - corner).length() <= 3)
            {
                continue;
            }
            let depth = |&direction: &Offset| {
                let line = std::iter::successors(Some(corner), |&voxel| Some(voxel + direction));
                line.take(MAX_SIDE as usize)
                    .take_while(|&voxel| occupancy.contains(voxel) && !occupancy.is_outside(voxel))
                    .count()
            };
            let depth = FACES[1..].iter().map(depth).min().unwrap_or(0);
            (work, deepest) = (work + SHAFT_WORK * depth as f32, deepest.max(depth));
            buried.push(corner);
        }
    }
    work + DEEPEST_SHAFT_WORK * deepest as f32
}
