//! One step of either method, for the page to lay out.

use crate::expogo::{bits, halving};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The reason for jump number `jump`, counted from zero.
#[wasm_bindgen(js_name = halvingLesson)]
pub fn halving_lesson(target: &str, jump: usize) -> Result<Option<String>, JsError> {
    Ok(halving::steps(&target.parse()?).nth(jump).map(|step| step.to_string()))
}

/// The rows have only the shown columns, lowest first, and `column` and `last_changed` are indices into them.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BitsLesson {
    text: String,
    before: [String; 2],
    after: [String; 2],
    axis: u32,
    column: u32,
    last_changed: u32,
    has_conflict: bool,
}

#[wasm_bindgen(js_name = bitsLesson)]
pub fn bits_lesson(target: &str, jump: usize) -> Result<Option<Ts<BitsLesson>>, JsError> {
    let target = target.parse()?;
    let Some(step) = bits::steps(&target).nth(jump) else { return Ok(None) };
    let columns = bits::shown_columns(&target, step.bit);
    let row = |distance: &BigUint| columns.clone().map(|bit| if distance.bit(bit) { '1' } else { '0' }).collect();
    let lesson = BitsLesson {
        text: step.to_string(),
        before: step.before.each_ref().map(row),
        after: step.after.each_ref().map(row),
        axis: step.axis as u32,
        column: (step.bit - columns.start) as u32,
        last_changed: (step.last_changed() - columns.start) as u32,
        has_conflict: step.has_conflict,
    };
    Ok(Some(lesson.into_ts()?))
}
