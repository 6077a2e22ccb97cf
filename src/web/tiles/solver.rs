//! Perfect play, which is worked out in a worker. The worker keeps the game that it last solved.

use super::inputs::{GameSetup, SearchInput};
use super::player::{Hint, Measure, REPORT_MS, RatedMove, now, report_grades};
use crate::tiles::player::review;
use crate::tiles::solver::{self, Aim, Graph, MAX_POSITIONS, Policy, Progress};
use crate::tiles::{Board, History, Setup};
use crate::web::report;
use js_sys::Function;
use serde::Serialize;
use std::cell::RefCell;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

thread_local! {
    static SOLVED: RefCell<Option<Policy>> = const { RefCell::new(None) };
}

#[derive(Serialize, Tsify)]
pub struct SolveProgress {
    positions: f64,
    /// Of the work after the positions have been listed.
    share: Option<f64>,
}

fn reporter(on_progress: &Function) -> impl FnMut(Progress) {
    let (mut latest, mut reported_at) = (SolveProgress { positions: 0.0, share: None }, now());
    move |progress| {
        match progress {
            Progress::Listing { positions } => latest.positions = positions as f64,
            Progress::Valuing { share } => latest.share = Some(share),
        }
        if now() - reported_at > REPORT_MS {
            report(on_progress, &latest);
            reported_at = now();
        }
    }
}

fn positions_within(bytes: f64) -> u64 {
    (bytes as u64 / Policy::BYTES_PER_POSITION).min(MAX_POSITIONS)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    positions: f64,
    expected_score: f64,
    max_total: f64,
    /// Each tile with its best chance, from the largest that is certain.
    chances: Vec<(f64, f64)>,
}

/// Refuses a game that would take more memory than `bytes`.
#[wasm_bindgen(js_name = solveGame)]
pub fn solve_game(
    setup: Ts<GameSetup>,
    bytes: f64,
    #[wasm_bindgen(unchecked_param_type = "(progress: SolveProgress) => void")] on_progress: &Function,
) -> Result<Ts<Solution>, JsError> {
    let policy = Policy::new(&setup.to_rust()?.parse()?, positions_within(bytes), &mut reporter(on_progress))?;
    let solver::Solution { positions, max_total, outlook } = &policy.solution;
    let solution = Solution {
        positions: *positions as f64,
        expected_score: outlook.expected_score,
        max_total: *max_total as f64,
        chances: outlook.open_chances().iter().map(|&(tile, chance)| (tile as f64, chance)).collect(),
    };
    SOLVED.set(Some(policy));
    Ok(solution.into_ts()?)
}

/// Absent if the solved game cannot reach this position.
#[wasm_bindgen(js_name = rateExactly)]
pub fn rate_exactly(input: Ts<SearchInput>, aims_at_tile: bool) -> Result<Option<Ts<Hint>>, JsError> {
    let (rows, aim) = (input.to_rust()?.board, if aims_at_tile { Aim::Tile } else { Aim::Points });
    let hint = SOLVED.with_borrow(|policy| {
        let policy = policy.as_ref()?;
        let board = Board::from_rows(&rows, &policy.setup().rules).ok()?;
        let rated = policy.ranked(&board, aim)?.into_iter();
        let moves = rated.map(|rated| RatedMove { direction: rated.direction.name(), value: rated.value(aim) });
        let measure =
            if aims_at_tile { Measure::Chance { tile: policy.target(&board) as f64 } } else { Measure::Points };
        Some(Hint { measure, moves: moves.collect() })
    });
    Ok(hint.map(|hint| hint.into_ts()).transpose()?)
}

/// Grades a shared game by the solved one.
#[wasm_bindgen(js_name = reviewExactly)]
pub fn review_exactly(
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "(grades: Grade[]) => void")] on_grades: &Function,
) -> Result<(), JsError> {
    let history = History::open(text)?;
    SOLVED.with_borrow(|policy| report_grades(review(&history, policy.as_ref(), 0.0, &now), on_grades));
    Ok(())
}

#[derive(Serialize, Tsify)]
pub struct LongestGame {
    total: String,
    /// As shared text.
    text: String,
}

#[wasm_bindgen(js_name = longestGame)]
pub fn longest_game(
    setup: Ts<GameSetup>,
    bytes: f64,
    #[wasm_bindgen(unchecked_param_type = "(progress: SolveProgress) => void")] on_progress: &Function,
) -> Result<Ts<LongestGame>, JsError> {
    let Setup { rules, size, .. } = setup.to_rust()?.parse()?;
    let game = solver::longest_game(&rules, size, positions_within(bytes), &mut reporter(on_progress))?;
    Ok(LongestGame { total: game.position().total().to_string(), text: game.share() }.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct GraphNode {
    board: String,
    total: f64,
    /// The expected points to come.
    points: f64,
    /// The nodes that the best move can lead to, and those that any move can.
    best: Vec<usize>,
    next: Vec<usize>,
}

#[derive(Serialize, Tsify)]
pub struct GameGraph {
    nodes: Vec<GraphNode>,
    boards: Vec<(String, usize)>,
}

#[wasm_bindgen(js_name = gameGraph)]
pub fn game_graph(setup: Ts<GameSetup>) -> Result<Ts<GameGraph>, JsError> {
    let Graph { nodes, boards } = Graph::new(&setup.to_rust()?.parse()?)?;
    let node = |solver::Node { board, points, best, next }| GraphNode {
        board: board.to_string(),
        total: board.total() as f64,
        points,
        best,
        next,
    };
    let boards = boards.into_iter().map(|(board, node)| (board.to_string(), node)).collect();
    Ok(GameGraph { nodes: nodes.into_iter().map(node).collect(), boards }.into_ts()?)
}
