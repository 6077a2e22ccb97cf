use cubelab::tiles::{Board, Direction, Event, Game, Rules, Size};
use proptest::prelude::*;

fn new_game(columns: usize, rows: usize, seed: u64) -> Game {
    Game::new(Rules::named("2048").unwrap(), Size::new(columns, rows).unwrap(), seed)
}

/// Acts the events out as an animation would, and gives the board and the points.
fn act_out(before: &Board, events: &[Event]) -> (Board, u64) {
    let (mut left, mut after, mut points) = (before.clone(), Board::empty(before.size()), 0);
    for &event in events {
        match event {
            Event::Slide { from, to, value } => {
                assert_eq!(std::mem::take(&mut left[from]), value);
                after[to] += value;
            }
            Event::Merge { at, value } => {
                assert_eq!(after[at], value);
                points += value;
            }
            Event::Spawn { at, value } => assert_eq!(std::mem::replace(&mut after[at], value), 0),
        }
    }
    assert_eq!(left.largest_tile(), 0, "every tile has an event");
    (after, points)
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn events_explain_each_move_and_undo_inverts_it(
        columns in 2..=8usize, rows in 2..=8usize, seed: u64, moves in prop::collection::vec(0..4usize, 150),
    ) {
        let mut game = new_game(columns, rows, seed);
        for direction in moves.into_iter().map(|index| Direction::ALL[index]) {
            let (before, score) = (game.board().clone(), game.score());
            let events = game.play(direction);
            if events.is_empty() {
                prop_assert_eq!(game.board(), &before);
                continue;
            }
            prop_assert_eq!(act_out(&before, &events), (game.board().clone(), game.score() - score));
            prop_assert!(game.undo());
            prop_assert_eq!((game.board(), game.score()), (&before, score));
            prop_assert_eq!(game.play(direction), events);
        }
    }

    #[test]
    fn the_game_is_over_when_full_with_no_equal_neighbours(seed: u64) {
        let mut game = new_game(3, 2, seed);
        for direction in Direction::ALL.into_iter().cycle().take(400) {
            game.play(direction);
            let rows = game.board().rows();
            let has_pair = rows.iter().any(|row| row.windows(2).any(|pair| pair[0] == pair[1]))
                || rows[0].iter().zip(&rows[1]).any(|(above, below)| above == below);
            prop_assert_eq!(game.is_over(), !has_pair && !rows.concat().contains(&0));
        }
        prop_assert!(game.is_over());
    }
}

#[test]
fn new_tiles_are_even_across_cells_and_one_in_ten_is_a_four() {
    let (mut per_cell, mut fours) = ([0; 16], 0);
    for seed in 0..8000 {
        for (cell, value) in new_game(4, 4, seed).board().rows().concat().into_iter().enumerate() {
            per_cell[cell] += i32::from(value > 0);
            fours += i32::from(value == 4);
        }
    }
    assert_eq!(per_cell.iter().sum::<i32>(), 16_000);
    assert!(per_cell.iter().all(|count| (880..1120).contains(count)), "{per_cell:?}");
    assert!((1450..1750).contains(&fours), "{fours}");
}

#[test]
fn a_restart_can_be_undone() {
    let mut game = new_game(4, 4, 1);
    Direction::ALL.into_iter().cycle().take(20).for_each(|direction| drop(game.play(direction)));
    let (board, score) = (game.board().clone(), game.score());
    assert_eq!(game.restart().len(), 2);
    assert_eq!(game.score(), 0);
    game.undo();
    assert_eq!((game.board(), game.score()), (&board, score));
}
