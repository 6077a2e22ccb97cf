//! Coordinates travel as text, because they may have any number of digits.

mod lessons;

use super::renderer::{Camera, Canvas, Picture, Renderer};
use crate::expogo::{Attempt, Direction, Point, Standing, answer, code_jam, shortest_path, verdict};
use crate::render::expogo::{self as render, Escort, Pattern, Scene};
use serde::{Deserialize, Serialize};
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Solution {
    /// `x, y`
    target: String,
    path: String,
    /// Absent if there is no path.
    jumps: Option<u32>,
    verdict: String,
}

#[wasm_bindgen]
pub fn solve(target: &str) -> Result<Ts<Solution>, JsError> {
    let point: Point = target.parse()?;
    let jumps = shortest_path(&point).map(|path| path.0.len() as u32);
    Ok(Solution { target: text(&point), path: answer(&point), jumps, verdict: verdict(&point) }.into_ts()?)
}

fn text(point: &Point) -> String {
    format!("{}, {}", point.x, point.y)
}

#[derive(Serialize, Tsify)]
pub struct Cases {
    count: u32,
    /// A line for each case.
    targets: String,
}

/// Checks every case. Solving is left to `answerCases`, since a page shows only a few at a time.
#[wasm_bindgen(js_name = readCases)]
pub fn read_cases(input: &[u8]) -> Result<Ts<Cases>, JsError> {
    let input = String::from_utf8_lossy(input);
    let mut cases = Cases { count: 0, targets: String::new() };
    for line in code_jam::case_lines(&input)? {
        cases.count += 1;
        cases.targets.extend([line, "\n"]);
    }
    Ok(cases.into_ts()?)
}

/// Answers some of the lines of `Cases.targets`, of which the first is case number `first`.
#[wasm_bindgen(js_name = answerCases)]
pub fn answer_cases(targets: &str, first: usize) -> Result<String, JsError> {
    targets.lines().zip(first..).map(|(line, case)| Ok(code_jam::answer_line(case, &line.parse()?) + "\n")).collect()
}

#[derive(Deserialize, Tsify)]
pub struct ExpogoLook {
    made: f64,
    escort: Option<Escort>,
    pattern: Option<Pattern>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    letters: String,
    message: String,
    is_open: bool,
    has_arrived: bool,
    /// The best direction from here, once it has been asked for.
    hint: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
pub struct LegendEntry {
    name: String,
    colour: String,
}

/// Directions are numbered clockwise from north.
#[wasm_bindgen]
#[derive(Default)]
pub struct ExpogoScene {
    scene: Scene,
    target: Point,
    /// Present while the reader makes the jumps.
    attempt: Option<Attempt>,
    shows_hint: bool,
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
        render::cell_at(&camera.0, vec2(x, y)).as_ref().map(text)
    }

    pub fn project(camera: &Camera, x: f64, y: f64) -> Option<Vec<f64>> {
        render::project(&camera.0, x, y).map(|pixel| vec![pixel.x, pixel.y])
    }

    /// The direction of an arrow key, numbered clockwise from up.
    #[wasm_bindgen(js_name = arrowDirection)]
    pub fn arrow_direction(camera: &Camera, arrow: u8) -> u8 {
        render::direction_on_screen(&camera.0, arrow) as u8
    }

    /// The next cell that way, which the camera keeps in sight.
    pub fn neighbour(camera: &mut Camera, cell: &str, direction: usize) -> Result<String, JsError> {
        let next = Direction::ALL[direction % 4].landing(&cell.parse()?, 0);
        render::keep_in_sight(&mut camera.0, &next);
        Ok(text(&next))
    }

    pub fn legend(camera: &Camera, pattern: Ts<Pattern>) -> Result<Vec<Ts<LegendEntry>>, JsError> {
        let entries = pattern.to_rust()?.legend(&camera.0).into_iter();
        entries.map(|(name, colour)| Ok(LegendEntry { name, colour }.into_ts()?)).collect()
    }

    pub fn hover(&mut self, cell: Option<String>) {
        self.scene.hover = cell.and_then(|cell| cell.parse().ok());
    }

