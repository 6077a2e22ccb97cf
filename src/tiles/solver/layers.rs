//! The forward pass. A move raises the total, so the boards that can be reached fall into layers by their totals.
//!
//! A position has the player to move. An afterstate is a board after a slide and before its new tile. Only afterstates
//! are kept, since there are fewer of them and the positions follow from them.

use super::packing::{Key, Packing, RankOverflow};
use super::parallel::{distinct, map_chunks};
use super::{Progress, Stop};

/// Ten times the largest layer of 2048 on 3×3. It bounds the memory that one layer takes.
const MAX_LAYER_POSITIONS: usize = 1_000_000;

pub(super) struct Layer {
    pub afterstates: Box<[Key]>,
    /// Every board of this layer has a tile of at least this rank.
    pub least_rank: usize,
}

pub(super) struct Layers {
    /// Each one's total is one of the game's units more than the last one's.
    pub layers: Vec<Layer>,
    pub positions: u64,
    /// Of the largest tile on any board.
    pub top_rank: usize,
}

/// The positions of the layer that follows `earlier`.
pub(super) fn positions_after(earlier: &[Layer], packing: &Packing) -> Vec<Key> {
    let mut parts = Vec::new();
    for &(rank, units, _) in &packing.spawns {
        let Some(layer) = earlier.len().checked_sub(units).map(|index| &earlier[index]) else { continue };
        let spawn = |keys: &[Key]| {
            let mut positions = Vec::with_capacity(3 * keys.len());
            keys.iter().for_each(|&key| packing.with_tile(key, rank, |position| positions.push(position)));
            positions
        };
        parts.extend(map_chunks(&layer.afterstates, spawn));
    }
    distinct(&parts)
}

/// Lists all that follows from the afterstates `roots`, each with the index of its layer.
pub(super) fn explore(
    packing: &Packing,
    roots: &[(usize, Key)],
    max_positions: u64,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Layers, Stop> {
    let mut all = Layers { layers: Vec::new(), positions: 0, top_rank: 0 };
    let longest_spawn = packing.spawns.iter().map(|spawn| spawn.1).max().unwrap_or(0);
    let mut last_used = roots.iter().map(|root| root.0).max().unwrap_or(0);
    while all.layers.len() <= last_used + longest_spawn {
        let (index, positions) = (all.layers.len(), positions_after(&all.layers, packing));
        all.positions += positions.len() as u64;
        if all.positions > max_positions || positions.len() > MAX_LAYER_POSITIONS {
            return Err(Stop::TooLarge);
        }
        let slide = |keys: &[Key]| -> Result<Vec<Key>, RankOverflow> {
            let mut slid = Vec::with_capacity(3 * keys.len());
            keys.iter().try_for_each(|&key| packing.slides(key, |after, _| slid.push(after)))?;
            Ok(slid)
        };
        let mut parts = map_chunks(&positions, slide).into_iter().collect::<Result<Vec<_>, _>>()?;
        parts.push(roots.iter().filter(|root| root.0 == index).map(|root| root.1).collect());
        let afterstates: Box<[Key]> = distinct(&parts)[..].into();
        let ranks = positions.iter().chain(&afterstates).map(|&key| packing.largest_rank(key));
        let (least_rank, top_rank) = ranks.fold((usize::MAX, 0), |(least, top), rank| (least.min(rank), top.max(rank)));
        all.top_rank = all.top_rank.max(top_rank);
        last_used = if afterstates.is_empty() { last_used } else { last_used.max(index) };
        all.layers.push(Layer { afterstates, least_rank });
        on_progress(Progress::Listing { positions: all.positions });
    }
    Ok(all)
}
