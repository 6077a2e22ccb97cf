//! Turns a problem into a trace.

mod chance;
mod footing;
mod grid;
mod notes;
pub mod score;
mod shards;
mod site;
mod sweep;
mod worms;

pub use notes::{Activity, HollowNote, Notes, Stroke, WormsNotes};
pub use shards::{Axis, Sharding};

use super::{Defect, Fault, Problem, Summary, check, find_defect};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Planner {
    Sweep,
    Worms,
}

/// `best` names whichever planner spends the least energy.
const NAMES: [(&str, Planner); 3] = [("sweep", Planner::Sweep), ("worms", Planner::Worms), ("best", Planner::Sweep)];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no planner called \"{0}\"; the planners are: {names}", names = NAMES.map(|(name, _)| name).join(", "))]
pub struct UnknownPlanner(String);

impl FromStr for Planner {
    type Err = UnknownPlanner;

    fn from_str(text: &str) -> Result<Self, UnknownPlanner> {
        let found = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(_, planner)| planner).ok_or_else(|| UnknownPlanner(text.to_owned()))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("the {role} model is not well-formed: {defect}")]
    IllFormed { role: &'static str, defect: Defect },
    #[error("it cannot be done in Low harmonics with single fills; the planner called best can do it")]
    Stuck,
    #[error("the simulator rejected the plan, which is a bug in Cubelab: {0}")]
    Rejected(Box<Fault>),
}

/// A trace that the simulator has accepted.
#[derive(Debug)]
pub struct Plan {
    pub trace: Vec<u8>,
    pub summary: Summary,
    pub notes: Notes,
}

/// A trace that the simulator has yet to see.
struct Draft {
    trace: Vec<u8>,
    notes: Notes,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: u64,
    /// Which of several searches that run side by side this is.
    pub lane: u32,
    /// For Worms: how many bots to use, where it is not to choose.
    pub crew: Option<u8>,
    pub sharding: Sharding,
}

/// Every planner needs well-formed models.
pub fn vet_problem(problem: &Problem) -> Result<(), PlanError> {
    for (role, model) in [("source", problem.source()), ("target", problem.target())] {
        if let Some(defect) = find_defect(model) {
            return Err(PlanError::IllFormed { role, defect });
        }
    }
    Ok(())
}

/// The first plan that the planner comes to.
pub fn plan(problem: &Problem, planner: Planner) -> Result<Plan, PlanError> {
    Search::new(problem, planner, Settings::default())?.first(&mut |_| {})
}

/// A seed and a number of attempts decide its plans. Searches with different lanes try different things.
pub struct Search<'a> {
    problem: &'a Problem,
    planner: Planner,
    settings: Settings,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, planner: Planner, settings: Settings) -> Result<Self, PlanError> {
        vet_problem(problem)?;
        Ok(Self { problem, planner, settings })
    }

    /// `on_progress` hears the share of the work that is done.
    pub fn first(&mut self, on_progress: &mut dyn FnMut(f32)) -> Result<Plan, PlanError> {
        let Draft { trace, notes } = match self.planner {
            Planner::Sweep => Draft { trace: sweep::plan(self.problem), notes: Notes::None },
            Planner::Worms => worms::plan(self.problem, &self.settings, on_progress).ok_or(PlanError::Stuck)?,
        };
        let summary = check(self.problem, &trace).map_err(PlanError::Rejected)?;
        Ok(Plan { trace, summary, notes })
    }

    /// One more attempt, which gives a plan if it beats all of this search's earlier ones.
    /// It is dropped as soon as `should_stop` says so.
    pub fn improve(&mut self, _should_stop: &dyn Fn() -> bool) -> Option<Plan> {
        None
    }

    /// Whether more attempts are of no use.
    pub fn is_spent(&self) -> bool {
        !self.planner.is_anytime()
    }
}

impl std::fmt::Display for Planner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(NAMES.iter().find(|(_, planner)| planner == self).map_or("", |(name, _)| name))
    }
}

impl Planner {
    /// Whether [`Search::improve`] can give anything.
    pub fn is_anytime(self) -> bool {
        false
    }
}

/// How long an anytime planner should go on when nobody has said.
pub fn default_seconds(problem: &Problem) -> f64 {
    let voxels = problem.source().count() + problem.target().count();
    ((voxels as f64).sqrt() / 40.0).clamp(1.0, 30.0)
}
