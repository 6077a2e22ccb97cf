//! Numbers that can be large travel as text.

mod mathematics;
mod status;

use super::Titled;
use super::renderer::{Canvas, Picture, Renderer};
use crate::render::tiles::{self as render, Face, Marks, Scene};
use crate::tiles::maximum::Maximum;
use crate::tiles::player::advise;
use crate::tiles::{Board, Direction, Event, History, Move, Rules, Setup, Tile};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use status::TilesStatus;
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(js_name = tileGames)]
pub fn tile_games() -> Result<Vec<Ts<Titled>>, JsError> {
    Rules::catalogue().map(|(name, title)| Ok(Titled { name, title }.into_ts()?)).collect()
}

#[derive(Serialize, Tsify)]
pub struct Advice {
    /// For left, right, up and down; absent where nothing would move.
    values: Vec<Option<f32>>,
    best: Option<&'static str>,
}

/// All that the player is told.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Question {
    game: String,
    merge: String,
    board: Vec<Vec<u64>>,
    preview: Option<u64>,
}

#[wasm_bindgen(js_name = adviseMove)]
pub fn advise_move(question: Ts<Question>, milliseconds: f64) -> Result<Ts<Advice>, JsError> {
    let Question { game, merge, board, preview } = question.to_rust()?;
    let rules = Setup::parse(&game, None, Some(&merge))?.rules;
    let advice = advise(&Board::from_rows(&board, &rules)?, preview, &rules, milliseconds, &now);
    Ok(Advice { values: advice.values.to_vec(), best: advice.best().map(Direction::name) }.into_ts()?)
}

#[wasm_bindgen]
pub struct TilesScene {
    history: History,
    // These two are slow to work out, and fixed by the setup.
    maximum: Maximum,
    goal: Tile,
    scene: Scene,
    faces: Board<Face>,
    /// What the last move did, for a screen reader.
    news: String,
    /// In the abstract game, the cells chosen for a merge, as in [`Move::Merge`].
    chosen: u64,
    #[wasm_bindgen(js_name = isAnimated)]
    pub is_animated: bool,
}

#[wasm_bindgen]
impl TilesScene {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, size: Option<String>, merge: Option<String>, seed: &str) -> Result<Self, JsError> {
        let not_a_seed =
            |_| JsError::new(&format!("\"{seed}\" is not a seed; give a whole number from 0 to {}", u64::MAX));
        let setup = Setup::parse(game, size.as_deref(), merge.as_deref())?;
        Ok(Self::showing(History::new(setup, seed.trim().parse().map_err(not_a_seed)?)))
    }

    /// Opens what `save` or `share` gave.
    pub fn open(text: &str) -> Result<Self, JsError> {
        Ok(Self::showing(History::open(text)?))
    }

    /// Absent for a game that has outgrown the format.
    pub fn save(&self) -> Option<String> {
        self.history.save().ok()
    }

    pub fn share(&self) -> String {
        self.history.share()
    }

    pub fn status(&self) -> Result<Ts<TilesStatus>, JsError> {
        Ok(TilesStatus::of(self).into_ts()?)
    }

    /// Absent in the abstract game.
    pub fn question(&self) -> Result<Option<Ts<Question>>, JsError> {
        let rules = &self.history.setup().rules;
        let question = self.history.position().sliding().map(|game| Question {
            game: rules.to_string(),
            merge: rules.merge.name().to_owned(),
            board: game.board.rows(),
            preview: game.preview,
        });
        Ok(question.map(|question| question.into_ts()).transpose()?)
    }

    /// Tells whether anything moved, as do the other moves.
    pub fn slide(&mut self, direction: &str) -> Result<bool, JsError> {
        Ok(self.play(Move::Slide(direction.parse()?)))
    }

    pub fn add(&mut self) -> bool {
        self.play(Move::Add)
    }

    pub fn merge(&mut self) -> bool {
        self.play(Move::Merge(self.chosen))
    }

    /// Chooses or releases a tile. On an empty cell it adds a tile instead, and tells that it did.
    pub fn touch(&mut self, cell: u32) -> bool {
        let bit = 1u64.checked_shl(cell).unwrap_or(0);
        self.chosen ^= bit;
        self.history.position().chosen(bit).is_empty() && self.add()
    }

    /// Takes the greedy strategy on by at least one move, and at least `share` (0 to 1) of the way to its
    /// end, as measured in digits.
    #[wasm_bindgen(js_name = playGreedily)]
    pub fn play_greedily(&mut self, share: f64) -> bool {
        let (rules, end) = (&self.history.setup().rules, &self.maximum.total);
        let target = end >> (end.bits() as f64 * (1.0 - share)) as u64;
        let total = self.history.position().next_greedy_total(rules).max(target / rules.unit * rules.unit);
        total <= *end && self.play(Move::Greedy(total))
    }

    pub fn restart(&mut self) {
        self.history.restart();
        self.show(Vec::new());
    }

    pub fn undo(&mut self) -> bool {
        let is_undone = self.history.undo();
        self.show(Vec::new());
        is_undone
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo().map(|events| self.show(events)).is_some()
    }

    /// For a replay: the position after this many moves.
    pub fn seek(&mut self, moves: usize) {
        let is_next = moves == self.history.progress().0 + 1;
        let events = self.history.seek(moves);
        self.show(if is_next { events } else { Vec::new() });
    }

    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, width: f64, height: f64, x: f64, y: f64) -> Option<usize> {
        render::cell_at(self.faces.size(), vec2(width, height), vec2(x, y))
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        shows_bridges: bool,
        cursor: Option<usize>,
    ) -> Result<Ts<Picture>, JsError> {
        let (position, rules) = (self.history.position(), &self.history.setup().rules);
        let marks = Marks {
            bridges: position.sliding().filter(|_| shows_bridges).map(|game| game.bridges(rules)).unwrap_or_default(),
            chosen: position.chosen(self.chosen),
            cursor: cursor.and_then(|cell| self.faces.size().cells().nth(cell)),
        };
        renderer.paint(&canvas, |frame| self.scene.draw(frame, &self.faces, &marks))
    }

    fn showing(history: History) -> Self {
        let setup = history.setup();
        let (maximum, goal, faces) = (setup.maximum(), setup.goal(), Board::empty(setup.size));
        let mut shown = Self {
            history,
            maximum,
            goal,
            scene: Scene::default(),
            faces,
            news: String::new(),
            chosen: 0,
            is_animated: true,
        };
        shown.show(Vec::new());
        shown
    }

    fn play(&mut self, action: Move) -> bool {
        self.history.play(action).map(|events| self.show(events)).is_some()
    }

    fn show(&mut self, events: Vec<Event<BigUint>>) {
        let Rules { family, unit, .. } = &self.history.setup().rules;
        let face = |value: &BigUint| Face::of(value, family, *unit);
        self.news = status::news(&events);
        self.chosen = 0;
        self.faces = self.history.position().board().map(face);
        let animated = events.into_iter().filter(|_| self.is_animated);
        self.scene.animate(animated.map(|event| event.map(|value| face(&value))).collect());
    }
}
