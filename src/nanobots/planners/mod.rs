//! Turns a problem into a trace.

mod sweep;

use super::{Defect, Fault, Problem, Summary, check, find_defect};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Planner {
    Sweep,
}

/// `best` names whichever planner spends the least energy.
const NAMES: [(&str, Planner); 2] = [("sweep", Planner::Sweep), ("best", Planner::Sweep)];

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
    #[error("the simulator rejected the plan, which is a bug in Cubelab: {0}")]
    Rejected(Box<Fault>),
}

/// A trace that the simulator has accepted.
#[derive(Debug)]
pub struct Plan {
    pub trace: Vec<u8>,
    pub summary: Summary,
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

pub fn plan(problem: &Problem, planner: Planner) -> Result<Plan, PlanError> {
    vet_problem(problem)?;
    let trace = match planner {
        Planner::Sweep => sweep::plan(problem),
    };
    let summary = check(problem, &trace).map_err(PlanError::Rejected)?;
    Ok(Plan { trace, summary })
}
