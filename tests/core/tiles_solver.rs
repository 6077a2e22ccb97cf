use crate::seeded;
use crate::support::reference;
use cubelab::tiles::player::{RISK_MOVES, Verdict, review, risks};
use cubelab::tiles::solver::{
    Aim, Graph, MAX_POSITIONS, Policy, Solution, SolveError, longest_game, solve, solve_moves,
};
use cubelab::tiles::{Board, Direction, Goal, History, Move, Rules, Setup, SlidingGame, slide};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashMap};

type Rows = Vec<Vec<u64>>;

fn solved(setup: &Setup) -> Solution {
    solve(&setup.rules, setup.size, MAX_POSITIONS, &mut |_| {}).unwrap()
}

fn policy(setup: &Setup) -> Policy {
    Policy::new(setup, MAX_POSITIONS, &mut |_| {}).unwrap()
}

fn chance(solution: &Solution, tile: u64) -> f64 {
    solution.outlook.chances.iter().find(|chance| chance.0 >= tile).map_or(0.0, |chance| chance.1)
}

/// Each board that a new tile can make, with its probability.
fn spawned(board: &Board, rules: &Rules) -> Vec<(Board, f64)> {
    let tiles: &[(u64, f64)] = match rules.to_string().as_str() {
        "2048" => &[(2, 0.9), (4, 0.1)],
        "987" => &[(1, 0.9), (2, 0.1)],
        _ => &[(1, 1.0)],
    };
    let with_tile = |cell, &(tile, chance): &(u64, f64)| {
        let mut next = board.clone();
        next[cell] = tile;
        (next, chance / board.vacant().count() as f64)
    };
    board.vacant().flat_map(|cell| tiles.iter().map(move |tile| with_tile(cell, tile))).collect()
}

fn legal_moves(board: &Board, rules: &Rules) -> impl Iterator<Item = (Board, u64)> {
    let moves = Direction::ALL.map(|direction| slide(board, direction, rules));
    moves.into_iter().filter(|moved| moved.board != *board).map(|moved| (moved.board, moved.points))
}

/// Recursion over whole boards, without symmetry. It aims at `tile` if there is one, and otherwise at the score.
struct Naive<'a> {
    rules: &'a Rules,
    tile: Option<u64>,
    values: HashMap<Rows, f64>,
}

impl Naive<'_> {
    fn mean(&mut self, board: &Board) -> f64 {
        spawned(board, self.rules).iter().map(|(next, chance)| chance * self.best(next)).sum()
    }

    fn best(&mut self, board: &Board) -> f64 {
        if let Some(&value) = self.values.get(&board.rows()) {
            return value;
        }
        let mut best = f64::from(self.tile.is_some_and(|tile| board.largest_tile() >= tile));
        for (after, points) in legal_moves(board, self.rules) {
            best = best.max(self.mean(&after) + if self.tile.is_none() { points as f64 } else { 0.0 });
        }
        self.values.insert(board.rows(), best);
        best
    }

    fn opening(&mut self, setup: &Setup) -> f64 {
        spawned(&Board::empty(setup.size), self.rules).iter().map(|(board, chance)| chance * self.mean(board)).sum()
    }
}

fn least_image(rows: &Rows) -> Rows {
    let turn = |rows: &Rows| (0..rows[0].len()).map(|at| rows.iter().rev().map(|row| row[at]).collect()).collect();
    let turns = std::iter::successors(Some(rows.clone()), |rows| Some(turn(rows))).take(4);
    turns.flat_map(|rows: Rows| [rows.iter().rev().cloned().collect(), rows]).min().unwrap()
}

#[test]
fn the_solver_gives_the_reference_values_up_to_six_cells() {
    let Some(data) = reference("tiles") else { return };
    let table = std::fs::read_to_string(data.join("solved.csv")).unwrap();
    let mut checked = 0;
    for line in table.lines().skip(1).filter(|line| line.contains(",2x2,") || line.contains(",3x2,")) {
        let row: Vec<&str> = line.split(',').collect();
        let solution = solved(&Setup::parse(row[0], Some(row[1]), None).unwrap());
        let [positions, score, total, tile, odds] = [2, 3, 4, 5, 6].map(|at| row[at].parse::<f64>().unwrap());
        assert_eq!((solution.positions as f64, solution.max_total as f64), (positions, total), "{line}");
        assert!((solution.outlook.expected_score - score).abs() < 1e-8, "{line}");
        assert!((chance(&solution, tile as u64) - odds).abs() < 1e-8, "{line}");
        checked += 1;
    }
    assert_eq!(checked, 7);
}

