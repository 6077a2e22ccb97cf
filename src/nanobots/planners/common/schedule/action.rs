//! What bots do, in a compact form that can be reversed. Bots are numbered from 0 here; `emit` gives them their ids.

use crate::nanobots::{Edit, Offset, Region, Voxel};

/// An offset in three bytes, since a plan can hold millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedOffset([i8; 3]);

impl From<Offset> for PackedOffset {
    fn from(Offset { x, y, z }: Offset) -> Self {
        Self([x as i8, y as i8, z as i8])
    }
}

impl PackedOffset {
    pub fn get(self) -> Offset {
        let [x, y, z] = self.0.map(i32::from);
        Offset::new(x, y, z)
    }

    fn reversed(self) -> Self {
        Self(self.0.map(|part| -part))
    }
}

/// One SMove or LMove, as two legs. An SMove's second leg is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop(pub PackedOffset, pub PackedOffset);

impl Hop {
    pub fn new(first: Offset, second: Offset) -> Self {
        Self(first.into(), second.into())
    }

    /// Returns the voxels that each leg from `start` covers, and the end.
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
pub struct PackedRegion([[u8; 3]; 2]);

impl From<Region> for PackedRegion {
    fn from(Region { min, max }: Region) -> Self {
        Self([min, max].map(|corner| <[i32; 3]>::from(corner).map(|part| part as u8)))
    }
}

impl PackedRegion {
    pub fn get(self) -> Region {
        let [min, max] = self.0.map(|corner| corner.map(i32::from).into());
        Region { min, max }
    }
}

/// A bot for each of a region's corners, in the order of [`Region::corners`]. Entries past the last corner are unused.
pub type Team = [u8; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move { bot: u8, hop: Hop },
    Fission { bot: u8, child: u8, near: PackedOffset },
    Fusion { bot: u8, other: u8, near: PackedOffset },
    Work { edit: Edit, region: PackedRegion, team: Team },
}

impl Action {
    /// The inverse action, with its bots renumbered by `rename`.
    pub fn undone(self, mut rename: impl FnMut(u8) -> u8) -> Self {
        match self {
            Self::Move { bot, hop } => Self::Move { bot: rename(bot), hop: hop.reversed() },
            Self::Fission { bot, child, near } => Self::Fusion { bot: rename(bot), other: rename(child), near },
            Self::Fusion { bot, other, near } => Self::Fission { bot: rename(bot), child: rename(other), near },
            Self::Work { edit, region, mut team } => {
                team[..1 << region.get().dimension()].iter_mut().for_each(|bot| *bot = rename(*bot));
                Self::Work { edit: if edit == Edit::Fill { Edit::Void } else { Edit::Fill }, region, team }
            }
        }
    }
}
