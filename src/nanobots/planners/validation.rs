//! Why planning can fail, and the check on a problem that comes before it.

use crate::nanobots::{Defect, Fault, Problem, Voxel, find_defect};

/// How many more of an ill-formed model's voxels the error names.
const VOXELS_LISTED: usize = 5;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("the {role} model is not well-formed: {defect}{}", list(.others))]
    IllFormed {
        role: &'static str,
        defect: Defect,
        /// The next few voxels at fault, after the one that the defect names.
        others: Vec<Voxel>,
    },
    #[error("the trace to improve on is not valid: {0}")]
    InvalidStart(Box<Fault>),
    #[error("worms found no order that stays grounded; the planner called best always finds a plan")]
    Stuck,
    #[error("the simulator rejected the plan, which is a bug in Cubelab: {0}")]
    Rejected(Box<Fault>),
}

fn list(voxels: &[Voxel]) -> String {
    let voxels: Vec<String> = voxels.iter().map(Voxel::to_string).collect();
    if voxels.is_empty() { String::new() } else { format!("; next come {}", voxels.join(", ")) }
}

/// Checks that both models are well-formed, which every planner needs.
pub fn validate_problem(problem: &Problem) -> Result<(), PlanError> {
    for (role, model) in [("source", problem.source()), ("target", problem.target())] {
        if let Some(defect) = find_defect(model) {
            let others = defect.voxels(model).voxels().skip(1).take(VOXELS_LISTED).collect();
            return Err(PlanError::IllFormed { role, defect, others });
        }
    }
    Ok(())
}
