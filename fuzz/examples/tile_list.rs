//! A game, a size, a merge rule and an amount, a line each, are refused or can be played and saved.
#![no_main]

use cubelab::tiles::{Direction, History, Move, Setup, change};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let Ok(setup) = Setup::parse(lines.next().unwrap_or(""), lines.next(), lines.next()) else { return };
    if let Some(Ok(amount)) = lines.next().map(change::parse_amount) {
        drop(change::greedy(&setup.rules.family, &amount));
    }
    setup.goal();
    let mut history = History::new(setup, 1);
    for action in Direction::ALL.map(Move::Slide).into_iter().chain([Move::Add]) {
        history.play(action);
    }
    assert_eq!(history.save().and_then(|saved| History::open(&saved)).as_ref(), Ok(&history));
});
