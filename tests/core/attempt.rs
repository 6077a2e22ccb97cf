//! Try it, against the naive simulator.

use crate::naive::{Naive, grounded};
use crate::random_runs::TestRng;
use cubelab::nanobots::attempt::{Action, Attempt, HistoryError, LEVELS, MAX_COMMANDS, Tool, Verdict};
use cubelab::nanobots::planners::{Planner, plan};
use cubelab::nanobots::{Command, Edit, Harmonics, Matrix, Offset, Problem, Region, Round, Voxel, check, gallery};
use std::collections::HashMap;

const SIDE: i32 = 5;
const TOOLS: [Tool; 7] =
    [Tool::Move, Tool::Fill, Tool::Void, Tool::Fission, Tool::Fusion, Tool::GroupFill, Tool::GroupVoid];

fn cube(from: i32, to: i32) -> impl Iterator<Item = Voxel> {
    Region::between(Voxel::new(from, from, from), Voxel::new(to, to, to)).voxels()
}

fn nears() -> impl Iterator<Item = Offset> {
    cube(-1, 1).map(|at| at - Voxel::ORIGIN).filter(|near| matches!(near.length(), 1 | 2))
}

fn all_moves() -> Vec<Command> {
    let lines = || cube(1 - SIDE, SIDE - 1).map(|at| at - Voxel::ORIGIN).filter(|line| line.signum().length() == 1);
    let turns = lines().flat_map(|first| lines().map(move |second| Command::LMove(first, second)));
    lines().map(Command::SMove).chain(turns).collect()
}

/// The state after a step in which the other bots wait, if a valid trace could go on from there.
fn after(state: &Naive, commands: &[(u8, Command)]) -> Option<Naive> {
    let given = |id: &u8| commands.iter().find(|command| command.0 == *id).map_or(Command::Wait, |command| command.1);
    state.step(&state.bots.keys().map(given).collect::<Vec<_>>()).filter(Naive::is_well_formed)
}

/// Runs a trace that need not be finished.
fn run(problem: &Problem, trace: &[u8]) -> Naive {
    let (mut state, mut offset) = (Naive::new(problem), 0);
    while offset < trace.len() {
        let commands: Vec<_> =
            state.bots.keys().map(|&id| (id, Command::decode(trace, &mut offset).unwrap())).collect();
        state = after(&state, &commands).unwrap();
    }
    state
}

fn random_problem(rng: &mut TestRng) -> Problem {
    let inside = Region::between(Voxel::new(1, 0, 1), Voxel::new(SIDE - 2, SIDE - 2, SIDE - 2));
    let [source, target] = [(); 2].map(|()| {
        let full = grounded(&inside.voxels().filter(|_| rng.below(3) > 0).collect());
        Some(Matrix::from_fn(SIDE, |voxel| full.contains(&voxel)))
    });
    Problem::new(source, target).unwrap()
}

fn random_action(rng: &mut TestRng, attempt: &Attempt) -> Action {
    let bots = &attempt.state().bots;
    let side = attempt.matrix().resolution() as usize;
    let [bot, other] = [(); 2].map(|()| bots[rng.below(bots.len())]);
    let [at, mut anchor] = [(); 2].map(|()| Voxel::from([(); 3].map(|()| rng.below(side) as i32)));
    // Most groups are lines or planes, for which there are often enough bots.
    (anchor.x, anchor.y) = ([anchor.x, at.x][rng.below(2)], [anchor.y, at.y, at.y][rng.below(3)]);
    match rng.below(24) {
        0 | 1 => Action::Flip,
        2 => Action::GoHome,
        3 => Action::Fusion { bot: bot.id, at: other.position },
        choice => TOOLS[choice % 7].action(bot.id, at, Some(anchor), None).unwrap(),
    }
}

/// The fewest moves to each place that the bot can fly to, by breadth-first search, with the state there.
fn flights(state: &Naive, id: u8) -> HashMap<Voxel, (usize, Naive)> {
    let (moves, start) = (all_moves(), state.bots[&id].0);
    let (mut found, mut frontier) = (HashMap::from([(start, (0, state.clone()))]), vec![start]);
    while !frontier.is_empty() {
        for from in std::mem::take(&mut frontier) {
            let (count, state) = found[&from].clone();
            for &command in &moves {
                let to = command.route(from)[2];
                let is_new = !found.contains_key(&to) && to.is_in_cube(SIDE) && !state.full.contains(&to);
                if let Some(next) = is_new.then(|| after(&state, &[(id, command)])).flatten() {
                    found.insert(to, (count + 1, next));
                    frontier.push(to);
                }
            }
        }
    }
    found
}

