//! What each bot of a Worms plan is doing at each step, and why.

use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::site::{Deed, Log};
use crate::nanobots::planners::{Activity, ActivityLog};
use crate::nanobots::{Edit, Voxel};

/// For each id, the steps at which its activity changes. `purpose` says why a bot edits a voxel.
pub fn tell(log: &Log, ids: &[u8], resolution: i32, purpose: impl Fn(u8, Edit, Voxel) -> Activity) -> ActivityLog {
    let mut tellers: Vec<Teller> = ids.iter().map(|_| Teller::default()).collect();
    // For each voxel that is filled so far, its step plus one, times 64, plus its filler's id.
    let mut fillings = Grid::new(resolution, 0u32);
    for &(step, deed) in &log.deeds {
        match deed {
            Deed::Move { bot, .. } => tellers[usize::from(bot)].pending.push((step, Activity::WaitingForWay)),
            Deed::Split { bot, child, .. } => {
                tellers[usize::from(bot)].conclude(step, Activity::Spreading, Activity::WaitingForWay);
                tellers[usize::from(child)].told_until = step + 1;
            }
            Deed::Merge { bot, other, .. } => [bot, other].iter().for_each(|&bot| {
                tellers[usize::from(bot)].conclude(step, Activity::Gathering, Activity::WaitingToFuse);
            }),
            Deed::Work { edit, extent, team: [bot, ..] } => {
                let (voxel, id) = (extent.get().min, ids[usize::from(bot)]);
                let activity = purpose(bot, edit, voxel);
                let ground = FACES.iter().map(|&face| fillings[voxel + face]).filter(|&filling| filling > 0).min();
                let cause = match (activity, ground.filter(|ground| ground / 64 > step && voxel.y > 0)) {
                    (_, Some(ground)) => Activity::WaitingForGround { bot: (ground % 64) as u8 },
                    (Activity::Plugging { hollow }, _) => Activity::WaitingToPlug { hollow },
                    _ => Activity::WaitingForWay,
                };
                tellers[usize::from(bot)].conclude(step, activity, cause);
                if edit == Edit::Fill {
                    fillings[voxel] = (step + 1) << 6 | u32::from(id);
                }
            }
        }
    }
    let mut stories = vec![Vec::new(); ids.iter().max().map_or(0, |&id| usize::from(id) + 1)];
    for (mut teller, (&id, bot)) in tellers.into_iter().zip(ids.iter().zip(&log.bots)) {
        if bot.is_alive {
            teller.conclude(log.steps(), Activity::Gathering, Activity::Gathering);
        }
        stories[usize::from(id)].append(&mut teller.story);
    }
    ActivityLog::new(&stories)
}

#[derive(Default)]
struct Teller {
    story: Vec<(u32, Activity)>,
    told_until: u32,
    /// Steps whose purpose is not yet known, each with the cause of any wait before it.
    pending: Vec<(u32, Activity)>,
}

impl Teller {
    /// Everything since the last deed that had a purpose has served this one.
    fn conclude(&mut self, step: u32, activity: Activity, cause_of_wait: Activity) {
        for (step, cause_of_wait) in self.pending.drain(..).chain([(step, cause_of_wait)]) {
            let wait = (step > self.told_until).then_some((self.told_until, cause_of_wait));
            for (from, activity) in wait.into_iter().chain([(step, activity)]) {
                if self.story.last().is_none_or(|&(_, last)| last != activity) {
                    self.story.push((from, activity));
                }
            }
            self.told_until = step + 1;
        }
    }
}
