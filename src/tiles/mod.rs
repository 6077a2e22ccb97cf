//! Sliding-tile games after Gabriele Cirulli's 2048, and David Eppstein's theorem on when they end.
//! Rows run top to bottom and columns left to right, both from zero. An empty cell holds 0.

mod abstract_game;
mod board;
pub mod change;
mod family;
mod game;
mod goal;
mod history;
pub mod maximum;
pub mod player;
mod position;
mod rules;
mod save;
mod script;
mod slide;
mod sliding_game;
pub mod solver;
mod spawns;

pub use board::{Board, BoardError, Cell, Size};
pub use family::{Family, FamilyError};
pub use game::{Game, InvalidSeed, parse_seed};
pub use goal::Goal;
pub use history::History;
pub use position::{Move, Position};
pub use rules::{MergeRule, Rules, RulesError, Setup};
pub use save::SaveError;
pub use script::ScriptError;
pub use slide::{Direction, Event, SlideOutcome, UnknownDirection, slide};
pub use sliding_game::SlidingGame;
pub use spawns::{Spawns, SpawnsError};

/// A tile of a sliding game. The abstract game and the theorem use big integers.
pub type Tile = u64;

/// Small enough that a full board's total is below 2⁵³, so JSON readers hold it exactly.
pub const MAX_TILE: Tile = 1 << 46;
