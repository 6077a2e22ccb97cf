use crate::expogo::code_jam;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Cases {
    count: u32,
    /// A line for each case.
    targets: String,
}

/// Validates every case. Solving is left to `answerCases`, since a page shows only a few at a time.
#[wasm_bindgen(js_name = readCases)]
pub fn read_cases(input: &str) -> Result<Ts<Cases>, JsError> {
    let mut cases = Cases { count: 0, targets: String::new() };
    for line in code_jam::case_lines(input)? {
        cases.count += 1;
        cases.targets.extend([line, "\n"]);
    }
    Ok(cases.into_ts()?)
}

/// Answers some consecutive lines of `Cases.targets`, numbering the cases from `first`.
#[wasm_bindgen(js_name = answerCases)]
pub fn answer_cases(targets: &str, first: usize) -> Result<String, JsError> {
    targets.lines().zip(first..).map(|(line, case)| Ok(code_jam::answer_line(case, &line.parse()?) + "\n")).collect()
}
