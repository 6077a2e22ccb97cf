//! A trace as text is refused, or is read and has a verdict that can be explained.
#![no_main]

use cubelab::nanobots::{Matrix, Problem, check, read_trace_lines};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok((trace, lines)) = read_trace_lines(text).map_err(|error| error.to_string()) else { return };
    let problem = Problem::new(None, Some(Matrix::empty(8))).expect("a target alone is a problem");
    if let Err(fault) = check(&problem, &trace) {
        assert!(lines.explain(&fault, &trace).contains(&fault.to_string()));
    }
});
