//! Cuts a model into blocks that one group command can void.

use super::recipe::{MAX_SIDE, Quarrying};
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::{Matrix, Offset, Region};

/// Slabs, then strips, then blocks, each no larger than its matter.
pub fn tile(model: &Matrix, recipe: &Quarrying) -> Vec<Region> {
    let mut chance = Chance::new(recipe.seed.into(), 0);
    let Some(whole) = model.bounds() else { return Vec::new() };
    recipe.ways.iter().fold(vec![whole], |regions, &way| {
        let length = |region: Region| depth_below(region, region.face(way * -1), way) + 1;
        let side = if length(whole) <= MAX_SIDE { MAX_SIDE } else { recipe.side };
        // What a whole number of blocks leaves to spare is shared by the first and the last.
        let mut first_depth =
            |region: Region| side - chance.below((-length(region)).rem_euclid(side) as u32 + 1) as i32;
        let grid_start = first_depth(whole);
        let mut parts = Vec::new();
        for region in regions {
            let (mut rest, mut depth) = (Some(region), first_depth(region));
            while let Some(region) = rest {
                if recipe.is_aligned {
                    depth = (grid_start - depth_below(whole, region, way) - 1).rem_euclid(side) + 1;
                }
                let [part, others] = region
                    .cut(way, depth)
                    .map_or([Some(region), None], |parts| parts.map(|part| model.bounds_in(part)));
                parts.extend(part);
                (rest, depth) = (others, side);
            }
        }
        parts
    })
}

/// How far the face of `inner` that `way` points to is from that of `outer`.
fn depth_below(outer: Region, inner: Region, way: Offset) -> i32 {
    let Offset { x, y, z } = outer.face(way).min - inner.face(way).min;
    x * way.x + y * way.y + z * way.z
}
