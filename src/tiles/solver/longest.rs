//! A game that reaches the largest total that sliding can, with the luckiest new tiles.

use super::layers::positions_after;
use super::listing::Listing;
use super::packing::Key;
use super::{Progress, SolveError, first_tiles, legal_moves, spawned};
use crate::tiles::{Board, History, Move, Rules, Setup, Size, Spawns};

/// The game has its new tiles placed, and stands at its end.
pub fn longest_game(
    rules: &Rules,
    size: Size,
    limit: u64,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<History, SolveError> {
    let roots = first_tiles(rules, size);
    let listing = Listing::new(rules, &roots, limit, on_progress)?;
    let path = path_back(&listing, on_progress);
    play_forwards(&listing, &roots, path.into_iter().rev()).ok_or(SolveError::Over)
}

/// From the end to the start, each afterstate with the position that its new tile makes.
fn path_back(listing: &Listing, on_progress: &mut dyn FnMut(Progress)) -> Vec<(Key, Key)> {
    let (packing, layers, last) = (&listing.packing, &listing.layers.layers, listing.last_layer());
    let (mut index, mut positions, mut path) = (last, positions_after(&layers[..last], packing), Vec::new());
    loop {
        // `positions` are those of layer `index` from which the rest of the path follows.
        let step = packing.spawns.iter().find_map(|&(rank, units, _)| {
            let earlier = index.checked_sub(units)?;
            let leads_on = |&key: &Key| {
                let mut found = None;
                packing.with_tile(key, rank, |made| found = found.or(positions.contains(&made).then_some(made)));
                Some((earlier, key, found?))
            };
            layers[earlier].afterstates.iter().find_map(leads_on)
        });
        let Some((earlier, afterstate, position)) = step else { return path };
        path.push((afterstate, position));
        if listing.roots.contains(&(earlier, afterstate)) {
            return path;
        }
        let slides_there = |&key: &Key| {
            let mut does = false;
            packing.slides(key, |after, _| does |= after == afterstate).is_ok() && does
        };
        index = earlier;
        positions = positions_after(&layers[..index], packing).into_iter().find(slides_there).into_iter().collect();
        on_progress(Progress::Valuing { share: 1.0 - index as f64 / last as f64 });
    }
}

/// The path has only canonical keys, so this finds the moves and the cells that fit them on one real board.
fn play_forwards(listing: &Listing, roots: &[Board], mut path: impl Iterator<Item = (Key, Key)>) -> Option<History> {
    let rules = &listing.packing.rules;
    let has_key = |board: &Board, key| listing.packing.key_of(board).is_ok_and(|own| own == key);
    let spawn = |slid: &Board, key| spawned(slid, rules).into_iter().map(|next| next.0).find(|next| has_key(next, key));
    let (root, dealt) = path.next()?;
    let opening = spawn(roots.iter().find(|board| has_key(board, root))?, dealt)?;
    let (mut board, mut moves, mut tiles) = (opening.clone(), Vec::new(), Vec::new());
    for (afterstate, position) in path {
        let (direction, moved) = legal_moves(&board, rules).find(|(_, moved)| has_key(&moved.board, afterstate))?;
        board = spawn(&moved.board, position)?;
        moves.push(Move::Slide(direction));
        tiles.push(moved.board.vacant().map(|cell| (cell, board[cell])).find(|&(_, tile)| tile != 0));
    }
    let setup =
        Setup { rules: rules.clone(), size: board.size(), opening: Some(opening), spawns: Spawns::Placed(tiles) };
    let mut history = History::new(setup, 0);
    history.play_all(moves)?;
    Some(history)
}
