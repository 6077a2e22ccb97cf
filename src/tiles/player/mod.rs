//! Plays any sliding game by expectimax: the best move, on average over the new tiles.

mod advice;
#[cfg(feature = "network")]
pub mod bitboard;
mod general;
mod heuristic;
#[cfg(feature = "network")]
pub mod network;
mod review;
mod risk;
mod search;

pub use advice::{Advice, Effort, advise, estimate};
pub use review::{Grade, Verdict, review};
pub use risk::{RISK_MOVES, risks};

use super::{Board, Direction, Rules, Tile};
use general::GeneralModel;
use search::{GameModel, deepen};

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// The expected heuristic value of each of [`Direction::ALL`], or `None` where nothing would move.
    pub values: [Option<f32>; 4],
    /// Moves looked ahead.
    pub depth: u8,
}

impl Evaluation {
    pub fn legal(self) -> impl Iterator<Item = (Direction, f64)> {
        Direction::ALL.into_iter().zip(self.values).filter_map(|(direction, value)| Some((direction, value?.into())))
    }

    pub fn best(&self) -> Option<Direction> {
        self.legal().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(direction, _)| direction)
    }
}

/// Searches by iterative deepening until `budget` has passed on `clock`. Both use the same unit of time.
pub fn evaluate(
    board: &Board,
    preview: Option<Tile>,
    rules: &Rules,
    budget: f64,
    clock: &dyn Fn() -> f64,
) -> Evaluation {
    #[cfg(feature = "network")]
    if let Some(board) = bitboard::Bitboard::encode(board, rules) {
        return deepen(&network::Network::trained(), &board, budget, clock);
    }
    deepen(&GeneralModel { rules, preview }, board, budget, clock)
}
