//! Nanobot construction, from the ICFP Programming Contest 2018.
//! Space is a cube of side R. x runs left to right, y up, and z near to far: a left-handed frame.

mod command;
pub mod editor;
mod flood;
mod formats;
pub mod gallery;
mod geometry;
mod grounding;
pub mod import;
mod inspect;
mod matrix;
pub mod planners;
mod problem;
mod replay;
mod sculpture;
mod simulator;

pub use command::{Command, DecodeError, Edit};
pub use flood::floating_part;
pub use formats::{
    FileKind, FileName, MAX_FILE_BYTES, MODEL_TEXT_PREFIX, Model, ModelError, ModelTextError, Role, TraceLines,
    TraceTextError, entry_name, model_text_has_colours, read_model, read_model_text, read_trace_lines, read_trace_text,
    write_model, write_model_text, write_snapshot, write_trace_text, wrong_models,
};
pub use geometry::{Offset, Region, Voxel};
pub use inspect::{Defect, count_hollows, find_defect};
pub use matrix::{MAX_RESOLUTION, Matrix};
pub use problem::{MAX_BOTS, Problem, ProblemError, Round};
pub use replay::{Chronicle, Filling, Landmark, LayerStop, Replay, Sample};
pub use sculpture::Sculpture;
pub use simulator::{Bot, Energy, Fault, Harmonics, Rule, State, Summary, check, vet_trace};
