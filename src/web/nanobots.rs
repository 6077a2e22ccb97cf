use super::renderer::{Camera, Canvas, Picture, Renderer};
use crate::nanobots::planners::plan;
use crate::nanobots::{self, FileKind, Harmonics, Problem, Replay, check, gallery, read_model, write_model};
use crate::render::nanobots::Scene;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct GalleryEntry {
    name: &'static str,
    title: &'static str,
}

#[wasm_bindgen(js_name = galleryEntries)]
pub fn gallery_entries() -> Result<Vec<Ts<GalleryEntry>>, JsError> {
    gallery::ENTRIES.iter().map(|entry| Ok(GalleryEntry { name: entry.name, title: entry.title }.into_ts()?)).collect()
}

/// The `.mdl` bytes of a gallery model.
#[wasm_bindgen(js_name = galleryModel)]
pub fn gallery_model(name: &str) -> Option<Vec<u8>> {
    gallery::find(name).map(|entry| write_model(&entry.generate()))
}

#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    nanobots::MAX_FILE_BYTES
}

/// Whether the content is that of a trace, for a file whose name does not say.
#[wasm_bindgen(js_name = isTrace)]
pub fn is_trace(bytes: &[u8]) -> bool {
    FileKind::of(bytes) == Some(FileKind::Trace)
}

/// Throws what is wrong with a model file.
#[wasm_bindgen(js_name = vetModel)]
pub fn vet_model(bytes: &[u8]) -> Result<(), JsError> {
    read_model(bytes)?;
    Ok(())
}

fn problem(source: Option<Vec<u8>>, target: Option<Vec<u8>>) -> Result<Problem, JsError> {
    let [source, target] = [source, target].map(|bytes| bytes.map(|bytes| read_model(&bytes)).transpose());
    Ok(Problem::new(source?, target?)?)
}

#[derive(Serialize, Tsify)]
pub struct Verdict {
    /// The steps that can be played: all of them, or those before the fault.
    steps: u32,
    fault: Option<String>,
}

#[wasm_bindgen(js_name = checkTrace)]
pub fn check_trace(source: Option<Vec<u8>>, target: Option<Vec<u8>>, trace: &[u8]) -> Result<Ts<Verdict>, JsError> {
    let verdict = match check(&problem(source, target)?, trace) {
        Ok(summary) => Verdict { steps: summary.steps, fault: None },
        Err(fault) => Verdict { steps: fault.completed_steps(), fault: Some(fault.to_string()) },
    };
    Ok(verdict.into_ts()?)
}

#[wasm_bindgen(js_name = planTrace)]
pub fn plan_trace(source: Option<Vec<u8>>, target: Option<Vec<u8>>, planner: &str) -> Result<Vec<u8>, JsError> {
    Ok(plan(&problem(source, target)?, planner.parse()?)?.trace)
}

#[derive(Serialize, Tsify)]
pub struct BotStatus {
    id: u8,
    x: i32,
    y: i32,
    z: i32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct Moment {
    step: u32,
    energy: i64,
    is_high: bool,
    bots: Vec<BotStatus>,
}

#[wasm_bindgen]
pub struct NanobotsScene {
    problem: Problem,
    replay: Replay,
    scene: Scene,
}

#[wasm_bindgen]
impl NanobotsScene {
    #[wasm_bindgen(constructor)]
    pub fn new(source: Option<Vec<u8>>, target: Option<Vec<u8>>, trace: Vec<u8>) -> Result<Self, JsError> {
        let problem = problem(source, target)?;
        Ok(Self { replay: Replay::new(&problem, trace), scene: Scene::new(&problem), problem })
    }

    pub fn camera() -> Camera {
        Camera(crate::render::nanobots::camera())
    }

    #[wasm_bindgen(js_name = topLayer)]
    pub fn top_layer(&self) -> i32 {
        self.scene.top_layer()
    }

    #[wasm_bindgen(js_name = scoutAhead)]
    pub fn scout_ahead(&mut self) -> bool {
        self.replay.scout_ahead()
    }

    pub fn seek(&mut self, step: u32) -> Result<Ts<Moment>, JsError> {
        self.replay.seek(step);
        let state = self.replay.state();
        let bots = state.bots.iter().map(|bot| BotStatus {
            id: bot.id,
            x: bot.position.x,
            y: bot.position.y,
            z: bot.position.z,
        });
        let is_high = state.harmonics == Harmonics::High;
        Ok(Moment { step: state.steps, energy: state.energy, is_high, bots: bots.collect() }.into_ts()?)
    }

    pub fn fit(&self, camera: &mut Camera, is_animated: bool) {
        self.scene.fit(&mut camera.0, is_animated);
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        camera: &mut Camera,
        top: i32,
        phase: f64,
    ) -> Result<Ts<Picture>, JsError> {
        renderer.paint(&canvas, |frame| {
            frame.is_moving |= camera.0.advance(frame.now);
            self.scene.draw(frame, &camera.0, (&self.problem, &self.replay), top, phase)
        })
    }
}
