use crate::archives::contest_problem;
use crate::files::open_trace;
use crate::naive::{Naive, grounded};
use crate::random_runs::{TestRng, random_run};
use crate::support::reference;
use cubelab::nanobots::planners::{Planner, plan};
use cubelab::nanobots::{
    Command, Field, Harmonics, Matrix, Problem, Profile, Replay, Task, check, floating_part, gallery,
};
use proptest::prelude::*;

fn task_of(command: Command) -> Task {
    match command {
        Command::Single(..) => Task::Voxel,
        Command::Group { far, .. } => [Task::Line, Task::Plane, Task::Box][far.signum().length() as usize - 1],
        Command::SMove(_) | Command::LMove(..) => Task::Flying,
        Command::Wait | Command::Flip | Command::Halt => Task::Waiting,
        Command::Fission { .. } | Command::FusionP(_) | Command::FusionS(_) => Task::Mustering,
    }
}

/// Each step that the naive simulator lets pass, with its field and each bot's task.
fn watch(problem: &Problem, trace: &[u8]) -> Vec<(Field, Vec<(u8, Task)>)> {
    let (mut state, mut offset, mut steps) = (Naive::new(problem), 0, Vec::new());
    while !state.bots.is_empty() && state.is_well_formed() {
        let commands: Result<Vec<_>, _> = state.bots.keys().map(|_| Command::decode(trace, &mut offset)).collect();
        let Some((next, commands)) = commands.ok().and_then(|all| Some((state.step(&all)?, all))) else { break };
        let field = match (state.is_high, grounded(&state.full) == state.full) {
            (false, _) => Field::Low,
            (true, false) => Field::Needed,
            (true, true) => Field::Needless,
        };
        steps.push((field, state.bots.keys().copied().zip(commands.into_iter().map(task_of)).collect()));
        state = next;
    }
    steps
}

fn assert_agrees_with_naive(problem: &Problem, trace: &[u8], rng: &mut TestRng) -> Profile {
    let steps = watch(problem, trace);
    let profile = Profile::new(problem, trace, steps.len() as u32);
    let single = (0..steps.len()).map(|step| step..step + 1);
    let longer = (0..20).map(|_| rng.below(steps.len() + 2)).map(|start| start..start + 1 + start * 7 % 40);
    for range in single.chain(longer).chain(std::iter::once(0..steps.len())) {
        let (mut bots, mut fields) = (vec![[0; 7]; profile.bots().len()], [0; 3]);
        for (field, tasks) in steps.iter().skip(range.start).take(range.len()) {
            fields[*field as usize] += 1;
            tasks.iter().for_each(|(id, task)| bots[profile.bots().binary_search(id).unwrap()][*task as usize] += 1);
        }
        let tally = profile.tally(range.start as u32..range.end as u32);
        assert_eq!((tally.bots, tally.fields), (bots, fields), "{range:?}");
    }
    let needed = (1..).zip(&steps).filter(|(_, step)| step.0 == Field::Needed).map(|(step, _)| step);
    assert!(profile.stretches(Field::Needed).flatten().eq(needed));
    profile
}

#[test]
fn random_runs_have_the_profile_that_the_naive_simulator_sees() {
    let mut fields = [0; 3];
    for seed in 0..600 {
        let (problem, trace) = random_run(seed);
        // After one more Flip, most runs spend most of their steps in High.
        for trace in [[&[0xfd], &trace[..]].concat(), trace] {
            let profile = assert_agrees_with_naive(&problem, &trace, &mut TestRng::new(seed));
            fields.iter_mut().zip(profile.tally(0..u32::MAX).fields).for_each(|(sum, steps)| *sum += steps);
        }
    }
    assert!(fields.iter().all(|&steps| steps > 1000), "{fields:?}");
}

#[test]
fn plans_have_the_profile_that_the_naive_simulator_sees() {
    let [chandelier, umbrella] = ["chandelier", "umbrella"].map(|name| gallery::find(name).unwrap().generate_at(12));
    let problem = Problem::new(Some(chandelier), Some(umbrella)).unwrap();
    for planner in [Planner::Best, Planner::Sweep] {
        assert_agrees_with_naive(&problem, &plan(&problem, planner).unwrap().trace, &mut TestRng::new(0));
    }
}

#[test]
fn needless_high_is_what_the_same_trace_saves_in_low() {
    let problem = Problem::new(None, Some(Matrix::empty(9))).unwrap();
    let [high, low] = ["Flip; Fill 1 0 0; Void 1 0 0; Flip; Halt", "Wait; Fill 1 0 0; Void 1 0 0; Wait; Halt"]
        .map(|text| open_trace(text).unwrap().bytes);
    let saving = check(&problem, &high).unwrap().energy - check(&problem, &low).unwrap().energy;
    assert_eq!(Profile::new(&problem, &high, 5).needless_energy(), saving);
}

#[test]
fn the_sweep_needs_high_just_where_a_flood_fill_finds_floating_matter() {
    let [willow, knot] = ["willow", "knot"].map(|name| gallery::find(name).unwrap().generate_at(28));
    let problem = Problem::new(Some(willow), Some(knot)).unwrap();
    let plan = plan(&problem, Planner::Sweep).unwrap();
    assert!(needed_steps(&problem, plan.trace) > 0);
}

#[test]
fn teams_need_high_just_where_a_flood_fill_finds_floating_matter() {
    let Some(data) = reference("nanobots") else { return };
    let traces = [
        "diamond-princess/FD079",
        "diamond-princess/FR022",
        "lambding-snakes/FD124",
        "lambding-snakes/FA080",
        "line-graph/FD091",
        "sanma/FA032",
    ];
    let needed = traces.map(|path| {
        let trace = std::fs::read(data.join(format!("teams/{path}.nbt"))).unwrap();
        needed_steps(&contest_problem(&data, &path[path.len() - 5..]), trace)
    });
    assert!(needed.iter().filter(|&&steps| steps > 0).count() >= 2, "{needed:?}");
}

/// Counts them by a flood fill before each step, and asserts that the profile has the same.
fn needed_steps(problem: &Problem, trace: Vec<u8>) -> usize {
    let steps = check(problem, &trace).unwrap().steps;
    let profile = Profile::new(problem, &trace, steps);
    let mut replay = Replay::new(problem, trace);
    let needed: Vec<u32> = (1..=steps)
        .filter(|step| {
            replay.seek(step - 1);
            replay.state().harmonics == Harmonics::High && floating_part(replay.matrix()).count() > 0
        })
        .collect();
    assert_eq!(profile.stretches(Field::Needed).flatten().collect::<Vec<_>>(), needed);
    needed.len()
}

proptest! {
    #![proptest_config(crate::seeded(50))]

    #[test]
    fn a_chart_s_columns_share_out_its_steps(seed: u64, start in 0..30u32, length in 0..70u32, columns in 1..20u32) {
        let (problem, trace) = random_run(seed);
        let profile = Profile::new(&problem, &trace, watch(&problem, &trace).len() as u32);
        let (chart, whole) = (profile.chart(start..start + length, columns), profile.tally(start..start + length));
        prop_assert_eq!(chart.len() as u32, columns.min(length));
        prop_assert!(chart.iter().all(|tally| tally.fields.iter().sum::<u32>() <= length.div_ceil(columns)));
        let sums: [u32; 7] = std::array::from_fn(|task| chart.iter().map(|tally| tally.tasks()[task]).sum());
        prop_assert_eq!(sums, whole.tasks());
    }
}
