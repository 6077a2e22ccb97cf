//! A game, a size, a merge rule and an amount, a line each, are refused or can be played and saved.
//! As a list of coins, the text is refused or makes change.
#![no_main]

use cubelab::tiles::{Direction, Family, History, Move, Setup, change};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(coins) = Family::of_coins(text) {
        let amount = 97u8.into();
        assert!(change::greedy(&coins, &amount).is_ok_and(|paid| change::shortfall(&paid, &amount) <= amount));
        assert!(change::optimal(&coins, &amount).into_iter().all(|paid| change::shortfall(&paid, &amount).bits() == 0));
    }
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
