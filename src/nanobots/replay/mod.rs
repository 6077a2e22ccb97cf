//! Moves to any step of a trace quickly.
//!
//! A scout runs ahead once and leaves checkpoints. Each holds only the words of the matrix that changed
//! since the one before, as XOR masks, which apply equally well backwards. Groundedness is not checked:
//! [`check`](super::check) decides how far a trace may be played.

mod chronicle;
mod provenance;

pub use chronicle::{Chronicle, Landmark, LayerStop, Sample};
pub use provenance::Filling;

use super::matrix::Span;
use super::simulator::{Change, Machine};
use super::{Bot, Command, Matrix, Problem, State};
use std::collections::VecDeque;

/// How many steps a bot's trail looks back.
const RECENT_STEPS: u32 = 24;
/// Work, in bytes decoded plus voxels changed, between checkpoints: a few milliseconds.
const CHECKPOINT_WORK: usize = 100_000;
/// The gap between checkpoints doubles each time they hold this many more spans, which bounds memory.
const SPANS_PER_DOUBLING: usize = 2 << 20;

struct Checkpoint {
    state: State,
    changes: Vec<Span>,
}

pub struct Replay {
    trace: Vec<u8>,
    last_step: u32,
    shown: Machine,
    /// The bots and their commands in the steps just before the one shown, oldest first.
    recent: VecDeque<Vec<(Bot, Option<Command>)>>,
    /// `None` once it has met Halt, a fault or `last_step`.
    scout: Option<Machine>,
    chronicle: Chronicle,
    checkpoints: Vec<Checkpoint>,
    stored_spans: usize,
    /// The matrix at checkpoint number `anchored_at`.
    anchor: Matrix,
    anchored_at: usize,
}

impl Replay {
    pub fn new(problem: &Problem, trace: Vec<u8>) -> Self {
        Self::starting(Machine::start(problem), problem, trace)
    }

    /// One moment, as in an `.xmdl` file: the source model with `bots` around it.
    pub fn snapshot(problem: &Problem, bots: Vec<Bot>) -> Self {
        let mut start = Machine::start(problem);
        start.state.bots = bots;
        Self::starting(start, problem, Vec::new())
    }

    fn starting(start: Machine, problem: &Problem, trace: Vec<u8>) -> Self {
        Self {
            trace,
            last_step: u32::MAX,
            recent: VecDeque::new(),
            scout: Some(start.clone()),
            chronicle: Chronicle::new(problem),
            checkpoints: vec![Checkpoint { state: start.state.clone(), changes: Vec::new() }],
            stored_spans: 0,
            anchor: start.matrix.clone(),
            anchored_at: 0,
            shown: start,
        }
    }

    /// Plays no further than `last_step`, forgetting whatever the scout has seen beyond it.
    pub fn end_at(&mut self, problem: &Problem, last_step: u32) {
        if self.chronicle.steps() > last_step {
            *self = Self::new(problem, std::mem::take(&mut self.trace));
        }
        self.last_step = last_step;
    }

    /// Whole once [`Self::scout_ahead`] has no more to do.
    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// What the bot with this id did in the last few steps, latest first.
    pub fn recent(&self, id: u8) -> impl Iterator<Item = (Bot, Command)> {
        self.recent.iter().rev().map_while(move |step| {
            step.iter().find(|(bot, _)| bot.id == id).and_then(|&(bot, command)| Some((bot, command?)))
        })
    }

    pub fn state(&self) -> &State {
        &self.shown.state
    }

    pub fn matrix(&self) -> &Matrix {
        &self.shown.matrix
    }

    /// Each bot with what the trace tells it to do next.
    pub fn upcoming(&self) -> impl Iterator<Item = (Bot, Option<Command>)> {
        let mut offset = self.state().offset;
        let mut commands = std::iter::from_fn(move || Command::decode(&self.trace, &mut offset).ok()).fuse();
        self.state().bots.iter().map(move |&bot| (bot, commands.next()))
    }

    /// Adds one checkpoint and tells whether more are to come. A caller that must stay responsive
    /// spreads these calls out; [`Self::seek`] makes any that are missing.
    pub fn scout_ahead(&mut self) -> bool {
        let Some(mut scout) = self.scout.take() else { return false };
        let budget = scout.state.offset + (CHECKPOINT_WORK << (self.stored_spans / SPANS_PER_DOUBLING));
        let mut edits = 0;
        let mut goes_on = true;
        while goes_on && scout.state.offset + edits < budget {
            let harmonics = scout.state.harmonics;
            goes_on = scout.state.steps < self.last_step
                && advance(&mut scout, &self.trace, |change| {
                    edits += 1 + change.span.bits.count_ones() as usize;
                    self.chronicle.record_change(change);
                });
            if goes_on {
                self.chronicle.record_step(&scout, harmonics);
            }
        }
        self.move_anchor(self.checkpoints.len() - 1);
        let changes: Vec<Span> = scout.matrix.differing_spans(&self.anchor).collect();
        self.stored_spans += changes.len();
        self.checkpoints.push(Checkpoint { state: scout.state.clone(), changes });
        self.scout = goes_on.then_some(scout);
        goes_on
    }

    /// Shows the state after `steps` steps, or the last one that can be reached.
    pub fn seek(&mut self, steps: u32) {
        while self.scout.as_ref().is_some_and(|scout| scout.state.steps < steps) {
            self.scout_ahead();
        }
        let steps = steps.min(self.chronicle.steps());
        let remembered_from = steps.saturating_sub(RECENT_STEPS);
        let nearest = self.checkpoints.partition_point(|checkpoint| checkpoint.state.steps <= remembered_from) - 1;
        if !(self.checkpoints[nearest].state.steps..=steps).contains(&self.state().steps) {
            self.move_anchor(nearest);
            self.shown.matrix.words.copy_from_slice(&self.anchor.words);
            self.shown.state.clone_from(&self.checkpoints[nearest].state);
            self.recent.clear();
        }
        for step in self.state().steps..steps {
            if step >= remembered_from {
                self.recent.push_back(self.upcoming().collect());
            }
            advance(&mut self.shown, &self.trace, drop);
        }
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_STEPS as usize));
    }

    fn move_anchor(&mut self, to: usize) {
        let between = self.anchored_at.min(to) + 1..self.anchored_at.max(to) + 1;
        for span in self.checkpoints[between].iter().flat_map(|checkpoint| &checkpoint.changes) {
            self.anchor.words[span.word] ^= span.bits;
        }
        self.anchored_at = to;
    }
}

/// Takes a step, if there is a sound one to take.
fn advance(machine: &mut Machine, trace: &[u8], on_edit: impl FnMut(Change)) -> bool {
    !machine.state.bots.is_empty() && machine.step(trace, on_edit).is_ok()
}
