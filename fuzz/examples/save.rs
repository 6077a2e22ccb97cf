//! A saved or shared game that opens is saved again without loss.
#![no_main]

use cubelab::tiles::History;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut history) = History::open(text) else { return };
    if let Ok(saved) = history.save() {
        assert_eq!(History::open(&saved).and_then(|again| again.save()), Ok(saved));
    }
    history.redo();
    history.undo();
});
