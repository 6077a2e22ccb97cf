//! A lower bound on the steps of any valid trace.
//!
//! Every region has a corner at or beyond each of its voxels on all three axes, and a bot must be within reach of that
//! corner. No command takes a bot, or one that it splits off or fuses into, further than a move does. So a voxel that is
//! `d` moves out cannot change in the first `d` steps, nor in the `d` before the Halt. In between, a step can change
//! only as many voxels as the bots' regions hold.

use crate::nanobots::command::FAR_REACH;
use crate::nanobots::distance::moves_between;
use crate::nanobots::{Problem, Round, Voxel};

/// More than any voxel is from the origin.
const MAX_MOVES: usize = 64;

pub fn least_steps(problem: &Problem) -> u32 {
    let (source, target) = (problem.source(), problem.target());
    let mut counts = [0u64; MAX_MOVES];
    for span in source.differing_spans(target) {
        let run = source.region_of(span);
        counts[moves_out(run.min)] += u64::from(span.bits.count_ones()) - 1;
        counts[moves_out(run.max)] += 1;
    }
    let (capacity, mut further) = (voxels_per_step(problem), 0);
    let steps = counts.iter().enumerate().rev().map(|(moves, count)| {
        further += count;
        if further == 0 { 0 } else { 2 * moves as u32 + further.div_ceil(capacity) as u32 }
    });
    steps.max().unwrap_or(0) + 1
}

/// The fewest moves from the origin to within reach of this voxel or of one beyond it.
fn moves_out(voxel: Voxel) -> usize {
    let moves = |unchanged: usize| {
        let parts = <[i32; 3]>::from(voxel);
        let place = [0, 1, 2].map(|axis| if axis == unchanged { parts[axis] } else { (parts[axis] - 1).max(0) });
        moves_between(Voxel::ORIGIN, place.into())
    };
    moves(0).min(moves(1)).min(moves(2)) as usize
}

fn voxels_per_step(problem: &Problem) -> u64 {
    let bots = u64::from(problem.bots());
    if problem.round() == Round::Lightning {
        return bots;
    }
    let side = (FAR_REACH + 1).min(problem.target().resolution()) as u64;
    // Boxes, and then a plane, a line and a voxel for the bots that are left.
    bots / 8 * side.pow(3) + (0..3).map(|dimension| (bots >> dimension & 1) * side.pow(dimension)).sum::<u64>()
}
