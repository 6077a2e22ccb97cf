//! Code Jam input is refused, or each path that it gives lands on its target.
#![no_main]

use cubelab::expogo::{code_jam, shortest_path};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for target in code_jam::targets(text).into_iter().flatten() {
        if let Some(path) = shortest_path(&target) {
            assert_eq!(path.landings().last().unwrap_or_default(), target);
        }
    }
});
