//! The tile that a sliding game asks for, which its board and its merge rule must allow.

use super::{MergeRule, Setup, Tile};
use num_bigint::BigUint;

/// Keeps the work of choosing a goal small on the largest boards.
const MAX_GOAL: u32 = 4096;
/// The cells that a tile takes if it cannot be made at all.
const NEVER: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub tile: Tile,
    /// Whether the goal was lowered to the largest tile that the merge rule can make.
    pub is_ceiling: bool,
}

impl Goal {
    /// A game's usual goal, if the board has room for it. Any other is chosen to take some skill, and to leave a third
    /// of the cells for moving tiles about.
    pub fn of(setup: &Setup) -> Self {
        let (rules, cells, total) = (&setup.rules, setup.size.cells().count() as u32, setup.maximum().total);
        let most = BigUint::from((cells.pow(3) / 4).min(4 * cells * cells).clamp(4, MAX_GOAL));
        let (reach, room) = match rules.goal {
            Some(goal) => ((total / 2u8 + rules.unit).min(goal.into()), NEVER - 1),
            None => ((total / 4u8).clamp(4u8.into(), most), (2 * cells).div_ceil(3) as u8),
        };
        let wanted = rules.family.floor(&reach).ok().and_then(|goal| goal.try_into().ok()).unwrap_or(1).max(2);
        let tile = largest_made(setup, wanted, room);
        let is_ceiling = tile < wanted && largest_made(setup, tile * longest_run(setup) as Tile, NEVER - 1) == tile;
        Self { tile, is_ceiling }
    }

    /// Whether pairs stop short of the goal that whole runs would have.
    pub fn needs_runs(setup: &Setup) -> bool {
        let with = |merge| {
            let mut setup = setup.clone();
            setup.rules.merge = merge;
            Self::of(&setup)
        };
        let by_pairs = with(MergeRule::Pair);
        by_pairs.is_ceiling && with(MergeRule::Group).tile > by_pairs.tile
    }
}

fn longest_run(setup: &Setup) -> usize {
    if setup.rules.merge == MergeRule::Pair { 2 } else { setup.size.columns().max(setup.size.rows()) }
}

/// The largest tile up to `limit` that can be made within `room` cells. Each part of a merge takes a cell while the next
/// is made, and lining up more than two parts takes one more.
fn largest_made(setup: &Setup, limit: Tile, room: u8) -> Tile {
    let is_dealt = |tile: Tile| match setup.rules.new_tiles() {
        [] => tile <= 3,
        weights => weights.iter().any(|&(dealt, _)| dealt == tile),
    };
    // By sum, the cells that it takes to hold one tile, two tiles, and so on.
    let mut holding = vec![[NEVER; 8]; limit as usize + 1];
    let mut made: Vec<usize> = Vec::new();
    for sum in 1..=limit as usize {
        let mut cells = NEVER;
        for held in 1..longest_run(setup) {
            let with = |&last: &usize| holding[sum - last][held - 1].max(holding[last][0].saturating_add(held as u8));
            holding[sum][held] = made.iter().map(with).min().unwrap_or(NEVER);
            cells = cells.min(holding[sum][held].saturating_add(u8::from(held > 1)));
        }
        cells = if is_dealt(sum as Tile) { 1 } else { cells };
        if cells <= room && setup.rules.is_tile(sum as Tile) {
            holding[sum][0] = cells;
            made.push(sum);
        }
    }
    made.last().map_or(0, |&tile| tile as Tile)
}
