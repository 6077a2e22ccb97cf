//! A game, without its picture.

use super::inputs::{GameSetup, SearchInput};
use super::status::GameStatus;
use crate::tiles::{Board, Game, Goal, History, Rules, Tile, parse_seed, slide};
use crate::web::Titled;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = tileGames)]
pub fn tile_games() -> Result<Vec<Ts<Titled>>, JsError> {
    Rules::catalogue().map(|(name, title)| Ok(Titled { name, title }.into_ts()?)).collect()
}

/// Whether `text` is a game's name, or a list of values that can be tiles.
#[wasm_bindgen(js_name = isGame)]
pub fn is_game(text: &str) -> bool {
    text.parse::<Rules>().is_ok()
}

#[derive(Serialize, Tsify)]
pub struct Slid {
    after: Vec<Vec<Tile>>,
    points: f64,
}

/// One move by the setup's rules, without a new tile.
#[wasm_bindgen(js_name = slideBoard)]
pub fn slide_board(
    setup: Ts<GameSetup>,
    #[wasm_bindgen(unchecked_param_type = "number[][]")] rows: JsValue,
    direction: &str,
) -> Result<Ts<Slid>, JsError> {
    let (rules, rows): (_, Vec<Vec<Tile>>) = (setup.to_rust()?.parse()?.rules, serde_wasm_bindgen::from_value(rows)?);
    let moved = slide(&Board::from_rows(&rows, &rules)?, direction.parse()?, &rules);
    Ok(Slid { after: moved.board.rows(), points: moved.points as f64 }.into_ts()?)
}

/// The text of the game in which `moves` have been played.
#[wasm_bindgen(js_name = scriptedGame)]
pub fn scripted_game(setup: Ts<GameSetup>, seed: &str, moves: &str) -> Result<String, JsError> {
    let mut history = History::new(setup.to_rust()?.parse()?, parse_seed(seed)?);
    history.play_script(moves)?;
    Ok(history.share())
}

/// Each method that makes a move returns false if the position did not change.
#[wasm_bindgen]
pub struct TileGame(pub(super) Game);

#[wasm_bindgen]
impl TileGame {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<GameSetup>, seed: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(History::new(setup.to_rust()?.parse()?, parse_seed(seed)?))))
    }

    /// Opens the text of `save` or `share`.
    pub fn open(text: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(History::open(text)?)))
    }

    /// Absent if the game is too long for the format.
    pub fn save(&self) -> Option<String> {
        self.0.history().save().ok()
    }

    pub fn share(&self) -> String {
        self.0.history().share()
    }

    pub fn status(&self) -> Result<Ts<GameStatus>, JsError> {
        Ok(GameStatus::of(&self.0).into_ts()?)
    }

    /// See [`crate::tiles::Position::place_values`].
    #[wasm_bindgen(js_name = placeValues)]
    pub fn place_values(&self, limit: usize) -> Vec<String> {
        self.0.position().place_values(self.0.rules(), limit).iter().map(ToString::to_string).collect()
    }

    /// The game's least tiles.
    pub fn tiles(&self, count: usize) -> Vec<String> {
        self.0.rules().tiles().take(count).map(|tile| tile.to_string()).collect()
    }

    /// See [`Goal::needs_runs`].
    #[wasm_bindgen(js_name = needsRuns)]
    pub fn needs_runs(&self) -> bool {
        Goal::needs_runs(self.0.history().setup())
    }

    /// The argument for `rateMoves`. Absent in the abstract game.
    #[wasm_bindgen(js_name = searchInput)]
    pub fn search_input(&self) -> Result<Option<Ts<SearchInput>>, JsError> {
        let rules = self.0.rules();
        let input = self.0.position().sliding().map(|game| SearchInput {
            game: rules.to_string(),
            merge: rules.merge.name().to_owned(),
            board: game.board.rows(),
            preview: game.preview,
        });
        Ok(input.map(|input| input.into_ts()).transpose()?)
    }

    pub fn slide(&mut self, direction: &str) -> Result<bool, JsError> {
        Ok(self.0.slide(direction.parse()?))
    }

    pub fn add(&mut self) -> bool {
        self.0.add()
    }

    pub fn merge(&mut self) -> bool {
        self.0.merge()
    }

    /// Selects or deselects a tile, or adds one if the cell is empty. Only adding is a move.
    pub fn tap(&mut self, cell: usize) -> bool {
        self.0.tap(cell)
    }

    /// Plays the greedy strategy for at least one move, and at least to `progress`, from 0 to 1.
    #[wasm_bindgen(js_name = playGreedily)]
    pub fn play_greedily(&mut self, progress: f64) -> bool {
        self.0.play_greedily(progress)
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    /// Starts the game that `other` is at, keeping this one's best score and undo history.
    #[wasm_bindgen(js_name = continueWith)]
    pub fn continue_with(&mut self, other: &Self) {
        self.0.continue_with(&other.0);
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.0.redo()
    }

    /// Goes to the position after this many moves.
    pub fn seek(&mut self, moves: usize) {
        self.0.seek(moves);
    }
}
