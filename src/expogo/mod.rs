//! Expogo, from Google Code Jam 2020 round 1B.
//! Jump `n`, counted from zero, covers `2^n` cells. East is +x; north is +y.

pub mod code_jam;
mod path;
mod point;

pub use path::{Direction, IMPOSSIBLE, Path, answer, is_reachable, shortest_path};
pub use point::{MAX_DIGITS, Point, PointError};
