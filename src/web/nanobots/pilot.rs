//! The module of Try it, which is loaded on demand.

use super::{PackedModel, problem};
use crate::nanobots::attempt::{Action, Attempt, LEVELS, Marker, Tool};
use crate::nanobots::{Edit, Harmonics, Model, Offset, Region, Replay, Voxel};
use crate::render::nanobots::{self as render, Guides, PilotView, Target};
use crate::web::camera::Camera;
use crate::web::renderer::{Canvas, Picture, Renderer};
use serde::{Deserialize, Serialize};
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[tsify::declare]
type Cell = [i32; 3];

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    title: &'static str,
    lesson: &'static str,
    tools: Vec<Tool>,
    has_flip: bool,
    bots: u8,
    source: Option<PackedModel>,
    target: Option<PackedModel>,
}

#[wasm_bindgen]
pub fn levels() -> Result<Vec<Ts<Level>>, JsError> {
    let packed = LEVELS.iter().map(|level| {
        let [source, target] = level.models().map(|model| model.as_ref().map(PackedModel::from));
        let (title, lesson, tools) = (level.title, level.lesson, level.tools.to_vec());
        Level { title, lesson, tools, has_flip: level.has_flip, bots: level.bots, source, target }
    });
    packed.map(|level| Ok(level.into_ts()?)).collect()
}

/// What the reader has chosen, and the cell that they point at.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Choice {
    tool: Tool,
    bot: u8,
    layer: Option<i32>,
    /// A group's first corner.
    anchor: Option<Cell>,
    /// How many a Fission hands on.
    seeds: Option<u8>,
    cursor: Option<Cell>,
}

