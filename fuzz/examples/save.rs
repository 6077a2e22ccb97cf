//! A saved or shared game that opens is saved again without loss.
#![no_main]

use cubelab::tiles::History;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut history) = History::open(text) else { return };
    assert_eq!(History::open(&history.save()).map(|again| again.save()), Ok(history.save()));
    history.redo();
    history.undo();
});
