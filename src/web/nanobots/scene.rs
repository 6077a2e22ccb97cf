use super::facts::{Moment, Overview};
use crate::nanobots::{self, Command, Problem, Replay, read_model, write_snapshot};
use crate::render::nanobots::{self as render, Clue, Colouring, Mark, MarkKind, Scene, layer_map};
use crate::web::renderer::{Camera, Canvas, Picture, Renderer};
use serde::{Deserialize, Serialize};
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// Steps done, with a fraction for one under way.
    position: f64,
    /// The least x, the greatest y and the least z to show.
    cut: [i32; 3],
    colouring: Colouring,
    shows_ghost: bool,
    followed: Option<u8>,
    selected: Option<[i32; 3]>,
}

#[derive(Serialize, Tsify)]
pub struct Dimensions {
    resolution: i32,
    /// The corners of the box around the models.
    min: [i32; 3],
    max: [i32; 3],
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Filler {
    step: u32,
    bot: u8,
    is_group: bool,
}

#[derive(Serialize, Tsify)]
pub struct Picked {
    voxel: [i32; 3],
    /// Absent for a voxel of the source model.
    filler: Option<Filler>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Landmark {
    Layer,
    Fission,
    Fusion,
    Flip,
}

#[wasm_bindgen]
pub struct NanobotsScene {
    problem: Problem,
    replay: Replay,
    scene: Scene,
    /// With the step that it follows.
    fault: Option<(u32, Clue)>,
}

#[wasm_bindgen]
impl NanobotsScene {
    /// Shows the start of a problem, until `load` gives it a trace.
    #[wasm_bindgen(constructor)]
    pub fn new(source: Option<Vec<u8>>, target: Option<Vec<u8>>, is_lightning: bool) -> Result<Self, JsError> {
        let problem = super::problem(source, target, is_lightning)?;
        Ok(Self { replay: Replay::new(&problem, Vec::new()), scene: Scene::new(&problem), problem, fault: None })
    }

    /// Shows an `.xmdl` file as it stands.
    pub fn snapshot(bytes: &[u8]) -> Result<Self, JsError> {
        let model = read_model(bytes)?;
        let problem = Problem::new(Some(model.matrix.clone()), Some(model.matrix))?;
        Ok(Self { replay: Replay::snapshot(&problem, model.bots), scene: Scene::new(&problem), problem, fault: None })
    }

    pub fn camera() -> Camera {
        Camera(render::camera())
    }

    pub fn dimensions(&self) -> Result<Ts<Dimensions>, JsError> {
        let (resolution, bounds) = (self.problem.target().resolution(), self.scene.bounds());
        Ok(Dimensions { resolution, min: bounds.min.into(), max: bounds.max.into() }.into_ts()?)
    }

    pub fn load(&mut self, trace: Vec<u8>) {
        self.replay = Replay::new(&self.problem, trace);
    }

    #[wasm_bindgen(js_name = scoutAhead)]
    pub fn scout_ahead(&mut self) -> bool {
        self.replay.scout_ahead()
    }

    /// Takes the checker's verdict. The scout may then have to start again.
    #[wasm_bindgen(js_name = endAt)]
    pub fn end_at(&mut self, steps: u32, clue: Option<Ts<Clue>>) -> Result<(), JsError> {
        self.replay.end_at(&self.problem, steps);
        self.fault = clue.map(|clue| clue.to_rust()).transpose()?.map(|clue| (steps, clue));
        Ok(())
    }

    #[wasm_bindgen(js_name = addMark)]
    pub fn add_mark(&mut self, mark: Ts<Mark>) -> Result<(), JsError> {
        Ok(self.scene.marks.add(mark.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = removeMark)]
    pub fn remove_mark(&mut self, kind: Ts<MarkKind>) -> Result<(), JsError> {
        self.scene.marks.remove(kind.to_rust()?);
        Ok(())
    }

    /// The `.xmdl` file of a step.
    #[wasm_bindgen(js_name = snapshotAt)]
    pub fn snapshot_at(&mut self, step: u32) -> Vec<u8> {
        self.replay.seek(step);
        write_snapshot(self.replay.matrix(), &self.replay.state().bots)
    }

    pub fn overview(&self) -> Result<Ts<Overview>, JsError> {
        Ok(Overview::of(self.replay.chronicle()).into_ts()?)
    }

    pub fn moment(&mut self, step: u32) -> Result<Ts<Moment>, JsError> {
        self.replay.seek(step);
        Ok(Moment::of(&self.replay).into_ts()?)
    }

    /// The nearest such step after `from`, or before it.
    pub fn landmark(&self, landmark: Ts<Landmark>, from: u32, is_forward: bool) -> Result<Option<u32>, JsError> {
        let landmark = match landmark.to_rust()? {
            Landmark::Layer => nanobots::Landmark::Layer,
            Landmark::Fission => nanobots::Landmark::Fission,
            Landmark::Fusion => nanobots::Landmark::Fusion,
            Landmark::Flip => nanobots::Landmark::Flip,
        };
        Ok(self.replay.chronicle().around(landmark, from)[usize::from(is_forward)])
    }

    #[wasm_bindgen(js_name = layerMap)]
    pub fn layer_map(&mut self, step: u32, layer: i32) -> Vec<u8> {
        self.replay.seek(step);
        layer_map::draw(&self.replay, self.problem.target(), layer)
    }

    pub fn pick(&mut self, camera: &Camera, step: u32, x: f64, y: f64) -> Result<Option<Ts<Picked>>, JsError> {
        let Some(voxel) = self.scene.pick(&camera.0, vec2(x, y)) else { return Ok(None) };
        let filler = self.replay.chronicle().filling(voxel, step).map(|filling| {
            self.replay.seek(filling.step - 1);
            let command =
                self.replay.upcoming().find(|(bot, _)| bot.id == filling.bot).and_then(|(_, command)| command);
            Filler { step: filling.step, bot: filling.bot, is_group: matches!(command, Some(Command::Group { .. })) }
        });
        Ok(Some(Picked { voxel: voxel.into(), filler }.into_ts()?))
    }

    pub fn fit(&self, camera: &mut Camera, is_animated: bool) {
        self.scene.fit(&mut camera.0, is_animated);
    }

    #[wasm_bindgen(js_name = closeIn)]
    pub fn close_in(camera: &mut Camera, is_animated: bool) {
        Scene::close_in(&mut camera.0, is_animated);
    }

    #[wasm_bindgen(js_name = visitFault)]
    pub fn visit_fault(&mut self, camera: &mut Camera, is_animated: bool) {
        if let Some((steps, clue)) = &self.fault {
            self.replay.seek(*steps);
            Scene::visit(&mut camera.0, (&self.problem, &self.replay), clue, is_animated);
        }
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        camera: &mut Camera,
        look: Ts<Look>,
    ) -> Result<Ts<Picture>, JsError> {
        let Look { position, cut, colouring, shows_ghost, followed, selected } = look.to_rust()?;
        self.replay.seek(position as u32);
        let clue = self.fault.as_ref().filter(|(steps, _)| *steps == self.replay.state().steps).map(|(_, clue)| clue);
        let (phase, selected) = (position.fract(), selected.map(Into::into));
        let look = render::Look { cut: cut.into(), colouring, shows_ghost, phase, selected, clue };
        renderer.paint(&canvas, |frame| {
            if let Some(id) = followed {
                Scene::follow(&mut camera.0, &self.replay, id, phase);
            }
            frame.is_moving |= camera.0.advance(frame.now);
            self.scene.draw(frame, &camera.0, (&self.problem, &self.replay), &look)
        })
    }
}
