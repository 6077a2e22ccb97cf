//! What the page asks about planning without waiting for a worker.

use crate::nanobots::planners::{self, Planner, validate_problem};
use crate::nanobots::{MAX_BOTS, MAX_RESOLUTION, MIN_RESOLUTION};
use crate::web::nanobots::problem;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = crewRange, unchecked_return_type = "[number, number]")]
pub fn crew_range() -> Vec<JsValue> {
    vec![1.into(), MAX_BOTS.into()]
}

#[wasm_bindgen(js_name = resolutionRange, unchecked_return_type = "[number, number]")]
pub fn resolution_range() -> Vec<JsValue> {
    vec![MIN_RESOLUTION.into(), MAX_RESOLUTION.into()]
}

#[wasm_bindgen(js_name = isPlanner)]
pub fn is_planner(name: &str) -> bool {
    name.parse::<Planner>().is_ok()
}

/// Whether it can go on improving its first plan.
#[wasm_bindgen(js_name = isAnytime)]
pub fn is_anytime(name: &str) -> bool {
    name.parse().is_ok_and(Planner::is_anytime)
}

/// In bytes.
#[wasm_bindgen(js_name = searchMemory)]
pub fn search_memory(resolution: i32) -> f64 {
    planners::search_memory(resolution)
}

/// Throws whatever would stop `makePlan` from starting.
#[wasm_bindgen(js_name = validatePlan)]
pub fn validate_plan(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    planner: &str,
) -> Result<(), JsError> {
    planner.parse::<Planner>()?;
    Ok(validate_problem(&problem(source, target, is_lightning)?)?)
}
