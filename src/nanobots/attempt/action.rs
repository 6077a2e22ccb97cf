//! What the reader can ask for.

use crate::nanobots::{Edit, Problem, Round, Voxel};
use serde::{Deserialize, Serialize};

/// What a click on a cell does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Move,
    Fill,
    Void,
    Fission,
    Fusion,
    GroupFill,
    GroupVoid,
}

/// A bot that is not within reach of its work flies there first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move {
        bot: u8,
        to: Voxel,
    },
    Single {
        bot: u8,
        edit: Edit,
        at: Voxel,
    },
    /// Without a number of `seeds` for the child, it takes half.
    Fission {
        bot: u8,
        at: Voxel,
        seeds: Option<u8>,
    },
    /// The bot at `at` absorbs `bot`.
    Fusion {
        bot: u8,
        at: Voxel,
    },
    /// The nearest bots take the region's corners, of which these are two opposite ones.
    Group {
        edit: Edit,
        corners: [Voxel; 2],
    },
    /// By the bot that has been idle longest.
    Flip,
    Halt,
    /// Flips to Low, fuses all the bots at the origin, and halts if the target is built.
    GoHome,
}

impl Tool {
    /// Those that the problem's rules and its number of bots allow.
    pub fn all_for(problem: &Problem) -> impl Iterator<Item = Self> {
        let (has_crew, is_full) = (problem.bots() > 1, problem.round() == Round::Full);
        let tools = [
            (Self::Move, true),
            (Self::Fill, true),
            (Self::Void, is_full),
            (Self::Fission, has_crew),
            (Self::Fusion, has_crew),
            (Self::GroupFill, has_crew && is_full),
            (Self::GroupVoid, has_crew && is_full),
        ];
        tools.into_iter().filter_map(|(tool, is_allowed)| is_allowed.then_some(tool))
    }

    /// What it does to voxels, if anything.
    pub fn edit(self) -> Option<Edit> {
        match self {
            Self::Fill | Self::GroupFill => Some(Edit::Fill),
            Self::Void | Self::GroupVoid => Some(Edit::Void),
            Self::Move | Self::Fission | Self::Fusion => None,
        }
    }

    /// A group needs its first corner, the `anchor`, and has no action without one.
    pub fn action(self, bot: u8, at: Voxel, anchor: Option<Voxel>, seeds: Option<u8>) -> Option<Action> {
        Some(match self {
            Self::Move => Action::Move { bot, to: at },
            Self::Fission => Action::Fission { bot, at, seeds },
            Self::Fusion => Action::Fusion { bot, at },
            Self::Fill | Self::Void => Action::Single { bot, edit: self.edit()?, at },
            Self::GroupFill | Self::GroupVoid => Action::Group { edit: self.edit()?, corners: [anchor?, at] },
        })
    }
}
