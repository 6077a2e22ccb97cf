//! Suggests the next action: a level's own solution while the attempt follows it, and otherwise safe work nearby.

use super::draft::Draft;
use super::route::airspace;
use super::{Action, Attempt};
use crate::nanobots::distance::fewest_moves;
use crate::nanobots::geometry::{FACES, NEAR};
use crate::nanobots::{Edit, Harmonics, MAX_RESOLUTION, Voxel};

/// As for the markers, a large cube has fewer of its voxels tried.
const VOXEL_BUDGET: usize = 120_000_000;
const TRIAL_RANGE: (usize, usize) = (30, 600);

impl Attempt {
    /// `None` if the attempt is finished, or if only undoing is likely to help.
    pub fn hint(&self, solution: &[Action]) -> Option<Action> {
        self.next_in(solution).or_else(|| self.safe_action())
    }

    /// The action of `solution` that is given in the state which the attempt is in.
    fn next_in(&self, solution: &[Action]) -> Option<Action> {
        let mut solved = Self::new(self.problem.clone()).ok()?;
        let ours = (self.matrix(), &self.state().bots, self.state().harmonics);
        for &action in solution {
            if (solved.matrix(), &solved.state().bots, solved.state().harmonics) == ours {
                return Some(action);
            }
            solved.apply(action).ok()?;
        }
        None
    }

    fn safe_action(&self) -> Option<Action> {
        let is_accepted = |&action: &Action| self.draft(action).is_ok();
        let (bots, free_at) = (&self.state().bots, self.schedule.free_at());
        if self.state().harmonics == Harmonics::High && is_accepted(&Action::Flip) {
            return Some(Action::Flip);
        }
        if self.matrix() == self.problem.target() {
            return Some(Action::GoHome).filter(is_accepted);
        }
        // Work that is in reach comes first. Then voiding goes from the top and filling from the floor, which is
        // least likely to cut anything off.
        let mut jobs = Vec::new();
        for (edit, upwards) in [(Edit::Void, -1), (Edit::Fill, 1)] {
            // Only a voxel with something to rest on can be filled, and only one that touches air voided.
            let is_ready = |&at: &Voxel| {
                let has_neighbour = FACES.iter().any(|&face| self.matrix().is_full(at + face) == (edit == Edit::Fill));
                has_neighbour || (edit == Edit::Fill && at.y == 0)
            };
            for at in self.work(edit).voxels().filter(is_ready) {
                let distance =
                    |from: Voxel| if NEAR.contains(&(at - from)) { 0 } else { 1 + fewest_moves(at - from, 1) };
                let bot = bots.iter().min_by_key(|bot| free_at.of(bot.id) + distance(bot.position))?;
                let order = if distance(bot.position) == 0 { -MAX_RESOLUTION } else { upwards * (at.y + 1) };
                jobs.push((i64::from(order) << 16 | i64::from((at - bot.position).length()), bot.id, edit, at));
            }
        }
        jobs.sort_by_cached_key(|job| job.0);
        let limit = (VOXEL_BUDGET / (self.matrix().resolution() as usize).pow(3)).clamp(TRIAL_RANGE.0, TRIAL_RANGE.1);
        jobs.into_iter().take(limit).find_map(|(_, bot, edit, at)| self.safe_way(bot, edit, at))
    }

    /// The edit, or a move to where the bot can make it, if that walls in no bot and no work.
    fn safe_way(&self, bot: u8, edit: Edit, at: Voxel) -> Option<Action> {
        let action = Action::Single { bot, edit, at };
        let done = self.draft(action).ok()?.stepper;
        if edit == Edit::Void {
            return Some(action);
        }
        let outside = airspace(done.matrix(), Voxel::ORIGIN, [].into_iter());
        let was_outside = airspace(self.matrix(), Voxel::ORIGIN, [].into_iter());
        if was_outside.without(&outside).shared_with(&done.target().without(done.matrix())).count() > 0 {
            return None;
        }
        let Some(trapped) = Draft::trapped(&done).next() else { return Some(action) };
        let places = NEAR.iter().map(|&near| at + near).filter(|&to| outside.contains(to) && outside.is_full(to));
        places.map(|to| Action::Move { bot: trapped.id, to }).find(|&escape| self.draft(escape).is_ok())
    }
}
