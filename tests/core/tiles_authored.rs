//! Games whose board, new tiles or moves an author has given. Expected boards are worked out on paper.

use crate::seeded;
use cubelab::tiles::player::evaluate;
use cubelab::tiles::{Board, Direction, History, Move, Rules, SaveError, Setup, slide};
use proptest::prelude::*;

fn setup(game: &str, board: &str, spawns: &str) -> Result<Setup, String> {
    Setup::parse(game, None, None).unwrap().arranged(Some(board), Some(spawns)).map_err(|error| error.to_string())
}

fn played(game: &str, board: &str, spawns: &str, moves: &str) -> Result<History, String> {
    let mut history = History::new(setup(game, board, spawns)?, 0);
    history.play_script(moves).map_err(|error| error.to_string())?;
    Ok(history)
}

fn board_of(history: &History) -> String {
    history.position().sliding().unwrap().board.to_string()
}

#[test]
fn moves_are_played_with_the_new_tiles_that_are_placed() {
    for (game, board, spawns, moves, after, score) in [
        ("2048", "2,2,2", "none", "left", "4,2,0", 4),
        ("2048", "2/0/2", "none", "D", "0/0/4", 4),
        ("2048", "0,0,2,0/8,4,2,0", "2@1,4", "down, Left; l", "2,0,0,0/16,0,0,0", 28),
        ("2048", "2,0,0", " none ; 4 @ 1, 3 ", "RL", "2,0,4", 0),
        ("987", " 3 5\r\n0 8\r\n", "1@1,1", "right", "1,8/0,8", 8),
        ("threes", "1,2,3", "none", "left left", "6,0,0", 9),
    ] {
        let history = played(game, board, spawns, moves).unwrap();
        assert_eq!((board_of(&history).as_str(), history.position().score()), (after, u32::into(score)), "{board}");
    }
}

#[test]
fn a_board_is_read_as_people_write_it() {
    let rules = "2048".parse().unwrap();
    for text in [
        "2,0,4/0,0,8",
        "2 . 4\n. . 8\n",
        "  2   0   4\r\n\r\n  0   0   8",
        "2\t\t4\r\n\t\t8\r\n",
        "2,,4\n,,8",
        "2;;4\n;;8",
        "2 0 4; 0 0 8",
        "[[2,0,4],[0,0,8]]",
        "[\n  [2, null, 4],\n  [0, 0, 8]\n]",
        "\"2\",\"\",\"4\"\n\"-\",\"_\",\"8\"",
        "2\u{a0}·\u{a0}4\r· · 8",
    ] {
        let rows = cubelab::tiles::Board::parse(text, &rules).map(|board| board.rows());
        assert_eq!(rows, Ok(vec![vec![2, 0, 4], vec![0, 0, 8]]), "{text:?}");
    }
}

#[test]
fn a_mistake_is_named() {
    for (board, spawns, moves, cause) in [
        ("2,2/4", "none", "", "row 2 has 1 cells, but row 1 has 2"),
        ("2", "none", "", "at least 2 cells, not 1×1"),
        ("2,2,2,2,2,2,2,2,2", "none", "", "not 9×1"),
        ("2,3", "none", "", "3 is not a tile in 2048"),
        ("2,-2", "none", "", "\"-2\" is not a tile"),
        ("2,0", "2@2,1", "", "the new tile 2@2,1 is off the board"),
        ("2,0", "2@0,1", "", "the new tile 2@0,1 is off the board"),
        ("2,0", "0@1,1", "", "0 is not a tile"),
        ("2,0", "often", "", "\"often\" is not a new tile"),
        ("2,0", "none", "right sideways", "\"sideways\" is not a move"),
        ("2,0", "none", "right right", "move 2 (right) moves nothing"),
        ("2,0", "2@1,2", "right", "after move 1, the cell for its new tile is full"),
        ("2,0", "none", &"RL".repeat(5001), "the limit of 10000"),
    ] {
        let error = played("2048", board, spawns, moves).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// Each line of the fixture is a save, and the score and board that it had when version 2 was released.
#[test]
fn version_2_saves_open_as_released() {
    for line in include_str!("../fixtures/tiles-save-v2.txt").lines() {
        let save = line.split(' ').next().unwrap();
        let history = History::open(save).unwrap();
        let position = history.position();
        assert_eq!(format!("{} {} {:?}", history.save().unwrap(), position.score(), position.board().rows()), line);
        assert_eq!(History::open(&save[..save.len() - 4]), Err(SaveError::Damaged));
    }
}

#[test]
fn the_places_of_a_total_run_down_to_one() {
    let places = |game, board, limit| {
        let history = played(game, board, "none", "").unwrap();
        format!("{:?}", history.position().place_values(&history.setup().rules, limit))
    };
    assert_eq!(places("2048", "32,8,4", 20), "[32, 16, 8, 4, 2, 1]");
    assert_eq!(places("987", "8,3,1", 20), "[8, 5, 3, 2, 1]");
    assert_eq!(places("987", "8,3,1", 4), "[]");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_board_can_be_played_hinted_and_saved(
        game in prop::sample::select(vec!["2048", "threes", "987"]),
        columns in 1..=8usize,
        ranks in prop::collection::vec(0..4usize, 16),
        spawns in prop::sample::select(vec!["random", "none", "none;2@1,1"]),
        moves in prop::collection::vec(0..4usize, 0..12),
    ) {
        let rules: Rules = game.parse().unwrap();
        let tiles = if game == "2048" { [0, 2, 4, 8] } else { [0, 1, 2, 3] };
        let rows: Vec<Vec<u64>> =
            ranks.chunks_exact(columns).take(8).map(|row| row.iter().map(|&rank| tiles[rank]).collect()).collect();
        let board = Board::from_rows(&rows, &rules).unwrap();
        let mut history = played(game, &board.to_string(), spawns, "").unwrap();
        prop_assert_eq!(&history.position().sliding().unwrap().board, &board);
        let can_move = Direction::ALL.map(|direction| slide(&board, direction, &rules).board != board);
        prop_assert_eq!(evaluate(&board, None, &rules, 0.0, &|| 0.0).values.map(|value| value.is_some()), can_move);
        let total = history.position().total();
        for direction in moves {
            history.play(Move::Slide(Direction::ALL[direction]));
        }
        prop_assert!(spawns != "none" || history.position().total() == total);
        prop_assert_eq!(History::open(&history.save().unwrap()), Ok(history));
    }
}
