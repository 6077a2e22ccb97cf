//! Files and jobs. [`scene`] has the replay.

mod facts;
mod scene;

use super::Titled;
use crate::nanobots::planners::{Planner, plan, vet_problem};
use crate::nanobots::{self, FileKind, Problem, Round, check, gallery, read_model, read_trace_text, write_model};
use crate::render::nanobots::Clue;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = galleryEntries)]
pub fn gallery_entries() -> Result<Vec<Ts<Titled>>, JsError> {
    gallery::ENTRIES.iter().map(|entry| Ok(Titled { name: entry.name, title: entry.title }.into_ts()?)).collect()
}

/// The `.mdl` bytes of a gallery model.
#[wasm_bindgen(js_name = galleryModel)]
pub fn gallery_model(name: &str) -> Option<Vec<u8>> {
    gallery::find(name).map(|entry| write_model(&entry.generate()))
}

#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    nanobots::MAX_FILE_BYTES
}

/// Whether the content is that of a binary trace, for a file whose name does not say.
#[wasm_bindgen(js_name = isTrace)]
pub fn is_trace(bytes: &[u8]) -> bool {
    FileKind::of(bytes) == Some(FileKind::Trace)
}

/// The opening of the file is enough.
#[wasm_bindgen(js_name = isTraceText)]
pub fn is_trace_text(bytes: &[u8]) -> bool {
    FileKind::of(bytes) == Some(FileKind::TraceText)
}

#[wasm_bindgen(js_name = traceFromText)]
pub fn trace_from_text(text: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(read_trace_text(text)?)
}

/// Throws what is wrong with a model file, or tells whether it has bots in it.
#[wasm_bindgen(js_name = vetModel)]
pub fn vet_model(bytes: &[u8]) -> Result<bool, JsError> {
    Ok(!read_model(bytes)?.bots.is_empty())
}

#[wasm_bindgen(js_name = vetTrace)]
pub fn vet_trace(bytes: &[u8]) -> Result<(), JsError> {
    Ok(nanobots::vet_trace(bytes)?)
}

#[wasm_bindgen(js_name = isPlanner)]
pub fn is_planner(name: &str) -> bool {
    name.parse::<Planner>().is_ok()
}

/// The models' bytes, as every call that takes a problem has them.
fn problem(source: Option<Vec<u8>>, target: Option<Vec<u8>>, is_lightning: bool) -> Result<Problem, JsError> {
    let [source, target] = [source, target].map(|bytes| bytes.map(|bytes| read_model(&bytes)).transpose());
    let problem = Problem::new(source?.map(|model| model.matrix), target?.map(|model| model.matrix))?;
    Ok(problem.in_round(if is_lightning { Round::Lightning } else { Round::Full })?)
}

/// Throws whatever would stop `planTrace` from starting.
#[wasm_bindgen(js_name = vetPlan)]
pub fn vet_plan(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    planner: &str,
) -> Result<(), JsError> {
    planner.parse::<Planner>()?;
    Ok(vet_problem(&problem(source, target, is_lightning)?)?)
}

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
    clue: Clue,
}

#[derive(Serialize, Tsify)]
pub struct Verdict {
    /// The steps that can be played: all of them, or those before the fault.
    steps: u32,
    fault: Option<FaultReport>,
}

#[wasm_bindgen(js_name = checkTrace)]
pub fn check_trace(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    trace: &[u8],
) -> Result<Ts<Verdict>, JsError> {
    let verdict = match check(&problem(source, target, is_lightning)?, trace) {
        Ok(summary) => Verdict { steps: summary.steps, fault: None },
        Err(fault) => {
            let report = FaultReport { message: fault.to_string(), clue: Clue::from(&*fault) };
            Verdict { steps: fault.completed_steps(), fault: Some(report) }
        }
    };
    Ok(verdict.into_ts()?)
}