    #[wasm_bindgen(js_name = isOnTarget)]
    pub fn is_on_target(&self, camera: &Camera, x: f64, y: f64) -> bool {
        render::is_near(&camera.0, &self.target, vec2(x, y))
    }

    /// Tells whether it is near enough to draw.
    #[wasm_bindgen(js_name = setTarget)]
    pub fn set_target(&mut self, target: &str, is_attempt: bool) -> Result<bool, JsError> {
        self.target = target.parse()?;
        self.attempt = is_attempt.then(|| Attempt::new(self.target.clone()));
        Ok(self.show())
    }

    /// How many kept paths stay on the plane.
    #[wasm_bindgen(js_name = mostKept)]
    pub fn most_kept() -> usize {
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
        self.attempt.as_mut().map(Attempt::undo);
        self.show();
    }

    #[wasm_bindgen(js_name = showHint)]
    pub fn show_hint(&mut self) {
        self.shows_hint = true;
    }

    /// The jump on offer that lands at this spot.
    #[wasm_bindgen(js_name = offerAt)]
    pub fn offer_at(&self, camera: &Camera, x: f64, y: f64) -> Option<usize> {
        let attempt = self.attempt.as_ref()?;
        let lands_here = |direction: Direction| {
            render::is_near(&camera.0, &direction.landing(&attempt.position(), attempt.path().0.len()), vec2(x, y))
        };
        self.offers().into_iter().position(|(direction, _)| lands_here(direction))
    }

    pub fn progress(&self) -> Result<Option<Ts<Progress>>, JsError> {
        let progress = self.attempt.as_ref().map(|attempt| {
            let standing = attempt.standing();
            Progress {
                letters: attempt.path().to_string(),
                message: standing.to_string(),
                is_open: matches!(standing, Standing::OnCourse { .. }),
                has_arrived: matches!(standing, Standing::Arrived { .. }),
                hint: self.offers().into_iter().find(|&(_, is_hint)| is_hint).map(|(direction, _)| direction.name()),
            }
        });
        Ok(progress.map(|progress| progress.into_ts()).transpose()?)
    }

    #[wasm_bindgen(js_name = isInView)]
    pub fn is_in_view(&self, camera: &Camera) -> bool {
        self.scene.is_in_view(&camera.0, &self.offers())
    }

    pub fn fit(&mut self, camera: &mut Camera, is_reset: bool, is_animated: bool) {
        self.scene.fit(&mut camera.0, &self.offers(), is_reset, is_animated);
    }

    #[wasm_bindgen(js_name = visitTarget)]
    pub fn visit_target(&mut self, camera: &mut Camera, is_animated: bool) {
        self.scene.visit_target(&mut camera.0, is_animated);
    }

    #[wasm_bindgen(js_name = beginEscort)]
    pub fn begin_escort(&mut self, camera: &mut Camera, escort: Ts<Escort>) -> Result<(), JsError> {
        self.scene.begin_escort(&mut camera.0, escort.to_rust()?);
        Ok(())
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        camera: &mut Camera,
        look: Ts<ExpogoLook>,
    ) -> Result<Ts<Picture>, JsError> {
        let ExpogoLook { made, escort, pattern } = look.to_rust()?;
        let look = render::Look { made, escort, pattern, offers: self.offers() };
        renderer.paint(&canvas, |frame| {
            frame.is_moving |= camera.0.advance(frame.now);
            self.scene.draw(frame, &mut camera.0, &look)
        })
    }

    fn show(&mut self) -> bool {
        self.shows_hint = false;
        let path = self.attempt.as_ref().map(|attempt| attempt.path().clone()).or_else(|| shortest_path(&self.target));
        self.scene.show(&self.target, path.unwrap_or_default())
    }

    fn offers(&self) -> Vec<(Direction, bool)> {
        match self.attempt.as_ref().map(Attempt::standing) {
            Some(Standing::OnCourse { hint, .. }) => {
                Direction::ALL.map(|way| (way, self.shows_hint && way == hint)).to_vec()
            }
            _ => Vec::new(),
        }
    }
}
