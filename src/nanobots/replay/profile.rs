//! Where a trace's time went: what each bot did in each step, and which steps needed High harmonics.

use super::floating::FloatingMatter;
use crate::nanobots::simulator::{Machine, energy};
use crate::nanobots::{Command, Harmonics, MAX_BOTS, Problem, Voxel};
use std::ops::{Range, RangeInclusive};

/// What a bot spends a step on. The first four fill or void.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Voxel,
    Line,
    Plane,
    Box,
    Flying,
    /// Wait, Flip or Halt.
    Waiting,
    /// Fission or fusion.
    Mustering,
}

impl Task {
    fn of(command: Command) -> Self {
        match (command, command.work(Voxel::ORIGIN)) {
            (_, Some((_, region))) => [Self::Voxel, Self::Line, Self::Plane, Self::Box][region.dimension() as usize],
            (Command::SMove(_) | Command::LMove(..), _) => Self::Flying,
            (Command::Fission { .. } | Command::FusionP(_) | Command::FusionS(_), _) => Self::Mustering,
            _ => Self::Waiting,
        }
    }
}

/// Bot-steps, indexed by [`Task`].
pub type TaskCounts = [u32; 7];

/// The harmonics of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Low,
    /// High, and matter floats when the step begins.
    Needed,
    /// High, though all matter is grounded when the step begins.
    Needless,
}

/// What happened in some consecutive steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// For each of [`Profile::bots`].
    pub bots: Vec<TaskCounts>,
    /// Steps, indexed by [`Field`].
    pub fields: [u32; 3],
}

impl Tally {
    /// Of all the bots together.
    pub fn tasks(&self) -> TaskCounts {
        std::array::from_fn(|task| self.bots.iter().map(|counts| counts[task]).sum())
    }
}

/// The bots that are active from some step on.
struct Roster {
    steps_before: u32,
    tasks_before: usize,
    /// Bit `n` stands for bot `n`.
    ids: u64,
}

pub struct Profile {
    /// For each command.
    tasks: Vec<Task>,
    /// For each step.
    fields: Vec<Field>,
    rosters: Vec<Roster>,
    bots: Vec<u8>,
    high_surcharge: i64,
}

fn ids_in(ids: u64) -> impl Iterator<Item = u8> {
    (1..=MAX_BOTS).filter(move |id| ids >> id & 1 == 1)
}

impl Profile {
    /// Of the first `steps` steps, which [`check`](crate::nanobots::check) must have let pass.
    pub fn new(problem: &Problem, trace: &[u8], steps: u32) -> Self {
        let (mut machine, mut floating) = (Machine::start(problem), FloatingMatter::new(problem.source()));
        let (mut tasks, mut fields, mut rosters) = (Vec::new(), Vec::new(), Vec::<Roster>::new());
        let (mut bots, mut work) = (Vec::new(), Vec::new());
        for steps_before in 0..steps {
            let field = match machine.state.harmonics {
                Harmonics::Low => Field::Low,
                Harmonics::High if floating.exists(&machine.matrix) => Field::Needed,
                Harmonics::High => Field::Needless,
            };
            bots.clone_from(&machine.state.bots);
            if !super::advance(&mut machine, trace, drop) {
                break;
            }
            let ids = bots.iter().fold(0, |ids, bot| ids | 1 << bot.id);
            if rosters.last().is_none_or(|roster| roster.ids != ids) {
                rosters.push(Roster { steps_before, tasks_before: tasks.len(), ids });
            }
            fields.push(field);
            tasks.extend(machine.commands.iter().copied().map(Task::of));
            work.clear();
            for done in bots.iter().zip(&machine.commands).filter_map(|(bot, command)| command.work(bot.position)) {
                // Each bot of a group names the same region.
                if done.1.min == done.1.max || !work.contains(&done) {
                    work.push(done);
                }
            }
            floating.update(&machine.matrix, &work, machine.state.harmonics == Harmonics::High);
        }
        let bots = ids_in(rosters.iter().fold(0, |ids, roster| ids | roster.ids)).collect();
        let volume = i64::from(problem.source().resolution()).pow(3);
        let high_surcharge = (energy::HIGH_FIELD_PER_VOXEL - energy::LOW_FIELD_PER_VOXEL) * volume;
        Self { tasks, fields, rosters, bots, high_surcharge }
    }

    pub fn steps(&self) -> u32 {
        self.fields.len() as u32
    }

    /// The ids that are ever active, in order.
    pub fn bots(&self) -> &[u8] {
        &self.bots
    }

    /// What the needless High steps cost beyond as many Low ones.
    pub fn needless_energy(&self) -> i64 {
        self.fields.iter().filter(|&&field| field == Field::Needless).count() as i64 * self.high_surcharge
    }

    /// `steps` counts from 0, and may reach past the end.
    pub fn tally(&self, steps: Range<u32>) -> Tally {
        let end = steps.end.min(self.steps());
        let mut step = steps.start.min(end);
        let mut tally = Tally { bots: vec![TaskCounts::default(); self.bots.len()], fields: [0; 3] };
        self.fields[step as usize..end as usize].iter().for_each(|&field| tally.fields[field as usize] += 1);
        while step < end {
            let next = self.rosters.partition_point(|roster| roster.steps_before <= step);
            let Roster { steps_before, tasks_before, ids } = self.rosters[next - 1];
            let until = self.rosters.get(next).map_or(end, |roster| roster.steps_before.min(end));
            let rows: Vec<usize> = ids_in(ids).map(|id| self.bots.partition_point(|&other| other < id)).collect();
            let [first, last] = [step, until].map(|step| tasks_before + (step - steps_before) as usize * rows.len());
            for (&task, &row) in self.tasks[first..last].iter().zip(rows.iter().cycle()) {
                tally.bots[row][task as usize] += 1;
            }
            step = until;
        }
        tally
    }

    /// `steps` in at most `columns` parts of nearly equal length.
    pub fn chart(&self, steps: Range<u32>, columns: u32) -> Vec<Tally> {
        let (length, columns) = (steps.len() as u64, u64::from(columns).min(steps.len() as u64));
        let edge = |column: u64| steps.start + (length * column / columns) as u32;
        (0..columns).map(|column| self.tally(edge(column)..edge(column + 1))).collect()
    }

    /// The runs of consecutive steps in `field`, counted from 1.
    pub fn stretches(&self, field: Field) -> impl Iterator<Item = RangeInclusive<u32>> {
        let mut done = 0;
        self.fields.chunk_by(|a, b| a == b).filter_map(move |run| {
            let first = done + 1;
            done += run.len() as u32;
            (run[0] == field).then_some(first..=done)
        })
    }
}
