//! What a planner can say about its plan, for the replay to show.
//!
//! These types are all that a viewer needs of the planners, so that it can stay small.

use super::shards::Axis;
use crate::nanobots::{Edit, Region, Voxel};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Notes {
    #[default]
    None,
    Worms(Box<WormsNotes>),
    /// The lines, planes and boxes that the plan fills or voids.
    Cover(Vec<Stroke>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stroke {
    pub edit: Edit,
    pub region: Region,
    /// The steps done before it.
    pub step: u32,
}

/// These describe the target, or the source if there is no target.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WormsNotes {
    /// For each voxel, in the order of `Matrix::voxels`: 0 if it touches no air, 1 if it touches only the outside,
    /// and else 1 plus the depth of the deepest hollow that it touches.
    pub surface: Vec<u8>,
    /// For each voxel, in the same order, the id of the bot whose shard it is in.
    pub owners: Vec<u8>,
    pub axis: Axis,
    /// Outermost first. A hollow's number is its place here plus one.
    pub hollows: Vec<HollowNote>,
    /// Each from standing matter to the hanging part.
    pub yarns: Vec<Vec<Voxel>>,
    /// Each from its outer end to its hollow.
    pub wormholes: Vec<Vec<Voxel>>,
    /// The energy expected of one bot, of two, and so on.
    pub predictions: Vec<f64>,
    /// How many shards there are.
    pub bots: u8,
    /// For each id, the steps done at which its activity changes.
    pub stories: Vec<Vec<(u32, Activity)>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HollowNote {
    /// 1 for a hollow that is within no other.
    pub depth: u32,
    /// Its air, as runs along z.
    pub rows: Vec<Region>,
}

impl WormsNotes {
    /// What the bot does in the step that follows `steps_done`.
    pub fn activity(&self, id: u8, steps_done: u32) -> Option<Activity> {
        let story = self.stories.get(usize::from(id))?;
        Some(story[..story.partition_point(|&(from, _)| from <= steps_done)].last()?.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Spreading,
    Filling { layer: u8 },
    Helping { bot: u8, layer: u8 },
    Spinning { layer: u8 },
    Plugging { hollow: u32 },
    Clearing { layer: u8 },
    Gathering,
    WaitingForGround { bot: u8 },
    WaitingForWay,
    WaitingToPlug { hollow: u32 },
    WaitingToFuse,
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Spreading => f.write_str("splitting up on the way to the shards"),
            Self::Filling { layer } => write!(f, "filling layer {layer} of its shard"),
            Self::Helping { bot, layer } => write!(f, "helping bot {bot} with layer {layer}"),
            Self::Spinning { layer } => write!(f, "spinning a yarn to a part that hangs in layer {layer}"),
            Self::Plugging { hollow } => write!(f, "plugging a wormhole of hollow {hollow}"),
            Self::Clearing { layer } => write!(f, "clearing layer {layer}"),
            Self::Gathering => f.write_str("fusing with the others on the way home"),
            Self::WaitingForGround { bot } => write!(f, "waiting for bot {bot} to ground this part"),
            Self::WaitingForWay => f.write_str("waiting for another bot to get out of the way"),
            Self::WaitingToPlug { hollow } => write!(f, "waiting until hollow {hollow} is finished and empty"),
            Self::WaitingToFuse => f.write_str("waiting for a bot to fuse with"),
        }
    }
}
