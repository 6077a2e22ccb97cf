//! Expogo, from Google Code Jam 2020 round 1B.
//! Jump `n`, counted from zero, covers `2^n` cells. East is +x; north is +y.
//!
//! [`shortest_path`] gives the answer directly. [`halving`] and [`bits`] reach the same answer a jump at a
//! time, and say why each jump is right.

mod attempt;
pub mod bits;
pub mod code_jam;
pub mod halving;
mod path;
mod point;

pub use attempt::{Attempt, AttemptStatus, NextJump};
pub use path::{
    Direction, IMPOSSIBLE, InvalidPath, Path, PathSummary, answer, is_reachable, path_summary, shortest_path, verdict,
};
pub use point::{MAX_DIGITS, Point, PointError};
