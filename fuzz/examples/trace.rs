//! Any bytes are a trace with a verdict, and come back whole from their text.
#![no_main]

use cubelab::nanobots::{Content, Problem, Replay, check, open, read_mdl, write_trace_text};

libfuzzer_sys::fuzz_target!(|trace: &[u8]| {
    let mut text = Vec::new();
    write_trace_text(trace, &mut text).expect("memory takes any text");
    assert_eq!(open(&text[..], None).and_then(Content::into_trace).expect("our own text reads").bytes, trace);

    let empty = read_mdl(&[&[8][..], &[0; 64]].concat()).expect("an empty cube is a model");
    let problem = Problem::new(None, Some(empty.matrix)).expect("a target alone is a problem");
    let steps = check(&problem, trace).map_or_else(|fault| fault.completed_steps(), |summary| summary.steps);
    let mut replay = Replay::new(&problem, trace.to_vec());
    // The page indexes a trace before it knows where the trace goes wrong.
    while replay.index_more() {}
    replay.end_at(&problem, steps);
    while replay.index_more() {}
    replay.seek(steps);
    assert_eq!(replay.state().steps, steps);
});
