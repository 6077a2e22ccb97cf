use super::renderer::{Canvas, Picture, Renderer};
use crate::render::tiles::Scene;
use crate::tiles::{Event, Game, Rules, Tile};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TilesStatus {
    #[tsify(type = "number[][]")]
    board: Vec<Vec<Tile>>,
    score: u64,
    goal: u64,
    is_won: bool,
    is_over: bool,
    can_undo: bool,
}

#[wasm_bindgen]
pub struct TilesScene {
    game: Game,
    scene: Scene,
}

#[wasm_bindgen]
impl TilesScene {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, size: &str, seed: &str) -> Result<Self, JsError> {
        let not_a_seed =
            |_| JsError::new(&format!("\"{seed}\" is not a seed; give a whole number from 0 to {}", u64::MAX));
        let game = Game::new(Rules::named(game)?, size.parse()?, seed.trim().parse().map_err(not_a_seed)?);
        Ok(Self { game, scene: Scene::default() })
    }

    pub fn status(&self) -> Result<Ts<TilesStatus>, JsError> {
        let game = &self.game;
        let status = TilesStatus {
            board: game.board().rows(),
            score: game.score(),
            goal: game.rules().goal,
            is_won: game.is_won(),
            is_over: game.is_over(),
            can_undo: game.can_undo(),
        };
        Ok(status.into_ts()?)
    }

    /// Tells whether anything moved.
    pub fn play(&mut self, direction: &str, is_animated: bool) -> Result<bool, JsError> {
        let events = self.game.play(direction.parse()?);
        Ok(self.show(events, is_animated))
    }

    pub fn restart(&mut self, is_animated: bool) {
        let events = self.game.restart();
        self.show(events, is_animated);
    }

    pub fn undo(&mut self) -> bool {
        self.scene.animate(Vec::new());
        self.game.undo()
    }

    pub fn draw(&mut self, renderer: &mut Renderer, canvas: Ts<Canvas>) -> Result<Ts<Picture>, JsError> {
        renderer.paint(&canvas, |frame| self.scene.draw(frame, self.game.board()))
    }

    fn show(&mut self, events: Vec<Event>, is_animated: bool) -> bool {
        let has_changed = !events.is_empty();
        if has_changed {
            self.scene.animate(if is_animated { events } else { Vec::new() });
        }
        has_changed
    }
}
