//! Executes a trace one step at a time, for the checker and the replay. It does not check groundedness, which a replay
//! does not need.

use super::claims::Claims;
use super::preconditions::{GroupWork, StepChecker, Violation};
use super::{Energy, Fault, Interpretation, Rule, energy};
use crate::nanobots::matrix::Span;
use crate::nanobots::{Command, Edit, Matrix, Problem, Round, Voxel};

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

impl Bot {
    pub fn seed_ids(self) -> impl Iterator<Item = u8> {
        (0..64).filter(move |seed| self.seeds >> seed & 1 == 1)
    }
}

/// The state of a run, apart from its matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// Steps done.
    pub steps: u32,
    /// Bytes of the trace used.
    pub offset: usize,
    pub energy: Energy,
    pub harmonics: Harmonics,
    /// In order of id. Halt leaves none.
    pub bots: Vec<Bot>,
}

/// The voxels in one word of the matrix that a command changed. The span may be empty.
pub(in crate::nanobots) struct Change {
    pub span: Span,
    pub edit: Edit,
    /// For a group, its first bot.
    pub bot: u8,
}

#[derive(Clone)]
pub(in crate::nanobots) struct Machine {
    pub matrix: Matrix,
    pub state: State,
    interpretation: Interpretation,
    round: Round,
    /// The commands of the latest step.
    pub commands: Vec<Command>,
    claims: Claims,
    groups: Vec<GroupWork>,
}

impl Machine {
    pub fn start(problem: &Problem) -> Self {
        Self::new(problem, Interpretation::Written)
    }

    pub(super) fn new(problem: &Problem, interpretation: Interpretation) -> Self {
        let first = Bot { id: 1, position: Voxel::ORIGIN, seeds: (2..=problem.bots()).map(|seed| 1 << seed).sum() };
        Self {
            matrix: problem.source().clone(),
            state: State {
                steps: 0,
                offset: 0,
                energy: Energy::default(),
                harmonics: Harmonics::Low,
                bots: vec![first],
            },
            interpretation,
            round: problem.round(),
            commands: Vec::new(),
            claims: Claims::default(),
            groups: Vec::new(),
        }
    }

    /// Runs one step, calling `on_edit` for each word of the matrix that it fills or voids. A faulty step changes
    /// nothing.
    #[inline(always)]
    pub fn step(&mut self, trace: &[u8], mut on_edit: impl FnMut(Change)) -> Result<(), Box<Fault>> {
        let end = self.decode(trace)?;
        self.claims.clear();
        self.groups.clear();
        let Self { matrix, state, commands, interpretation, round, claims, groups } = self;
        let mut checker =
            StepChecker { matrix, state, commands, interpretation: *interpretation, round: *round, claims, groups };
        for bot in 0..checker.commands.len() {
            if let Err(violation) = checker.check(bot) {
                return Err(self.fault_for(*violation));
            }
        }
        self.apply(&mut on_edit);
        self.state.offset = end;
        self.state.steps += 1;
        Ok(())
    }

    /// Reads a command for each bot and returns the offset after the last.
    #[inline(always)]
    fn decode(&mut self, trace: &[u8]) -> Result<usize, Box<Fault>> {
        self.commands.clear();
        let mut offset = self.state.offset;
        for bot in &self.state.bots {
            let start = offset;
            match Command::decode_with(trace, &mut offset, self.interpretation == Interpretation::Organisers) {
                Ok(command) => self.commands.push(command),
                Err(error) => {
                    let rule =
                        if start == trace.len() { Rule::OutOfCommands(bot.id) } else { Rule::Undecodable(error) };
                    return Err(Fault::new(self.state.steps + 1, start, rule));
                }
            }
        }
        Ok(offset)
    }

