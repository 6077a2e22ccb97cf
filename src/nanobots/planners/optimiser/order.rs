//! The constraints on the order of a graph's events, other than its flights.

use super::graph::{AFTER, BEFORE, END, FIRST_JOB, Graph, Kind, NONE, START, STEP, Visit};
use super::jobs::{Job, Jobs, Part};
use super::terrain::Terrain;
use crate::nanobots::{Edit, Voxel};

/// One event must come at least `steps` before another.
#[derive(Clone, Copy)]
pub struct Precedence {
    pub events: [u32; 2],
    pub steps: i32,
    /// The side of the event whose bot's route or place is the reason, if that is the reason.
    pub owner: Option<usize>,
}

/// What stays the same while a plan is optimised.
pub struct Rules {
    pub jobs: Jobs,
    pub terrain: Terrain,
}

impl Rules {
    /// Calls `add` with each precedence that `event` is the reason for.
    pub fn for_each_precedence(&self, graph: &Graph, event: u32, add: &mut impl FnMut(Precedence)) {
        graph.visits_of(event).for_each(|visit| self.for_each_route_precedence(graph, visit, add));
        if graph.kind(event) != Kind::Job {
            return;
        }
        let job = self.job(event);
        job.overlapping.iter().for_each(|&other| require(graph, [event, FIRST_JOB + other], BEFORE, (1, false), add));
        let side = self.support_side(job.edit);
        for part in job.parts.iter().map(|&part| &self.jobs.parts[part as usize]).filter(|part| part.needs_support) {
            require(graph, [event, self.best_support(graph, part, side)], side, (0, false), add);
        }
    }

    /// The same, for just the visit's place and routes.
    #[inline]
    pub fn for_each_route_precedence(&self, graph: &Graph, number: u32, add: &mut impl FnMut(Precedence)) {
        let &Visit { event, place, links, flight, .. } = graph.visit(number);
        for crossing in graph.crossings_of(&flight) {
            let side = usize::from(crossing.side);
            let end = if side == BEFORE { event } else { graph.visit(links[BEFORE]).event };
            require(graph, [end, crossing.event], side, (crossing.steps.into(), true), add);
        }
        // The crossings have the place at which a flight ends, but not the one at which it starts.
        let [opener, closer] = self.terrain.gates(place);
        if links[BEFORE] == NONE {
            require(graph, [event, opener], BEFORE, (1, true), add);
        }
        require(graph, [event, closer], AFTER, (1 + i32::from(links[AFTER] != NONE), true), add);
        if graph.kind(event) == Kind::Job {
            for other in self.voids_around(event, place) {
                [BEFORE, AFTER].into_iter().for_each(|side| require(graph, [event, other], side, (2, true), add));
            }
        }
    }

    #[inline]
    pub fn job(&self, event: u32) -> &Job {
        &self.jobs.list[(event - FIRST_JOB) as usize]
    }

    /// The times strictly between which the job can be moved, as far as overlaps and supports go.
    pub fn window(&self, graph: &Graph, event: u32) -> [i32; 2] {
        let (job, time) = (self.job(event), graph.time(event));
        let mut window = [graph.time(START), graph.time(END)];
        let mut limit = |other: u32| match graph.time(other) {
            other if other < time => window[BEFORE] = window[BEFORE].max(other),
            other => window[AFTER] = window[AFTER].min(other),
        };
        job.overlapping.iter().for_each(|&other| limit(FIRST_JOB + other));
        let side = self.support_side(job.edit);
        let is_beyond =
            |a: u32, b: u32| if side == AFTER { graph.time(a) > graph.time(b) } else { graph.time(a) < graph.time(b) };
        for part in job.parts.iter().map(|&part| &self.jobs.parts[part as usize]) {
            if part.needs_support {
                limit(self.best_support(graph, part, side));
            }
            for other in part.touching.iter().map(|&other| &self.jobs.parts[other as usize]) {
                let dependant = FIRST_JOB + other.job;
                let is_alternative = |&third: &u32| {
                    let third = FIRST_JOB + self.jobs.parts[third as usize].job;
                    third != event && is_beyond(third, dependant)
                };
                if other.needs_support && is_beyond(event, dependant) && !other.touching.iter().any(is_alternative) {
                    limit(dependant);
                }
            }
        }
        window
    }

    /// Whether a bot can stand at `place` to do the job at its present time.
    #[inline]
    pub fn can_stand(&self, graph: &Graph, event: u32, place: Voxel) -> bool {
        let (job, time) = (self.job(event), graph.time(event));
        self.terrain.is_air(&graph.times, place, time)
            && !job.regions.iter().any(|region| region.contains(place))
            && self.voids_around(event, place).all(|other| (graph.time(other) - time).abs() > 3 * STEP / 2)
    }

    /// The other voids whose regions hold `place`, which must be within reach of the job.
    fn voids_around(&self, event: u32, place: Voxel) -> impl Iterator<Item = u32> {
        let holds =
            move |&&other: &&u32| self.jobs.list[other as usize].regions.iter().any(|region| region.contains(place));
        self.job(event).nearby_voids.iter().filter(holds).map(|&other| FIRST_JOB + other)
    }

    /// Whether the job's supports come before or after it in the graph.
    fn support_side(&self, edit: Edit) -> usize {
        usize::from((edit == Edit::Fill) == self.terrain.is_mirrored)
    }

    /// The touching job that lies furthest towards `side`.
    fn best_support(&self, graph: &Graph, part: &Part, side: usize) -> u32 {
        let events = part.touching.iter().map(|&other| FIRST_JOB + self.jobs.parts[other as usize].job);
        events.max_by_key(|&event| if side == AFTER { graph.time(event) } else { -graph.time(event) }).unwrap_or(START)
    }
}

/// Adds the precedence that keeps `other` on that side of `event`, if it is there now.
#[inline]
fn require(
    graph: &Graph,
    [event, other]: [u32; 2],
    side: usize,
    (steps, is_owner): (i32, bool),
    add: &mut impl FnMut(Precedence),
) {
    let events = if side == BEFORE { [other, event] } else { [event, other] };
    if other > END && graph.time(events[BEFORE]) < graph.time(events[AFTER]) {
        add(Precedence { events, steps, owner: is_owner.then_some(1 - side) });
    }
}
