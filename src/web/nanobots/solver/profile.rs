//! The profile of a trace. The worker keeps the one that it last made.

use crate::nanobots::{Field, Profile};
use crate::web::nanobots::problem;
use serde::Serialize;
use std::cell::RefCell;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

thread_local! {
    static PROFILE: RefCell<Option<Profile>> = const { RefCell::new(None) };
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ProfileTotals {
    bots: Vec<u8>,
    /// Bot-steps on a voxel, a line, a plane, a box, flying, waiting and mustering.
    tasks: Vec<u32>,
    needed_high: u32,
    needless_high: u32,
    needless_energy: f64,
}

#[wasm_bindgen(js_name = openProfile)]
pub fn open_profile(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    trace: &[u8],
    steps: u32,
) -> Result<Ts<ProfileTotals>, JsError> {
    let profile = Profile::new(&problem(source, target, is_lightning)?, trace, steps);
    let whole = profile.tally(0..steps);
    let totals = ProfileTotals {
        bots: profile.bots().to_vec(),
        tasks: whole.tasks().to_vec(),
        needed_high: whole.fields[Field::Needed as usize],
        needless_high: whole.fields[Field::Needless as usize],
        needless_energy: profile.needless_energy() as f64,
    };
    PROFILE.set(Some(profile));
    Ok(totals.into_ts()?)
}

/// For each column: its steps in Low, in needed High and in needless High, and then each bot's seven `tasks`.
#[wasm_bindgen(js_name = profileChart)]
pub fn profile_chart(start: u32, end: u32, columns: u32) -> Vec<u32> {
    let chart = PROFILE.with_borrow(|profile| profile.as_ref().map(|profile| profile.chart(start..end, columns)));
    chart.iter().flatten().flat_map(|tally| tally.fields.iter().chain(tally.bots.as_flattened())).copied().collect()
}

/// The first step of the next stretch of needed or of needless High after `step`, or else of the first.
#[wasm_bindgen(js_name = nextHigh)]
pub fn next_high(is_needed: bool, step: u32) -> Option<u32> {
    PROFILE.with_borrow(|profile| {
        let (profile, field) = (profile.as_ref()?, if is_needed { Field::Needed } else { Field::Needless });
        let starts = || profile.stretches(field).map(|stretch| *stretch.start());
        starts().find(|&start| start > step).or_else(|| starts().next())
    })
}
