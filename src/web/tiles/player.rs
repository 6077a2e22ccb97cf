//! Hints and reviews by search, which are worked out in a worker.

use super::inputs::SearchInput;
use crate::tiles::player::{self, RISK_MOVES, Verdict, estimate, review};
use crate::tiles::{Board, History, Setup};
use crate::web::report;
use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The least time between two reports of progress.
pub(super) const REPORT_MS: f64 = 150.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub(super) fn now() -> f64;
}

#[derive(Serialize, Tsify)]
pub struct RatedMove {
    pub(super) direction: &'static str,
    pub(super) value: f64,
}

/// What the values of a hint are.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Measure {
    /// The expected points to come.
    Points,
    /// The best chance of this tile.
    Chance { tile: f64 },
    /// The risk of losing within this many moves. Only with this measure is the order an estimate.
    Risk { moves: u32 },
}

#[derive(Serialize, Tsify)]
pub struct Hint {
    pub(super) measure: Measure,
    /// The legal moves, the best first.
    pub(super) moves: Vec<RatedMove>,
}

#[wasm_bindgen(js_name = rateMoves)]
pub fn rate_moves(input: Ts<SearchInput>, milliseconds: f64) -> Result<Ts<Hint>, JsError> {
    let SearchInput { game, merge, board, preview } = input.to_rust()?;
    let rules = Setup::parse(&game, None, Some(&merge))?.rules;
    let risks = estimate(&Board::from_rows(&board, &rules)?, preview, &rules, milliseconds, &now);
    let moves = risks.iter().map(|&(way, risk)| RatedMove { direction: way.name(), value: risk.into() }).collect();
    Ok(Hint { measure: Measure::Risk { moves: RISK_MOVES as u32 }, moves }.into_ts()?)
}

/// See [`player::Grade`].
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Grade {
    #[tsify(type = r#""left" | "right" | "up" | "down""#)]
    played: &'static str,
    #[tsify(type = r#""left" | "right" | "up" | "down""#)]
    best: &'static str,
    #[tsify(type = r#""best" | "good" | "mistake" | "blunder""#)]
    verdict: Verdict,
    loss: f64,
    score: f64,
    expected_score: Option<f64>,
    accuracy: f64,
}

/// Hands the grades over a few at a time.
pub(super) fn report_grades(grades: impl Iterator<Item = player::Grade>, on_grades: &Function) {
    let (mut waiting, mut reported_at) = (Vec::new(), now());
    for player::Grade { played, best, verdict, loss, score, expected_score, accuracy } in grades {
        let (played, best, score) = (played.name(), best.name(), score as f64);
        waiting.push(Grade { played, best, verdict, loss, score, expected_score, accuracy });
        if now() - reported_at > REPORT_MS {
            report(on_grades, &std::mem::take(&mut waiting));
            reported_at = now();
        }
    }
    report(on_grades, &waiting);
}

/// Grades a shared game, with a search of `milliseconds` for each move.
#[wasm_bindgen(js_name = reviewGame)]
pub fn review_game(
    text: &str,
    milliseconds: f64,
    #[wasm_bindgen(unchecked_param_type = "(grades: Grade[]) => void")] on_grades: &Function,
) -> Result<(), JsError> {
    report_grades(review(&History::open(text)?, None, milliseconds, &now), on_grades);
    Ok(())
}
