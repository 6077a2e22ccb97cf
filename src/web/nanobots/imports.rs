//! The workers' imports and exports.

use crate::nanobots::import::{Progress, Settings, Shape, Up, write_vox};
use crate::nanobots::{read_model_text, write_model_text};
use crate::render::nanobots::{Mark, MarkKind};
use crate::web::report;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Function;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImportedModel {
    text: String,
    resolution: i32,
    least_resolution: i32,
    voxels: u32,
    up: Up,
    /// The struts and what was dropped, where there are any.
    marks: Vec<Mark>,
    notes: Vec<String>,
    warnings: Vec<String>,
}

/// Imports the bytes of a `file`, or else a `word`, or else the model that `text` holds.
#[wasm_bindgen(js_name = importModel)]
pub fn import_model(
    file: Option<Vec<u8>>,
    word: Option<String>,
    text: Option<String>,
    settings: Ts<Settings>,
    #[wasm_bindgen(unchecked_param_type = "(progress: [stage: string, share: number]) => void")] on_progress: &Function,
) -> Result<Ts<ImportedModel>, JsError> {
    let progress: Progress = &mut |stage, share| report(on_progress, &(stage, share));
    let shape = match (file, word) {
        (Some(bytes), _) => Shape::read(&bytes, progress)?,
        (_, Some(word)) => Shape::word(&word)?,
        _ => Shape::from(&read_model_text(&text.unwrap_or_default())?),
    };
    let imported = shape.import(&settings.to_rust()?, progress)?;
    let changes = [(MarkKind::Struts, imported.struts), (MarkKind::Dropped, imported.dropped)];
    let marks = changes.into_iter().filter(|(_, matrix)| matrix.count() > 0);
    let model = ImportedModel {
        text: write_model_text(&imported.sculpture),
        resolution: imported.sculpture.matrix.resolution(),
        least_resolution: shape.least_resolution(),
        voxels: imported.sculpture.matrix.count() as u32,
        up: imported.up,
        marks: marks.map(|(kind, matrix)| Mark::new(kind, &matrix.into())).collect(),
        notes: imported.notes,
        warnings: imported.warnings,
    };
    Ok(model.into_ts()?)
}

#[wasm_bindgen(js_name = voxFromText)]
pub fn vox_from_text(text: &str) -> Result<Vec<u8>, JsError> {
    Ok(write_vox(&read_model_text(text)?))
}