    #[cold]
    fn fault_for(&self, Violation { bots, rule }: Violation) -> Box<Fault> {
        let mut earlier = Vec::new();
        self.commands[..bots[0]].iter().for_each(|command| command.encode(&mut earlier));
        let mut fault = Fault::new(self.state.steps + 1, self.state.offset + earlier.len(), rule);
        fault.culprits = bots.iter().map(|&bot| (self.state.bots[bot].id, self.commands[bot])).collect();
        fault
    }

    #[inline(always)]
    fn apply(&mut self, on_edit: &mut impl FnMut(Change)) {
        let Self { matrix, state, commands, groups, .. } = self;
        let (volume, spent) = (i64::from(matrix.resolution()).pow(3), &mut state.energy);
        match state.harmonics {
            Harmonics::Low => spent.low_field += energy::LOW_FIELD_PER_VOXEL * volume,
            Harmonics::High => spent.high_field += energy::HIGH_FIELD_PER_VOXEL * volume,
        }
        spent.bots += energy::ACTIVE_BOT * commands.len() as i64;
        let mut changes_bots = false;
        for (bot, &command) in state.bots.iter_mut().zip(commands.iter()) {
            match command {
                Command::Wait | Command::Group { .. } | Command::FusionS(_) => {}
                Command::Flip if state.harmonics == Harmonics::Low => state.harmonics = Harmonics::High,
                Command::Flip => state.harmonics = Harmonics::Low,
                Command::SMove(line) => {
                    bot.position = bot.position + line;
                    spent.moves += energy::MOVE_PER_VOXEL * i64::from(line.length());
                }
                Command::LMove(first, second) => {
                    bot.position = bot.position + first + second;
                    spent.moves += energy::MOVE_PER_VOXEL * i64::from(first.length() + second.length()) + energy::TURN;
                }
                Command::Single(edit, near) => {
                    let span = matrix.span(bot.position + near);
                    on_edit(Change { span: edit_span(matrix, edit, span, spent), edit, bot: bot.id });
                }
                Command::Halt | Command::Fission { .. } | Command::FusionP(_) => changes_bots = true,
            }
        }
        for &GroupWork { edit, region, leader } in groups.iter() {
            matrix.spans_of(region).for_each(|span| {
                on_edit(Change { span: edit_span(matrix, edit, span, spent), edit, bot: leader });
            });
        }
        if changes_bots {
            spent.bots += update_bots(&mut state.bots, commands);
        }
    }
}

/// Returns the voxels that changed.
#[inline(always)]
fn edit_span(matrix: &mut Matrix, edit: Edit, Span { word, bits }: Span, spent: &mut Energy) -> Span {
    let (changed, cost_if_changed, cost_if_not) = match edit {
        Edit::Fill => (bits & !matrix.words[word], energy::FILL, energy::REDUNDANT_FILL),
        Edit::Void => (bits & matrix.words[word], energy::VOID, energy::REDUNDANT_VOID),
    };
    matrix.words[word] ^= changed;
    spent.matter +=
        cost_if_changed * i64::from(changed.count_ones()) + cost_if_not * i64::from((bits ^ changed).count_ones());
    Span { word, bits: changed }
}

/// Applies the step's fissions, fusions and Halt, and returns the energy spent.
fn update_bots(bots: &mut Vec<Bot>, commands: &[Command]) -> i64 {
    let mut spent = 0;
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
                spent += energy::FISSION;
            }
            Command::FusionP(near) => {
                let is_partner = |(other, command): &(&Bot, &Command)| {
                    other.position == position + near && matches!(command, Command::FusionS(_))
                };
                if let Some((&secondary, _)) = bots.iter().zip(commands).find(is_partner) {
                    bots[index].seeds |= secondary.seeds | 1 << secondary.id;
                    ended |= 1 << secondary.id;
                    spent += energy::FUSION;
                }
            }
            _ => {}
        }
    }
    bots.retain(|bot| ended >> bot.id & 1 == 0);
    bots.sort_unstable_by_key(|bot| bot.id);
    spent
}