/// An action that needs no cell.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Button {
    Flip,
    Halt,
    GoHome,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Hint {
    Button(Button),
    Choice(Choice),
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outlook {
    is_accepted: bool,
    /// What the action would do, or the rule that it breaks.
    words: String,
}

#[derive(Serialize, Tsify)]
pub struct PilotBot {
    id: u8,
    x: i32,
    y: i32,
    z: i32,
    seeds: Vec<u8>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct AttemptStatus {
    steps: u32,
    /// The actions that are done, and those with the ones that can be redone.
    done: u32,
    actions: u32,
    energy: i64,
    to_fill: u32,
    to_void: u32,
    is_high: bool,
    is_finished: bool,
    warning: Option<String>,
    bots: Vec<PilotBot>,
}

#[wasm_bindgen]
pub struct PilotScene {
    attempt: Attempt,
    /// The actions that the hints follow.
    solution: &'static [Action],
    scene: render::PilotScene,
    replay: Replay,
    /// The last action, played after all the others.
    animation: Option<Replay>,
    choice: Option<Choice>,
    markers: Vec<Marker>,
    target: Option<Target>,
}

#[wasm_bindgen]
impl PilotScene {
    /// `level` is the index of the level that has these models, if one does.
    #[wasm_bindgen(constructor)]
    pub fn new(
        source: Option<Vec<u8>>,
        target: Option<Vec<u8>>,
        is_lightning: bool,
        bots: Option<u8>,
        level: Option<usize>,
    ) -> Result<Self, JsError> {
        let problem = problem(source.clone(), target.clone(), is_lightning)?.with_bots(bots.unwrap_or(u8::MAX));
        let [source, target] = [(source, problem.source()), (target, problem.target())]
            .map(|(bytes, matrix)| bytes.map_or_else(|| Ok(matrix.clone().into()), |bytes| Model::unpack(&bytes)));
        Ok(Self {
            solution: level.and_then(|index| LEVELS.get(index)).map_or(&[], |level| level.solution),
            scene: render::PilotScene::new(&source?, &target?),
            replay: Replay::new(&problem, Vec::new()),
            attempt: Attempt::new(problem)?,
            animation: None,
            choice: None,
            markers: Vec::new(),
            target: None,
        })
    }

    pub fn camera() -> Camera {
        Camera(render::camera())
    }

    pub fn resolution(&self) -> i32 {
        self.attempt.matrix().resolution()
    }

    /// Those that the rules and the number of bots allow.
    pub fn tools(&self) -> Result<Vec<Ts<Tool>>, JsError> {
        Tool::all_for(self.attempt.problem()).map(|tool| Ok(tool.into_ts()?)).collect()
    }

    pub fn status(&self) -> Result<Ts<AttemptStatus>, JsError> {
        let (attempt, state) = (&self.attempt, self.attempt.state());
        let bots = state.bots.iter().map(|bot| {
            let Voxel { x, y, z } = bot.position;
            PilotBot { id: bot.id, x, y, z, seeds: bot.seed_ids().collect() }
        });
        let status = AttemptStatus {
            steps: state.steps,
            done: attempt.progress().0 as u32,
            actions: attempt.progress().1 as u32,
            energy: state.energy.total(),
            to_fill: attempt.work(Edit::Fill).count() as u32,
            to_void: attempt.work(Edit::Void).count() as u32,
            is_high: state.harmonics == Harmonics::High,
            is_finished: attempt.is_finished(),
            warning: attempt.warning(),
            bots: bots.collect(),
        };
        Ok(status.into_ts()?)
    }

    pub fn trace(&self) -> Vec<u8> {
        self.attempt.trace().to_vec()
    }

    pub fn text(&self) -> String {
        self.attempt.text()
    }

    #[wasm_bindgen(js_name = readText)]
    pub fn read_text(&mut self, text: &str) -> Result<(), JsError> {
        Ok(self.attempt.read_text(text).map(|()| self.reload())?)
    }

    #[wasm_bindgen(js_name = readTrace)]
    pub fn read_trace(&mut self, trace: &[u8]) -> Result<(), JsError> {
        Ok(self.attempt.read_trace(trace).map(|()| self.reload())?)
    }

    /// Undoes or redoes actions until this many stand.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, done: usize) -> Result<(), JsError> {
        Ok(self.attempt.go_to(done).map(|()| self.reload())?)
    }

    /// The energy of a stored attempt at this problem, if it is finished.
    #[wasm_bindgen(js_name = energyOf)]
    pub fn energy_of(&self, text: &str) -> Option<i64> {
        let mut attempt = Attempt::new(self.attempt.problem().clone()).ok()?;
        attempt.read_text(text).ok()?;
        attempt.is_finished().then(|| attempt.state().energy.total())
    }

    /// Marks the cells and draws the cursor for `choice`. Returns what its action, or else the button's, would do.
    pub fn choose(&mut self, choice: Ts<Choice>, button: Option<Ts<Button>>) -> Result<Option<Ts<Outlook>>, JsError> {
        let choice @ Choice { tool, bot, anchor, seeds, cursor, .. } = choice.to_rust()?;
        let without_cursor = Some(Choice { cursor: None, ..choice });
        if std::mem::replace(&mut self.choice, without_cursor) != without_cursor {
            self.markers = self.attempt.markers(tool, bot, self.layer(choice), anchor.map(Into::into), seeds);
        }
        let preview = action(choice, button.as_ref())?.map(|action| self.attempt.preview(action));
        let is_accepted = preview.as_ref().map(Result::is_ok);
        let moves = preview.iter().flatten().flat_map(|preview| preview.moves.iter().copied()).collect();
        let corners = cursor.or(anchor).filter(|_| button.is_none()).map(|cell| [cell, anchor.unwrap_or(cell)]);
        self.target = corners.map(|[a, b]| Target { region: Region::between(a.into(), b.into()), is_accepted, moves });
        let words =
            preview.map(|preview| preview.map_or_else(|refusal| refusal.to_string(), |preview| preview.description));
        let outlook = is_accepted.zip(words).map(|(is_accepted, words)| Outlook { is_accepted, words });
        Ok(outlook.map(|outlook| outlook.into_ts()).transpose()?)
    }

    /// Carries out the action of the button, or else of `choice`. Returns the steps between which it is animated.
    pub fn act(&mut self, choice: Ts<Choice>, button: Option<Ts<Button>>) -> Result<Vec<u32>, JsError> {
        let action = action(choice.to_rust()?, button.as_ref())?.ok_or_else(|| JsError::new("no cell is chosen"))?;
        let animation = self.attempt.apply(action)?;
        self.reload();
        self.animation = Some(Replay::new(self.attempt.problem(), animation.trace));
        Ok(vec![animation.start, animation.end])
    }

    /// `choice` is what the hint leaves as it is.
    pub fn hint(&self, choice: Ts<Choice>) -> Result<Option<Ts<Hint>>, JsError> {
        let choice = Choice { anchor: None, seeds: None, ..choice.to_rust()? };
        let at = |tool, bot, cell: Voxel| Choice { tool, bot, cursor: Some(cell.into()), ..choice };
        let hint = self.attempt.hint(self.solution).map(|action| match action {
            Action::Flip => Hint::Button(Button::Flip),
            Action::Halt => Hint::Button(Button::Halt),
            Action::GoHome => Hint::Button(Button::GoHome),
            Action::Move { bot, to } => Hint::Choice(at(Tool::Move, bot, to)),
            Action::Single { bot, edit: Edit::Fill, at: cell } => Hint::Choice(at(Tool::Fill, bot, cell)),
            Action::Single { bot, edit: Edit::Void, at: cell } => Hint::Choice(at(Tool::Void, bot, cell)),
            Action::Fission { bot, at: cell, seeds } => Hint::Choice(Choice { seeds, ..at(Tool::Fission, bot, cell) }),
            Action::Fusion { bot, at: cell } => Hint::Choice(at(Tool::Fusion, bot, cell)),
            Action::Group { edit, corners: [anchor, cell] } => {
                let tool = if edit == Edit::Fill { Tool::GroupFill } else { Tool::GroupVoid };
                Hint::Choice(Choice { anchor: Some(anchor.into()), ..at(tool, choice.bot, cell) })
            }
        });
        Ok(hint.map(|hint| hint.into_ts()).transpose()?)
    }

    /// The cell that the tool means at this point.
    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, camera: &Camera, choice: Ts<Choice>, x: f64, y: f64) -> Result<Option<Vec<i32>>, JsError> {
        let choice = choice.to_rust()?;
        let layer = if choice.tool.edit().is_some() { choice.layer.unwrap_or(0) } else { self.layer(choice) };
        let cell = self.scene.aim(self.attempt.matrix(), &camera.0, vec2(x, y), choice.tool, (layer, choice.layer));
        Ok(cell.map(|cell| Cell::from(cell).to_vec()))
    }

    #[wasm_bindgen(js_name = botAt)]
    pub fn bot_at(&mut self, camera: &Camera, layer: Option<i32>, x: f64, y: f64) -> Option<u8> {
        self.replay.seek(u32::MAX);
        render::PilotScene::pick_bot(&self.replay, &camera.0, vec2(x, y), layer)
    }

    /// The directions are as the camera sees them.
    #[wasm_bindgen(js_name = moveCursor)]
    pub fn move_cursor(
        &self,
        camera: &Camera,
        from: &[i32],
        right: i32,
        up: i32,
        away: i32,
    ) -> Result<Vec<i32>, JsError> {
        let [rightwards, awaywards] = render::floor_axes(&camera.0);
        let to = Voxel::from(Cell::try_from(from)?) + rightwards * right + awaywards * away + Offset::new(0, up, 0);
        Ok(Cell::from(self.attempt.matrix().cube().nearest(to)).to_vec())
    }

    pub fn fit(&self, camera: &mut Camera, is_animated: bool) {
        self.scene.fit(&mut camera.0, is_animated);
    }

    /// `position` is in steps of the trace or, if the last action is being animated at `pace`, of its animation.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        camera: &mut Camera,
        position: f64,
        pace: Option<f64>,
    ) -> Result<Ts<Picture>, JsError> {
        let is_at_end = pace.is_none() && position >= self.attempt.state().steps.into();
        let choice =
            self.choice.filter(|_| is_at_end && !self.attempt.is_finished()).map(|choice| (choice, self.layer(choice)));
        let guides = choice.map_or_else(Guides::default, |(choice, layer)| Guides {
            markers: &self.markers,
            layer: matches!(choice.tool, Tool::Move | Tool::Fission).then_some(layer),
            are_on_matter: choice.tool.edit().is_some(),
            target: self.target.as_ref(),
        });
        let (cut, selected) = self.choice.map_or((None, 0), |choice| (choice.layer, choice.bot));
        let view = PilotView { phase: position.fract(), pace: pace.unwrap_or(0.0), cut, selected, guides };
        let replay = self.animation.as_mut().filter(|_| pace.is_some()).unwrap_or(&mut self.replay);
        replay.seek(position as u32);
        renderer.paint(&canvas, |frame| {
            frame.is_moving |= camera.0.advance(frame.now);
            self.scene.draw(frame, &camera.0, replay, &view)
        })
    }
}

impl PilotScene {
    fn reload(&mut self) {
        self.replay = Replay::new(self.attempt.problem(), self.attempt.trace().to_vec());
        self.choice = None;
    }

    fn layer(&self, Choice { tool, bot, layer, .. }: Choice) -> i32 {
        layer.unwrap_or_else(|| self.attempt.usual_layer(tool, bot))
    }
}

fn action(choice: Choice, button: Option<&Ts<Button>>) -> Result<Option<Action>, JsError> {
    let Choice { tool, bot, anchor, seeds, cursor, .. } = choice;
    Ok(match button.map(Ts::to_rust).transpose()? {
        Some(Button::Flip) => Some(Action::Flip),
        Some(Button::Halt) => Some(Action::Halt),
        Some(Button::GoHome) => Some(Action::GoHome),
        None => cursor.and_then(|cell| tool.action(bot, cell.into(), anchor.map(Into::into), seeds)),
    })
}
