//! Derives the [`ActivityLog`] of a Worms plan from its actions.

use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::schedule::{Action, ActionLog};
use crate::nanobots::planners::{Activity, ActivityLog};
use crate::nanobots::{Edit, Voxel};

/// `purpose` returns the activity of a bot that edits a voxel. Moves take the activity of the action that follows them.
pub fn record(
    log: &ActionLog,
    ids: &[u8],
    resolution: i32,
    purpose: impl Fn(u8, Edit, Voxel) -> Activity,
) -> ActivityLog {
    let mut recorders: Vec<BotRecorder> = ids.iter().map(|_| BotRecorder::default()).collect();
    // For each voxel filled so far: (its step + 1) × 64 + the id of the bot that filled it.
    let mut fillings = Grid::new(resolution, 0u32);
    for &(step, action) in &log.actions {
        match action {
            Action::Move { bot, .. } => recorders[usize::from(bot)].pending.push((step, Activity::WaitingForWay)),
            Action::Fission { bot, child, .. } => {
                recorders[usize::from(bot)].record(step, Activity::Spreading, Activity::WaitingForWay);
                recorders[usize::from(child)].recorded_until = step + 1;
            }
            Action::Fusion { bot, other, .. } => [bot, other].iter().for_each(|&bot| {
                recorders[usize::from(bot)].record(step, Activity::Gathering, Activity::WaitingToFuse);
            }),
            Action::Work { edit, region, team: [bot, ..] } => {
                let (voxel, id) = (region.get().min, ids[usize::from(bot)]);
                let activity = purpose(bot, edit, voxel);
                let ground = FACES.iter().map(|&face| fillings[voxel + face]).filter(|&filling| filling > 0).min();
                let cause = match (activity, ground.filter(|ground| ground / 64 > step && voxel.y > 0)) {
                    (_, Some(ground)) => Activity::WaitingForGround { bot: (ground % 64) as u8 },
                    (Activity::Plugging { hollow }, _) => Activity::WaitingToPlug { hollow },
                    _ => Activity::WaitingForWay,
                };
                recorders[usize::from(bot)].record(step, activity, cause);
                if edit == Edit::Fill {
                    fillings[voxel] = (step + 1) << 6 | u32::from(id);
                }
            }
        }
    }
    let mut changes_by_id = vec![Vec::new(); ids.iter().max().map_or(0, |&id| usize::from(id) + 1)];
    for (mut recorder, (&id, bot)) in recorders.into_iter().zip(ids.iter().zip(&log.bots)) {
        if bot.is_alive {
            recorder.record(log.steps(), Activity::Gathering, Activity::Gathering);
        }
        changes_by_id[usize::from(id)].append(&mut recorder.changes);
    }
    ActivityLog::new(&changes_by_id)
}

#[derive(Default)]
struct BotRecorder {
    changes: Vec<(u32, Activity)>,
    recorded_until: u32,
    /// The steps of moves whose purpose is not yet known, each with the cause of any wait before it.
    pending: Vec<(u32, Activity)>,
}

impl BotRecorder {
    /// Records `activity` for `step` and for the pending moves, and a wait for each gap between them.
    fn record(&mut self, step: u32, activity: Activity, cause_of_wait: Activity) {
        for (step, cause_of_wait) in self.pending.drain(..).chain([(step, cause_of_wait)]) {
            let wait = (step > self.recorded_until).then_some((self.recorded_until, cause_of_wait));
            for (from, activity) in wait.into_iter().chain([(step, activity)]) {
                if self.changes.last().is_none_or(|&(_, last)| last != activity) {
                    self.changes.push((from, activity));
                }
            }
            self.recorded_until = step + 1;
        }
    }
}