/// The fewest steps in which the bot can use the tool on `cell`, while the others stand still.
fn fewest_steps(flights: &HashMap<Voxel, (usize, Naive)>, id: u8, tool: Tool, cell: Voxel) -> Option<usize> {
    if tool == Tool::Move {
        return flights.get(&cell).map(|flight| flight.0).filter(|&moves| moves > 0);
    }
    let steps = nears().filter_map(|near| {
        let (moves, state) = flights.get(&(cell + near * -1))?;
        let commands = match tool {
            Tool::Fission => vec![(id, Command::Fission { near, seeds: 0 })],
            Tool::Fusion => {
                let (&other, _) = state.bots.iter().find(|(_, bot)| bot.0 == cell)?;
                vec![(id, Command::FusionS(near)), (other, Command::FusionP(near * -1))]
            }
            _ => vec![(id, Command::Single(tool.edit()?, near))],
        };
        after(state, &commands).map(|_| moves + 1)
    });
    steps.min()
}

#[test]
fn green_is_exactly_what_the_simulator_accepts() {
    let mut seen = HashMap::new();
    for seed in 0..24 {
        let mut rng = TestRng::new(seed);
        let problem = random_problem(&mut rng);
        let mut attempt = Attempt::new(problem.clone()).unwrap();
        for _ in 0..2 * seed {
            let _ = attempt.apply(random_action(&mut rng, &attempt));
        }
        let state = run(&problem, attempt.trace());
        let id = attempt.state().bots[rng.below(state.bots.len())].id;
        let flights = flights(&state, id);
        for tool in TOOLS.into_iter().take(5) {
            let expected = |cell| match fewest_steps(&flights, id, tool, cell) {
                Some(1) => Verdict::Now,
                Some(_) => Verdict::AfterFlight,
                None => Verdict::Refused,
            };
            for cell in cube(-1, SIDE) {
                let action = tool.action(id, cell, None, None).unwrap();
                let steps = attempt.preview(action).ok().map(|preview| preview.commands.len());
                assert_eq!(steps, fewest_steps(&flights, id, tool, cell), "seed {seed}: {action:?}");
            }
            for marker in (0..SIDE).flat_map(|layer| attempt.markers(tool, id, layer, None, None)) {
                assert_eq!(marker.verdict, expected(marker.cell), "seed {seed}: {tool:?} at {}", marker.cell);
                *seen.entry(format!("{tool:?} {:?}", marker.verdict)).or_insert(0) += 1;
            }
        }
    }
    for kind in
        ["Move", "Fill", "Void"].map(|tool| ["Now", "AfterFlight", "Refused"].map(|end| format!("{tool} {end}")))
    {
        assert!(kind.iter().all(|name| seen.contains_key(name)), "{seen:?}");
    }
}

#[test]
fn with_room_to_fly_a_group_is_green_exactly_when_it_has_its_bots_and_leaves_nothing_floating() {
    let source = Matrix::from_fn(9, |Voxel { x, y, z }| z == 4 && (x == 3 && y < 4 || y == 3 && (3..6).contains(&x)));
    let problem = Problem::new(Some(source), None).unwrap();
    let mut attempt = Attempt::new(problem.clone()).unwrap();
    let mut rng = TestRng::new(1);
    for count in 1..=8 {
        let state = run(&problem, attempt.trace());
        for _ in 0..60 {
            let corners =
                [(); 2].map(|()| Voxel::new(3 + rng.below(3) as i32, rng.below(5) as i32, 4 + rng.below(2) as i32));
            let (region, edit) = (Region::between(corners[0], corners[1]), [Edit::Fill, Edit::Void][rng.below(2)]);
            let mut full = state.full.clone();
            full.retain(|&voxel| !region.contains(voxel));
            full.extend(region.voxels().filter(|_| edit == Edit::Fill));
            let is_legal = (2..=count).contains(&(1 << region.dimension())) && grounded(&full) == full;
            let preview = attempt.preview(Action::Group { edit, corners });
            assert_eq!(preview.is_ok(), is_legal, "{count} bots, {edit} {region}");
            if let Ok(preview) = preview {
                let end = preview.commands.iter().fold(state.clone(), |state, joint| after(&state, joint).unwrap());
                assert_eq!(end.full, full);
            }
        }
        attempt.apply(Action::Fission { bot: 1, at: Voxel::new(count, 0, 0), seeds: Some(0) }).unwrap();
    }
}

