use crate::support::reference;
use cubelab::tiles::change::{
    Comparison, NoOptimum, Stack, Verdict, VerdictPage, first_greedy_loss, greedy, interleaved, optimal, parse_amount,
    shortfall, verdicts,
};
use cubelab::tiles::maximum::{self, Basis, suitable_board};
use cubelab::tiles::{Family, History, Move, Setup, Size};
use num_bigint::BigUint;
use std::collections::BTreeSet;

fn families() -> impl Iterator<Item = Family> {
    Family::NAMED.into_iter().map(|(.., family)| family).chain(["1,3,4", "1 5 10 25"].map(|list| list.parse().unwrap()))
}

fn small(value: &BigUint) -> u64 {
    value.try_into().unwrap()
}

#[test]
fn every_recorded_maximum_is_computed() {
    let Some(data) = reference("tiles") else { return };
    let table = std::fs::read_to_string(data.join("max-totals.csv")).unwrap();
    assert_eq!(table.lines().skip(1).count(), 261);
    for row in table.lines().skip(1) {
        let [family, cells, total] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let maximum = maximum::on_cells(&family.parse().unwrap(), cells.parse().unwrap());
        assert!(maximum.is_exact() && maximum.total.to_string() == total, "{family} on {cells}");
    }
}

#[test]
fn contains_values_and_floor_agree_for_every_family() {
    for family in families() {
        let listed: Vec<u64> = family.values().map(|value| small(&value)).take_while(|&value| value < 3000).collect();
        assert_eq!(listed, (0..3000).filter(|&value| family.contains(value)).collect::<Vec<_>>(), "{family}");
        for limit in 0..3000 {
            let expected = listed.iter().rfind(|&&value| value <= limit).copied().unwrap_or(0);
            assert_eq!(small(&family.floor(&limit.into()).unwrap()), expected, "{family} at {limit}");
        }
    }
    // By definition: every smaller number is a sum of distinct divisors.
    for number in 1..120u64 {
        let sums = (1..=number)
            .filter(|divisor| number.is_multiple_of(*divisor))
            .fold(1u128, |sums, divisor| sums | sums << divisor);
        assert_eq!(Family::Practical.contains(number), u64::from(sums.trailing_ones()) > number, "{number}");
    }
}

/// Every position that any play of the abstract game reaches, as sorted tiles.
fn all_positions(family: &Family, cells: usize) -> BTreeSet<Vec<u64>> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![Vec::new()]);
    while let Some(mut tiles) = open.pop() {
        tiles.sort_unstable();
        if !seen.insert(tiles.clone()) {
            continue;
        }
        open.extend((tiles.len() < cells).then(|| [&tiles[..], &[1]].concat()));
        for chosen in 1..1usize << tiles.len() {
            let part = |is_chosen| {
                tiles
                    .iter()
                    .enumerate()
                    .filter(move |(at, _)| (chosen >> at & 1 == 1) == is_chosen)
                    .map(|(_, &tile)| tile)
            };
            let sum = part(true).sum();
            open.extend(family.contains(sum).then(|| part(false).chain([sum]).collect()));
        }
    }
    seen
}

#[test]
fn exhaustive_search_confirms_the_theorem() {
    for family in families() {
        let totals = maximum::totals(&family).take(6).map(|maximum| small(&maximum.total));
        for (expected, cells) in totals.take_while(|&total| total < 400).zip(1..) {
            let reached = all_positions(&family, cells).iter().map(|tiles| tiles.iter().sum()).max();
            assert_eq!(reached, Some(expected), "{family} on {cells}");
        }
    }
}

#[test]
fn the_greedy_strategy_makes_legal_moves_and_jams_at_the_maximum() {
    for game in ["2048", "987", "threes", "moser-de-bruijn", "squares", "1,3,4"] {
        let setup = Setup::parse(game, Some("3x2"), Some("any")).unwrap();
        let (rules, mut history) = (setup.rules.clone(), History::new(setup.clone(), 0));
        while !history.position().is_over(&rules) {
            // A jump that is not a single legal step would have no events.
            assert!(!history.play(Move::Greedy(history.position().next_greedy_total(&rules))).unwrap().is_empty());
        }
        assert_eq!(history.position().total(), setup.maximum().total, "{game}");
    }
}

