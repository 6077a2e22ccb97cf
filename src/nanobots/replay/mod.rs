//! Moves to any step of a trace quickly.
//!
//! One pass over the trace builds a [`TraceIndex`] and leaves checkpoints. Each holds only the matrix words that changed
//! since the one before, as XOR masks, which apply equally well backwards. Groundedness is not checked:
//! [`check`](super::check) decides how far a trace may be played.

mod describe;
mod draft;
mod fill_history;
mod floating;
mod index;
mod listing;
mod profile;

pub use describe::describe_action;
pub use draft::{Draft, DraftFault};
pub use fill_history::FillRecord;
pub use index::{Landmark, LayerStop, Sample, TraceIndex};
pub(super) use listing::Cursor;
pub use listing::{Listing, is_unfinished};
pub use profile::{Field, Profile, Tally, Task, TaskCounts};

use super::matrix::Span;
use super::simulator::{Change, Machine};
use super::{Bot, Command, Matrix, Problem, State};
use std::collections::VecDeque;

/// How many steps trails and the glow of new matter look back.
pub const RECENT_STEPS: u32 = 24;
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
    /// The machine of the indexing pass. `None` once it has reached Halt, a fault or `last_step`.
    indexer: Option<Machine>,
    index: TraceIndex,
    checkpoints: Vec<Checkpoint>,
    stored_spans: usize,
    /// The matrix at checkpoint number `base_checkpoint`.
    base: Matrix,
    base_checkpoint: usize,
}

impl Replay {
    pub fn new(problem: &Problem, trace: Vec<u8>) -> Self {
        Self::starting(Machine::start(problem), problem, trace)
    }

    /// A single state, as in an `.xmdl` file: the source model with `bots` around it.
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
            indexer: Some(start.clone()),
            index: TraceIndex::new(problem),
            checkpoints: vec![Checkpoint { state: start.state.clone(), changes: Vec::new() }],
            stored_spans: 0,
            base: start.matrix.clone(),
            base_checkpoint: 0,
            shown: start,
        }
    }

    /// Plays no further than `last_step`, and drops the index if it has gone beyond that.
    pub fn end_at(&mut self, problem: &Problem, last_step: u32) {
        if self.index.steps() > last_step {
            *self = Self::new(problem, std::mem::take(&mut self.trace));
        }
        self.last_step = last_step;
    }

    /// Complete once [`Self::index_more`] has returned false.
    pub fn index(&self) -> &TraceIndex {
        &self.index
    }

    /// What the bot with this id did in the last few steps, latest first.
    pub fn recent(&self, id: u8) -> impl Iterator<Item = (Bot, Command)> {
        self.recent.iter().rev().map_while(move |step| {
            step.iter().find(|(bot, _)| bot.id == id).and_then(|&(bot, command)| Some((bot, command?)))
        })
    }

    /// The last few steps, latest first, each as its bots with their commands.
    pub fn recent_steps(&self) -> impl Iterator<Item = &[(Bot, Option<Command>)]> {
        self.recent.iter().rev().map(Vec::as_slice)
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

    /// Adds one checkpoint and returns whether more are to come. A caller that must stay responsive
    /// spreads these calls out; [`Self::seek`] makes any that are missing.
    pub fn index_more(&mut self) -> bool {
        let Some(mut indexer) = self.indexer.take() else { return false };
        let budget = indexer.state.offset + (CHECKPOINT_WORK << (self.stored_spans / SPANS_PER_DOUBLING));
        let mut edits = 0;
        let mut has_more = true;
        while has_more && indexer.state.offset + edits < budget {
            let harmonics = indexer.state.harmonics;
            has_more = indexer.state.steps < self.last_step
                && advance(&mut indexer, &self.trace, |change| {
                    edits += 1 + change.span.bits.count_ones() as usize;
                    self.index.record_change(change);
                });
            if has_more {
                self.index.record_step(&indexer, harmonics);
            }
        }
        self.move_base(self.checkpoints.len() - 1);
        let changes: Vec<Span> = indexer.matrix.differing_spans(&self.base).collect();
        self.stored_spans += changes.len();
        self.checkpoints.push(Checkpoint { state: indexer.state.clone(), changes });
        self.indexer = has_more.then_some(indexer);
        has_more
    }

    /// Shows the state after `steps` steps, or the last one that can be reached.
    pub fn seek(&mut self, steps: u32) {
        while self.indexer.as_ref().is_some_and(|indexer| indexer.state.steps < steps) {
            self.index_more();
        }
        let steps = steps.min(self.index.steps());
        let remembered_from = steps.saturating_sub(RECENT_STEPS);
        let nearest = self.checkpoints.partition_point(|checkpoint| checkpoint.state.steps <= remembered_from) - 1;
        if !(self.checkpoints[nearest].state.steps..=steps).contains(&self.state().steps) {
            self.move_base(nearest);
            self.shown.matrix.words.copy_from_slice(&self.base.words);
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

    /// Whether a group made this fill. It seeks to the step before it.
    pub fn is_group_fill(&mut self, fill: FillRecord) -> bool {
        self.seek(fill.step - 1);
        self.upcoming().any(|(bot, command)| bot.id == fill.bot && matches!(command, Some(Command::Group { .. })))
    }

    fn move_base(&mut self, to: usize) {
        let between = self.base_checkpoint.min(to) + 1..self.base_checkpoint.max(to) + 1;
        for span in self.checkpoints[between].iter().flat_map(|checkpoint| &checkpoint.changes) {
            self.base.words[span.word] ^= span.bits;
        }
        self.base_checkpoint = to;
    }
}

/// Runs one step. Returns false after Halt or at a fault.
fn advance(machine: &mut Machine, trace: &[u8], on_edit: impl FnMut(Change)) -> bool {
    !machine.state.bots.is_empty() && machine.step(trace, on_edit).is_ok()
}
