//! A model as text that opens is written back the same.
#![no_main]

use cubelab::nanobots::{read_code, write_code};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(sculpture) = read_code(text) else { return };
    let again = read_code(&write_code(&sculpture)).expect("our own text reads");
    assert_eq!(write_code(&again), write_code(&sculpture));
});
