//! What bots do, in a form that can be run backwards. Bots are numbered from 0 here, and get their ids last.

use crate::nanobots::{Edit, Offset, Region, Voxel};

/// An offset in three bytes, since a plan can hold millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Short([i8; 3]);

impl From<Offset> for Short {
    fn from(Offset { x, y, z }: Offset) -> Self {
        Self([x as i8, y as i8, z as i8])
    }
}

impl Short {
    pub fn get(self) -> Offset {
        let [x, y, z] = self.0.map(i32::from);
        Offset::new(x, y, z)
    }

    fn reversed(self) -> Self {
        Self(self.0.map(|part| -part))
    }
}

/// One move. A straight one has no second leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop(pub Short, pub Short);

impl Hop {
    pub fn new(first: Offset, second: Offset) -> Self {
        Self(first.into(), second.into())
    }

    /// The two legs from `start`, and the end.
    pub fn path(self, start: Voxel) -> ([Region; 2], Voxel) {
        let bend = start + self.0.get();
        let end = bend + self.1.get();
        ([Region::between(start, bend), Region::between(bend, end)], end)
    }

    fn reversed(self) -> Self {
        let Self(first, second) = self;
        if second.get() == Offset::ZERO {
            Self(first.reversed(), second)
        } else {
            Self(second.reversed(), first.reversed())
        }
    }
}

/// A region in six bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent([[u8; 3]; 2]);

impl From<Region> for Extent {
    fn from(Region { min, max }: Region) -> Self {
        Self([min, max].map(|corner| <[i32; 3]>::from(corner).map(|part| part as u8)))
    }
}

impl Extent {
    pub fn get(self) -> Region {
        let [min, max] = self.0.map(|corner| corner.map(i32::from).into());
        Region { min, max }
    }
}

/// A bot for each of a region's corners, in their order.
pub type Team = [u8; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Move { bot: u8, hop: Hop },
    Split { bot: u8, child: u8, near: Short },
    Merge { bot: u8, other: u8, near: Short },
    Work { edit: Edit, extent: Extent, team: Team },
}

impl Deed {
    /// The deed that takes this one back, done by the bots that `rename` gives.
    pub fn undone(self, mut rename: impl FnMut(u8) -> u8) -> Self {
        match self {
            Self::Move { bot, hop } => Self::Move { bot: rename(bot), hop: hop.reversed() },
            Self::Split { bot, child, near } => Self::Merge { bot: rename(bot), other: rename(child), near },
            Self::Merge { bot, other, near } => Self::Split { bot: rename(bot), child: rename(other), near },
            Self::Work { edit, extent, mut team } => {
                team[..1 << extent.get().dimension()].iter_mut().for_each(|bot| *bot = rename(*bot));
                Self::Work { edit: if edit == Edit::Fill { Edit::Void } else { Edit::Fill }, extent, team }
            }
        }
    }
}