#[test]
fn the_abstract_game_is_over_only_when_it_is_full_and_nothing_merges() {
    let setup = Setup::parse("1,2,5", Some("2"), Some("any")).unwrap();
    let mut history = History::new(setup.clone(), 0);
    for action in
        [Move::Add, Move::Add, Move::Merge(0b11), Move::Add, Move::Add, Move::Merge(0b110), Move::Add, Move::Add]
    {
        assert!(history.play(action).is_some() && !history.position().is_over(&setup.rules));
    }
    // 2, 2, 1, 1: there is no 4, and no room.
    assert!(history.play(Move::Merge(0b11)).is_none() && history.play(Move::Add).is_none());
    // 2, 2, 2, 1 can still make a 5.
    assert!(history.play(Move::Merge(0b1100)).is_some() && history.play(Move::Add).is_some());
    assert!(!history.position().is_over(&setup.rules));
    // Both of these hold 3, 3, 1, 1.
    let stuck = History::open("1~1,3,4,20~2x2~any~0~0~0.10.10.aaam7aaam14aa").unwrap();
    assert!(!stuck.position().is_over(&stuck.setup().rules), "3 + 1 is a tile");
    let stuck = History::open("1~1,3,20~2x2~any~0~0~0.10.10.aaam7aaam14aa").unwrap();
    assert!(stuck.position().is_over(&stuck.setup().rules));
}

#[test]
fn lower_bounds_and_finite_lists_are_marked_as_such() {
    // The next total for the primes is known to be 401,429,925,999,155,061.
    let bound = maximum::on_cells(&Family::Primes, 5);
    assert!(bound.basis == Basis::LowerBound && (1355..401_429_925_999_155_061).contains(&small(&bound.total)));
    let family = "1,2,3".parse().unwrap();
    assert_eq!(maximum::on_cells(&family, 4).basis, Basis::EndOfList);
    assert_eq!(suitable_board(&Family::MoserDeBruijn, &50_000u32.into()).map(|board| board.cells), Some(9));
    assert_eq!(suitable_board(&family, &50_000u32.into()), None);
}

#[test]
fn the_suitable_board_is_about_square_and_says_when_fewer_cells_might_do() {
    let suggest = |family: Family, moves: u32| {
        suitable_board(&family, &moves.into()).map(|board| (board.cells, board.size.to_string(), board.is_fewest))
    };
    // In powers of two, n cells last 2ⁿ − 1 moves.
    for (moves, cells, size) in [(1, 1, "2x2"), (15, 4, "2x2"), (16, 5, "3x2"), (511, 9, "3x3"), (512, 10, "4x3")] {
        assert_eq!(suggest(Family::PowersOfTwo, moves), Some((cells, size.to_owned(), true)), "{moves}");
    }
    // The primes' maximum is exact up to four cells, where it is 1354.
    assert_eq!(suggest(Family::Primes, 1355), Some((5, "3x2".to_owned(), true)));
    assert!(suggest(Family::Primes, 1_000_000).is_some_and(|(cells, _, is_fewest)| cells > 5 && !is_fewest));
    assert_eq!([Size::holding(57), Size::holding(65)], [Size::new(8, 8).ok(), None]);
}

#[test]
fn a_comparison_stacks_equal_coins_and_says_whether_greedy_loses() {
    let compare =
        |coins: &str, amount: u32| Comparison::new(&Family::of_coins(coins).unwrap(), &amount.into()).unwrap();
    let plain = |stacks: &[Stack]| -> Vec<_> {
        stacks.iter().map(|stack| (small(&stack.coin), stack.count, small(&stack.remaining))).collect()
    };
    let six = compare("1,3,4", 6);
    assert_eq!(plain(&six.greedy), [(4, 1, 2), (1, 2, 0)]);
    assert_eq!(plain(six.optimal.as_ref().unwrap()), [(3, 2, 0)]);
    assert!(six.greedy_loses() && !compare("1,3,4", 7).greedy_loses() && !compare("1,3,4", 0).greedy_loses());

    let stuck = compare("2,5", 6);
    assert_eq!((plain(&stuck.greedy), small(&stuck.shortfall), stuck.greedy_loses()), (vec![(5, 1, 1)], 1, true));
    for (comparison, cause) in
        [(compare("2,5", 3), NoOptimum::Unpayable), (compare("squares", 100_001), NoOptimum::TooLarge)]
    {
        assert_eq!((comparison.greedy_loses(), comparison.optimal), (false, Err(cause)));
    }
}

#[test]
fn a_page_of_verdicts_is_the_hundred_that_holds_the_amount() {
    let family = "1,3,4".parse().unwrap();
    for (amount, first_amount) in [(0u32, 1), (1, 1), (100, 1), (101, 101), (100_000, 99_901), (100_001, 1)] {
        let page = VerdictPage::containing(&family, &amount.into());
        // Greedy ends 4k + 2 with 4 + 1 + 1, where 3 + 3 would do.
        let expected = (first_amount..first_amount + 100)
            .map(|amount| if amount % 4 == 2 && amount > 2 { Verdict::Loses } else { Verdict::Fewest });
        assert_eq!(page, VerdictPage { first_amount, verdicts: expected.collect() }, "{amount}");
    }
}