fn small_game() -> impl Strategy<Value = Setup> {
    let typed = prop::collection::btree_set(2..20u8, 1..8);
    let typed = typed.prop_map(|values| values.iter().fold("1".to_owned(), |list, value| format!("{list},{value}")));
    let tiny = prop_oneof![Just("2048"), Just("987"), Just("3-smooth")].prop_map(|game| (game.to_owned(), "2x2"));
    let game = prop_oneof![1 => tiny, 4 => (typed, prop_oneof![Just("2x2"), Just("3x2"), Just("2x3")])];
    (game, prop_oneof![Just("pair"), Just("group")])
        .prop_map(|((game, size), merge)| Setup::parse(&game, Some(size), Some(merge)).unwrap())
}

fn naive_risk(slid: &Board, rules: &Rules, moves: usize) -> f64 {
    let least = |board: &Board| {
        let risk = |(after, _)| if moves > 1 { naive_risk(&after, rules, moves - 1) } else { 0.0 };
        legal_moves(board, rules).map(risk).fold(1.0, f64::min)
    };
    spawned(slid, rules).iter().map(|(board, chance)| chance * least(board)).sum()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_naive_solver_agrees(setup in small_game(), pick: prop::sample::Index) {
        let solution = solved(&setup);
        let &(tile, odds) = pick.get(&solution.outlook.chances);
        let naive = |tile| Naive { rules: &setup.rules, tile, values: HashMap::new() };
        let mut by_score = naive(None);
        prop_assert!((by_score.opening(&setup) - solution.outlook.expected_score).abs() < 1e-9);
        prop_assert!((naive(Some(tile)).opening(&setup) - odds).abs() < 1e-9);
        let positions: BTreeSet<Rows> = by_score.values.keys().map(least_image).collect();
        prop_assert_eq!(positions.len() as u64, solution.positions);
        prop_assert_eq!(positions.iter().map(|rows| rows.concat().iter().sum()).max(), Some(solution.max_total));

        let boards = Vec::from_iter(BTreeSet::from_iter(by_score.values.keys().cloned()));
        let board = Board::from_rows(&boards[pick.index(boards.len())], &setup.rules).unwrap();
        let moves = solve_moves(&board, &setup.rules, MAX_POSITIONS, &mut |_| {}).unwrap();
        prop_assert_eq!(moves.len(), legal_moves(&board, &setup.rules).count());
        for ((_, outlook), (after, points)) in moves.iter().zip(legal_moves(&board, &setup.rules)) {
            prop_assert!((outlook.expected_score - points as f64 - by_score.mean(&after)).abs() < 1e-9);
        }

        let from_there = (!moves.is_empty()).then(|| Setup { opening: Some(board.clone()), ..setup.clone() });
        for policy in from_there.iter().chain([&setup]).map(policy) {
            let (rated, mut by_tile) = (policy.moves(&board).unwrap(), naive(Some(policy.target(&board))));
            prop_assert_eq!(rated.len(), moves.len());
            for (rated, (after, points)) in rated.iter().zip(legal_moves(&board, &setup.rules)) {
                prop_assert!((rated.points - points as f64 - by_score.mean(&after)).abs() < 1e-3);
                prop_assert!((rated.chance - by_tile.mean(&after)).abs() < 2e-5);
            }
        }
    }

    #[test]
    fn the_longest_game_is_legal_and_reaches_the_largest_total(setup in small_game()) {
        let text = longest_game(&setup.rules, setup.size, MAX_POSITIONS, &mut |_| {}).unwrap().share();
        let mut history = History::open(&text).unwrap();
        prop_assert_eq!(history.position().total(), solved(&setup).max_total.into());
        let moves = history.played().1.to_vec();
        history.seek(0);
        let board = |history: &History| history.position().sliding().unwrap().board.clone();
        prop_assert_eq!(board(&history).occupied().count(), 2);
        for action in moves {
            let Move::Slide(direction) = action else { panic!("{action:?}") };
            let possible = spawned(&slide(&board(&history), direction, &setup.rules).board, &setup.rules);
            history.redo();
            prop_assert!(possible.iter().any(|next| next.0 == board(&history)));
        }
    }

    #[test]
    fn the_risk_of_a_move_is_that_of_the_most_careful_play(ranks in prop::array::uniform6(0..6u32)) {
        let (rules, tiles) = ("2048".parse().unwrap(), ranks.map(|rank| (1u64 << rank) & !1));
        let board = Board::from_rows(&[tiles[..3].to_vec(), tiles[3..].to_vec()], &rules).unwrap();
        let found: Vec<f32> = risks(&board, None, &rules).into_iter().flatten().collect();
        prop_assert_eq!(found.len(), legal_moves(&board, &rules).count());
        for (risk, (after, _)) in found.into_iter().zip(legal_moves(&board, &rules)) {
            prop_assert!((f64::from(risk) - naive_risk(&after, &rules, RISK_MOVES)).abs() < 1e-5);
        }
    }
}

