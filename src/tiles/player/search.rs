//! Expectimax, deepened for as long as there is time.

use super::Evaluation;
use crate::tiles::Direction;

/// Every move is searched this far, if there is time. After that only the close ones are, until one stands out.
const MIN_DEPTH: u8 = 4;
const MAX_DEPTH: u8 = 24;
/// Each extra move of look-ahead takes at least this many times as long as the search before it.
const TIME_FACTOR_PER_DEPTH: f64 = 2.0;
const NODES_PER_CLOCK_READING: u32 = 64;
const CACHE_BITS: u32 = 15;
/// A new tile that is this much less likely than the likeliest gets a move less of look-ahead.
const RARE_TILE: f32 = 0.2;

/// What the search needs to know about a game.
pub(super) trait GameModel {
    /// A position with the player to move.
    type Board;
    /// A position after a slide and before its new tile.
    type Afterstate;

    /// `None` if nothing moves.
    fn slide(&self, board: &Self::Board, direction: Direction) -> Option<Self::Afterstate>;
    /// Calls `each` with every board that a new tile can make, and its probability, beginning with a likeliest one.
    /// `is_next` is true at the root of the search, where the tile may be known from a preview.
    fn spawn(&self, slid: &Self::Afterstate, is_next: bool, each: impl FnMut(&Self::Board, f32));
    /// Higher is better, and a lost game is worth 0.
    fn heuristic(&self, slid: &Self::Afterstate) -> f32;
    /// Whether a move with this value so far is worth a deeper search, beside one with the value `best`.
    fn is_rival(&self, value: f32, best: f32) -> bool;
    /// A hash for the cache. It is never 0, which marks an empty entry.
    fn key(&self, slid: &Self::Afterstate) -> u64;
}

pub(super) fn deepen<M: GameModel>(model: &M, board: &M::Board, budget: f64, clock: &dyn Fn() -> f64) -> Evaluation {
    let start = clock();
    let slides = Direction::ALL.map(|direction| model.slide(board, direction));
    let mut evaluation =
        Evaluation { values: slides.each_ref().map(|slid| slid.as_ref().map(|slid| model.heuristic(slid))), depth: 1 };
    let cache = vec![(0, 0.0, 0); if budget > 0.0 { 1 << CACHE_BITS } else { 0 }];
    let mut search = Search { model, clock, deadline: start + budget, nodes: 0, is_out_of_time: false, cache };
    while evaluation.depth < MAX_DEPTH && (clock() - start) * TIME_FACTOR_PER_DEPTH < budget {
        let Evaluation { mut values, depth } = evaluation;
        let leading = values.into_iter().flatten().fold(0.0, f32::max);
        let is_open = |value: f32| depth < MIN_DEPTH || model.is_rival(value, leading);
        if depth >= MIN_DEPTH && values.into_iter().flatten().filter(|&value| is_open(value)).count() < 2 {
            break;
        }
        for (slid, value) in slides.iter().zip(&mut values) {
            if let Some(slid) = slid.as_ref().filter(|_| value.is_some_and(is_open)) {
                *value = Some(search.mean_over_tiles(slid, depth, true));
            }
        }
        if search.is_out_of_time {
            break;
        }
        evaluation = Evaluation { values, depth: depth + 1 };
    }
    evaluation
}

struct Search<'a, M> {
    model: &'a M,
    clock: &'a dyn Fn() -> f64,
    deadline: f64,
    nodes: u32,
    is_out_of_time: bool,
    /// The transposition table: an afterstate's key, its value and the depth searched. A collision overwrites.
    cache: Vec<(u64, f32, u8)>,
}

impl<M: GameModel> Search<'_, M> {
    fn entry(&mut self, slid: &M::Afterstate) -> (u64, f32, u8) {
        let key = self.model.key(slid);
        let entry = &mut self.cache[slot_of(key)];
        if entry.0 != key {
            *entry = (key, self.model.heuristic(slid), 0);
        }
        *entry
    }

    fn mean_over_tiles(&mut self, slid: &M::Afterstate, depth: u8, is_next: bool) -> f32 {
        let (model, mut mean, mut likeliest) = (self.model, 0.0, 0.0f32);
        model.spawn(slid, is_next, |board, probability| {
            likeliest = likeliest.max(probability);
            let steps = 1 + u8::from(probability < RARE_TILE * likeliest);
            mean += probability * self.best_move(board, depth.saturating_sub(steps));
        });
        mean
    }

    fn best_move(&mut self, board: &M::Board, depth: u8) -> f32 {
        self.nodes += 1;
        self.is_out_of_time |= self.nodes.is_multiple_of(NODES_PER_CLOCK_READING) && (self.clock)() > self.deadline;
        let slides = Direction::ALL.map(|direction| self.model.slide(board, direction));
        let known = slides.each_ref().map(|slid| slid.as_ref().map_or((0, 0.0, 0), |slid| self.entry(slid)));
        let leading = known.iter().fold(0.0f32, |leading, entry| leading.max(entry.1));
        let mut best = 0.0f32;
        for (slid, (_, mut value, known_depth)) in slides.iter().zip(known) {
            let Some(slid) = slid else { continue };
            if known_depth < depth && !self.is_out_of_time && self.model.is_rival(value, leading) {
                value = self.mean_over_tiles(slid, depth, false);
                let key = self.model.key(slid);
                self.cache[slot_of(key)] = (key, value, depth);
            }
            best = best.max(value);
        }
        best
    }
}

fn slot_of(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize
}
