//! All that the page says about a game.

use super::TilesScene;
use crate::render::Theme;
use crate::render::tiles::Face;
use crate::tiles::{Event, Family, Move, Tile};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::Tsify;

/// A tile outside the board.
#[derive(Serialize, Tsify)]
pub struct Chip {
    text: String,
    background: String,
    colour: String,
}

impl Chip {
    pub(super) fn of(value: &BigUint, family: &Family, unit: Tile) -> Self {
        let face = Face::of(value, family, unit);
        let colour = face.colour(Theme::Light);
        Self { text: face.text, background: colour.css(), colour: colour.lettering().css() }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TilesStatus {
    game: String,
    size: String,
    merge: &'static str,
    board: Vec<Vec<String>>,
    news: String,
    score: String,
    best: String,
    goal: String,
    preview: Option<Chip>,
    is_won: bool,
    is_over: bool,
    can_undo: bool,
    can_redo: bool,
    moves: u32,
    /// The numbers of the cells chosen for a merge.
    chosen: Vec<u32>,
    chosen_sum: String,
    can_merge: bool,
    can_add: bool,
    least_tile: String,
    total: String,
    tiles: Vec<Chip>,
    best_form: Vec<Chip>,
    form_name: &'static str,
    maximum: String,
    is_maximum_exact: bool,
    has_larger_spawns: bool,
}

impl TilesStatus {
    pub(super) fn of(TilesScene { history, maximum, goal, news, chosen, .. }: &TilesScene) -> Self {
        let (position, setup) = (history.position(), history.setup());
        let (board, rules) = (position.board(), &setup.rules);
        let chips =
            |values: &[BigUint]| values.iter().map(|value| Chip::of(value, &rules.family, rules.unit)).collect();
        let chosen_cells = position.chosen(*chosen);
        Self {
            game: rules.to_string(),
            size: setup.size.to_string(),
            merge: rules.merge.name(),
            board: board.map(BigUint::to_string).rows(),
            news: news.clone(),
            score: position.score().to_string(),
            best: history.best().to_string(),
            goal: goal.to_string(),
            preview: position
                .sliding()
                .and_then(|game| game.preview)
                .map(|tile| Chip::of(&tile.into(), &rules.family, rules.unit)),
            is_won: position.sliding().is_some_and(|game| game.board.largest_tile() >= *goal),
            is_over: position.is_over(rules),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            moves: history.progress().0 as u32,
            chosen: chosen_cells.iter().map(|cell| (cell.row * setup.size.columns() + cell.column) as u32).collect(),
            chosen_sum: chosen_cells.iter().map(|&cell| &board[cell]).sum::<BigUint>().to_string(),
            can_merge: position.after(rules, &Move::Merge(*chosen)).is_some(),
            can_add: position.after(rules, &Move::Add).is_some(),
            least_tile: rules.unit.to_string(),
            total: position.total().to_string(),
            tiles: chips(&board.largest_first()),
            best_form: chips(&position.best_form(rules)),
            form_name: rules.family.form_name(),
            maximum: maximum.total.to_string(),
            is_maximum_exact: maximum.is_exact(),
            has_larger_spawns: rules.has_larger_spawns(),
        }
    }
}

pub(super) fn news(events: &[Event<BigUint>]) -> String {
    let sentence = |event: &Event<BigUint>| match event {
        Event::Slide { .. } => None,
        Event::Merge { value, .. } => Some(format!("Made {value}. ")),
        Event::Spawn { at, value } => Some(format!("New {value} in row {}, column {}. ", at.row + 1, at.column + 1)),
    };
    events.iter().filter_map(sentence).collect()
}
