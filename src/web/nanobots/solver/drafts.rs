//! Traces as text that the reader is editing.

use super::traces::Verdict;
use crate::nanobots::{Draft, DraftFault, Listing};
use crate::web::nanobots::problem;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The text to start from, or `undefined` if it would have more than `limit` characters.
#[wasm_bindgen(js_name = writeDraft)]
pub fn write_draft(trace: Vec<u8>, limit: usize) -> Option<String> {
    Listing::new(trace).text(limit)
}

/// The binary trace, as far as the text parses.
#[wasm_bindgen(js_name = readDraft, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn read_draft(text: &str) -> Vec<u8> {
    Draft::new(text).bytes
}

/// Lines count from 1.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckedDraft {
    verdict: Verdict,
    fault_line: Option<u32>,
    /// The first and the last line of each step.
    step_lines: Vec<[u32; 2]>,
}

#[wasm_bindgen(js_name = checkDraft)]
pub fn check_draft(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    text: &str,
) -> Result<Ts<CheckedDraft>, JsError> {
    let draft = Draft::new(text);
    let step_lines = draft.step_lines().into_iter().map(|lines| lines.map(|line| line as u32)).collect();
    let (verdict, fault_line) = match draft.check(&problem(source, target, is_lightning)?) {
        Ok(summary) => (Verdict::valid(summary), None),
        Err(DraftFault { line, message, fault }) => (Verdict::invalid(&fault, message), Some(line as u32)),
    };
    Ok(CheckedDraft { verdict, fault_line, step_lines }.into_ts()?)
}
