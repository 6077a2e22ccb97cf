//! A trace as text is refused, or is read and has a verdict that can be explained.
#![no_main]

use cubelab::nanobots::{Content, Matrix, Problem, Role, check, open};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(Content::Trace(trace)) = open(text, Some(Role::Trace)).map_err(|error| error.to_string()) else {
        return;
    };
    let problem = Problem::new(None, Some(Matrix::empty(8))).expect("a target alone is a problem");
    if let Err(fault) = check(&problem, &trace.bytes) {
        assert!(trace.explain(&fault).contains(&fault.to_string()));
    }
});
