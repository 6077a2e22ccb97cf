//! Moves to any step of a trace quickly.
//!
//! A scout runs ahead once and leaves checkpoints. Each holds only the words of the matrix that changed
//! since the one before, as XOR masks, which apply equally well backwards. Groundedness is not checked:
//! [`check`](super::check) decides how far a trace may be played.

use super::matrix::Span;
use super::simulator::Machine;
use super::{Bot, Command, Matrix, Problem, State};

/// Work, in bytes decoded plus words edited, between checkpoints: about a millisecond.
const CHECKPOINT_WORK: usize = 100_000;
/// The gap between checkpoints doubles each time they hold this many more spans, which bounds memory.
const SPANS_PER_DOUBLING: usize = 2 << 20;

struct Checkpoint {
    state: State,
    changes: Vec<Span>,
}

pub struct Replay {
    trace: Vec<u8>,
    shown: Machine,
    /// `None` once it has met Halt or a fault.
    scout: Option<Machine>,
    checkpoints: Vec<Checkpoint>,
    stored_spans: usize,
    /// The matrix at checkpoint number `anchored_at`.
    anchor: Matrix,
    anchored_at: usize,
}

impl Replay {
    pub fn new(problem: &Problem, trace: Vec<u8>) -> Self {
        let start = Machine::start(problem);
        Self {
            trace,
            scout: Some(start.clone()),
            checkpoints: vec![Checkpoint { state: start.state.clone(), changes: Vec::new() }],
            stored_spans: 0,
            anchor: start.matrix.clone(),
            anchored_at: 0,
            shown: start,
        }
    }

    pub fn state(&self) -> &State {
        &self.shown.state
    }

    pub fn matrix(&self) -> &Matrix {
        &self.shown.matrix
    }

    pub fn trace(&self) -> &[u8] {
        &self.trace
    }

    /// Each bot with what the trace tells it to do next.
    pub fn upcoming(&self) -> impl Iterator<Item = (Bot, Option<Command>)> {
        let mut offset = self.state().offset;
        self.state().bots.iter().map(move |&bot| (bot, Command::decode(&self.trace, &mut offset).ok()))
    }

    /// Adds one checkpoint and tells whether more are to come. A caller that must stay responsive
    /// spreads these calls out; [`Self::seek`] makes any that are missing.
    pub fn scout_ahead(&mut self) -> bool {
        let Some(mut scout) = self.scout.take() else { return false };
        let budget = scout.state.offset + (CHECKPOINT_WORK << (self.stored_spans / SPANS_PER_DOUBLING));
        let mut edits = 0;
        let mut goes_on = true;
        while goes_on && scout.state.offset + edits < budget {
            goes_on = advance(&mut scout, &self.trace, &mut edits);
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
        let nearest = self.checkpoints.partition_point(|checkpoint| checkpoint.state.steps <= steps) - 1;
        if !(self.checkpoints[nearest].state.steps..=steps).contains(&self.state().steps) {
            self.move_anchor(nearest);
            self.shown.matrix.words.copy_from_slice(&self.anchor.words);
            self.shown.state.clone_from(&self.checkpoints[nearest].state);
        }
        while self.state().steps < steps && advance(&mut self.shown, &self.trace, &mut 0) {}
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
fn advance(machine: &mut Machine, trace: &[u8], edits: &mut usize) -> bool {
    !machine.state.bots.is_empty() && machine.step(trace, |_| *edits += 1).is_ok()
}
