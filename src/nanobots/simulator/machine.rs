//! The state of a run and its steps. Groundedness is left to the caller, so that a replay can skip it.

use super::claims::Claims;
use super::preconditions::{Breach, Judge};
use super::{Fault, Reading, Rule};
use crate::nanobots::matrix::Span;
use crate::nanobots::{Command, Edit, Matrix, Problem, Region, Voxel};

const ENERGY_PER_BOT: i64 = 20;
const ENERGY_PER_FISSION: i64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harmonics {
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bot {
    pub id: u8,
    pub position: Voxel,
    /// Bit `n` is set when the bot holds seed `n`.
    pub seeds: u64,
}

/// All of a run but its matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// Steps done.
    pub steps: u32,
    /// Bytes of the trace used.
    pub offset: usize,
    pub energy: i64,
    pub harmonics: Harmonics,
    /// In order of id. Halt leaves none.
    pub bots: Vec<Bot>,
}

#[derive(Clone)]
pub(in crate::nanobots) struct Machine {
    pub matrix: Matrix,
    pub state: State,
    reading: Reading,
    // Scratch space for the step under way.
    commands: Vec<Command>,
    claims: Claims,
    groups: Vec<(Edit, Region)>,
}

impl Machine {
    pub fn start(problem: &Problem) -> Self {
        Self::new(problem, Reading::Written)
    }

    pub(super) fn new(problem: &Problem, reading: Reading) -> Self {
        let first = Bot { id: 1, position: Voxel::ORIGIN, seeds: (2..=problem.bots()).map(|seed| 1 << seed).sum() };
        Self {
            matrix: problem.source().clone(),
            state: State { steps: 0, offset: 0, energy: 0, harmonics: Harmonics::Low, bots: vec![first] },
            reading,
            commands: Vec::new(),
            claims: Claims::default(),
            groups: Vec::new(),
        }
    }

    /// Runs one step, telling `on_edit` each word of the matrix that it works on. A faulty step changes nothing.
    #[inline(always)]
    pub fn step(&mut self, trace: &[u8], mut on_edit: impl FnMut(usize)) -> Result<(), Box<Fault>> {
        let end = self.decode(trace)?;
        self.claims.clear();
        self.groups.clear();
        let Self { matrix, state, commands, reading, claims, groups } = self;
        let mut judge = Judge { matrix, state, commands, reading: *reading, claims, groups };
        for bot in 0..judge.commands.len() {
            if let Err(breach) = judge.judge(bot) {
                return Err(self.blame(*breach));
            }
        }
        self.apply(&mut on_edit);
        self.state.offset = end;
        self.state.steps += 1;
        Ok(())
    }

    /// Reads a command for each bot and gives the offset after the last.
    #[inline(always)]
    fn decode(&mut self, trace: &[u8]) -> Result<usize, Box<Fault>> {
        self.commands.clear();
        let mut offset = self.state.offset;
        for bot in &self.state.bots {
            let start = offset;
            match Command::decode_with(trace, &mut offset, self.reading == Reading::Organisers) {
                Ok(command) => self.commands.push(command),
                Err(error) => {
                    let rule = match trace.len() {
                        0 => Rule::Empty,
                        length if length == start => Rule::OutOfCommands(bot.id),
                        _ => Rule::Undecodable(error),
                    };
                    return Err(Fault::new(self.state.steps + 1, start, rule));
                }
            }
        }
        Ok(offset)
    }

    #[cold]
    fn blame(&self, Breach { bots, rule }: Breach) -> Box<Fault> {
        let mut earlier = Vec::new();
        self.commands[..bots[0]].iter().for_each(|command| command.encode(&mut earlier));
        let mut fault = Fault::new(self.state.steps + 1, self.state.offset + earlier.len(), rule);
        fault.culprits = bots.iter().map(|&bot| (self.state.bots[bot].id, self.commands[bot])).collect();
        fault
    }

    #[inline(always)]
    fn apply(&mut self, on_edit: &mut impl FnMut(usize)) {
        let Self { matrix, state, commands, groups, .. } = self;
        let field = if state.harmonics == Harmonics::High { 30 } else { 3 };
        let mut energy = field * i64::from(matrix.resolution()).pow(3) + ENERGY_PER_BOT * commands.len() as i64;
        let mut changes_crew = false;
        for (bot, &command) in state.bots.iter_mut().zip(commands.iter()) {
            match command {
                Command::Wait | Command::Group { .. } | Command::FusionS(_) => {}
                Command::Flip if state.harmonics == Harmonics::Low => state.harmonics = Harmonics::High,
                Command::Flip => state.harmonics = Harmonics::Low,
                Command::SMove(line) => {
                    bot.position = bot.position + line;
                    energy += 2 * i64::from(line.length());
                }
                Command::LMove(first, second) => {
                    bot.position = bot.position + first + second;
                    energy += 2 * i64::from(first.length() + 2 + second.length());
                }
                Command::Single(edit, near) => {
                    let span = matrix.span(bot.position + near);
                    energy += edit_span(matrix, edit, span);
                    on_edit(span.word);
                }
                Command::Halt | Command::Fission { .. } | Command::FusionP(_) => changes_crew = true,
            }
        }
        for &(edit, region) in groups.iter() {
            matrix.spans_of(region).for_each(|span| {
                energy += edit_span(matrix, edit, span);
                on_edit(span.word);
            });
        }
        if changes_crew {
            energy += change_crew(&mut state.bots, commands);
        }
        state.energy += energy;
    }
}

/// Gives the energy spent.
#[inline(always)]
fn edit_span(matrix: &mut Matrix, edit: Edit, Span { word, bits }: Span) -> i64 {
    let word = &mut matrix.words[word];
    let (full, void) = (i64::from((bits & *word).count_ones()), i64::from((bits & !*word).count_ones()));
    match edit {
        Edit::Fill => {
            *word |= bits;
            12 * void + 6 * full
        }
        Edit::Void => {
            *word &= !bits;
            3 * void - 12 * full
        }
    }
}

/// Applies the step's fissions, fusions and Halt, and gives the energy spent.
fn change_crew(bots: &mut Vec<Bot>, commands: &[Command]) -> i64 {
    let mut energy = 0;
    let mut ended = 0u64;
    for (index, &command) in commands.iter().enumerate() {
        let Bot { id, position, seeds: held } = bots[index];
        match command {
            Command::Halt => ended |= 1 << id,
            Command::Fission { near, seeds } => {
                let without_lowest = |seeds: u64| seeds & (seeds - 1);
                let kept = (0..=seeds).fold(held, |seeds, _| without_lowest(seeds));
                bots[index].seeds = kept;
                let seeds = without_lowest(held & !kept);
                bots.push(Bot { id: held.trailing_zeros() as u8, position: position + near, seeds });
                energy += ENERGY_PER_FISSION;
            }
            Command::FusionP(near) => {
                let is_partner = |(other, command): &(&Bot, &Command)| {
                    other.position == position + near && matches!(command, Command::FusionS(_))
                };
                if let Some((&secondary, _)) = bots.iter().zip(commands).find(is_partner) {
                    bots[index].seeds |= secondary.seeds | 1 << secondary.id;
                    ended |= 1 << secondary.id;
                    energy -= ENERGY_PER_FISSION;
                }
            }
            _ => {}
        }
    }
    bots.retain(|bot| ended >> bot.id & 1 == 0);
    bots.sort_unstable_by_key(|bot| bot.id);
    energy
}
