//! The picture's colours as CSS, for legends.

use crate::nanobots::OverlayKind;
use crate::render::nanobots::{Colouring, layer_map};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// When colouring by bot, a bot's tone is its id.
#[wasm_bindgen(js_name = toneColour)]
pub fn tone_colour(colouring: Ts<Colouring>, tone: u8) -> Result<String, JsError> {
    Ok(colouring.to_rust()?.colour(tone).css())
}

#[wasm_bindgen(js_name = overlayColour)]
pub fn overlay_colour(kind: Ts<OverlayKind>, tone: u8) -> Result<String, JsError> {
    Ok(kind.to_rust()?.colour(tone).css())
}

/// Whether it colours the model itself, which only one overlay can do at a time.
#[wasm_bindgen(js_name = isTint)]
pub fn is_tint(kind: Ts<OverlayKind>) -> Result<bool, JsError> {
    Ok(kind.to_rust()?.is_tint())
}

/// For what is built, what is still to fill and what is still to void.
#[wasm_bindgen(js_name = layerMapColours)]
pub fn layer_map_colours() -> Vec<String> {
    [layer_map::BUILT, layer_map::TO_FILL, layer_map::TO_VOID].map(|colour| colour.css()).to_vec()
}
