//! One step of either method, for the page to lay out.

use crate::expogo::{bits, halving};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The most columns that are sent; a longer number is shown around the bit in question.
const COLUMNS: u64 = 48;

/// The reason for jump number `jump`, counted from zero.
#[wasm_bindgen(js_name = halvingLesson)]
pub fn halving_lesson(target: &str, jump: usize) -> Result<Option<String>, JsError> {
    Ok(halving::steps(&target.parse()?).nth(jump).map(|step| step.to_string()))
}

/// Columns count from the lowest one sent, and the rows list them in that order.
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
    let jumps = crate::expogo::shortest_path(&target).map_or(0, |path| path.0.len() as u64);
    let lowest = step.bit.saturating_sub(COLUMNS / 4).min(jumps.saturating_sub(COLUMNS));
    let row = |distance: &BigUint| {
        (lowest..jumps.min(lowest + COLUMNS)).map(|bit| if distance.bit(bit) { '1' } else { '0' }).collect()
    };
    let lesson = BitsLesson {
        text: step.to_string(),
        before: step.before.each_ref().map(row),
        after: step.after.each_ref().map(row),
        axis: step.axis as u32,
        column: (step.bit - lowest) as u32,
        last_changed: (step.last_changed() - lowest) as u32,
        has_conflict: step.has_conflict,
    };
    Ok(Some(lesson.into_ts()?))
}
