use cubelab::tiles::player::evaluate;
use cubelab::tiles::{Cell, Direction, Event, Game, History, Setup, parse_seed};

fn new_game(game: &str, size: &str, merge: &str, seed: u64) -> Game {
    Game::new(History::new(Setup::parse(game, Some(size), Some(merge)).unwrap(), seed))
}

fn tiles(game: &Game) -> Vec<u64> {
    game.position().board().values().iter().map(|value| value.try_into().unwrap()).collect()
}

fn total(game: &Game) -> u64 {
    tiles(game).iter().sum()
}

#[test]
fn a_seed_is_any_64_bit_number() {
    assert_eq!([" 7 ", "18446744073709551615"].map(parse_seed), [Ok(7), Ok(u64::MAX)]);
    for text in ["-1", "1.5", "", "18446744073709551616"] {
        let expected = format!("\"{text}\" is not a seed; give a whole number from 0 to 18446744073709551615");
        assert_eq!(parse_seed(text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_sliding_game_is_won_while_it_has_the_goal_or_a_larger_tile() {
    let mut has_passed_the_goal = false;
    for seed in 0..20 {
        let mut game = new_game("powers-of-two", "3x2", "pair", seed);
        assert_eq!(game.goal().tile, 8);
        while let Some(direction) =
            evaluate(&game.position().sliding().unwrap().board, None, game.rules(), 0.0, &|| 0.0).best()
        {
            assert!(game.slide(direction));
            assert_eq!(game.is_won(), tiles(&game).iter().any(|&tile| tile >= 8));
            has_passed_the_goal |= game.is_won() && !tiles(&game).contains(&8);
        }
        game.seek(0);
        assert!(!game.is_won());
    }
    assert!(has_passed_the_goal);
}

#[test]
fn the_abstract_game_is_never_won() {
    let mut game = new_game("2048", "4", "any", 0);
    assert!(game.play_greedily(1.0) && tiles(&game).contains(&2048) && !game.is_won());
}

#[test]
fn a_tap_selects_a_tile_or_adds_one_and_a_merge_takes_the_selection() {
    let mut game = new_game("1,3,4", "2", "any", 0);
    assert!((0..4).all(|cell| game.can_add() && game.tap(cell)));
    assert_eq!((tiles(&game), game.can_add()), (vec![1; 4], false));

    assert!(![0, 1, 3, 1, 4, 64].into_iter().any(|cell| game.tap(cell)));
    assert_eq!(game.selected_cells(), [Cell { row: 0, column: 0 }, Cell { row: 1, column: 1 }]);
    assert_eq!(game.selected_sum(), 2u8.into());
    assert!(!game.can_merge() && !game.merge());

    game.tap(2);
    assert!(game.can_merge() && game.merge());
    assert_eq!((tiles(&game), game.selected_cells()), (vec![3, 1, 0, 0], vec![]));
    assert_eq!(game.history().share(), "1~1,3,4~2x2~any~0~0~0.5.5.aaaam13");

    game.tap(0);
    assert!(game.undo() && game.selected_cells().is_empty());
}

#[test]
fn a_tap_on_an_empty_cell_fills_that_cell_and_is_saved() {
    let mut game = new_game("1,3,4", "2", "any", 0);
    assert!(game.tap(3) && game.add() && game.tap(2));
    assert_eq!(tiles(&game), [1, 0, 1, 1]);
    assert_eq!(&History::open(&game.history().save().unwrap()).unwrap(), game.history());
    for moves in ["a3a3", "a4a"] {
        assert!(History::open(&format!("2~1,3,4~2x2~random~any~0~0~0.2.2.{moves}")).is_err());
    }
}

#[test]
fn greedy_play_stops_only_at_a_jam_or_where_the_maximum_is_unknown() {
    for (game, _) in cubelab::tiles::Rules::catalogue().chain([("1,2,5", "")]) {
        for size in ["2", "3x2", "4", "8"] {
            let mut played = new_game(game, size, "any", 0);
            while played.play_greedily(1.0) {}
            let is_jammed = played.position().is_over(played.rules());
            let is_at_maximum = played.position().total() == played.maximum().total;
            assert!(is_jammed && is_at_maximum || played.is_past_known_play(), "{game} on {size}");
        }
    }
}

#[test]
fn a_tap_does_nothing_in_a_sliding_game() {
    let mut game = new_game("2048", "2", "pair", 0);
    assert!(!(0..4).any(|cell| game.tap(cell)) && game.selected_cells().is_empty());
}

#[test]
fn greedy_play_keeps_up_with_its_progress_and_stops_at_the_maximum() {
    // The maximum is 2¹⁷ − 2, which has 17 bits.
    let mut game = new_game("2048", "4", "any", 0);
    for (progress, expected) in [(0.0, 2), (0.0, 4), (0.5, 510), (0.5, 512), (0.0, 514), (1.0, 131_070)] {
        assert!(game.play_greedily(progress));
        assert_eq!(total(&game), expected, "{progress}");
    }
    assert!(!game.play_greedily(0.0) && !game.play_greedily(1.0));
}

#[test]
fn greedy_play_starts_again_from_a_board_that_is_not_in_greedy_form() {
    let mut game = new_game("2048", "2", "any", 0);
    assert!(game.add() && game.add() && game.play_greedily(0.0));
    assert_eq!(tiles(&game), [2, 0, 0, 0]);
}

#[test]
fn only_a_single_move_forward_has_events() {
    // This seed deals two 2s in the second row.
    let mut game = new_game("2048", "4", "pair", 4);
    let merge = Event::Merge { at: Cell { row: 1, column: 0 }, value: 4u8.into() };
    assert!(game.last_events().is_empty());
    assert!(game.slide(Direction::Left) && game.last_events().contains(&merge));
    assert!(game.undo() && game.last_events().is_empty());
    assert!(game.redo() && game.last_events().contains(&merge));
    assert!(game.slide(Direction::Down));
    for (moves, has_events) in [(0, false), (2, false), (1, false), (2, true), (2, false)] {
        game.seek(moves);
        assert_eq!(!game.last_events().is_empty(), has_events, "{moves}");
    }
    assert!(game.slide(Direction::Up));
    game.restart();
    assert!(game.last_events().is_empty());
}

#[test]
fn a_game_that_is_dealt_again_keeps_its_best_score_and_can_be_undone() {
    let (mut game, opening) = (new_game("2048", "4", "pair", 9), new_game("2048", "4", "pair", 9));
    for direction in Direction::ALL.repeat(5) {
        game.slide(direction);
    }
    let (played, best) = (tiles(&game), game.history().best().clone());
    game.continue_with(&opening);
    assert_eq!((tiles(&game), game.history().best()), (tiles(&opening), &best));
    assert!(game.undo() && tiles(&game) == played);
}
