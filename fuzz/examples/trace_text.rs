//! A trace as text is read or refused.
#![no_main]

use cubelab::nanobots::read_trace_text;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    drop(read_trace_text(text).map_err(|error| error.to_string()));
});
