//! The files that hold models and traces. A binary trace is just its commands: see [`Command`](super::Command).

mod kind;
mod model;
mod model_text;
mod names;
pub(super) mod shapes;
mod trace_lines;
mod trace_text;

pub use kind::FileKind;
pub(super) use kind::opens_like_trace;
pub use model::{Model, ModelError, read_model, write_model, write_snapshot};
pub use model_text::{MODEL_TEXT_PREFIX, ModelTextError, model_text_has_colours, read_model_text, write_model_text};
pub use names::{FileName, Role, entry_name, wrong_models};
pub use trace_lines::TraceLines;
pub use trace_text::{TraceTextError, read_trace_lines, read_trace_text, write_trace_text};

/// Over ten times the contest's longest default trace.
pub const MAX_FILE_BYTES: usize = 256 << 20;
