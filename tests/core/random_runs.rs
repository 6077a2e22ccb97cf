//! Random traces that mostly follow the rules, for comparing the simulator with the naive one.

use crate::naive::{Naive, grounded};
use cubelab::nanobots::{Command, Edit, Matrix, Offset, Problem, Region, Voxel};
use rand_pcg::{Pcg32, rand_core::Rng as _};

pub struct TestRng(Pcg32);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    pub fn below(&mut self, limit: usize) -> usize {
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

/// Bots that act at random. They occasionally break a rule, which ends the trace.
pub fn random_run(seed: u64) -> (Problem, Vec<u8>) {
    let mut rng = TestRng::new(seed);
    // Some runs take place where a row of the matrix passes from one word to the next.
    let (resolution, first_z) = if seed.is_multiple_of(8) { (66, 60) } else { (4 + rng.below(3) as i32, 0) };
    let work_area = Region::between(Voxel::new(1, 0, first_z), Voxel::new(3, 3, first_z + 3));
    let mut source = Matrix::empty(resolution);
    grounded(&work_area.voxels().filter(|_| rng.below(5) < 3).collect())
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
                rng.change(&state, &mut changed);
                let is_kept = match state.step(&changed) {
                    Some(next) => next.is_well_formed() || rng.below(20) == 0,
                    None => rng.below(400) == 0,
                };
                if is_kept {
                    commands = changed;
                }
            }
        }
        commands.iter().for_each(|command| command.encode(&mut trace));
        let Some(next) = state.step(&commands) else { break };
        state = next;
        if !state.is_well_formed() {
            // Append an otherwise legal step, so that the floating matter is the only fault.
            state.bots.keys().for_each(|_| Command::Wait.encode(&mut trace));
            break;
        }
    }
    (problem, trace)
}
