//! The theorem's game. Nothing slides: a move adds the least tile, or merges any tiles whose sum is a tile.

use super::board::cells_in;
use super::change::greedy;
use super::{Board, Cell, Event, Rules};
use num_bigint::BigUint;
use std::collections::BTreeSet;

/// Looking for a merge is a subset-sum search, which gives up after this many sums.
const MAX_SUMS: usize = 20_000;

type Tiles = Board<BigUint>;
/// The board after a move, and the move's events.
type Transition = (Tiles, Vec<Event<BigUint>>);

/// The occupied cells in `mask`, whose bit `n` stands for cell number `n`, row by row.
pub(super) fn occupied_in(board: &Tiles, mask: u64) -> impl Iterator<Item = Cell> {
    let is_occupied = |&cell: &usize| board.values().get(cell).is_some_and(|value| *value != BigUint::ZERO);
    cells_in(mask).filter(is_occupied).map(|cell| board.size().cell(cell))
}

/// Returns the merged cells, the first of which gets their sum. `None`, changing nothing, unless `mask` has two or more
/// tiles and their sum is a tile.
pub(super) fn merge_in_place(board: &mut Tiles, rules: &Rules, mask: u64) -> Option<Vec<Cell>> {
    let cells: Vec<Cell> = occupied_in(board, mask).collect();
    let sum: BigUint = cells.iter().map(|&cell| &board[cell]).sum();
    let at = *cells.first().filter(|_| cells.len() > 1 && rules.family.contains_big(&(&sum / rules.unit)))?;
    cells.iter().for_each(|&cell| board[cell] = BigUint::ZERO);
    board[at] = sum;
    Some(cells)
}

pub(super) fn merge(board: &Tiles, rules: &Rules, mask: u64) -> Option<Transition> {
    let mut after = board.clone();
    let cells = merge_in_place(&mut after, rules, mask)?;
    let (at, sum) = (cells[0], after[cells[0]].clone());
    let slide = |from: Cell| Event::Slide {
        from,
        to: if cells.contains(&from) { at } else { from },
        value: board[from].clone(),
    };
    Some((after, board.occupied().map(slide).chain([Event::Merge { at, value: sum }]).collect()))
}

/// Puts the least tile on a cell. `None` unless it is empty.
pub(super) fn add_in_place(board: &mut Tiles, rules: &Rules, cell: usize) -> Option<()> {
    *board.values_mut().get_mut(cell).filter(|value| **value == BigUint::ZERO)? = rules.unit.into();
    Some(())
}

pub(super) fn first_empty(board: &Tiles) -> Option<usize> {
    board.values().iter().position(|value| *value == BigUint::ZERO)
}

pub(super) fn add(board: &Tiles, rules: &Rules, cell: usize) -> Option<Transition> {
    let mut after = board.clone();
    add_in_place(&mut after, rules, cell)?;
    let at = board.size().cell(cell);
    let stay = |cell: Cell| Event::Slide { from: cell, to: cell, value: board[cell].clone() };
    Some((after, board.occupied().map(stay).chain([Event::Spawn { at, value: rules.unit.into() }]).collect()))
}

/// Greedy change for `total`, largest first. Both are in tile values, which include the game's unit.
pub(super) fn greedy_form(rules: &Rules, total: &BigUint) -> Option<Vec<BigUint>> {
    Some(greedy(&rules.family, &(total / rules.unit)).ok()?.into_iter().map(|coin| coin * rules.unit).collect())
}

/// Jumps to the greedy strategy's board at `total`. There are events only if that board is one step away:
/// a new tile, perhaps merged with the smallest few.
pub(super) fn greedy_at(board: &Tiles, rules: &Rules, total: &BigUint) -> Option<Transition> {
    let coins = greedy_form(rules, total).filter(|coins| coins.len() <= board.values().len())?;
    let mut after = Board::empty(board.size());
    board.size().cells().zip(&coins).for_each(|(cell, coin)| after[cell] = coin.clone());
    let Some((grown, added)) = first_empty(board).and_then(|cell| add(board, rules, cell)) else {
        return Some((after, Vec::new()));
    };
    let merged = merge(&grown, rules, u64::MAX << coins.len().saturating_sub(1));
    let step = [Some((grown, added)), merged].into_iter().flatten().find(|(board, _)| *board == after);
    Some(step.unwrap_or((after, Vec::new())))
}

/// Whether the board is full and known to have no merge.
pub(super) fn is_jammed(board: &Tiles, rules: &Rules) -> bool {
    if board.vacant().next().is_some() {
        return false;
    }
    let tiles = board.largest_first();
    // A greedy form has no merge: each subset is the greedy form of its own sum, so that sum is not a tile.
    if greedy_form(rules, &tiles.iter().sum()).as_ref() == Some(&tiles) {
        return true;
    }
    let mut sums = BTreeSet::new();
    for tile in tiles.iter().rev() {
        let longer: Vec<BigUint> = sums.iter().map(|sum| sum + tile).collect();
        if sums.len() > MAX_SUMS || longer.iter().any(|sum| rules.family.contains_big(&(sum / rules.unit))) {
            return false;
        }
        sums.extend(longer.into_iter().chain([tile.clone()]));
    }
    true
}
