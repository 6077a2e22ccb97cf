//! Solves a sliding game exactly on a small board: the best expected score, and the best chance of each tile.
//!
//! Mirror images and turns of a board count once. `docs/tiles.md` has the method.

mod graph;
mod layers;
mod listing;
mod longest;
mod packing;
mod parallel;
mod policy;
mod values;

pub use graph::{Graph, Node};
pub use longest::longest_game;
pub use policy::{Aim, ExactMove, Policy};

use super::{Board, Direction, Rules, Size, SlideOutcome, Tile, slide};
use listing::Listing;
use packing::{Key, Packing, RankOverflow};
use values::Table;

/// A game of this many positions takes about 450 MB.
pub const MAX_POSITIONS: u64 = 80_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Listing { positions: u64 },
    Valuing { share: f64 },
}

/// What can be had from a board. Each figure is for the play that aims at it alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    /// The points that are still to come.
    pub expected_score: f64,
    /// In ascending order, each tile up to the largest that can be made, with the chance of one at least as large.
    pub chances: Vec<(Tile, f64)>,
}

impl Outlook {
    /// The chances from the largest tile that is certain, since those below it are of no interest.
    pub fn open_chances(&self) -> &[(Tile, f64)] {
        &self.chances[self.chances.iter().rposition(|&(_, chance)| chance == 1.0).unwrap_or(0)..]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// With the player to move, dead ends included.
    pub positions: u64,
    /// The largest total of any position.
    pub max_total: Tile,
    pub outlook: Outlook,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("{0} draws its new tiles from a deck, and only games without one can be solved")]
    Deck(String),
    #[error("no move is left in this position")]
    Over,
    #[error("{game} on {size} has more positions than the limit of {}{}", count(*.limit), advice(.fitting))]
    TooLarge { game: String, size: Size, limit: u64, fitting: Option<Size> },
}

fn count(number: u64) -> String {
    if number < 1_000_000 { number.to_string() } else { format!("{} million", number / 1_000_000) }
}

fn advice(fitting: &Option<Size>) -> String {
    fitting.map(|size| format!("; {size} would fit")).unwrap_or_default()
}

/// Why the boards could not all be listed.
enum Stop {
    TooLarge,
    RankOverflow,
}

impl From<RankOverflow> for Stop {
    fn from(_: RankOverflow) -> Self {
        Self::RankOverflow
    }
}

/// Solves the game from its deal of two tiles, if it has at most `limit` positions.
pub fn solve(
    rules: &Rules,
    size: Size,
    limit: u64,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Solution, SolveError> {
    let listing = Listing::new(rules, &first_tiles(rules, size), limit, on_progress)?;
    let (positions, max_total) = (listing.layers.positions, listing.max_total());
    let (_, outlooks) = value_roots(listing, |_, _, _| {}, on_progress);
    Ok(Solution { positions, max_total, outlook: mean_over_deals(rules, size, &outlooks) })
}

/// The outlook after each legal move, with that move's points included.
pub fn solve_moves(
    board: &Board,
    rules: &Rules,
    limit: u64,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<(Direction, Outlook)>, SolveError> {
    let boards: Vec<Board> = legal_moves(board, rules).map(|(_, moved)| moved.board).collect();
    if boards.is_empty() {
        return Ok(Vec::new());
    }
    let (_, outlooks) = value_roots(Listing::new(rules, &boards, limit, on_progress)?, |_, _, _| {}, on_progress);
    Ok(with_points(board, rules, outlooks).collect())
}

fn legal_moves(board: &Board, rules: &Rules) -> impl Iterator<Item = (Direction, SlideOutcome)> {
    let moves = Direction::ALL.into_iter().map(|direction| (direction, slide(board, direction, rules)));
    moves.filter(move |(_, moved)| moved.board != *board)
}

/// Adds each legal move's points to the outlook after it.
fn with_points(board: &Board, rules: &Rules, outlooks: Vec<Outlook>) -> impl Iterator<Item = (Direction, Outlook)> {
    legal_moves(board, rules).zip(outlooks).map(|((direction, moved), outlook)| {
        (direction, Outlook { expected_score: outlook.expected_score + moved.points as f64, ..outlook })
    })
}

/// Each board that a new tile can make, with its chance.
fn spawned(board: &Board, rules: &Rules) -> Vec<(Board, f64)> {
    let total = rules.new_tiles().iter().map(|&(_, weight)| weight).sum::<u32>() * board.vacant().count() as u32;
    let with_tile = |cell, &(tile, weight): &(Tile, u32)| {
        let mut next = board.clone();
        next[cell] = tile;
        (next, f64::from(weight) / f64::from(total))
    };
    board.vacant().flat_map(|cell| rules.new_tiles().iter().map(move |spawn| with_tile(cell, spawn))).collect()
}

/// The boards with one tile. The second tile of a deal comes like any new tile.
fn first_tiles(rules: &Rules, size: Size) -> Vec<Board> {
    spawned(&Board::empty(size), rules).into_iter().map(|(board, _)| board).collect()
}

/// `outlooks` are those of [`first_tiles`].
fn mean_over_deals(rules: &Rules, size: Size, outlooks: &[Outlook]) -> Outlook {
    let weights: Vec<f64> = spawned(&Board::empty(size), rules).into_iter().map(|(_, chance)| chance).collect();
    let mean = |value: &dyn Fn(&Outlook) -> f64| {
        outlooks.iter().zip(&weights).map(|(outlook, weight)| value(outlook) * weight).sum::<f64>()
            / weights.iter().sum::<f64>()
    };
    let tiles = outlooks[0].chances.iter().enumerate();
    let chances = tiles.map(|(index, &(tile, _))| (tile, mean(&|outlook| outlook.chances[index].1))).collect();
    Outlook { expected_score: mean(&|outlook| outlook.expected_score), chances }
}

/// Values every layer, shows each to `on_layer` from the last to the first, and returns the roots' outlooks.
fn value_roots(
    Listing { packing, roots, layers, .. }: Listing,
    mut on_layer: impl FnMut(&Packing, Box<[Key]>, &Table),
    on_progress: &mut dyn FnMut(Progress),
) -> (Packing, Vec<Outlook>) {
    let (top_rank, mut outlooks) = (layers.top_rank, vec![None; roots.len()]);
    let outlook = |row: &[f64]| Outlook {
        expected_score: row[0],
        chances: (1..=top_rank).map(|rank| (packing.tiles[rank], values::chance(row, top_rank, rank))).collect(),
    };
    let mut keep = |index, keys, table: Table| {
        for (kept, root) in outlooks.iter_mut().zip(&roots).filter(|(_, root)| root.0 == index) {
            *kept = table.rows(&[root.1]).next().map(outlook);
        }
        on_layer(&packing, keys, &table);
    };
    values::evaluate(&packing, layers, &mut keep, on_progress);
    (packing, outlooks.into_iter().flatten().collect())
}
