//! Everything that the page shows about a game, apart from its picture.

use crate::tiles::{Event, Game, Spawns};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameStatus {
    game: String,
    size: String,
    merge: &'static str,
    /// The position that the game starts from, unless that is dealt.
    opening: Option<String>,
    /// The new tiles, unless they are random.
    spawn: Option<String>,
    family: String,
    /// The least tile. Tiles are the family's values times this.
    unit: u32,
    is_abstract: bool,
    /// Whether `game` is a list of values and not a name.
    is_typed: bool,
    board: Vec<Vec<String>>,
    /// What the last move did, in words for a screen reader.
    announcement: String,
    score: String,
    best: String,
    goal: String,
    /// Whether the merge rule can make no tile past `goal`.
    is_goal_ceiling: bool,
    preview: Option<String>,
    is_won: bool,
    is_over: bool,
    can_undo: bool,
    can_redo: bool,
    moves: u32,
    /// The cells selected for a merge, numbered row by row.
    selected: Vec<u32>,
    selected_sum: String,
    can_merge: bool,
    can_add: bool,
    total: String,
    /// Largest first, as is `greedyForm`.
    tiles: Vec<String>,
    greedy_form: Vec<String>,
    form_name: &'static str,
    maximum: String,
    is_maximum_exact: bool,
    is_past_known_play: bool,
    has_larger_spawns: bool,
}

impl GameStatus {
    pub(super) fn of(game: &Game) -> Self {
        let (history, position, rules) = (game.history(), game.position(), game.rules());
        let (board, setup) = (position.board(), history.setup());
        let texts = |values: &[BigUint]| values.iter().map(BigUint::to_string).collect();
        Self {
            game: rules.to_string(),
            size: board.size().to_string(),
            merge: rules.merge.name(),
            opening: setup.opening.as_ref().map(ToString::to_string),
            spawn: (setup.spawns != Spawns::Random).then(|| setup.spawns.to_string()),
            family: rules.family.to_string(),
            unit: rules.unit as u32,
            is_abstract: rules.is_abstract(),
            is_typed: rules.family.is_typed(),
            board: board.map(BigUint::to_string).rows(),
            announcement: game.last_events().iter().filter_map(sentence).collect(),
            score: position.score().to_string(),
            best: history.best().to_string(),
            goal: game.goal().tile.to_string(),
            is_goal_ceiling: game.goal().is_ceiling,
            preview: position.sliding().and_then(|game| game.preview).map(|tile| tile.to_string()),
            is_won: game.is_won(),
            is_over: position.is_over(rules),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            moves: history.progress().0 as u32,
            selected: game.selected_cells().into_iter().map(|cell| board.size().index_of(cell) as u32).collect(),
            selected_sum: game.selected_sum().to_string(),
            can_merge: game.can_merge(),
            can_add: game.can_add(),
            total: position.total().to_string(),
            tiles: texts(&board.largest_first()),
            greedy_form: texts(&position.greedy_form(rules)),
            form_name: rules.family.form_name(),
            maximum: game.maximum().total.to_string(),
            is_maximum_exact: game.maximum().is_exact(),
            is_past_known_play: game.is_past_known_play(),
            has_larger_spawns: rules.has_larger_spawns(),
        }
    }
}

fn sentence(event: &Event<BigUint>) -> Option<String> {
    match event {
        Event::Slide { .. } => None,
        Event::Merge { value, .. } => Some(format!("Made {value}. ")),
        Event::Spawn { at, value } => Some(format!("New {value} in row {}, column {}. ", at.row + 1, at.column + 1)),
    }
}
