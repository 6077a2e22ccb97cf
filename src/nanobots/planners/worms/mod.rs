//! Team TBD's "Worms" planner: single fills, bottom-up, in Low harmonics, with a shard for each bot. See
//! `docs/worms.md`.
//!
//! `teardown` runs the algorithms in the other modules to remove one model. This file joins a teardown of the source to
//! a reversed one of the target, and writes the trace and its annotations.

mod activities;
mod crew;
mod filling;
mod hollows;
#[cfg(test)]
mod samples;
mod surface;
mod teardown;
mod wormholes;
mod yarns;

use super::Activity;
use super::common::rng::Rng;
use super::common::schedule::{Action, Emitted, Router, emit, hand_over};
use super::search::{Annotations, Candidate, PlanOptions, StopCheck, Strategy};
use crate::nanobots::{Edit, Matrix, Problem, Voxel};
use filling::Assignment;
use std::collections::HashMap;
use teardown::WormsTeardown;
use wormholes::Wormhole;

pub struct Worms<'a> {
    problem: &'a Problem,
    options: PlanOptions,
}

impl<'a> Worms<'a> {
    pub fn new(problem: &'a Problem, options: PlanOptions) -> Self {
        Self { problem, options }
    }
}

impl Strategy for Worms<'_> {
    fn first(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        plan(self.problem, &self.options, should_stop)
    }
}

fn plan(problem: &Problem, options: &PlanOptions, should_stop: StopCheck) -> Option<Candidate> {
    let (source, target) = (problem.source(), problem.target());
    let (mut router, mut rng) = (Router::breadth_first(target.resolution()), Rng::new(options.seed, 0));
    let (total, mut done) = ((source.count() + target.count()).max(1), 0);
    let mut take_apart = |model: &Matrix| {
        done += model.count();
        let mut report = |left: u32| should_stop((done - u64::from(left)) as f32 / total as f32);
        WormsTeardown::new(model, problem.bots(), options, (&mut router, &mut rng), &mut report)
    };
    let ((mut schedule, clearing), (mut target_schedule, building)) = (take_apart(source)?, take_apart(target)?);
    hand_over([&mut schedule, &mut target_schedule], &mut router, &mut rng)?;
    drop((target_schedule.occupancy, router));

    let passages = building.wormholes.iter();
    let plugs: HashMap<Voxel, &Wormhole> =
        passages.flat_map(|wormhole| wormhole.passage.iter().map(move |&voxel| (voxel, wormhole))).collect();
    // A wormhole's innermost voxel is filled first, and must wait until its hollow is finished and empty.
    let numbers = schedule.undo(&target_schedule.log, |occupancy, action| {
        if let Action::Work { region, .. } = action
            && let voxel = region.get().min
            && let Some(wormhole) = plugs.get(&voxel).filter(|wormhole| wormhole.passage.last() == Some(&voxel))
        {
            occupancy.hold(occupancy.layout().cell(voxel), building.emptied_at(wormhole, occupancy));
        }
    });
    let Emitted { trace, ids, .. } = emit(&schedule.log, problem.bots(), &[]);

    let builders: Vec<u8> = building.bots.iter().map(|&bot| numbers[usize::from(bot)]).collect();
    let owner = |bots: &[u8], shard: u8| ids[usize::from(bots[usize::from(shard) % bots.len()])];
    let activities = activities::record(&schedule.log, &ids, target.resolution(), |bot, edit, voxel| {
        let Assignment { shard, layer } = building.assignments[voxel];
        match plugs.get(&voxel) {
            _ if edit == Edit::Void => Activity::Clearing { layer: voxel.y as u8 },
            Some(wormhole) => Activity::Plugging { hollow: wormhole.hollow as u32 + 1 },
            None if i32::from(layer) < voxel.y => Activity::Spinning { layer },
            None if builders[usize::from(shard) % builders.len()] == bot => Activity::Filling { layer },
            None => Activity::Helping { bot: owner(&builders, shard), layer },
        }
    });
    let annotations = if target.count() > 0 {
        building.annotations(target, activities, |shard| owner(&builders, shard))
    } else {
        clearing.annotations(source, activities, |shard| owner(&clearing.bots, shard))
    };
    Some(Candidate { trace, annotations: Annotations::Worms(Box::new(annotations)) })
}