#[test]
fn perfect_play_has_the_mean_score_and_the_chance_that_the_solver_expects() {
    for (game, size) in [("2048", "2x2"), ("987", "2x2"), ("2048", "3x2")] {
        let setup = Setup::parse(game, Some(size), None).unwrap();
        let (policy, solution, goal) = (policy(&setup), solved(&setup), Goal::of(&setup).tile);
        for (aim, expected) in [(Aim::Points, solution.outlook.expected_score), (Aim::Tile, chance(&solution, goal))] {
            let play = |seed| {
                let mut game = SlidingGame::deal(&setup, seed);
                while let Some(best) = policy.ranked(&game.board, aim).unwrap().first() {
                    game.play(&setup, best.direction);
                }
                if aim == Aim::Tile { f64::from(game.board.largest_tile() >= goal) } else { game.score as f64 }
            };
            let results: Vec<f64> = (0..2000).map(play).collect();
            let mean = results.iter().sum::<f64>() / 2000.0;
            let standard_error = results.iter().map(|result| (result - mean).powi(2)).sum::<f64>().sqrt() / 2000.0;
            assert!((mean - expected).abs() < 4.0 * standard_error, "{game} on {size} for {aim:?}: {mean}");
        }
    }
}

#[test]
fn the_graph_has_every_position_and_move_that_a_naive_search_finds() {
    let setup = Setup::parse("987", Some("2"), None).unwrap();
    let mut naive = Naive { rules: &setup.rules, tile: None, values: HashMap::new() };
    naive.opening(&setup);
    let Graph { nodes, boards } = Graph::new(&setup).unwrap();
    assert_eq!((nodes.len(), boards.len()), (333, naive.values.len()));
    for (board, node) in boards {
        let image = |node: usize| least_image(&nodes[node].board.rows());
        assert_eq!(image(node), least_image(&board.rows()));
        assert!((nodes[node].points - naive.best(&board)).abs() < 1e-3);
        let next = legal_moves(&board, &setup.rules).flat_map(|(after, _)| spawned(&after, &setup.rules));
        let next: BTreeSet<Rows> = next.map(|(board, _)| least_image(&board.rows())).collect();
        assert_eq!(nodes[node].next.iter().map(|&node| image(node)).collect::<BTreeSet<_>>(), next);
    }
}

