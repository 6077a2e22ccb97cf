//! How promising a row or column looks. The terms and weights are those that Robert Xiao and Petr Morávek
//! tuned for their 2048 player.

const BASE_VALUE: f32 = 200_000.0;
const PER_EMPTY_CELL: f32 = 270.0;
const PER_MERGING_TILE: f32 = 700.0;
const PER_DISORDER: f32 = 47.0;
const PER_MASS: f32 = 11.0;

/// `ranks` are the tiles' logarithms, with 0 for an empty cell. `can_merge` takes two places in the line.
pub(super) fn line_heuristic(ranks: &[f32], can_merge: impl Fn(usize, usize) -> bool) -> f32 {
    let occupied = || (0..ranks.len()).filter(|&place| ranks[place] > 0.0);
    let (mut merging, mut last_merged) = (0.0, false);
    for (place, next) in occupied().zip(occupied().skip(1)) {
        let merges = can_merge(place, next);
        merging += f32::from(u8::from(merges) + u8::from(merges && !last_merged));
        last_merged = merges;
    }
    // A line that only rises, or only falls, keeps large tiles from cutting small ones off.
    let steps = ranks.windows(2).map(|pair| pair[1].powi(4) - pair[0].powi(4));
    let (rises, falls) =
        steps.fold((0.0, 0.0), |(rises, falls): (f32, f32), step| (rises + step.max(0.0), falls - step.min(0.0)));
    let mass: f32 = ranks.iter().map(|rank| rank.powi(3) * rank.sqrt()).sum();
    let empty = (ranks.len() - occupied().count()) as f32;
    BASE_VALUE + PER_EMPTY_CELL * empty + PER_MERGING_TILE * merging - PER_DISORDER * rises.min(falls) - PER_MASS * mass
}
