//! The building site that all planners but `sweep` work on.
//!
//! A planner decides on one deed at a time, as if the other bots stood still, and the site gives each deed the
//! first step at which it disturbs no earlier one. Planners only ever take matter away. Undoing their deeds in
//! reverse order builds it, and since every bot got in, every bot gets out.

mod airspace;
mod deed;
mod emit;
mod moves;
mod muster;
mod router;
#[cfg(test)]
mod tests;

pub use airspace::Airspace;
pub use deed::{Deed, Hop, Team};
pub use emit::{Emitted, emit};
pub use moves::{moves_between, moves_to_reach};
pub use muster::{hand_over, spread};
pub use router::{Goal, Route, Router};

use crate::nanobots::geometry::FACES;
use crate::nanobots::{Edit, Matrix, Region, Voxel};

#[derive(Clone, Copy, Debug)]
pub struct Worker {
    pub position: Voxel,
    /// The first step that it has free. Steps count from 0 here.
    pub free_at: u32,
    pub is_alive: bool,
}

/// Deeds with their steps, in the order of deciding, and the bots as they end up.
#[derive(Clone, Default)]
pub struct Log {
    pub deeds: Vec<(u32, Deed)>,
    pub bots: Vec<Worker>,
}

impl Log {
    pub fn alive(&self) -> impl Iterator<Item = u8> + Clone {
        (0..).zip(&self.bots).filter(|(_, bot)| bot.is_alive).map(|(number, _)| number)
    }

    pub fn steps(&self) -> u32 {
        self.bots.iter().map(|bot| bot.free_at).max().unwrap_or(0)
    }
}

#[derive(Clone)]
pub struct Site {
    pub air: Airspace,
    pub log: Log,
}

impl Site {
    /// A site with bot 0 at the origin.
    pub fn new(matter: &Matrix) -> Self {
        let mut site = Self { air: Airspace::new(matter), log: Log::default() };
        site.place(0, Voxel::ORIGIN, 0);
        site
    }

    #[inline]
    pub fn bot(&self, bot: u8) -> Worker {
        self.log.bots[usize::from(bot)]
    }

    pub fn bot_at(&self, voxel: Voxel) -> Option<u8> {
        self.log.alive().find(|&bot| self.bot(bot).position == voxel)
    }

    pub fn fly(&mut self, bot: u8, route: &Route) {
        route.hops.iter().for_each(|&hop| self.perform(Deed::Move { bot, hop }));
    }

    /// Has `team`, which must be in place, void `region` but for the cells that stay. Gives the step.
    pub fn clear(&mut self, region: Region, team: Team, not_before: u32, stays: impl FnMut(usize) -> bool) -> u32 {
        let step = self.convene(region, team, not_before);
        self.air.clear(region, step, stays);
        self.log.deeds.push((step, Deed::Work { edit: Edit::Void, extent: region.into(), team }));
        step
    }

    /// Does a deed as early as it can be done. Nothing but time may stand in its way.
    pub fn perform(&mut self, deed: Deed) {
        let step = match deed {
            Deed::Move { bot, hop } => {
                let (legs, end) = hop.path(self.bot(bot).position);
                let step = legs.iter().map(|&leg| self.air.all_free_at(leg)).fold(self.bot(bot).free_at, u32::max);
                legs.iter().for_each(|&leg| self.air.set_air(leg, step + 1));
                self.place(bot, end, step + 1);
                step
            }
            Deed::Split { bot, child, near } => {
                let Worker { position, free_at, .. } = self.bot(bot);
                let step = free_at.max(self.air.free_at(position + near.get()));
                self.place(bot, position, step + 1);
                self.place(child, position + near.get(), step + 1);
                step
            }
            Deed::Merge { bot, other, .. } => {
                let step = self.bot(bot).free_at.max(self.bot(other).free_at);
                self.place(bot, self.bot(bot).position, step + 1);
                self.retire(other, step + 1);
                step
            }
            Deed::Work { edit: Edit::Void, extent, team } => {
                self.clear(extent.get(), team, 0, |_| false);
                return;
            }
            Deed::Work { edit: Edit::Fill, extent, team } => {
                let step = self.convene(extent.get(), team, self.grounded_at(extent.get()));
                self.air.fill(extent.get(), step);
                step
            }
        };
        self.log.deeds.push((step, deed));
    }

    /// Takes back everything in `log`, whose bots must have ended where this site's now are.
    /// `prepare` sees each deed before it is done. Gives the numbers that the log's bots have here.
    pub fn undo(&mut self, log: &Log, mut prepare: impl FnMut(&mut Airspace, Deed)) -> Vec<u8> {
        let mut fresh = self.log.bots.len() as u8..;
        let names: Vec<u8> = (log.bots.iter())
            .map(|bot| self.bot_at(bot.position).filter(|_| bot.is_alive).or_else(|| fresh.next()).unwrap_or(0))
            .collect();
        self.log.deeds.reserve(log.deeds.len());
        for (_, deed) in log.deeds.iter().rev() {
            let deed = deed.undone(|bot| names[usize::from(bot)]);
            prepare(&mut self.air, deed);
            self.perform(deed);
        }
        names
    }

    /// The first step at which `region`, once filled, would lean on something. What is filled in the same step counts.
    fn grounded_at(&self, region: Region) -> u32 {
        if region.min.y == 0 || self.air.has_matter(region) {
            return 0;
        }
        let touching = FACES.iter().flat_map(|&face| region.beyond(face).voxels());
        let filled_at = touching.filter(|&voxel| self.air.is_solid(voxel)).map(|voxel| self.air.free_at(voxel));
        filled_at.min().unwrap_or(0).saturating_sub(1)
    }

    fn convene(&mut self, region: Region, team: Team, not_before: u32) -> u32 {
        let team = &team[..1 << region.dimension()];
        let earliest = not_before.max(self.air.all_free_at(region));
        let step = team.iter().map(|&bot| self.bot(bot).free_at).fold(earliest, u32::max);
        team.iter().for_each(|&bot| self.log.bots[usize::from(bot)].free_at = step + 1);
        step
    }

    fn place(&mut self, bot: u8, position: Voxel, free_at: u32) {
        let worker = Worker { position, free_at, is_alive: true };
        let count = self.log.bots.len().max(usize::from(bot) + 1);
        self.log.bots.resize(count, Worker { is_alive: false, ..worker });
        self.log.bots[usize::from(bot)] = worker;
        self.air.park(position);
    }

    fn retire(&mut self, bot: u8, free_at: u32) {
        self.air.set_air(Region::at(self.bot(bot).position), free_at);
        self.log.bots[usize::from(bot)].is_alive = false;
    }
}
