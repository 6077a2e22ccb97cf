//! Models and files, as far as they can be handled without a worker.

use crate::nanobots::{self, FileName, Model, Role, gallery};
use crate::web::Titled;
use crate::web::nanobots::{FileContent, PackedModel, gallery_entry};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = galleryEntries)]
pub fn gallery_entries() -> Result<Vec<Ts<Titled>>, JsError> {
    gallery::ENTRIES.iter().map(|entry| Ok(Titled { name: entry.name, title: entry.title }.into_ts()?)).collect()
}

/// At its default resolution.
#[wasm_bindgen(js_name = galleryModel)]
pub fn gallery_model(name: &str) -> Result<Ts<PackedModel>, JsError> {
    let entry = gallery_entry(name)?;
    Ok(PackedModel::from(&entry.model_at(entry.resolution)).into_ts()?)
}

/// `undefined` for a file that needs the importer's `openFile`.
#[wasm_bindgen(js_name = openBinaryFile)]
pub fn open_binary_file(bytes: Vec<u8>, role: Option<Ts<Role>>) -> Result<Option<Ts<FileContent>>, JsError> {
    let content = nanobots::open_binary(bytes, role.map(|role| role.to_rust()).transpose()?).ok();
    Ok(content.map(|content| FileContent::from(content).into_ts()).transpose()?)
}

/// `FR001` for `FR001_src.mdl`, `FR001_tgt.mdl` and `FR001.nbt.gz`.
#[wasm_bindgen(js_name = problemName)]
pub fn problem_name(file_name: &str) -> String {
    FileName::parse(file_name).problem.to_owned()
}

#[wasm_bindgen(js_name = roleByName)]
pub fn role_by_name(file_name: &str) -> Result<Option<Ts<Role>>, JsError> {
    Ok(FileName::parse(file_name).role.map(|role| role.into_ts()).transpose()?)
}

#[wasm_bindgen(js_name = entryName)]
pub fn entry_name(path: &str) -> Option<String> {
    nanobots::entry_name(path).map(str::to_owned)
}

#[wasm_bindgen(js_name = isModelText)]
pub fn is_model_text(text: &str) -> bool {
    nanobots::is_model_text(text)
}

#[wasm_bindgen(js_name = readModelText)]
pub fn read_model_text(text: &str) -> Result<Ts<PackedModel>, JsError> {
    Ok(PackedModel::from(&nanobots::read_model_text(text)?).into_ts()?)
}

#[wasm_bindgen(js_name = writeModelText)]
pub fn write_model_text(model: &[u8]) -> Result<String, JsError> {
    Ok(nanobots::write_model_text(&Model::unpack(model)?))
}

#[wasm_bindgen(js_name = isWellFormed)]
pub fn is_well_formed(model: &[u8]) -> Result<bool, JsError> {
    Ok(nanobots::find_defect(&Model::unpack_matrix(model)?).is_none())
}
