//! How much memory and time a search is given.

use crate::nanobots::Problem;

/// What a search is allowed for each voxel of the cube. Only random noise is known to take more.
const BYTES_PER_VOXEL: f64 = 56.0;

/// The memory to allow for one plan or search, in bytes.
pub fn search_memory(resolution: i32) -> f64 {
    BYTES_PER_VOXEL * f64::from(resolution).powi(3)
}

/// How long an anytime planner runs when the caller sets no time.
pub fn default_seconds(problem: &Problem) -> f64 {
    let voxels = problem.source().count() + problem.target().count();
    ((voxels as f64).sqrt() / 40.0).clamp(1.0, 30.0)
}
