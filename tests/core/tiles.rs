use cubelab::tiles::player::evaluate;
use cubelab::tiles::{Board, Direction, Event, History, Move, Rules, SaveError, Setup, SlidingGame, slide};
use proptest::prelude::*;
use std::cell::Cell;

fn setup(game: &str, size: &str, merge: &str) -> Setup {
    Setup::parse(game, Some(size), Some(merge)).unwrap()
}

fn any_setup() -> impl Strategy<Value = Setup> {
    let games: Vec<&str> = Rules::catalogue().map(|(name, _)| name).chain(["1,2,4,7"]).collect();
    (prop::sample::select(games), "[2-8]x[2-8]", "pair|group")
        .prop_map(|(game, size, merge)| setup(game, &size, &merge))
}

fn any_moves() -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 150)
}

/// Applies the events one by one, as an animation would.
fn apply_events(before: &Board, events: &[Event]) -> Board {
    let (mut left, mut after) = (before.clone(), Board::empty(before.size()));
    for &event in events {
        match event {
            Event::Slide { from, to, value } => {
                assert_eq!(std::mem::take(&mut left[from]), value);
                after[to] += value;
            }
            Event::Merge { at, value } => assert_eq!(after[at], value),
            Event::Spawn { at, value } => assert_eq!(std::mem::replace(&mut after[at], value), 0),
        }
    }
    assert_eq!(left.largest_tile(), 0, "every tile has an event");
    after
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn events_explain_each_move_and_conserve_the_total(setup in any_setup(), seed: u64, moves in any_moves()) {
        let mut game = SlidingGame::deal(&setup, seed);
        for direction in moves {
            let before = game.clone();
            match game.play(&setup, direction) {
                None => prop_assert_eq!(&game, &before),
                Some(events) => {
                    prop_assert_eq!(&apply_events(&before.board, &events), &game.board);
                    prop_assert_eq!(events.iter().filter(|event| matches!(event, Event::Spawn { .. })).count(), 1);
                }
            }
            prop_assert!(game.board.occupied().all(|cell| setup.rules.is_tile(game.board[cell])));
        }
    }

    #[test]
    fn undo_inverts_redo_repeats_and_a_save_replays(setup in any_setup(), seed: u64, moves in any_moves(), restart_at in 0..150usize) {
        let mut history = History::new(setup, seed);
        let mut positions = vec![history.position().clone()];
        for (index, direction) in moves.into_iter().enumerate() {
            let is_made = if index == restart_at { history.restart(); true } else { history.play(Move::Slide(direction)).is_some() };
            positions.extend(is_made.then(|| history.position().clone()));
        }
        prop_assert_eq!(History::open(&history.share()).unwrap().position().clone(), history.position().clone());
        for earlier in positions.iter().rev().skip(1) {
            prop_assert!(history.undo() && history.position() == earlier);
        }
        prop_assert!(!history.undo());
        let mut opened = History::open(&history.save().unwrap()).unwrap();
        prop_assert_eq!(opened.best(), history.best());
        for later in &positions[1..] {
            prop_assert!(opened.redo().is_some() && opened.position() == later);
        }
        prop_assert!(opened.redo().is_none());
    }

    // In Threes the opening tiles already have a score.
    #[test]
    fn the_best_score_is_the_highest_that_was_shown(seed: u64, restarts in 0..5usize) {
        let mut history = History::new(setup("threes", "4x4", "pair"), seed);
        let mut highest = history.position().score();
        for _ in 0..restarts {
            history.restart();
            highest = highest.max(history.position().score());
        }
        prop_assert_eq!(history.best(), &highest);
        prop_assert_eq!(History::open(&history.save().unwrap()).unwrap().best().clone(), highest);
        prop_assert_eq!(History::open(&history.share()).unwrap().best().clone(), history.position().score());
    }

    #[test]
    fn the_game_is_over_when_full_with_no_equal_neighbours(seed: u64) {
        let setup = setup("2048", "3x2", "pair");
        let mut game = SlidingGame::deal(&setup, seed);
        for direction in Direction::ALL.into_iter().cycle().take(400) {
            game.play(&setup, direction);
            let rows = game.board.rows();
            let has_pair = rows.iter().any(|row| row.windows(2).any(|pair| pair[0] == pair[1]))
                || rows[0].iter().zip(&rows[1]).any(|(above, below)| above == below);
            prop_assert_eq!(game.is_over(&setup.rules), !has_pair && !rows.concat().contains(&0));
        }
    }

    #[test]
    fn a_damaged_save_is_refused_or_is_some_real_game(line in 0..5usize, at in 0..200usize, letter in "[~.0-9a-z,é]{0,2}") {
        let save = include_str!("../fixtures/tiles-save-v1.txt").lines().nth(line).unwrap().split(' ').next().unwrap();
        let at = at % save.len();
        if let Ok(history) = History::open(&format!("{}{letter}{}", &save[..at], &save[at + 1..])) {
            prop_assert_eq!(History::open(&history.save().unwrap()), Ok(history));
        }
    }
}

