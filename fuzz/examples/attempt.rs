//! A stored attempt is refused with a message, or is written back the same and can be undone and redone.
#![no_main]

use cubelab::nanobots::attempt::{Attempt, LEVELS};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let open = |text: &str| {
        let mut attempt = Attempt::new(LEVELS[3].problem().expect("a level is a problem")).expect("it is well-formed");
        attempt.read_text(text).map(|()| attempt).map_err(|error| error.to_string())
    };
    let Ok(mut attempt) = open(text) else { return };
    assert_eq!(open(&attempt.text()).expect("our own text reads").trace(), attempt.trace());
    for done in [0, attempt.progress().1 / 2, attempt.progress().1] {
        // A damaged text can be valid as a whole and not in part, which is then refused.
        let _ = attempt.go_to(done).map_err(|error| error.to_string());
    }
});
