//! A reader's attempt at a problem: Try it.
//!
//! The reader gives one [`Action`] at a time, to the state that all the earlier ones have left. `draft` turns it into
//! commands, which the simulator accepts or refuses. `schedule` then moves them to the earliest steps at which the
//! trace stays valid, so that bots which were commanded in turn work at the same time.

mod action;
mod draft;
mod hint;
mod history;
mod levels;
mod markers;
mod route;
mod schedule;
mod words;

pub use action::{Action, Tool};
pub use history::HistoryError;
pub use levels::{LEVELS, Level};
pub use markers::{Marker, Verdict};
pub use words::Refusal;

use super::planners::{PlanError, validate_problem};
use super::simulator::Stepper;
use super::{Command, Matrix, Problem, State, Voxel};
use draft::Draft;
use history::History;
use schedule::Schedule;

/// The most commands in an attempt, not counting the bots' waiting.
pub const MAX_COMMANDS: usize = 20_000;

/// Commands that must share a step: one bot's, a fusion's or a group's. Each has its bot's id.
type Joint = Vec<(u8, Command)>;

/// What an accepted action would do.
pub struct Preview {
    /// Its commands in order, each with its bot's id. Those in one list share a step.
    pub commands: Vec<Joint>,
    /// The start, the bend and the end of each move among them.
    pub moves: Vec<[Voxel; 3]>,
    /// In words.
    pub description: String,
}

/// An action as the reader sees it happen: after everything else.
pub struct Animation {
    pub trace: Vec<u8>,
    /// The steps of `trace` that come before the action.
    pub start: u32,
    pub end: u32,
}

pub struct Attempt {
    problem: Problem,
    history: History,
    /// Of the actions that are done.
    schedule: Schedule,
}

impl Attempt {
    pub fn new(problem: Problem) -> Result<Self, PlanError> {
        validate_problem(&problem)?;
        Ok(Self { schedule: Schedule::new(Stepper::new(&problem)), history: History::default(), problem })
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Valid once the attempt is finished, and until then the beginning of a trace.
    pub fn trace(&self) -> &[u8] {
        self.schedule.trace()
    }

    pub fn state(&self) -> &State {
        self.schedule.end().state()
    }

    pub fn matrix(&self) -> &Matrix {
        self.schedule.end().matrix()
    }

    /// Whether the last bot has halted, which it can only do with the target built.
    pub fn is_finished(&self) -> bool {
        self.state().bots.is_empty()
    }

    pub fn preview(&self, action: Action) -> Result<Preview, Refusal> {
        let Draft { joints: commands, moves, .. } = self.draft(action)?;
        Ok(Preview { description: words::describe(self, action, &commands), commands, moves })
    }

    /// Forgets any actions that were undone.
    pub fn apply(&mut self, action: Action) -> Result<Animation, Refusal> {
        let joints = self.draft(action)?.joints;
        let (mut schedule, mut shown) = (self.schedule.clone(), Schedule::new(self.schedule.end().clone()));
        let orders = schedule.extend(&joints)?;
        shown.extend(&joints)?;
        let (start, end) = (self.state().steps, shown.end().state().steps);
        let animation = Animation { trace: [self.trace(), shown.trace()].concat(), start, end };
        self.history.push(orders);
        self.schedule = schedule;
        Ok(animation)
    }

    /// The number of actions that are done, and the number with those that can be redone.
    pub fn progress(&self) -> (usize, usize) {
        (self.history.done, self.history.len())
    }

    /// Undoes or redoes actions until `done` of them stand.
    pub fn go_to(&mut self, done: usize) -> Result<(), HistoryError> {
        let mut history = self.history.clone();
        history.done = done.min(history.len());
        self.adopt(history)
    }

    /// The attempt with its undo, in the form that is stored.
    pub fn text(&self) -> String {
        self.history.text()
    }

    /// Takes up what [`Self::text`] gave. After an error the attempt is as it was.
    pub fn read_text(&mut self, text: &str) -> Result<(), HistoryError> {
        self.adopt(History::from_text(text)?)
    }

    /// Takes up a trace, or the beginning of one, with each step as an action.
    pub fn read_trace(&mut self, trace: &[u8]) -> Result<(), HistoryError> {
        self.adopt(History::from_trace(&self.problem, trace)?)
    }

    fn adopt(&mut self, history: History) -> Result<(), HistoryError> {
        let schedule = Schedule::of(Stepper::new(&self.problem), history.orders());
        self.schedule = schedule.map_err(|(step, refusal)| HistoryError::Refused { step, refusal })?;
        self.history = history;
        Ok(())
    }

    fn draft(&self, action: Action) -> Result<Draft, Refusal> {
        let mut draft = Draft::new(self.schedule.end().clone(), self.schedule.free_at());
        draft.add(action)?;
        // One more may take back a Flip, and another give it again.
        let commands = self.history.commands() + 2 + draft.joints.iter().map(Vec::len).sum::<usize>();
        if commands > MAX_COMMANDS { Err(Refusal::TooLong) } else { Ok(draft) }
    }
}
