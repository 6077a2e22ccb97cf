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

pub use advice::{Advice, Effort, advise, estimate};
pub use review::{Grade, Verdict, review};
pub use risk::{RISK_MOVES, risks};

use super::{Board, Direction, Rules, Tile};
use general::GeneralModel;

/// The search stops at positions that are less likely than this.
const MIN_LIKELIHOOD: f32 = 1e-4;
const MAX_DEPTH: u8 = 12;
/// Each extra move of look-ahead takes at least this many times as long as the search before it.
const TIME_FACTOR_PER_DEPTH: f64 = 2.5;
const NODES_PER_CLOCK_READING: u32 = 256;
const CACHE_BITS: u32 = 15;

/// What the search needs to know about a game.
trait GameModel {
    /// A position with the player to move.
    type Board;
    /// A position after a slide and before its new tile.
    type Afterstate;

    /// `None` if nothing moves.
    fn slide(&self, board: &Self::Board, direction: Direction) -> Option<Self::Afterstate>;
    /// Calls `each` with every board that a new tile can make, and its probability. `is_next` is true at the root
    /// of the search, where the tile may be known from a preview.
    fn spawn(&self, slid: &Self::Afterstate, is_next: bool, each: impl FnMut(&Self::Board, f32));
    /// Higher is better, and a lost game is worth 0.
    fn heuristic(&self, slid: &Self::Afterstate) -> f32;
    /// A hash for the cache. It is never 0, which marks an empty entry.
    fn key(&self, slid: &Self::Afterstate) -> u64;
}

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

fn deepen<M: GameModel>(model: &M, board: &M::Board, budget: f64, clock: &dyn Fn() -> f64) -> Evaluation {
    let start = clock();
    let slides = Direction::ALL.map(|direction| model.slide(board, direction));
    let mut evaluation =
        Evaluation { values: slides.each_ref().map(|slid| slid.as_ref().map(|slid| model.heuristic(slid))), depth: 1 };
    let cache = vec![(0, 0.0, 0); 1 << CACHE_BITS];
    let mut search = Search { model, clock, deadline: start + budget, nodes: 0, is_out_of_time: false, cache };
    while evaluation.depth < MAX_DEPTH && (clock() - start) * TIME_FACTOR_PER_DEPTH < budget {
        let values =
            slides.each_ref().map(|slid| slid.as_ref().map(|slid| search.expected_value(slid, evaluation.depth, 1.0)));
        if search.is_out_of_time {
            break;
        }
        evaluation = Evaluation { values, depth: evaluation.depth + 1 };
    }
    evaluation
}

struct Search<'a, M> {
    model: &'a M,
    clock: &'a dyn Fn() -> f64,
    deadline: f64,
    nodes: u32,
    is_out_of_time: bool,
    /// The transposition table: a position's key, its value and the depth searched. A collision overwrites.
    cache: Vec<(u64, f32, u8)>,
}

impl<M: GameModel> Search<'_, M> {
    fn expected_value(&mut self, slid: &M::Afterstate, depth: u8, likelihood: f32) -> f32 {
        let model = self.model;
        if depth == 0 || likelihood < MIN_LIKELIHOOD || self.is_out_of_time {
            return model.heuristic(slid);
        }
        let (key, is_next) = (model.key(slid), likelihood == 1.0);
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize;
        if let (known, value, known_depth) = self.cache[slot]
            && known == key
            && known_depth >= depth
            && !is_next
        {
            return value;
        }
        let mut value = 0.0;
        model.spawn(slid, is_next, |board, probability| {
            self.nodes += 1;
            self.is_out_of_time |= self.nodes.is_multiple_of(NODES_PER_CLOCK_READING) && (self.clock)() > self.deadline;
            let mut best = 0.0f32;
            for slid in Direction::ALL.into_iter().filter_map(|direction| model.slide(board, direction)) {
                // A likelihood of 1 identifies the root, so keep it lower here even if the new tile was certain.
                best = best.max(self.expected_value(&slid, depth - 1, likelihood * probability.min(0.999)));
            }
            value += probability * best;
        });
        self.cache[slot] = (key, value, depth);
        value
    }
}
