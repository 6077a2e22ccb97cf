use crate::naive::{Naive, grounded};
use crate::support::reference;
use cubelab::nanobots::planners::{Planner, plan};
use cubelab::nanobots::{Command, Edit, Matrix, Offset, Problem, Replay, Voxel, check, gallery, read_model};
use proptest::prelude::*;
use rand_pcg::{Pcg32, rand_core::Rng};

struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn near(&mut self) -> Offset {
        let [x, y, z] = [(); 3].map(|()| self.below(3) as i32 - 1);
        Some(Offset::new(x, y, z)).filter(|near| matches!(near.length(), 1 | 2)).unwrap_or(Offset::DOWN)
    }

    fn line(&mut self) -> Offset {
        let length = [-2, -1, 1, 2, 3][self.below(5)];
        [Offset::new(length, 0, 0), Offset::new(0, length, 0), Offset::new(0, 0, length)][self.below(3)]
    }

    fn edit(&mut self) -> Edit {
        [Edit::Fill, Edit::Void][self.below(2)]
    }

    /// Changes the command of one bot, or of two that must act together.
    fn change(&mut self, state: &Naive, commands: &mut [Command]) {
        let places: Vec<Voxel> = state.bots.values().map(|bot| bot.0).collect();
        let (bot, other) = (self.below(places.len()), self.below(places.len()));
        let (here, there) = (places[bot], places[other]);
        let (near, their_near, edit) = (self.near(), self.near(), self.edit());
        let far = (there + their_near) - (here + near);
        commands[bot] = match self.below(40) {
            _ if bot != other && far.signum().length() == 1 && far.length() <= 30 => {
                commands[other] = Command::Group { edit, near: their_near, far: (here + near) - (there + their_near) };
                Command::Group { edit, near, far }
            }
            0 => Command::Flip,
            1..=3 => Command::Fission { near, seeds: self.below(3) as u8 },
            4..=9 if here + near == there => {
                commands[other] = Command::FusionS(here - there);
                Command::FusionP(near)
            }
            4..=12 => Command::SMove(self.line()),
            13..=16 => Command::LMove(self.line(), self.line()),
            _ => Command::Single(edit, near),
        };
    }
}

/// Bots that fiddle at random. They keep to the rules but for a rare slip, which ends the trace.
fn random_run(seed: u64) -> (Problem, Vec<u8>) {
    let mut dice = Dice::new(seed);
    // Some runs take place where a row of the matrix passes from one word to the next.
    let (resolution, first_z) = if seed.is_multiple_of(8) { (66, 60) } else { (4 + dice.below(3) as i32, 0) };
    let site = cubelab::nanobots::Region::between(Voxel::new(1, 0, first_z), Voxel::new(3, 3, first_z + 3));
    let mut source = Matrix::empty(resolution);
    grounded(&site.voxels().filter(|_| dice.below(5) < 3).collect())
        .into_iter()
        .for_each(|voxel| source.set(voxel, true));
    let problem = Problem::new(Some(source), None).unwrap();
    let (mut state, mut trace) = (Naive::new(&problem), Vec::new());
    for step in 0..60 {
        let mut commands = vec![Command::Wait; state.bots.len()];
        if step < first_z / 15 {
            commands[0] = Command::SMove(Offset::new(0, 0, 15));
        } else {
            for _ in 0..commands.len() + 1 {
                let mut changed = commands.clone();
                dice.change(&state, &mut changed);
                let is_kept = match state.step(&changed) {
                    Some(next) => next.is_sound() || dice.below(20) == 0,
                    None => dice.below(400) == 0,
                };
                if is_kept {
                    commands = changed;
                }
            }
        }
        commands.iter().for_each(|command| command.encode(&mut trace));
        let Some(next) = state.step(&commands) else { break };
        state = next;
        if !state.is_sound() {
            // A step that would be legal, so that only the floating matter can be the fault.
            state.bots.keys().for_each(|_| Command::Wait.encode(&mut trace));
            break;
        }
    }
    (problem, trace)
}

