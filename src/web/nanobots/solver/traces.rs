//! Checks a trace, and writes one as text.

use crate::nanobots::{self, FaultLocation, Summary, Trace, TraceLines, check};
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

/// A [`Summary`], with the energy as text, since it can pass 2⁵³.
#[derive(Serialize, Tsify)]
pub struct Totals {
    energy: String,
    steps: u32,
    high_steps: u32,
    max_bots: u32,
}

impl From<Summary> for Totals {
    fn from(Summary { energy, steps, high_steps, max_bots }: Summary) -> Self {
        Self { energy: energy.to_string(), steps, high_steps, max_bots: max_bots as u32 }
    }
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
    /// Of a valid trace.
    #[tsify(optional)]
    totals: Option<Totals>,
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
    let (steps, fault, totals) = match check(&problem(source, target, is_lightning)?, &bytes) {
        Ok(summary) => (summary.steps, None, Some(summary.into())),
        Err(fault) => {
            let trace = Trace { bytes, lines: lines.map(|lines| lines.to_rust()).transpose()? };
            let report = FaultReport { message: trace.explain(&fault), step: fault.step, location: (&*fault).into() };
            (fault.completed_steps(), Some(report), None)
        }
    };
    let FileNames { trace, source, target } = names.to_rust()?;
    let name_warning = nanobots::name_mismatch(&trace, source.as_deref(), target.as_deref(), fault.is_none());
    Ok(Verdict { steps, fault, totals, name_warning }.into_ts()?)
}
