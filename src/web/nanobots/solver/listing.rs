//! The listing of a trace. The worker keeps the trace that it last opened.

use crate::nanobots::Listing;
use serde::Serialize;
use std::cell::RefCell;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

thread_local! {
    static LISTING: RefCell<Option<Listing>> = const { RefCell::new(None) };
}

#[derive(Serialize, Tsify)]
pub struct ListingSize {
    lines: u32,
    /// The lines after this many have bytes that are no command.
    steps: u32,
}

#[wasm_bindgen(js_name = openListing)]
pub fn open_listing(trace: Vec<u8>) -> Result<Ts<ListingSize>, JsError> {
    let listing = Listing::new(trace);
    let size = ListingSize { lines: listing.line_count() as u32, steps: listing.steps() as u32 };
    LISTING.set(Some(listing));
    Ok(size.into_ts()?)
}

#[wasm_bindgen(js_name = listLines)]
pub fn list_lines(start: usize, end: usize) -> Vec<String> {
    LISTING.with_borrow(|listing| listing.iter().flat_map(|listing| listing.lines(start..end)).collect())
}
