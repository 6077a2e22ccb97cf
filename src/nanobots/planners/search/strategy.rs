//! The trait that every planner implements.

use super::Annotations;

/// Called now and then with the fraction of an attempt that is done. Returns true to cancel the attempt.
pub type StopCheck<'a> = &'a mut dyn FnMut(f32) -> bool;

/// A plan that the simulator has not checked yet.
pub struct Candidate {
    pub trace: Vec<u8>,
    pub annotations: Annotations,
}

/// A planner at work on one problem, whose models are well-formed.
pub trait Strategy {
    /// Called once, before the other methods. Returns `None` if the planner is stuck.
    fn first(&mut self, should_stop: StopCheck) -> Option<Candidate>;

    /// Called when the simulator has rejected the result of `first` or of the previous `fallback`.
    fn fallback(&mut self, _should_stop: StopCheck) -> Option<Candidate> {
        None
    }

    /// Makes one attempt at a plan below `least_energy`, that of the planner's best plan so far. The caller discards
    /// a result that is not cheaper. Called only for anytime planners.
    fn improve(&mut self, _least_energy: i64, _should_stop: StopCheck) -> Option<Candidate> {
        None
    }
}
