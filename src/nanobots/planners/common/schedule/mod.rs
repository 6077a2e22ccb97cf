//! A collision-free schedule of bot actions, which every planner but `sweep` builds and `emit` turns into a trace.
//!
//! A planner adds one action at a time, as if the other bots stood still, and the schedule gives it the first step at
//! which it conflicts with no earlier one. Planners only ever remove matter. To build a model they remove it in a
//! separate schedule and [undo](Schedule::undo) that, so no bot can be walled in: it leaves by the way it came.
//!
//! `occupancy` tracks the voxels, `router` and `moves` find flights, and `gathering` spreads and fuses the bots.

mod action;
mod emit;
mod flight;
mod gathering;
mod moves;
mod occupancy;
mod read;
mod router;
#[cfg(test)]
mod tests;

pub use crate::nanobots::distance::{moves_between, moves_to_reach};
pub use action::{Action, Hop, Team};
pub use emit::{Emitted, emit};
pub use flight::FlightSearch;
pub use gathering::{hand_over, spread};
pub use occupancy::Occupancy;
pub use router::{Goal, Route, Router};

use crate::nanobots::geometry::FACES;
use crate::nanobots::{Edit, Matrix, Region, Voxel};

#[derive(Clone, Copy, Debug)]
pub struct BotState {
    pub position: Voxel,
    /// The first step at which it has nothing to do. Steps count from 0 here.
    pub free_at: u32,
    pub is_alive: bool,
}

/// Actions with their steps, in the order in which they were added, and each bot's final state.
#[derive(Clone, Default)]
pub struct ActionLog {
    pub actions: Vec<(u32, Action)>,
    pub bots: Vec<BotState>,
}

impl ActionLog {
    pub fn alive(&self) -> impl Iterator<Item = u8> + Clone {
        (0..).zip(&self.bots).filter(|(_, bot)| bot.is_alive).map(|(number, _)| number)
    }

    pub fn steps(&self) -> u32 {
        self.bots.iter().map(|bot| bot.free_at).max().unwrap_or(0)
    }
}

#[derive(Clone)]
pub struct Schedule {
    pub occupancy: Occupancy,
    pub log: ActionLog,
}

impl Schedule {
    /// An empty schedule, with bot 0 at the origin.
    pub fn new(matter: &Matrix) -> Self {
        let mut schedule = Self { occupancy: Occupancy::new(matter), log: ActionLog::default() };
        schedule.place(0, Voxel::ORIGIN, 0);
        schedule
    }

    #[inline]
    pub fn bot(&self, bot: u8) -> BotState {
        self.log.bots[usize::from(bot)]
    }

    pub fn bot_at(&self, voxel: Voxel) -> Option<u8> {
        self.log.alive().find(|&bot| self.bot(bot).position == voxel)
    }

    pub fn fly(&mut self, bot: u8, route: &Route) {
        route.hops.iter().for_each(|&hop| self.perform(Action::Move { bot, hop }));
    }

    /// Has `team`, which must be in position, void `region`, except the cells for which `stays` returns true. Returns
    /// the step.
    pub fn clear(&mut self, region: Region, team: Team, not_before: u32, stays: impl FnMut(usize) -> bool) -> u32 {
        let step = self.reserve_team(region, team, not_before);
        self.occupancy.clear(region, step, stays);
        self.log.actions.push((step, Action::Work { edit: Edit::Void, region: region.into(), team }));
        step
    }

    /// The reverse of [`Self::clear`]: puts matter in the cells of `region` for which `is_filled` returns true.
    pub fn restore(&mut self, region: Region, team: Team, not_before: u32, is_filled: impl FnMut(usize) -> bool) {
        let step = self.reserve_team(region, team, not_before);
        self.occupancy.fill(region, step, is_filled);
        self.log.actions.push((step, Action::Work { edit: Edit::Fill, region: region.into(), team }));
    }

