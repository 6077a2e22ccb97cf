use super::renderer::{Camera, Canvas, Picture, Renderer};
use crate::expogo::{Point, answer};
use crate::render::expogo::{self, Scene};
use serde::Serialize;
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Coordinates travel as text, because they may have any number of digits.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    x: String,
    y: String,
    path: String,
    is_drawn: bool,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct ExpogoScene(Scene);

#[wasm_bindgen]
impl ExpogoScene {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn camera() -> Camera {
        Camera(expogo::camera())
    }

    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(camera: &Camera, x: f64, y: f64) -> Option<String> {
        expogo::cell_at(&camera.0, vec2(x, y)).map(|cell| cell.to_string())
    }

    pub fn project(camera: &Camera, x: f64, y: f64) -> Option<Vec<f64>> {
        expogo::project(&camera.0, x, y).map(|pixel| vec![pixel.x, pixel.y])
    }

    pub fn hover(&mut self, cell: Option<String>) {
        self.0.hover = cell.and_then(|cell| cell.parse().ok());
    }

    #[wasm_bindgen(js_name = setTarget)]
    pub fn set_target(&mut self, text: &str, is_animated: bool) -> Result<Ts<Solution>, JsError> {
        let target: Point = text.parse()?;
        let is_drawn = self.0.set_target(Some(&target), is_animated);
        Ok(Solution { x: target.x.to_string(), y: target.y.to_string(), path: answer(&target), is_drawn }.into_ts()?)
    }

    pub fn clear(&mut self) {
        self.0.set_target(None, false);
    }

    #[wasm_bindgen(js_name = isInView)]
    pub fn is_in_view(&self, camera: &Camera) -> bool {
        self.0.is_in_view(&camera.0)
    }

    pub fn fit(&self, camera: &mut Camera, is_reset: bool, is_animated: bool) {
        self.0.fit(&mut camera.0, is_reset, is_animated);
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        camera: &mut Camera,
    ) -> Result<Ts<Picture>, JsError> {
        renderer.paint(&canvas, |frame| {
            frame.is_moving |= camera.0.advance(frame.now);
            self.0.draw(frame, &camera.0)
        })
    }
}
