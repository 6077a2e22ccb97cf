//! Sliding-tile games after Gabriele Cirulli's 2048.
//! Rows run top to bottom and columns left to right, both from zero. An empty cell holds 0.

mod board;
mod game;
mod rules;
mod slide;

pub use board::{Board, BoardError, Cell, Size};
pub use game::Game;
pub use rules::{Rules, UnknownGame};
pub use slide::{Direction, Event, Moved, UnknownDirection, slide};

pub type Tile = u64;
