//! The solver's module, for workers: planning, checking, and the other work that goes with opening a run.

mod drafts;
mod listing;
mod pairing;
mod plans;
mod profile;
mod traces;

use super::{PackedModel, gallery_entry};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// At a high resolution this is too slow for the main thread.
#[wasm_bindgen(js_name = galleryModelAt)]
pub fn gallery_model_at(name: &str, resolution: i32) -> Result<Ts<PackedModel>, JsError> {
    Ok(PackedModel::from(&gallery_entry(name)?.model_at(resolution)).into_ts()?)
}
