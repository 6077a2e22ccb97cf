//! The board's picture, and the colours of tiles that the page shows outside it.

use super::game::TileGame;
use crate::render::Theme;
use crate::render::tiles::{Highlights, Scene, TileStyle};
use crate::tiles::Family;
use crate::web::renderer::{Canvas, Picture, Renderer};
use serde::Serialize;
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Draws a copy of a position. It neither keeps nor changes the game.
#[wasm_bindgen]
pub struct TileScene(Scene);

#[wasm_bindgen]
impl TileScene {
    /// Takes the game's position, and if `is_animated`, the events of the move that led to it.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &TileGame, is_animated: bool) -> Self {
        let TileGame(game) = game;
        Self(Scene::new(game.position(), if is_animated { game.last_events() } else { &[] }, game.rules()))
    }

    /// Lets the effects of the move that `previous` shows run on in this scene.
    pub fn follow(&mut self, previous: &mut Self) {
        self.0.follow(&mut previous.0);
    }

    /// Cells are numbered row by row, here and in `draw`.
    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, width: f64, height: f64, x: f64, y: f64) -> Option<usize> {
        self.0.cell_at(vec2(width, height), vec2(x, y))
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        shows_bridges: bool,
        selected: &[usize],
        highlighted: &[usize],
        cursor: Option<usize>,
    ) -> Result<Ts<Picture>, JsError> {
        renderer
            .paint(&canvas, |frame| self.0.draw(frame, &Highlights { shows_bridges, selected, highlighted, cursor }))
    }
}

/// The text and CSS colours of a tile or a coin outside the board.
#[derive(Serialize, Tsify)]
pub struct ChipStyle {
    text: String,
    /// Of its face, its edge and its text: in the light theme, and then in the dark.
    colours: Vec<String>,
}

/// `largest` is the board's largest tile, and `family` and `unit` are as its status gives them. Coins have a unit of 1.
#[wasm_bindgen(js_name = chipStyle)]
pub fn chip_style(value: &str, largest: &str, family: &str, unit: u32) -> Result<Ts<ChipStyle>, JsError> {
    let style = TileStyle::of(&value.parse()?, &largest.parse()?, &Family::of_coins(family)?, unit.into());
    let themes = [Theme::Light, Theme::Dark].map(|theme| style.colours(theme));
    let colours = themes.iter().flat_map(|tile| [tile.face, tile.edge, tile.text]).map(|colour| colour.css()).collect();
    Ok(ChipStyle { text: style.text, colours }.into_ts()?)
}
