use crate::expogo::{Path, Point, answer, shortest_path, verdict};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Solution {
    /// `x, y`
    target: String,
    path: String,
    /// Absent if there is no path.
    jumps: Option<u32>,
    verdict: String,
}

#[wasm_bindgen]
pub fn solve(target: &str) -> Result<Ts<Solution>, JsError> {
    let point: Point = target.parse()?;
    let jumps = shortest_path(&point).map(|path| path.0.len() as u32);
    Ok(Solution { target: cell_text(&point), path: answer(&point), jumps, verdict: verdict(&point) }.into_ts()?)
}

/// The directions of letters such as `SEN`.
#[wasm_bindgen(js_name = parseJumps)]
pub fn parse_jumps(letters: &str) -> Result<Vec<u8>, JsError> {
    Ok(letters.parse::<Path>()?.0.into_iter().map(|direction| direction as u8).collect())
}

pub(super) fn cell_text(point: &Point) -> String {
    format!("{}, {}", point.x, point.y)
}
