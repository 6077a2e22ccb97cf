//! Whatever is typed in the trace editor has a verdict, whose line is one of the text's or the one after them.
#![no_main]

use cubelab::nanobots::{Draft, Matrix, Problem};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = text.split(['\n', '\r']).count() as u64;
    let draft = Draft::new(text);
    assert!(draft.step_lines().iter().all(|&[first, last]| 1 <= first && first <= last && last <= lines));
    let problem = Problem::new(None, Some(Matrix::empty(8))).expect("a target alone is a problem");
    if let Err(fault) = draft.check(&problem) {
        assert!((1..=lines + 1).contains(&fault.line));
    }
});
