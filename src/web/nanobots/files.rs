//! What the page asks about files without waiting for a worker.

use crate::nanobots::planners::{Planner, vet_problem};
use crate::nanobots::{self, CODE_PREFIX, FileKind, gallery, read_code, read_model, write_code, write_model};
use crate::web::Titled;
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

/// Whether it is another program's model, which must be imported.
#[wasm_bindgen(js_name = isShape)]
pub fn is_shape(bytes: &[u8]) -> bool {
    matches!(FileKind::of(bytes), Some(FileKind::Shape(_)))
}

/// Whether this opens a model as text.
#[wasm_bindgen(js_name = isCode)]
pub fn is_code(text: &str) -> bool {
    text.starts_with(CODE_PREFIX)
}

#[wasm_bindgen(js_name = modelFromCode)]
pub fn model_from_code(code: &str) -> Result<Vec<u8>, JsError> {
    Ok(write_model(&read_code(code)?.matrix))
}

#[wasm_bindgen(js_name = codeFromModel)]
pub fn code_from_model(bytes: &[u8]) -> Result<String, JsError> {
    Ok(write_code(&read_model(bytes)?.matrix.into()))
}

#[wasm_bindgen(js_name = hasColours)]
pub fn has_colours(code: &str) -> bool {
    nanobots::code_has_colours(code)
}

/// Throws what is wrong with a model file, or tells whether it has bots in it.
#[wasm_bindgen(js_name = vetModel)]
pub fn vet_model(bytes: &[u8]) -> Result<bool, JsError> {
    Ok(!read_model(bytes)?.bots.is_empty())
}

#[wasm_bindgen(js_name = isWellFormed)]
pub fn is_well_formed(bytes: &[u8]) -> Result<bool, JsError> {
    Ok(nanobots::find_defect(&read_model(bytes)?.matrix).is_none())
}

#[wasm_bindgen(js_name = vetTrace)]
pub fn vet_trace(bytes: &[u8]) -> Result<(), JsError> {
    Ok(nanobots::vet_trace(bytes)?)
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

/// Throws whatever would stop `makePlan` from starting.
#[wasm_bindgen(js_name = vetPlan)]
pub fn vet_plan(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    planner: &str,
) -> Result<(), JsError> {
    planner.parse::<Planner>()?;
    Ok(vet_problem(&super::problem(source, target, is_lightning)?)?)
}
