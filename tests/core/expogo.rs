use cubelab::expogo::code_jam::{InputError, targets};
use cubelab::expogo::{
    Attempt, AttemptStatus, Direction, MAX_DIGITS, Path, PathSummary, Point, answer, bits, halving, is_reachable,
    path_summary, shortest_path,
};
use num_bigint::BigInt;
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};

/// The letters that each method gives.
fn by_both_methods(target: &Point) -> [String; 2] {
    [
        halving::steps(target).map(|step| step.taken.direction.letter()).collect(),
        bits::steps(target).map(|step| step.direction.letter()).collect(),
    ]
}

#[test]
fn every_method_agrees_with_breadth_first_search() {
    let mut fewest_jumps = HashMap::from([((0, 0), 0)]);
    let mut frontier = HashSet::from([(0i32, 0i32)]);
    for jump in 0..10 {
        let length = 1 << jump;
        let landings = |&(x, y)| [(x + length, y), (x - length, y), (x, y + length), (x, y - length)];
        frontier = frontier.iter().flat_map(landings).collect();
        for &cell in &frontier {
            fewest_jumps.entry(cell).or_insert(jump + 1);
        }
    }
    for (x, y) in (-200..=200).flat_map(|x| (-200..=200).map(move |y| (x, y))) {
        let target = Point::new(x, y);
        let path = shortest_path(&target);
        assert_eq!(path.as_ref().map(|path| path.0.len()), fewest_jumps.get(&(x, y)).copied(), "{target}");
        assert_eq!(is_reachable(&target), path.is_some());
        assert!(path.as_ref().is_none_or(|path| path.landings().last().unwrap_or_default() == target));
        let path = path.unwrap_or_default();
        assert_eq!(by_both_methods(&target), [path.to_string(), path.to_string()], "{target}");
        let summary = path.0.last().map(|&last| PathSummary { jumps: path.0.len() as u32, first: path.0[0], last });
        assert_eq!(path_summary(x.into(), y.into()), summary, "{target}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn letters_lead_to_huge_targets(x in "-?[0-9]{1,1100}[02468]", y in "-?[0-9]{1,1100}[13579]", swaps: bool) {
        let target: Point = if swaps { format!("{y},{x}") } else { format!("{x},{y}") }.parse().unwrap();
        prop_assert_eq!(by_both_methods(&target), [answer(&target), answer(&target)]);
        let (mut at, mut length) = (Point::default(), BigInt::from(1));
        for letter in answer(&target).chars() {
            match letter {
                'E' => at.x += &length,
                'W' => at.x -= &length,
                'N' => at.y += &length,
                _ => at.y -= &length,
            }
            length *= 2;
        }
        prop_assert_eq!(at, target);
    }
}

#[test]
fn the_steps_to_2_3_are_the_ones_worked_by_hand() {
    let target = Point::new(2, 3);
    let next_targets: Vec<_> =
        halving::steps(&target).map(|step| [step.taken.next_target, step.rejected.next_target]).collect();
    assert_eq!(
        next_targets,
        [[(1, 2), (1, 1)], [(0, 1), (1, 1)], [(0, 0), (0, 1)]].map(|pair| pair.map(|(x, y)| Point::new(x, y)))
    );
    // y = 011 becomes 100: the carry runs to column 2.
    let columns: Vec<_> =
        bits::steps(&target).map(|step| (step.axis, step.has_conflict, step.last_changed())).collect();
    assert_eq!(columns, [(1, true, 2), (0, false, 1), (1, false, 2)]);
}

/// Whether some run of at most `depth` more jumps, the first of this length, covers (x, y).
fn can_finish(x: i32, y: i32, length: i32, depth: u32) -> bool {
    let rests = [(x - length, y), (x + length, y), (x, y - length), (x, y + length)];
    (x, y) == (0, 0) || (depth > 0 && rests.iter().any(|&(x, y)| can_finish(x, y, 2 * length, depth - 1)))
}

#[test]
fn an_attempt_is_lost_exactly_when_no_jumps_can_save_it() {
    for (x, y, moves) in (-6..=6).flat_map(|x| (-6..=6).flat_map(move |y| (0..64usize).map(move |moves| (x, y, moves))))
    {
        let mut attempt = Attempt::new(Point::new(x, y));
        for jump in 0..3 {
            attempt.jump(Direction::ALL[moves >> (2 * jump) & 3]);
        }
        let left = Point::new(x, y).minus(&attempt.position());
        let [dx, dy] = [left.x, left.y].map(|part| i32::try_from(part).unwrap());
        let is_winnable = can_finish(dx, dy, 1 << attempt.path().0.len(), 5);
        while let AttemptStatus::Reachable { hint, .. } = attempt.status() {
            attempt.jump(hint);
        }
        assert_eq!(
            matches!(attempt.status(), AttemptStatus::Arrived { .. }),
            is_winnable,
            "({x}, {y}) after {}",
            attempt.path()
        );
    }
}

#[test]
fn an_open_attempt_offers_four_jumps_and_marks_the_hint_only_once_it_is_revealed() {
    let offered = |attempt: &Attempt| -> String {
        let jumps = attempt.next_jumps();
        let letters = jumps.iter().map(|jump| (jump.direction.letter(), jump.is_hint));
        letters.map(|(letter, is_hint)| if is_hint { letter } else { letter.to_ascii_lowercase() }).collect()
    };
    // Code Jam's sample: the path to (2, 3) is SEN.
    let mut attempt = Attempt::new(Point::new(2, 3));
    assert_eq!((offered(&attempt), attempt.hint()), ("nesw".to_owned(), None));
    attempt.reveal_hint();
    assert_eq!((offered(&attempt), attempt.hint()), ("neSw".to_owned(), Some(Direction::South)));
    attempt.jump(Direction::South);
    assert_eq!(offered(&attempt), "nesw");
    assert_eq!(attempt.landing(Direction::East), Point::new(2, -1));
    attempt.reveal_hint();
    assert_eq!(offered(&attempt), "nEsw");
    attempt.undo();
    assert_eq!(offered(&attempt), "nesw");

    for finished in ["SEN", "N"] {
        let mut attempt = Attempt::new(Point::new(2, 3));
        assert!(finished.parse::<Path>().unwrap().0.into_iter().all(|direction| attempt.jump(direction)));
        attempt.reveal_hint();
        assert_eq!((offered(&attempt), attempt.hint()), (String::new(), None), "{finished}");
        assert!(!attempt.jump(Direction::East));
    }
}

#[test]
fn a_path_is_read_from_its_letters_in_either_case() {
    assert_eq!("sEnW".parse(), Ok(Path(vec![Direction::South, Direction::East, Direction::North, Direction::West])));
    assert_eq!("".parse(), Ok(Path::default()));
    for wrong in ["SX", "S E", "ſ"] {
        assert_eq!(wrong.parse::<Path>().unwrap_err().to_string(), "use the letters N, E, S and W");
    }
}

#[test]
fn a_long_number_shows_48_columns_around_the_current_bit() {
    assert_eq!(bits::shown_columns(&Point::new(2, 3), 2), 0..3);
    // 100 jumps east.
    let far = Point::new((BigInt::from(1) << 100) - 1, 0);
    assert_eq!([0, 12, 13, 64, 99].map(|bit| bits::shown_columns(&far, bit)), [0..48, 0..48, 1..49, 52..100, 52..100]);
}

#[test]
fn reads_input_however_it_was_typed() {
    for text in [
        "2\n2 3\n-2 -3\n",
        "\u{feff}2\r\n2 3\r\n-2 -3",
        "2\r2 3\r-2 -3\r",
        "\n2\n\n+2\t3\n\n−2, –3\n\n",
        "(2, 3)\n(-2, -3)",
        "\"2\";\n\"2\";\"3\"\n-2;-3",
    ] {
        assert_eq!(parse(text), Ok(vec![Point::new(2, 3), Point::new(-2, -3)]), "{text:?}");
    }
}

#[test]
fn bad_input_names_its_line_and_cause() {
    for (text, cause) in [
        (" \n", "empty"),
        ("3\n2 3\n", "line 1 gives the number of cases as 3, but the input holds 1"),
        ("2\r\n2 3\r\n\r\n2.5 3", "line 4: \"2.5\" is not a whole number"),
        ("1\n1 2 3", "line 2: expected two whole numbers"),
        ("1\n- 2", "line 2: \"-\" is not"),
        ("1_0 3", "line 1: \"1_0\" is not"),
        (&format!("1 {}", "2".repeat(MAX_DIGITS + 1)), "the limit is 2000"),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn parse(text: &str) -> Result<Vec<Point>, InputError> {
    targets(text).map(Iterator::collect)
}
