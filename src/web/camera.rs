use crate::render;
use three_d::vec2;
use wasm_bindgen::prelude::*;

/// Positions are CSS pixels from the canvas's top left.
#[wasm_bindgen]
pub struct Camera(pub(super) render::Camera);

#[wasm_bindgen]
pub struct Pose(render::Pose);

#[wasm_bindgen]
impl Camera {
    pub fn resize(&mut self, width: f64, height: f64) {
        self.0.resize(vec2(width, height));
    }

    /// The margins that controls cover, which framing leaves free.
    #[wasm_bindgen(js_name = setInsets)]
    pub fn set_insets(&mut self, top: f64, right: f64, bottom: f64, left: f64) {
        self.0.set_insets([top, right, bottom, left]);
    }

    pub fn orbit(&mut self, dx: f64, dy: f64) {
        self.0.orbit(vec2(dx, dy));
    }

    pub fn pan(&mut self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) {
        self.0.pan(vec2(from_x, from_y), vec2(to_x, to_y));
    }

    pub fn zoom(&mut self, factor: f64, x: f64, y: f64) {
        self.0.zoom(factor, vec2(x, y));
    }

    /// Where it is now, for `easeFrom`.
    pub fn pose(&self) -> Pose {
        Pose(self.0.pose())
    }

    /// Animates the way from `start` to where it has been put since. It frees `start`.
    #[wasm_bindgen(js_name = easeFrom)]
    pub fn ease_from(&mut self, start: Pose) {
        self.0.ease_from(start.0);
    }

    /// As the `camera` attribute has it.
    pub fn view(&self) -> String {
        self.0.view()
    }

    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, view: &str) -> Result<(), JsError> {
        // JavaScript reads an empty text as 0.
        Ok(self.0.set_view(view, |text| (!text.is_empty()).then(|| JsValue::from(text).unchecked_into_f64()))?)
    }
}
