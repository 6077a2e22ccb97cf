//! What to tell a player about each move: the truth where the game can be solved, and otherwise an estimate.

use super::{evaluate, risks};
use crate::tiles::solver::{Outlook, Progress, solve_moves};
use crate::tiles::{Board, Direction, Rules, Tile};

/// Each list has the legal moves, the best first.
#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// By expected score.
    Exact(Vec<(Direction, Outlook)>),
    /// See [`estimate`].
    Estimate(Vec<(Direction, f32)>),
}

/// How much work advice may take.
pub struct Effort<'a> {
    /// The most positions to solve.
    pub max_positions: u64,
    /// For an estimate, in the unit of `clock`.
    pub budget: f64,
    pub clock: &'a dyn Fn() -> f64,
}

pub fn advise(
    board: &Board,
    rules: &Rules,
    Effort { max_positions, budget, clock }: Effort,
    on_progress: &mut dyn FnMut(Progress),
) -> Advice {
    match solve_moves(board, rules, max_positions, on_progress) {
        Ok(mut moves) => {
            moves.sort_by(|a, b| b.1.expected_score.total_cmp(&a.1.expected_score));
            Advice::Exact(moves)
        }
        Err(_) => Advice::Estimate(estimate(board, None, rules, budget, clock)),
    }
}

/// The legal moves, the best first, each with its [`risks`].
pub fn estimate(
    board: &Board,
    preview: Option<Tile>,
    rules: &Rules,
    budget: f64,
    clock: &dyn Fn() -> f64,
) -> Vec<(Direction, f32)> {
    let mut moves: Vec<_> = evaluate(board, preview, rules, budget, clock).legal().collect();
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    let risks = risks(board, preview, rules);
    moves.into_iter().filter_map(|(direction, _)| Some((direction, risks[direction as usize]?))).collect()
}
