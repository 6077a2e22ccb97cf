//! Nanobot construction, from the ICFP Programming Contest 2018.
//! Space is a cube of side R. x runs left to right, y up, and z near to far: a left-handed frame.

mod command;
mod files;
mod flood;
pub mod gallery;
mod geometry;
mod grounding;
mod inspect;
mod matrix;
pub mod planners;
mod problem;
mod replay;
mod simulator;

pub use command::{Command, DecodeError, Edit};
pub use files::{FileKind, MAX_FILE_BYTES, ModelError, read_model, write_model};
pub use geometry::{Offset, Region, Voxel};
pub use inspect::{Defect, count_hollows, find_defect};
pub use matrix::{MAX_RESOLUTION, Matrix};
pub use problem::{MAX_BOTS, Problem, ProblemError};
pub use replay::Replay;
pub use simulator::{Bot, Fault, Harmonics, Rule, State, Summary, check};
