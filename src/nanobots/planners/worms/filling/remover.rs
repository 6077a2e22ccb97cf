//! Schedules one bot's flight to a voxel and the voids that it does there, keeping the rest of the model grounded.

use super::{Assignment, UNASSIGNED};
use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::schedule::{Goal, Router, Schedule};
use crate::nanobots::planners::common::support::SupportLevels;
use crate::nanobots::{Region, Voxel};

/// A bot works on this many layers at once, which is as many as it can reach.
const BAND: u8 = 3;
/// Normally no voxel is given a new support so that another can go: the build order decides what rests on what.
pub const NO_RESUPPORTS: usize = 0;
const ROUTE_NODE_LIMIT: usize = 1500;

pub struct Remover<'a> {
    pub schedule: Schedule,
    pub router: &'a mut Router,
    pub support: SupportLevels,
    /// A voxel becomes [`UNASSIGNED`] when it is removed.
    pub assignments: Grid<Assignment>,
    /// The number of voxels left in each shard.
    pub remaining: Vec<u32>,
}

impl Remover<'_> {
    /// Flies to the position by `target` with the most work in reach, and does that work, whichever shard it is in.
    /// Returns false if nothing was removed.
    pub fn work_at(&mut self, bot: u8, target: Voxel) -> bool {
        let top = self.assignments[target];
        let value = |assignments: &Grid<Assignment>, voxel: Voxel| {
            let assignment = assignments[voxel];
            if assignment == UNASSIGNED || assignment.layer + BAND <= top.layer {
                0
            } else {
                1 + 2 * i32::from(assignment.layer >= top.layer)
            }
        };
        let mut ranked: Vec<(i32, Voxel)> = (self.schedule.occupancy.work_positions(Region::at(target), target))
            .map(|place| (-NEAR.iter().map(|&near| value(&self.assignments, place + near)).sum::<i32>(), place))
            .collect();
        ranked.sort_by_key(|&(value, _)| value);
        let places: Vec<Voxel> = ranked.iter().map(|&(_, place)| place).collect();
        let goal = Goal { centre: target, places: &places, deadline: self.schedule.bot(bot).free_at + 1 };
        let Some(route) = self.router.route(&self.schedule, bot, &goal, ROUTE_NODE_LIMIT) else { return false };
        self.schedule.fly(bot, &route);
        let arrival = self.schedule.bot(bot).free_at;
        let mut in_reach: Vec<Voxel> =
            NEAR.iter().map(|&near| route.end + near).filter(|&voxel| value(&self.assignments, voxel) > 0).collect();
        loop {
            // Remove in the reverse of the build order.
            in_reach.sort_by_key(|&voxel| std::cmp::Reverse(self.support.levels[self.assignments.layout.cell(voxel)]));
            let count = in_reach.len();
            in_reach.retain(|&voxel| {
                let is_free_soon = self.schedule.occupancy.free_at(voxel) <= self.schedule.bot(bot).free_at + 1;
                !((is_free_soon || voxel == target) && self.remove(bot, voxel, NO_RESUPPORTS))
            });
            if in_reach.len() == count {
                return self.schedule.bot(bot).free_at > arrival;
            }
        }
    }

    /// Voids a voxel within the bot's reach. Returns false if that would leave matter floating.
    fn remove(&mut self, bot: u8, voxel: Voxel, resupports: usize) -> bool {
        let (layout, cell) = (self.assignments.layout, self.assignments.layout.cell(voxel));
        if !self.support.try_detach(&layout, cell, resupports) {
            return false;
        }
        let step = self.schedule.clear(Region::at(voxel), [bot; 8], 0, |_| false);
        if let Some(supporter) = self.support.remove(&layout, cell) {
            self.schedule.occupancy.hold(supporter, step);
        }
        self.remaining[usize::from(std::mem::replace(&mut self.assignments[voxel], UNASSIGNED).shard)] -= 1;
        true
    }

    /// Has `owner` remove one voxel, or the nearest bot if the owner cannot get there.
    pub fn fly_and_remove(&mut self, owner: Option<u8>, voxel: Voxel) -> Option<()> {
        let places: Vec<Voxel> = self.schedule.occupancy.work_positions(Region::at(voxel), voxel).collect();
        let goal = Goal { centre: voxel, places: &places, deadline: 0 };
        let own = owner.and_then(|bot| Some((bot, self.router.route(&self.schedule, bot, &goal, ROUTE_NODE_LIMIT)?)));
        let (bot, route) = own.or_else(|| self.router.nearest_bot(&self.schedule, &places, &[], usize::MAX))?;
        self.schedule.fly(bot, &route);
        self.remove(bot, voxel, usize::MAX).then_some(())
    }
}