#[test]
fn rows_slide_as_the_rules_of_each_game_say() {
    for (game, merge, before, after, points) in [
        ("threes", "pair", [0, 0, 3, 3], [0, 3, 3, 0], 0),
        ("threes", "pair", [1, 2, 3, 3], [3, 3, 3, 0], 3),
        ("threes", "pair", [1, 1, 6, 6], [1, 1, 12, 0], 9),
        ("threes", "pair", [3, 0, 3, 2], [3, 3, 2, 0], 0),
        ("threes", "pair", [2, 2, 3, 6], [2, 2, 3, 6], 0),
        ("987", "pair", [1, 1, 3, 5], [2, 8, 0, 0], 10),
        ("987", "pair", [2, 2, 0, 1], [2, 3, 0, 0], 3),
        ("moser-de-bruijn", "pair", [5, 2, 1, 1], [5, 2, 2, 0], 2),
        ("moser-de-bruijn", "group", [5, 2, 1, 1], [8, 1, 0, 0], 8),
        ("squares", "group", [1, 1, 1, 1], [4, 0, 0, 0], 4),
    ] {
        let rules = setup(game, "4x2", merge).rules;
        let moved = slide(&Board::from_rows(&[before.to_vec(), vec![0; 4]], &rules).unwrap(), Direction::Left, &rules);
        assert_eq!((&moved.board.rows()[0][..], moved.points), (&after[..], points), "{game} {before:?}");
    }
}

#[test]
fn threes_deals_from_its_deck_as_previewed_at_the_far_edge() {
    let setup = setup("threes", "4", "pair");
    let mut bonuses = 0;
    for seed in 0..30 {
        let mut game = SlidingGame::deal(&setup, seed);
        let mut dealt: Vec<u64> = game.board.occupied().map(|cell| game.board[cell]).collect();
        assert_eq!(dealt.len(), 9);
        while let Some(direction) = evaluate(&game.board, game.preview, &setup.rules, 0.0, &|| 0.0).best() {
            let preview = game.preview;
            let Some(&Event::Spawn { at, value }) = game.play(&setup, direction).unwrap().last() else { panic!() };
            assert_eq!((Some(value), [at.column, 3 - at.column, at.row, 3 - at.row][direction as usize]), (preview, 3));
            assert!(value <= 3 || 8 * value <= game.board.largest_tile());
            if value > 3 { bonuses += 1 } else { dealt.push(value) }
        }
        for deck in dealt.chunks_exact(12) {
            assert!((1..=3).all(|card| deck.iter().filter(|&&dealt| dealt == card).count() == 4));
        }
    }
    assert!(bonuses > 0);
}

#[test]
fn new_tiles_are_even_across_cells_and_one_in_ten_is_a_four() {
    let (setup, mut per_cell, mut fours) = (setup("2048", "4", "pair"), [0; 16], 0);
    for seed in 0..8000 {
        for (cell, &value) in SlidingGame::deal(&setup, seed).board.values().iter().enumerate() {
            per_cell[cell] += i32::from(value > 0);
            fours += i32::from(value == 4);
        }
    }
    assert_eq!(per_cell.iter().sum::<i32>(), 16_000);
    assert!(per_cell.iter().all(|count| (880..1120).contains(count)), "{per_cell:?}");
    assert!((1450..1750).contains(&fours), "{fours}");
}

/// Each line of the fixture is a save, and the score and board that it had when version 1 was released.
#[test]
fn version_1_saves_open_as_released() {
    for line in include_str!("../fixtures/tiles-save-v1.txt").lines() {
        let save = line.split(' ').next().unwrap();
        let history = History::open(save).unwrap();
        let position = history.position();
        assert_eq!(format!("{} {} {:?}", history.save().unwrap(), position.score(), position.board().rows()), line);
        assert_eq!(History::open(&save[..save.len() - 4]), Err(SaveError::Damaged));
    }
    assert_eq!(History::open("3~new"), Err(SaveError::Version("3".to_owned())));
}

#[test]
fn the_player_far_outscores_cycling_through_the_directions() {
    for game in ["2048", "threes", "987"] {
        let setup = setup(game, "4", "pair");
        let (mut cycling, mut searching) = (SlidingGame::deal(&setup, 1), SlidingGame::deal(&setup, 1));
        Direction::ALL.into_iter().cycle().take(4000).for_each(|direction| drop(cycling.play(&setup, direction)));
        // A clock that advances each time it is read makes the search's depth repeatable.
        let ticks = Cell::new(0.0);
        while let Some(direction) =
            evaluate(&searching.board, searching.preview, &setup.rules, 3.0, &|| ticks.replace(ticks.get() + 1.0))
                .best()
        {
            assert!(searching.play(&setup, direction).is_some());
        }
        assert!(searching.is_over(&setup.rules) && searching.score > 3 * cycling.score, "{game}");
    }
}

#[test]
fn the_network_makes_8192_in_most_games_without_any_search() {
    let setup = setup("2048", "4", "pair");
    let makes_8192 = |&seed: &u64| {
        let mut game = SlidingGame::deal(&setup, seed);
        while game.board.largest_tile() < 8192
            && let Some(direction) = evaluate(&game.board, None, &setup.rules, 0.0, &|| 0.0).best()
        {
            game.play(&setup, direction);
        }
        game.board.largest_tile() == 8192
    };
    assert!((0..10).filter(makes_8192).count() >= 7);
}

#[test]
fn a_game_too_long_to_open_again_is_not_saved() {
    // Each of these totals has 1,669 digits.
    let setup = setup("squares", "4", "any");
    let (total, mut history) = (setup.maximum().total / 2u8, History::new(setup, 1));
    while let Ok(saved) = history.save() {
        assert!(saved.len() < 198_000 || History::open(&saved).is_ok());
        assert!(history.play(Move::Greedy(total.clone())).is_some() && history.play(Move::Add).is_some());
    }
    assert_eq!(history.save(), Err(SaveError::TooLong));
}