#[test]
fn scheduling_keeps_the_result_and_never_adds_a_step_and_every_state_comes_back() {
    let mut steps_saved = 0;
    for seed in 0..60 {
        let mut rng = TestRng::new(seed);
        let problem = random_problem(&mut rng);
        let mut attempt = Attempt::new(problem.clone()).unwrap();
        let (mut serial, mut serial_steps, mut traces) = (Naive::new(&problem), 0, vec![Vec::new()]);
        for _ in 0..40 {
            let action = random_action(&mut rng, &attempt);
            let Ok(preview) = attempt.preview(action) else {
                assert!(attempt.apply(action).is_err());
                continue;
            };
            serial = preview.commands.iter().fold(serial, |state, joint| after(&state, joint).unwrap());
            serial_steps += preview.commands.len() as u32;
            let animation = attempt.apply(action).unwrap();
            for trace in [attempt.trace(), &animation.trace] {
                let state = run(&problem, trace);
                assert_eq!((&state.full, &state.bots, state.is_high), (&serial.full, &serial.bots, serial.is_high));
            }
            assert_eq!(run(&problem, attempt.trace()).energy, attempt.state().energy.total());
            assert!(attempt.state().steps <= serial_steps);
            traces.push(attempt.trace().to_vec());
        }
        steps_saved += serial_steps - attempt.state().steps;

        let mut copy = Attempt::new(problem).unwrap();
        copy.read_trace(attempt.trace()).unwrap();
        assert_eq!(copy.trace(), attempt.trace());
        attempt.go_to(traces.len() / 2).unwrap();
        copy.read_text(&attempt.text()).unwrap();
        assert_eq!(copy.trace(), traces[traces.len() / 2]);
        for (done, trace) in traces.iter().enumerate().rev() {
            copy.go_to(done).unwrap();
            assert_eq!(copy.trace(), trace, "seed {seed}, {done} actions");
        }
    }
    assert!(steps_saved > 300, "{steps_saved}");
}

/// Follows the hints until they end, and returns how many there were.
fn follow_hints(attempt: &mut Attempt, solution: &[Action]) -> usize {
    let hints = std::iter::from_fn(|| attempt.hint(solution).map(|action| attempt.apply(action).unwrap()));
    hints.take(5000).count()
}

#[test]
fn every_level_is_finished_by_its_own_hints_and_by_those_for_any_model() {
    for level in &LEVELS {
        let problem = level.problem().unwrap();
        let [taught, plain] = [level.solution, &[]].map(|solution| {
            let mut attempt = Attempt::new(problem.clone()).unwrap();
            let hints = follow_hints(&mut attempt, solution);
            assert!(solution.is_empty() || hints == solution.len(), "{}", level.title);
            let summary = check(&problem, attempt.trace()).unwrap();
            assert_eq!(Naive::run(&problem, attempt.trace()), Ok((summary.energy, summary.steps)));
            summary
        });
        let fissions = level.solution.iter().filter(|action| matches!(action, Action::Fission { .. })).count();
        let flips = level.solution.iter().any(|action| matches!(action, Action::Flip));
        assert_eq!((taught.max_bots, taught.high_steps), (1 + fissions, flips.into()), "{}", level.title);
        // High is taught only where it beats the planner.
        assert!(!flips || taught.energy < plan(&problem, Planner::Best).unwrap().summary.energy);
        assert!(level.bots == 1 || taught.energy < plain.energy, "{}", level.title);
    }
}

#[test]
fn hints_build_and_take_apart_models_with_overhangs_and_hollows() {
    for (name, resolution) in [("box", 9), ("chandelier", 13), ("rooms", 11)] {
        let model = Some(gallery::find(name).unwrap().generate_at(resolution));
        for problem in [Problem::new(None, model.clone()).unwrap(), Problem::new(model, None).unwrap()] {
            let mut attempt = Attempt::new(problem.clone()).unwrap();
            follow_hints(&mut attempt, &[]);
            assert!(check(&problem, attempt.trace()).is_ok(), "{name}: {:?}", attempt.state());
        }
    }
}

#[test]
fn closing_the_hut_from_inside_is_allowed_and_warned_of() {
    let mut attempt = Attempt::new(LEVELS[2].problem().unwrap()).unwrap();
    attempt.apply(Action::Move { bot: 1, to: Voxel::new(3, 0, 3) }).unwrap();
    assert_eq!(attempt.warning(), None);
    for at in attempt.work(Edit::Fill).voxels() {
        attempt.apply(Action::Single { bot: 1, edit: Edit::Fill, at }).unwrap();
    }
    let walled_in = "Bot 1 is walled in, and cannot fly home.";
    assert_eq!(attempt.warning().as_deref(), Some(walled_in));
    assert_eq!(attempt.preview(Action::GoHome).err().unwrap().to_string(), walled_in);
    assert_eq!(attempt.hint(LEVELS[2].solution), None);
}

