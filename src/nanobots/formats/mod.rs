//! The files that hold models and traces. A binary trace is just its commands: see [`Command`](super::Command).

mod code;
mod kind;
mod model;
pub(super) mod shapes;
mod trace_text;

pub use code::{CODE_PREFIX, CodeError, code_has_colours, read_code, write_code};
pub use kind::FileKind;
pub(super) use kind::opens_like_trace;
pub use model::{Model, ModelError, read_model, write_model, write_snapshot};
pub use trace_text::{TextError, read_trace_text, write_trace_text};

/// Over ten times the contest's longest default trace.
pub const MAX_FILE_BYTES: usize = 256 << 20;
