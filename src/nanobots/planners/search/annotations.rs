//! What a planner reports about its plan, for the replay's overlays.

use crate::nanobots::planners::{ActivityLog, ShardAxis};
use crate::nanobots::{Edit, Region, Voxel};

#[derive(Clone, Debug, Default)]
pub enum Annotations {
    #[default]
    None,
    Worms(Box<WormsAnnotations>),
    /// The lines, planes and boxes that the plan fills or voids, in order of step.
    Cover(Vec<RegionEdit>),
}

/// One fill or void, by a single bot or a group.
#[derive(Clone, Copy, Debug)]
pub struct RegionEdit {
    pub edit: Edit,
    pub region: Region,
    /// The steps done before it.
    pub step: u32,
}

/// These describe the target, or the source if there is no target.
#[derive(Clone, Debug, Default)]
pub struct WormsAnnotations {
    /// For each voxel, in the order of `Matrix::voxels`: 0 if it touches no air, 1 if it touches only the outside,
    /// and otherwise 1 plus the depth of the deepest hollow that it touches.
    pub surface: Vec<u8>,
    /// For each voxel, in the same order, the id of the bot whose shard it is in.
    pub owners: Vec<u8>,
    pub axis: ShardAxis,
    /// Outermost first. A hollow's number is its index plus one.
    pub hollows: Vec<HollowAnnotation>,
    /// Each runs from grounded matter to the hanging part.
    pub yarns: Vec<Vec<Voxel>>,
    /// Each runs from its outer end to its hollow.
    pub wormholes: Vec<Vec<Voxel>>,
    /// The predicted energy with one bot, with two, and so on.
    pub predictions: Vec<f64>,
    /// The number of bots, which is also the number of shards.
    pub bots: u8,
    pub activities: ActivityLog,
}

#[derive(Clone, Debug)]
pub struct HollowAnnotation {
    /// 1 for a hollow that is within no other.
    pub depth: u32,
    /// Its air, as runs along z.
    pub rows: Vec<Region>,
}
