//! The workers' reading and checking of traces.

use super::problem;
use crate::nanobots::planners::plan;
use crate::nanobots::{check, read_trace_lines, read_trace_text, write_trace_text};
use crate::render::nanobots::Clue;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = traceFromText)]
pub fn trace_from_text(text: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(read_trace_text(text)?)
}

#[wasm_bindgen(js_name = textFromTrace)]
pub fn text_from_trace(trace: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut text = Vec::new();
    write_trace_text(trace, &mut text)?;
    Ok(text)
}

/// The trace alone, which is all that the benchmarks and the build need.
#[wasm_bindgen(js_name = planTrace)]
pub fn plan_trace(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    planner: &str,
) -> Result<Vec<u8>, JsError> {
    Ok(plan(&problem(source, target, is_lightning)?, planner.parse()?)?.trace)
}

#[derive(Serialize, Tsify)]
pub struct FaultReport {
    message: String,
    step: u32,
    clue: Clue,
}

#[derive(Serialize, Tsify)]
pub struct Verdict {
    /// The steps that can be played: all of them, or those before the fault.
    steps: u32,
    fault: Option<FaultReport>,
}

/// With the `text` that the trace was read from, a fault names its line.
#[wasm_bindgen(js_name = checkTrace)]
pub fn check_trace(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    trace: &[u8],
    text: Option<Vec<u8>>,
) -> Result<Ts<Verdict>, JsError> {
    let verdict = match check(&problem(source, target, is_lightning)?, trace) {
        Ok(summary) => Verdict { steps: summary.steps, fault: None },
        Err(fault) => {
            let lines = text.map(|text| read_trace_lines(text.as_slice())).transpose()?;
            let message = lines.map_or_else(|| fault.to_string(), |(_, lines)| lines.explain(&fault, trace));
            let report = FaultReport { message, step: fault.step, clue: Clue::from(&*fault) };
            Verdict { steps: fault.completed_steps(), fault: Some(report) }
        }
    };
    Ok(verdict.into_ts()?)
}
