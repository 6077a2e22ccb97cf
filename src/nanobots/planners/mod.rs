//! Turns a problem into a trace.

mod best;
mod chance;
mod footing;
mod grid;
mod notes;
pub mod score;
mod search;
mod shards;
mod site;
mod sweep;
mod worms;

pub use notes::{Activity, HollowNote, Notes, Stroke, WormsNotes};
pub use search::{Search, Settings, default_seconds, most_searchers};
pub use shards::{Axis, Sharding};

use super::{Defect, Fault, Problem, Summary, Voxel, find_defect};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Planner {
    Sweep,
    Worms,
    Pillars,
    Best,
}

const NAMES: [(&str, Planner); 4] =
    [("sweep", Planner::Sweep), ("worms", Planner::Worms), ("pillars", Planner::Pillars), ("best", Planner::Best)];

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
    #[error("the {role} model is not well-formed: {defect}{}", list(.others))]
    IllFormed {
        role: &'static str,
        defect: Defect,
        /// The next few voxels at fault, after the one that the defect names.
        others: Vec<Voxel>,
    },
    #[error("worms found no order that stays grounded; the planner called best always finds a plan")]
    Stuck,
    #[error("the simulator rejected the plan, which is a bug in Cubelab: {0}")]
    Rejected(Box<Fault>),
}

const VOXELS_LISTED: usize = 5;

fn list(voxels: &[Voxel]) -> String {
    let voxels: Vec<String> = voxels.iter().map(Voxel::to_string).collect();
    if voxels.is_empty() { String::new() } else { format!("; next come {}", voxels.join(", ")) }
}

/// A trace that the simulator has accepted.
#[derive(Debug)]
pub struct Plan {
    pub trace: Vec<u8>,
    pub summary: Summary,
    pub notes: Notes,
}

/// Is told the share of an attempt that is done, and says whether to drop it.
type Watch<'a> = &'a mut dyn FnMut(f32) -> bool;

/// A trace that the simulator has yet to see.
struct Draft {
    trace: Vec<u8>,
    notes: Notes,
}

/// Every planner needs well-formed models.
pub fn vet_problem(problem: &Problem) -> Result<(), PlanError> {
    for (role, model) in [("source", problem.source()), ("target", problem.target())] {
        if let Some(defect) = find_defect(model) {
            let others = defect.voxels(model).voxels().skip(1).take(VOXELS_LISTED).collect();
            return Err(PlanError::IllFormed { role, defect, others });
        }
    }
    Ok(())
}

/// The first plan that the planner comes to.
pub fn plan(problem: &Problem, planner: Planner) -> Result<Plan, PlanError> {
    Search::new(problem, planner, Settings::default())?.first(&mut |_| {})
}

impl std::fmt::Display for Planner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(NAMES.iter().find(|(_, planner)| planner == self).map_or("", |(name, _)| name))
    }
}

impl Planner {
    /// Whether [`Search::improve`] can give anything.
    pub fn is_anytime(self) -> bool {
        matches!(self, Self::Pillars | Self::Best)
    }
}
