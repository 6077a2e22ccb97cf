//! A model as text that opens is written back the same.
#![no_main]

use cubelab::nanobots::{read_model_text, write_model_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(model) = read_model_text(text) else { return };
    let again = read_model_text(&write_model_text(&model)).expect("our own text reads");
    assert_eq!(write_model_text(&again), write_model_text(&model));
});
