//! Plays any sliding game by expectimax: the best move, on average over the new tiles.

mod bitboard;
mod general;
mod rating;

use super::{Board, Direction, Rules, Tile};
use bitboard::Bitboard;
use general::General;

/// Lines of play less likely than this are judged as they stand.
const LEAST_LIKELIHOOD: f32 = 1e-4;
const MAX_DEPTH: u8 = 12;
/// Each extra move of look-ahead takes at least this many times as long as the search before it.
const GROWTH: f64 = 2.5;
const NODES_PER_CLOCK_READING: u32 = 256;
const MEMO_BITS: u32 = 15;

/// A game as the search sees it.
trait Model {
    /// With the player to move.
    type Board;
    /// After a slide, and before its new tile.
    type Slid;

    fn slide(&self, board: &Self::Board, direction: Direction) -> Option<Self::Slid>;
    /// Gives each board that a new tile can make, with its probability. `is_next` is for the very next tile.
    fn spawn(&self, slid: &Self::Slid, is_next: bool, each: impl FnMut(&Self::Board, f32));
    /// Higher is better, and a lost game is worth 0.
    fn rate(&self, slid: &Self::Slid) -> f32;
    /// Equal for equal positions, and never 0.
    fn key(&self, slid: &Self::Slid) -> u64;
}

/// The worth of each of [`Direction::ALL`], or `None` where it moves nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub values: [Option<f32>; 4],
    /// Moves looked ahead.
    pub depth: u8,
}

impl Advice {
    pub fn best(&self) -> Option<Direction> {
        let rated =
            Direction::ALL.into_iter().zip(self.values).filter_map(|(direction, value)| Some((direction, value?)));
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(direction, _)| direction)
    }
}

/// Looks ever deeper for `budget` of the time that `clock` tells, in the same unit.
pub fn advise(board: &Board, preview: Option<Tile>, rules: &Rules, budget: f64, clock: &dyn Fn() -> f64) -> Advice {
    match Bitboard::encode(board, rules) {
        Some(board) => deepen(&Bitboard::new(), &board, budget, clock),
        None => deepen(&General { rules, preview }, board, budget, clock),
    }
}

fn deepen<M: Model>(model: &M, board: &M::Board, budget: f64, clock: &dyn Fn() -> f64) -> Advice {
    let start = clock();
    let slides = Direction::ALL.map(|direction| model.slide(board, direction));
    let mut advice =
        Advice { values: slides.each_ref().map(|slid| slid.as_ref().map(|slid| model.rate(slid))), depth: 1 };
    let memo = vec![(0, 0.0, 0); 1 << MEMO_BITS];
    let mut search = Search { model, clock, deadline: start + budget, nodes: 0, is_late: false, memo };
    while advice.depth < MAX_DEPTH && (clock() - start) * GROWTH < budget {
        let values = slides.each_ref().map(|slid| slid.as_ref().map(|slid| search.expect(slid, advice.depth, 1.0)));
        if search.is_late {
            break;
        }
        advice = Advice { values, depth: advice.depth + 1 };
    }
    advice
}

struct Search<'a, M> {
    model: &'a M,
    clock: &'a dyn Fn() -> f64,
    deadline: f64,
    nodes: u32,
    is_late: bool,
    /// A position's key, its value, and the depth that gave it. A newer entry simply takes the slot.
    memo: Vec<(u64, f32, u8)>,
}

impl<M: Model> Search<'_, M> {
    fn expect(&mut self, slid: &M::Slid, depth: u8, likelihood: f32) -> f32 {
        let model = self.model;
        if depth == 0 || likelihood < LEAST_LIKELIHOOD || self.is_late {
            return model.rate(slid);
        }
        let (key, is_next) = (model.key(slid), likelihood == 1.0);
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize;
        if let (known, value, known_depth) = self.memo[slot]
            && known == key
            && known_depth >= depth
            && !is_next
        {
            return value;
        }
        let mut value = 0.0;
        model.spawn(slid, is_next, |board, probability| {
            self.nodes += 1;
            self.is_late |= self.nodes.is_multiple_of(NODES_PER_CLOCK_READING) && (self.clock)() > self.deadline;
            let mut best = 0.0f32;
            for slid in Direction::ALL.into_iter().filter_map(|direction| model.slide(board, direction)) {
                // Only the first tile has likelihood 1, even where it has just one place to go.
                best = best.max(self.expect(&slid, depth - 1, likelihood * probability.min(0.999)));
            }
            value += probability * best;
        });
        self.memo[slot] = (key, value, depth);
        value
    }
}