#[test]
fn a_review_gives_the_best_moves_full_marks_and_the_worst_none() {
    let setup = Setup::parse("2048", Some("3x2"), None).unwrap();
    let policy = policy(&setup);
    let mut naive = Naive { rules: &setup.rules, tile: None, values: HashMap::new() };
    for (sign, accuracy) in [(1.0, 1.0), (-1.0, 0.0)] {
        let (mut history, mut losses) = (History::new(setup.clone(), 3), Vec::new());
        while !history.position().is_over(&setup.rules) {
            let board = history.position().sliding().unwrap().board.clone();
            let moves = Direction::ALL.into_iter().map(|way| (way, slide(&board, way, &setup.rules)));
            let legal = moves.filter(|(_, moved)| moved.board != board);
            let values = legal.map(|(way, moved)| (way, moved.points as f64 + naive.mean(&moved.board)));
            let (way, value) = values.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1))).unwrap();
            losses.push((naive.best(&board) - value) / naive.best(&board).max(1e-9));
            history.play(Move::Slide(way));
        }
        let grades: Vec<_> = review(&history, Some(&policy), 0.0, &|| 0.0).collect();
        assert_eq!(grades.len(), losses.len());
        assert!((grades.last().unwrap().accuracy - accuracy).abs() < 1e-3);
        assert_eq!(grades.iter().any(|grade| grade.verdict == Verdict::Blunder), sign < 0.0);
        assert!(grades.iter().zip(losses).all(|(grade, loss)| (grade.loss - loss).abs() < 1e-5));
    }
}

#[test]
fn a_game_past_the_limit_is_refused_before_any_listing_with_a_board_that_fits() {
    for (game, size, fitting) in [("2048", "4x4", "3x3"), ("2048", "8x8", "3x3"), ("987", "4x2", "3x2")] {
        let Setup { rules, size, .. } = Setup::parse(game, Some(size), None).unwrap();
        let error = solve(&rules, size, MAX_POSITIONS, &mut |_| panic!("{game} was tried")).unwrap_err();
        assert!(error.to_string().ends_with(&format!("limit of 80 million; {fitting} would fit")), "{error}");
    }
    let solve_2x2 = |game: &str, limit| solve(&game.parse().unwrap(), "2".parse().unwrap(), limit, &mut |_| {});
    assert!(solve_2x2("2048", 110).is_ok() && matches!(solve_2x2("2048", 109), Err(SolveError::TooLarge { .. })));
    assert_eq!(solve_2x2("threes", MAX_POSITIONS), Err(SolveError::Deck("threes".to_owned())));
}

#[test]
fn every_goal_can_be_reached_and_a_ceiling_cannot_be_passed() {
    let games = Rules::catalogue().map(|entry| entry.0).filter(|&game| game != "threes").chain(["1,2,5,10,20"]);
    for game in games {
        for (size, merge) in [("2x2", "pair"), ("3x2", "pair"), ("3x2", "group")] {
            let setup = Setup::parse(game, Some(size), Some(merge)).unwrap();
            let Ok(solution) = solve(&setup.rules, setup.size, 300_000, &mut |_| {}) else { continue };
            let Goal { tile, is_ceiling } = Goal::of(&setup);
            assert!(chance(&solution, tile) > 0.0, "{game} {size} {merge} asks for {tile}");
            assert!(!is_ceiling || chance(&solution, tile + 1) == 0.0, "{game} {size} {merge} passes {tile}");
        }
    }
}

#[test]
fn a_goal_suits_its_board_and_its_merge_rule() {
    for (game, size, merge, tile, is_ceiling) in [
        ("2048", "4", "pair", 2048, false),
        ("987", "4", "pair", 987, false),
        ("threes", "4", "pair", 768, false),
        ("2048", "2", "pair", 16, false),
        ("2048", "3", "pair", 512, false),
        ("primes", "4", "pair", 7, true),
        ("primes", "4", "group", 883, false),
        ("1,2,5,10,20", "4", "pair", 2, true),
        ("1,2,5,10,20", "4", "group", 20, false),
    ] {
        assert_eq!(
            Goal::of(&Setup::parse(game, Some(size), Some(merge)).unwrap()),
            Goal { tile, is_ceiling },
            "{game}"
        );
    }
    for (game, needs_runs) in [("primes", true), ("1,2,5,10,20", true), ("2048", false), ("1,2,4", false)] {
        assert_eq!(Goal::needs_runs(&Setup::parse(game, None, None).unwrap()), needs_runs, "{game}");
    }
}
