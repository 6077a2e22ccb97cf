//! The expectimax player, which runs in a worker.

use crate::tiles::player::evaluate;
use crate::tiles::{Board, Direction, Rules, Setup, SlidingGame};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// What a human player can see. It leaves out the random state, so the search cannot foresee new tiles.
#[derive(Serialize, Deserialize, Tsify)]
pub struct SearchInput {
    game: String,
    merge: String,
    board: Vec<Vec<u64>>,
    preview: Option<u64>,
}

impl SearchInput {
    pub(super) fn of(game: &SlidingGame, rules: &Rules) -> Self {
        let merge = rules.merge.name().to_owned();
        Self { game: rules.to_string(), merge, board: game.board.rows(), preview: game.preview }
    }
}

/// A direction is absent if nothing would move.
#[derive(Serialize, Tsify)]
pub struct MoveValues {
    left: Option<f32>,
    right: Option<f32>,
    up: Option<f32>,
    down: Option<f32>,
}

#[derive(Serialize, Tsify)]
pub struct Evaluation {
    values: MoveValues,
    best: Option<&'static str>,
}

#[wasm_bindgen(js_name = evaluateMoves)]
pub fn evaluate_moves(input: Ts<SearchInput>, milliseconds: f64) -> Result<Ts<Evaluation>, JsError> {
    let SearchInput { game, merge, board, preview } = input.to_rust()?;
    let rules = Setup::parse(&game, None, Some(&merge))?.rules;
    let evaluation = evaluate(&Board::from_rows(&board, &rules)?, preview, &rules, milliseconds, &now);
    let [left, right, up, down] = evaluation.values;
    let best = evaluation.best().map(Direction::name);
    Ok(Evaluation { values: MoveValues { left, right, up, down }, best }.into_ts()?)
}