#[test]
fn a_flip_waits_for_the_work_that_needs_it_and_two_flips_cancel() {
    let mut attempt = Attempt::new(LEVELS[1].problem().unwrap()).unwrap();
    attempt.apply(Action::Flip).unwrap();
    attempt.apply(Action::Flip).unwrap();
    assert!(attempt.trace().is_empty());
    attempt.apply(Action::Flip).unwrap();
    attempt.apply(Action::Single { bot: 1, edit: Edit::Fill, at: Voxel::new(4, 1, 3) }).unwrap();
    let state = attempt.state();
    assert_eq!((state.steps, state.harmonics, state.energy.high_field), (3, Harmonics::High, 30 * 7 * 7 * 7));
}

#[test]
fn the_lightning_rules_and_a_single_bot_leave_tools_out() {
    let problem = LEVELS[4].problem().unwrap();
    let tools = |problem: &Problem| Tool::all_for(problem).collect::<Vec<_>>();
    assert_eq!(tools(&problem), TOOLS);
    assert_eq!(tools(&problem.clone().with_bots(1)), [Tool::Move, Tool::Fill, Tool::Void]);
    assert_eq!(
        tools(&problem.in_round(Round::Lightning).unwrap()),
        [Tool::Move, Tool::Fill, Tool::Fission, Tool::Fusion]
    );
}

#[test]
fn stored_attempts_of_version_1_open_at_their_levels() {
    let lines: Vec<_> = include_str!("../fixtures/attempts-v1.txt").lines().collect();
    assert_eq!(lines.len(), 8);
    for (level, text) in LEVELS.iter().zip(lines) {
        let mut attempt = Attempt::new(level.problem().unwrap()).unwrap();
        attempt.read_text(text).unwrap();
        assert!(Naive::run(attempt.problem(), attempt.trace()).is_ok(), "{}", level.title);
        assert_eq!(attempt.text(), text);
    }
}

#[test]
fn a_damaged_attempt_is_refused_and_changes_nothing() {
    let mut attempt = Attempt::new(LEVELS[7].problem().unwrap()).unwrap();
    follow_hints(&mut attempt, LEVELS[7].solution);
    let (text, trace) = (attempt.text(), attempt.trace().to_vec());
    let mut rng = TestRng::new(5);
    for _ in 0..2000 {
        let mut damaged = text.clone().into_bytes();
        damaged[rng.below(text.len())] = b"A_~9zQ"[rng.below(6)];
        damaged.truncate(text.len() - rng.below(2) * rng.below(text.len()));
        match attempt.read_text(str::from_utf8(&damaged).unwrap()) {
            Ok(()) => drop(run(attempt.problem(), attempt.trace())),
            Err(_) => assert_eq!(attempt.trace(), trace),
        }
        attempt.read_text(&text).unwrap();
    }
    let mut refusal = |trace: &[u8]| attempt.read_trace(trace).unwrap_err();
    assert!(matches!(refusal(&[&trace[..], &[0xfe]].concat()), HistoryError::AfterHalt));
    assert!(matches!(refusal(&[0xfe; MAX_COMMANDS + 1]), HistoryError::TooLong));
    assert!(refusal(&[0xfe, 0xff]).to_string().starts_with("step 2: It is too early to halt"));
}

#[test]
fn wherever_the_bots_begin_the_last_level_takes_one_step_in_high() {
    for seed in 0..30 {
        let (mut attempt, mut rng) = (Attempt::new(LEVELS[8].problem().unwrap()).unwrap(), TestRng::new(seed));
        while let Some(&bot) = attempt.state().bots.iter().find(|bot| bot.seeds != 0) {
            let at = Voxel::new(rng.below(11) as i32, rng.below(3) as i32, rng.below(5) as i32);
            let _ = attempt.apply(Action::Fission { bot: bot.id, at, seeds: None });
        }
        let planes = if seed % 2 == 0 { [5, 6] } else { [6, 5] };
        let voids =
            planes.map(|z| Action::Group { edit: Edit::Void, corners: [Voxel::new(1, 0, z), Voxel::new(9, 8, z)] });
        for action in [Action::Flip, voids[0], voids[1], Action::GoHome] {
            attempt.apply(action).unwrap();
        }
        assert_eq!(check(attempt.problem(), attempt.trace()).unwrap().high_steps, 1, "seed {seed}");
    }
}
