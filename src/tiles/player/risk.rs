//! The chance that a game ends within a few moves, however carefully it is played.

use super::GameModel;
use super::general::GeneralModel;
use crate::tiles::{Board, Direction, Rules, Tile};

/// How many moves ahead [`risks`] looks, the one that is rated included.
pub const RISK_MOVES: usize = 4;

/// For each of [`Direction::ALL`], or `None` where nothing would move.
pub fn risks(board: &Board, preview: Option<Tile>, rules: &Rules) -> [Option<f32>; 4] {
    let model = GeneralModel { rules, preview };
    Direction::ALL.map(|direction| Some(risk(&model, &model.slide(board, direction)?, RISK_MOVES)))
}

fn risk(model: &GeneralModel, slid: &<GeneralModel as GameModel>::Afterstate, moves: usize) -> f32 {
    // Each move adds one tile, and only a full board can be dead.
    if slid.0.vacant().count() > moves {
        return 0.0;
    }
    let mut total = 0.0;
    model.spawn(slid, moves == RISK_MOVES, |board, probability| {
        let mut least = 1.0f32;
        for next in Direction::ALL.into_iter().filter_map(|direction| model.slide(board, direction)) {
            least = least.min(if moves > 1 { risk(model, &next, moves - 1) } else { 0.0 });
            if least == 0.0 {
                break;
            }
        }
        total += probability * least;
    });
    total.min(1.0)
}
