use cubelab::expogo::code_jam::parse;
use cubelab::expogo::{MAX_DIGITS, Point, answer, is_reachable, shortest_path};
use num_bigint::BigInt;
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};

#[test]
fn agrees_with_breadth_first_search() {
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
        assert!(path.is_none_or(|path| path.landings().last().unwrap_or_default() == target));
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn letters_lead_to_huge_targets(x in "-?[0-9]{1,400}[02468]", y in "-?[0-9]{1,400}[13579]") {
        let target: Point = format!("{x},{y}").parse().unwrap();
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