fn assert_agrees_with_naive(problem: &Problem, trace: &[u8]) {
    let verdict = check(problem, trace).map(|summary| (summary.energy, summary.steps)).map_err(|fault| fault.step);
    assert_eq!(verdict, Naive::run(problem, trace), "{trace:?}");
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn random_runs_agree_with_the_naive_simulator(seed: u64) {
        let (problem, trace) = random_run(seed);
        assert_agrees_with_naive(&problem, &trace);

        let (mut naive, mut replay) = (Naive::new(&problem), Replay::new(&problem, trace));
        while let Some(next) = replay.upcoming().map(|(_, command)| command).collect::<Option<Vec<_>>>().and_then(|commands| naive.step(&commands)) {
            naive = next;
            replay.seek(replay.state().steps + 1);
            prop_assert_eq!(replay.state().energy, naive.energy);
            let seeds = |bits: u64| (0..64).filter(|seed| bits >> seed & 1 == 1).collect();
            let bots = replay.state().bots.iter().map(|bot| (bot.id, (bot.position, seeds(bot.seeds))));
            prop_assert_eq!(&naive.bots, &bots.collect());
        }
        prop_assert_eq!(naive.full, replay.matrix().voxels().collect());
    }

    #[test]
    fn commands_encode_to_the_bytes_they_came_from(bytes: [u8; 4]) {
        let (mut length, mut encoded) = (0, Vec::new());
        if let Ok(command) = Command::decode(&bytes, &mut length) {
            command.encode(&mut encoded);
            prop_assert_eq!(encoded, &bytes[..length]);
        }
    }
}

#[test]
fn mutated_rule_cases_agree_with_the_naive_simulator() {
    let Some(rules) = reference("nanobots/rules") else { return };
    let files = std::fs::read_dir(&rules).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in files.filter_map(|file| file.strip_suffix(".nbt").map(str::to_owned)) {
        let read = |suffix| std::fs::read(rules.join(format!("{name}{suffix}"))).ok();
        let model = |suffix| read(suffix).map(|bytes| read_model(&bytes).unwrap());
        let problem = Problem::new(model("_src.mdl"), model("_tgt.mdl")).unwrap();
        let trace = read(".nbt").unwrap();
        assert_agrees_with_naive(&problem, &trace);
        let mut dice = Dice::new(1);
        for _ in 0..trace.len().min(60) {
            let mut mutant = trace.clone();
            mutant[dice.below(trace.len())] ^= 1 << dice.below(8);
            assert_agrees_with_naive(&problem, &mutant);
        }
    }
}

#[test]
fn seeking_equals_replaying_from_the_start() {
    let [source, target] = ["pagoda", "pagoda"].map(|name| gallery::find(name).map(gallery::Entry::generate));
    let target = target.map(|model| {
        Matrix::from_fn(model.resolution(), |voxel| voxel.y < 20 && model.is_full(Voxel { y: 0, ..voxel }))
    });
    let problem = Problem::new(source, target).unwrap();
    let plan = plan(&problem, Planner::Sweep).unwrap();
    let mut replay = Replay::new(&problem, plan.trace.clone());
    let mut dice = Dice::new(7);
    let last = plan.summary.steps;
    for step in (0..40).map(|_| dice.below(last as usize) as u32).chain([last, last - 1, 0, 1, last]) {
        // One step at a time, a replay has no reason to use a checkpoint.
        let mut fresh = Replay::new(&problem, plan.trace.clone());
        (1..=step).for_each(|step| fresh.seek(step));
        replay.seek(step);
        assert_eq!((replay.state().steps, replay.state()), (step, fresh.state()));
        assert!(replay.matrix() == fresh.matrix(), "step {step}");
    }
    assert!(replay.matrix() == problem.target());
    assert_eq!(replay.state().energy, plan.summary.energy);
}