    /// Adds an action at its earliest possible step. No matter or parked bot may be in its way.
    pub fn perform(&mut self, action: Action) {
        let step = match action {
            Action::Move { bot, hop } => {
                let (legs, end) = hop.path(self.bot(bot).position);
                let step =
                    legs.iter().map(|&leg| self.occupancy.all_free_at(leg)).fold(self.bot(bot).free_at, u32::max);
                legs.iter().for_each(|&leg| self.occupancy.set_air(leg, step + 1));
                self.place(bot, end, step + 1);
                step
            }
            Action::Fission { bot, child, near } => {
                let BotState { position, free_at, .. } = self.bot(bot);
                let step = free_at.max(self.occupancy.free_at(position + near.get()));
                self.place(bot, position, step + 1);
                self.place(child, position + near.get(), step + 1);
                step
            }
            Action::Fusion { bot, other, .. } => {
                let step = self.bot(bot).free_at.max(self.bot(other).free_at);
                self.place(bot, self.bot(bot).position, step + 1);
                self.remove_bot(other, step + 1);
                step
            }
            Action::Work { edit: Edit::Void, region, team } => {
                self.clear(region.get(), team, 0, |_| false);
                return;
            }
            Action::Work { edit: Edit::Fill, region, team } => {
                self.restore(region.get(), team, self.grounded_at(region.get()), |_| true);
                return;
            }
        };
        self.log.actions.push((step, action));
    }

    /// Appends the inverse of every action in `log`, last first. The log's bots must end where this schedule's are now.
    /// `prepare` is called before each action is added. Returns the number that each of the log's bots has here.
    pub fn undo(&mut self, log: &ActionLog, mut prepare: impl FnMut(&mut Occupancy, Action)) -> Vec<u8> {
        let mut fresh = self.log.bots.len() as u8..;
        let numbers: Vec<u8> = (log.bots.iter())
            .map(|bot| self.bot_at(bot.position).filter(|_| bot.is_alive).or_else(|| fresh.next()).unwrap_or(0))
            .collect();
        self.log.actions.reserve(log.actions.len());
        for (_, action) in log.actions.iter().rev() {
            let action = action.undone(|bot| numbers[usize::from(bot)]);
            prepare(&mut self.occupancy, action);
            self.perform(action);
        }
        numbers
    }

    /// The first step at which `region` would be grounded if filled. Support that is filled in the same step counts.
    fn grounded_at(&self, region: Region) -> u32 {
        if region.min.y == 0 || self.occupancy.has_matter(region) {
            return 0;
        }
        let touching = FACES.iter().flat_map(|&face| region.beyond(face).voxels());
        let filled_at =
            touching.filter(|&voxel| self.occupancy.is_solid(voxel)).map(|voxel| self.occupancy.free_at(voxel));
        filled_at.min().unwrap_or(0).saturating_sub(1)
    }

    /// Finds the first step at which the team and the region are free, and marks the team busy through it.
    fn reserve_team(&mut self, region: Region, team: Team, not_before: u32) -> u32 {
        let team = &team[..1 << region.dimension()];
        let earliest = not_before.max(self.occupancy.all_free_at(region));
        let step = team.iter().map(|&bot| self.bot(bot).free_at).fold(earliest, u32::max);
        team.iter().for_each(|&bot| self.log.bots[usize::from(bot)].free_at = step + 1);
        step
    }

    fn place(&mut self, bot: u8, position: Voxel, free_at: u32) {
        let state = BotState { position, free_at, is_alive: true };
        let count = self.log.bots.len().max(usize::from(bot) + 1);
        self.log.bots.resize(count, BotState { is_alive: false, ..state });
        self.log.bots[usize::from(bot)] = state;
        self.occupancy.park(position);
    }

    fn remove_bot(&mut self, bot: u8, free_at: u32) {
        self.occupancy.set_air(Region::at(self.bot(bot).position), free_at);
        self.log.bots[usize::from(bot)].is_alive = false;
    }
}
