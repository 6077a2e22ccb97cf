use super::solve::cell_text;
use crate::expogo::{Attempt, AttemptStatus, Direction, Point, shortest_path};
use crate::render::expogo::{self as render, MapKind, Scene, Tracking};
use crate::web::camera::Camera;
use crate::web::renderer::{Canvas, Picture, Renderer};
use serde::{Deserialize, Serialize};
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExpogoDrawOptions {
    position: f64,
    tracking: Option<Tracking>,
    map: Option<MapKind>,
    is_animated: bool,
    highlighted: Vec<usize>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AttemptReport {
    letters: String,
    message: String,
    can_jump: bool,
    has_arrived: bool,
    /// The best direction from here, once it has been revealed.
    hint: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
pub struct LegendEntry {
    name: String,
    colour: String,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct ExpogoScene {
    scene: Scene,
    target: Point,
    /// Present while the reader makes the jumps.
    attempt: Option<Attempt>,
}

#[wasm_bindgen]
impl ExpogoScene {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn camera() -> Camera {
        Camera(render::camera())
    }

    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(camera: &Camera, x: f64, y: f64) -> Option<String> {
        render::cell_at(&camera.0, vec2(x, y)).as_ref().map(cell_text)
    }

    pub fn project(camera: &Camera, x: f64, y: f64) -> Option<Vec<f64>> {
        render::project(&camera.0, x, y).map(|pixel| vec![pixel.x, pixel.y])
    }

    #[wasm_bindgen(js_name = setFlat)]
    pub fn set_flat(camera: &mut Camera, is_flat: bool, is_animated: bool) {
        render::set_flat(&mut camera.0, is_flat, is_animated);
    }

    /// The direction of an arrow key, numbered clockwise from up.
    #[wasm_bindgen(js_name = arrowDirection)]
    pub fn arrow_direction(camera: &Camera, arrow: u8) -> u8 {
        render::direction_on_screen(&camera.0, arrow) as u8
    }

    /// Returns the next cell in that direction, and pans to keep it in view.
    pub fn neighbour(camera: &mut Camera, cell: &str, direction: usize) -> Result<String, JsError> {
        let next = Direction::ALL[direction % 4].landing(&cell.parse()?, 0);
        render::keep_in_view(&mut camera.0, &next);
        Ok(cell_text(&next))
    }

    pub fn legend(camera: &Camera, map: Ts<MapKind>) -> Result<Vec<Ts<LegendEntry>>, JsError> {
        let entries = map.to_rust()?.legend(&camera.0).into_iter();
        entries.map(|(name, colour)| Ok(LegendEntry { name, colour }.into_ts()?)).collect()
    }

    pub fn hover(&mut self, cell: Option<String>) {
        self.scene.hover(cell.and_then(|cell| cell.parse().ok()).as_ref());
    }

    /// Highlights one of the next jumps.
    pub fn aim(&mut self, direction: Option<usize>) {
        self.scene.aim = direction.map(|direction| Direction::ALL[direction % 4]);
    }

    #[wasm_bindgen(js_name = isOnTarget)]
    pub fn is_on_target(&self, camera: &Camera, x: f64, y: f64) -> bool {
        render::is_on_target(&camera.0, &self.target, self.attempt.as_ref(), vec2(x, y))
    }

    /// Returns false if it is too far away to draw.
    #[wasm_bindgen(js_name = setTarget)]
    pub fn set_target(&mut self, target: &str, is_attempt: bool) -> Result<bool, JsError> {
        self.target = target.parse()?;
        self.attempt = is_attempt.then(|| Attempt::new(self.target.clone()));
        Ok(self.show())
    }

    /// The most paths that can be kept on the plane.
    #[wasm_bindgen(js_name = maxKept)]
    pub fn max_kept() -> usize {
        render::MAX_KEPT
    }

    pub fn keep(&mut self) {
        self.scene.keep();
    }

    pub fn clear(&mut self) {
        self.scene.clear();
        self.attempt = None;
    }

    pub fn jump(&mut self, direction: usize) -> bool {
        let is_made = self.attempt.as_mut().is_some_and(|attempt| attempt.jump(Direction::ALL[direction % 4]));
        if is_made {
            self.show();
        }
        is_made
    }

    pub fn undo(&mut self) {
        self.attempt.iter_mut().for_each(Attempt::undo);
        self.show();
    }

    #[wasm_bindgen(js_name = revealHint)]
    pub fn reveal_hint(&mut self) {
        self.attempt.iter_mut().for_each(Attempt::reveal_hint);
        self.show();
    }

    /// The direction of the next jump that lands nearest to this pixel.
    #[wasm_bindgen(js_name = nextJumpAt)]
    pub fn next_jump_at(&self, camera: &Camera, x: f64, y: f64) -> Option<u8> {
        render::next_jump_at(&camera.0, self.attempt.as_ref()?, vec2(x, y)).map(|direction| direction as u8)
    }

    pub fn attempt(&self) -> Result<Option<Ts<AttemptReport>>, JsError> {
        let Some(attempt) = &self.attempt else { return Ok(None) };
        let status = attempt.status();
        let report = AttemptReport {
            letters: attempt.path().to_string(),
            message: status.to_string(),
            can_jump: matches!(status, AttemptStatus::Reachable { .. }),
            has_arrived: matches!(status, AttemptStatus::Arrived { .. }),
            hint: attempt.hint().map(Direction::name),
        };
        Ok(Some(report.into_ts()?))
    }

    pub fn fit(
        &mut self,
        camera: &mut Camera,
        tracking: Option<Ts<Tracking>>,
        resets_angle: bool,
        is_animated: bool,
    ) -> Result<(), JsError> {
        let tracking = tracking.map(|tracking| tracking.to_rust()).transpose()?;
        self.scene.fit(&mut camera.0, tracking, resets_angle, is_animated);
        Ok(())
    }

    /// Fits the camera if the path is out of view or too small. Returns true if it stays in a close-up instead.
    pub fn reframe(&mut self, camera: &mut Camera, is_placed: bool, is_animated: bool) -> bool {
        self.scene.reframe(&mut camera.0, is_placed, is_animated)
    }

    #[wasm_bindgen(js_name = visitTarget)]
    pub fn visit_target(&mut self, camera: &mut Camera, is_animated: bool) {
        self.scene.visit_target(&mut camera.0, is_animated);
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        camera: &mut Camera,
        options: Ts<ExpogoDrawOptions>,
    ) -> Result<Ts<Picture>, JsError> {
        let ExpogoDrawOptions { position, tracking, map, is_animated, highlighted } = options.to_rust()?;
        let options = render::DrawOptions { position, tracking, map, is_animated, highlighted };
        renderer.paint(&canvas, |frame| {
            frame.is_moving |= camera.0.advance(frame.now);
            self.scene.draw(frame, &mut camera.0, &options)
        })
    }

    fn show(&mut self) -> bool {
        match &self.attempt {
            Some(attempt) => self.scene.show_attempt(attempt),
            None => self.scene.show(&self.target, shortest_path(&self.target).unwrap_or_default()),
        }
    }
}
