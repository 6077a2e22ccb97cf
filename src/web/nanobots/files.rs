//! What the page asks about files without waiting for a worker.

use crate::nanobots::{
    self, FileKind, FileName, MODEL_TEXT_PREFIX, Role, gallery, read_model, read_model_text, write_model,
    write_model_text,
};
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

/// `FR001` for `FR001_src.mdl`, `FR001_tgt.mdl` and `FR001.nbt.gz`.
#[wasm_bindgen(js_name = problemName)]
pub fn problem_name(file_name: &str) -> String {
    FileName::parse(file_name).problem.to_owned()
}

#[wasm_bindgen(js_name = roleByName, unchecked_return_type = "\"source\" | \"target\" | \"trace\" | undefined")]
pub fn role_by_name(file_name: &str) -> JsValue {
    FileName::parse(file_name).role.map_or(JsValue::UNDEFINED, |role| match role {
        Role::Source => "source".into(),
        Role::Target => "target".into(),
        Role::Trace => "trace".into(),
    })
}

#[wasm_bindgen(js_name = wrongModels)]
pub fn wrong_models(trace: &str, source: Option<String>, target: Option<String>, is_valid: bool) -> Option<String> {
    nanobots::wrong_models(trace, source.as_deref(), target.as_deref(), is_valid)
}

#[wasm_bindgen(js_name = entryName)]
pub fn entry_name(path: &str) -> Option<String> {
    nanobots::entry_name(path).map(str::to_owned)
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
#[wasm_bindgen(js_name = isModelText)]
pub fn is_model_text(text: &str) -> bool {
    text.starts_with(MODEL_TEXT_PREFIX)
}

#[wasm_bindgen(js_name = modelFromText)]
pub fn model_from_text(text: &str) -> Result<Vec<u8>, JsError> {
    Ok(write_model(&read_model_text(text)?.matrix))
}

#[wasm_bindgen(js_name = textFromModel)]
pub fn text_from_model(bytes: &[u8]) -> Result<String, JsError> {
    Ok(write_model_text(&read_model(bytes)?.matrix.into()))
}

#[wasm_bindgen(js_name = hasColours)]
pub fn has_colours(text: &str) -> bool {
    nanobots::model_text_has_colours(text)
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
