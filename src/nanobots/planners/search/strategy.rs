//! The trait that every planner implements.

use super::{Annotations, Plan};

/// Called now and then with the fraction of an attempt that is done. Returns true to cancel the attempt.
pub type StopCheck<'a> = &'a mut dyn FnMut(f32) -> bool;

/// Returns the fraction of the search's budget that is used. At 1, the attempt should end as soon as it can.
pub type Used<'a> = &'a dyn Fn() -> f64;

/// A plan that the simulator has not checked yet.
pub struct Candidate {
    pub trace: Vec<u8>,
    pub annotations: Annotations,
}

/// A planner at work on one problem, whose models are well-formed.
pub trait Strategy: Send {
    /// Called once, unless the search starts from a given plan. Returns `None` if the planner is stuck.
    fn first(&mut self, should_stop: StopCheck) -> Option<Candidate>;

    /// Called when the simulator has rejected the result of `first` or of the previous `fallback`.
    fn fallback(&mut self, _should_stop: StopCheck) -> Option<Candidate> {
        None
    }

    /// Makes one attempt at beating `best`, which may be another searcher's. The caller discards a result that is not
    /// cheaper. Called only for anytime planners.
    fn improve(&mut self, _best: &Plan, _used: Used) -> Option<Candidate> {
        None
    }
}
