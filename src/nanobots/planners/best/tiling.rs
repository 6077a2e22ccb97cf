//! Cuts a model into the initial blocks for `blocks`, each small enough for one group command.

use super::params::{BlockParams, MAX_SIDE};
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::{Matrix, Offset, Region};

/// Cuts slabs, then strips, then blocks, shrinking each to the bounds of its matter.
pub fn tile(model: &Matrix, params: &BlockParams) -> Vec<Region> {
    let mut rng = Rng::new(params.seed.into(), 0);
    let Some(whole) = model.bounds() else { return Vec::new() };
    params.directions.iter().fold(vec![whole], |regions, &direction| {
        let length = |region: Region| depth_below(region, region.face(direction * -1), direction) + 1;
        let side = if length(whole) <= MAX_SIDE { MAX_SIDE } else { params.side };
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
