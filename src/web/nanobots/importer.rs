//! The importer's module, for workers: the whole file opener, imports and `.vox` export.

use super::{FileContent, PackedModel, PackedOverlay};
use crate::nanobots::import::{self, ImportError, ImportSettings, Progress, Shape, Up};
use crate::nanobots::{Content, Model, Role, Trace, check_first_command, open};
use crate::web::report;
use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(bytes: &[u8], role: Option<Ts<Role>>) -> Result<Ts<FileContent>, JsError> {
    let content = match open(bytes, role.map(|role| role.to_rust()).transpose()?) {
        Ok(Content::Trace(Trace { bytes, lines: None })) if let Err(fault) = check_first_command(&bytes) => {
            FileContent::Refused { message: fault.to_string(), role: Role::Trace }
        }
        Ok(content) => content.into(),
        Err(error) => FileContent::Refused { message: error.to_string(), role: error.likely_role() },
    };
    Ok(content.into_ts()?)
}

/// A model that can be planned as it is, packed. Unlike `openFile`, it throws for anything else.
#[wasm_bindgen(js_name = openModel)]
pub fn open_model(bytes: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(open(bytes, Some(Role::Target))?.into_model()?.pack())
}

/// The same for a trace.
#[wasm_bindgen(js_name = openTrace)]
pub fn open_trace(bytes: &[u8]) -> Result<Ts<FileContent>, JsError> {
    Ok(FileContent::from(Content::Trace(open(bytes, Some(Role::Trace))?.into_trace()?)).into_ts()?)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImportResult {
    model: PackedModel,
    resolution: i32,
    min_resolution: i32,
    voxels: u32,
    up: Up,
    overlays: Vec<PackedOverlay>,
    notes: Vec<String>,
    warnings: Vec<String>,
}

#[wasm_bindgen(typescript_custom_section)]
const ON_PROGRESS: &str = "export type OnProgress = (progress: [stage: string, share: number]) => void;";

#[wasm_bindgen(js_name = importFile)]
pub fn import_file(
    bytes: &[u8],
    settings: Ts<ImportSettings>,
    #[wasm_bindgen(unchecked_param_type = "OnProgress")] on_progress: &Function,
) -> Result<Ts<ImportResult>, JsError> {
    run(|progress| Shape::read(open(bytes, Some(Role::Target))?, progress), &settings, on_progress)
}

#[wasm_bindgen(js_name = importWord)]
pub fn import_word(
    word: &str,
    settings: Ts<ImportSettings>,
    #[wasm_bindgen(unchecked_param_type = "OnProgress")] on_progress: &Function,
) -> Result<Ts<ImportResult>, JsError> {
    run(|_| Shape::word(word), &settings, on_progress)
}

/// Makes a packed model well-formed.
#[wasm_bindgen(js_name = importModel)]
pub fn import_model(
    model: &[u8],
    settings: Ts<ImportSettings>,
    #[wasm_bindgen(unchecked_param_type = "OnProgress")] on_progress: &Function,
) -> Result<Ts<ImportResult>, JsError> {
    let model = Model::unpack(model)?;
    run(|_| Ok(Shape::from(&model)), &settings, on_progress)
}

fn run(
    read: impl FnOnce(Progress) -> Result<Shape, ImportError>,
    settings: &Ts<ImportSettings>,
    on_progress: &Function,
) -> Result<Ts<ImportResult>, JsError> {
    let progress: Progress = &mut |stage, share| report(on_progress, &(stage, share));
    let shape = read(progress)?;
    let imported = shape.import(&settings.to_rust()?, progress)?;
    let result = ImportResult {
        model: (&imported.model).into(),
        resolution: imported.model.matrix.resolution(),
        min_resolution: shape.min_resolution(),
        voxels: imported.model.matrix.count() as u32,
        up: imported.up,
        overlays: imported.overlays().map(Into::into).collect(),
        notes: imported.notes,
        warnings: imported.warnings,
    };
    Ok(result.into_ts()?)
}

#[wasm_bindgen(js_name = writeVox)]
pub fn write_vox(model: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(import::write_vox(&Model::unpack(model)?))
}
