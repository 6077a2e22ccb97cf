//! Makes do with fewer blocks by letting them overlap. Each block in turn shrinks to the matter that no other covers,
//! and then slides as far over a small neighbour as it can.

use super::params::MAX_SIDE;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// `blocks` must cover the model, and so does the result.
pub fn consolidate(model: &Matrix, blocks: &[Region], rounds: u32, rng: &mut Rng) -> Vec<Region> {
    // Each block comes with the bounds of its own matter when it was last looked at.
    let mut blocks: Vec<(Region, Region)> = blocks.iter().map(|&block| (block, block)).collect();
    for round in 0..=rounds {
        rng.shuffle(&mut blocks);
        for index in (0..blocks.len()).rev() {
            let (block, _) = blocks.swap_remove(index);
            let Some(core) = own_bounds(model, block, blocks.iter().map(|&(other, _)| other)) else { continue };
            let window = room_around(core);
            let near = blocks.iter().map(|&(_, other)| other).filter(|other| other.overlap(window).is_some());
            let smallest = near.min_by_key(|other| rng.below(other.volume()));
            blocks.push((smallest.filter(|_| round < rounds).map_or(core, |other| stretched(core, other)), core));
        }
    }
    blocks.into_iter().map(|(block, _)| block).collect()
}

/// The bounds of the matter in `block` that is in none of `others`.
fn own_bounds(model: &Matrix, block: Region, others: impl Iterator<Item = Region>) -> Option<Region> {
    const SIDE: usize = MAX_SIDE as usize;
    let Region { min, max } = block;
    let bits = |part: Region| (u32::MAX >> (31 - (part.max.z - part.min.z))) << (part.min.z - min.z);
    let mut rows = [[bits(block); SIDE]; SIDE];
    for part in others.filter_map(|other| other.overlap(block)) {
        let [low, high] = [part.min, part.max].map(|corner| corner - min);
        for layer in &mut rows[low.y as usize..=high.y as usize] {
            layer[low.x as usize..=high.x as usize].iter_mut().for_each(|row| *row &= !bits(part));
        }
    }
    let mut bounds: Option<Region> = None;
    for start in Region::between(min, Voxel { z: min.z, ..max }).voxels() {
        let own = rows[(start.y - min.y) as usize][(start.x - min.x) as usize];
        if let own @ 1.. = if own == 0 { 0 } else { own & model.row(start) as u32 } {
            let [first, last] = [own.trailing_zeros(), own.ilog2()].map(|z| start + Offset::new(0, 0, z as i32));
            let run = Region { min: first, max: last };
            bounds = Some(bounds.map_or(run, |bounds| bounds.hull(run)));
        }
    }
    bounds
}

/// All that a block which holds `core` could reach.
fn room_around(core: Region) -> Region {
    let reach = Offset::new(1, 1, 1) * (MAX_SIDE - 1);
    Region { min: core.max + reach * -1, max: core.min + reach }
}

/// `core`, grown over as much of `other` as one block can hold.
fn stretched(core: Region, other: Region) -> Region {
    let higher = Region { max: room_around(core).nearest(core.hull(other).max), ..core };
    Region { min: room_around(higher).nearest(core.hull(other).min), ..higher }
}
