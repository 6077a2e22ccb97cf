//! Checks a trace, and writes one as text.

use crate::nanobots::{self, FaultLocation, Trace, TraceLines, check};
use crate::web::nanobots::problem;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = writeTraceText)]
pub fn write_trace_text(trace: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut text = Vec::new();
    nanobots::write_trace_text(trace, &mut text)?;
    Ok(text)
}

#[derive(Serialize, Tsify)]
pub struct FaultReport {
    message: String,
    step: u32,
    location: FaultLocation,
}

#[derive(Deserialize, Tsify)]
pub struct FileNames {
    trace: String,
    source: Option<String>,
    target: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The steps that can be played: all of them, or those before the fault.
    steps: u32,
    fault: Option<FaultReport>,
    /// Set if the files' names suggest that the trace was run on the wrong models.
    name_warning: Option<String>,
}

/// With `lines`, a fault's message names its line.
#[wasm_bindgen(js_name = checkTrace)]
pub fn check_trace(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    bytes: Vec<u8>,
    lines: Option<Ts<TraceLines>>,
    names: Ts<FileNames>,
) -> Result<Ts<Verdict>, JsError> {
    let (steps, fault) = match check(&problem(source, target, is_lightning)?, &bytes) {
        Ok(summary) => (summary.steps, None),
        Err(fault) => {
            let trace = Trace { bytes, lines: lines.map(|lines| lines.to_rust()).transpose()? };
            let report = FaultReport { message: trace.explain(&fault), step: fault.step, location: (&*fault).into() };
            (fault.completed_steps(), Some(report))
        }
    };
    let FileNames { trace, source, target } = names.to_rust()?;
    let name_warning = nanobots::name_mismatch(&trace, source.as_deref(), target.as_deref(), fault.is_none());
    Ok(Verdict { steps, fault, name_warning }.into_ts()?)
}
