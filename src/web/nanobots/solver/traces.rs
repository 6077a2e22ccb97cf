//! Checks a trace, and writes one as text.

use crate::nanobots::{self, Fault, FaultLocation, Rule, Summary, Trace, TraceLines, check};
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

#[wasm_bindgen(js_name = isUnfinished)]
pub fn is_unfinished(trace: &[u8]) -> bool {
    nanobots::is_unfinished(trace)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FaultReport {
    message: String,
    step: u32,
    /// The step with the command to blame.
    cause_step: u32,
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

impl Verdict {
    pub(super) fn valid(summary: Summary) -> Self {
        Self { steps: summary.steps, fault: None, totals: Some(summary.into()), name_warning: None }
    }

    pub(super) fn invalid(fault: &Fault, message: String) -> Self {
        let cause_step = if let Rule::Floating { since, .. } = fault.rule { since } else { fault.step };
        let report = FaultReport { message, step: fault.step, cause_step, location: fault.into() };
        Self { steps: fault.completed_steps(), fault: Some(report), totals: None, name_warning: None }
    }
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
    let verdict = match check(&problem(source, target, is_lightning)?, &bytes) {
        Ok(summary) => Verdict::valid(summary),
        Err(fault) => {
            let trace = Trace { bytes, lines: lines.map(|lines| lines.to_rust()).transpose()? };
            Verdict::invalid(&fault, trace.explain(&fault))
        }
    };
    let FileNames { trace, source, target } = names.to_rust()?;
    let name_warning = nanobots::name_mismatch(&trace, source.as_deref(), target.as_deref(), verdict.fault.is_none());
    Ok(Verdict { name_warning, ..verdict }.into_ts()?)
}