#[test]
fn a_listing_cuts_an_endless_family_short_but_not_a_typed_one() {
    assert_eq!(Family::Squares.listing(), "1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196…");
    let typed = (1..=20).map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
    assert_eq!(typed.parse::<Family>().unwrap().listing(), typed);
}

#[test]
fn change_is_greedy_or_fewest_and_greedy_first_loses_where_it_should() {
    for family in families() {
        let mut fewest = vec![0];
        for amount in 1..400 {
            let coins = (1..=amount).filter(|&coin| family.contains(coin as u64));
            fewest.push(coins.map(|coin| fewest[amount - coin] + 1).min().unwrap());
            let [greedy, optimal] =
                [greedy(&family, &amount.into()).unwrap(), optimal(&family, &amount.into()).unwrap()];
            assert_eq!(optimal.len(), fewest[amount]);
            for coins in [greedy, optimal] {
                assert!(
                    coins.iter().sum::<BigUint>() == amount.into()
                        && coins.iter().all(|coin| family.contains_big(coin))
                );
            }
        }
        let first = (1..400).find(|&amount: &usize| greedy(&family, &amount.into()).unwrap().len() > fewest[amount]);
        assert_eq!(first_greedy_loss(&family), first, "{family}");
    }
    let losers = [Family::MoserDeBruijn, Family::ThreeSmooth, Family::Practical, Family::Primes, Family::Squares];
    assert_eq!(losers.each_ref().map(first_greedy_loss), [13, 41, 190, 122, 12].map(Some));
}

#[test]
fn any_amount_is_two_moser_de_bruijn_coins() {
    for amount in 0..2000u32 {
        let [x, y] = interleaved(&Family::MoserDeBruijn, &amount.into()).unwrap().map(|part| small(&part));
        assert!(x + 2 * y == u64::from(amount) && (x | y) & 0xaaaa == 0, "{amount}");
    }
    assert_eq!(interleaved(&Family::Squares, &13u8.into()), None);
}

#[test]
fn typed_lists_and_amounts_are_read_or_refused_with_a_cause() {
    for text in ["1,2,5", " [5; 1 2 2] ", "1, 2, 5, ...", "\u{feff}1,2,5"] {
        assert_eq!(text.parse(), Ok(Family::Typed(vec![1, 2, 5])));
    }
    for (text, cause) in
        [("2,4", "must hold 1"), ("1,2.5", "\"2.5\" is not"), ("1,0", "\"0\" is not"), ("", "neither a list")]
    {
        assert!(text.parse::<Family>().unwrap_err().to_string().contains(cause), "{text}");
    }
    assert_eq!(["1,000", " +1 000"].map(|text| parse_amount(text).ok()), [Some(1000u32.into()), Some(1000u32.into())]);
    assert!(["1,5", "1.000", "-3", ""].iter().all(|text| parse_amount(text).is_err()));
}

#[test]
fn without_a_one_greedy_may_get_stuck_and_amounts_may_be_unpayable() {
    for coins in [vec![2, 5], vec![4, 6, 9], vec![3], vec![5, 10, 25], vec![1, 3, 4]] {
        let family = Family::of_coins(&format!("{coins:?}")).unwrap();
        // The sums of exactly 0, 1, 2… coins.
        let grow = |sums: &BTreeSet<usize>| {
            Some(
                sums.iter()
                    .flat_map(|sum| coins.iter().map(move |coin| sum + coin))
                    .filter(|&sum| sum <= 120)
                    .collect(),
            )
        };
        let sums: Vec<BTreeSet<usize>> = std::iter::successors(Some([0].into()), grow).take(121).collect();
        for (amount, verdict) in (1..=120).zip(verdicts(&family)) {
            let fewest = sums.iter().position(|sums| sums.contains(&amount));
            assert_eq!(optimal(&family, &amount.into()).ok().map(|coins| coins.len()), fewest, "{amount} in {family}");
            let paid = greedy(&family, &amount.into()).unwrap();
            let left = small(&shortfall(&paid, &amount.into()));
            assert!(left < coins[0] as u64);
            let expected = match fewest {
                None => Verdict::Unpayable,
                Some(fewest) if left == 0 && paid.len() == fewest => Verdict::Fewest,
                Some(_) => Verdict::Loses,
            };
            assert_eq!(verdict, expected, "{amount} in {family}");
        }
    }
}
