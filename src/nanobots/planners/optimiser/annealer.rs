//! Simulated annealing on a graph. This file runs the sweeps and makes changes revocable; the kinds of change are in
//! `places`, `exchange`, `relocation` and `forks`. Each change is first made with estimated flights, and is kept if
//! routing those leaves its price within a random allowance.

use super::graph::{AFTER, BEFORE, Flight, Graph, Kind, NONE, STEP, Visit};
use super::log_scale::{BIT, NOTHING, add};
use super::order::{Precedence, Rules};
use super::timing::{EventTiming, Timing};
use crate::nanobots::Voxel;
use crate::nanobots::distance::moves_between;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::FlightSearch;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const EVENTS_PER_STOP_CHECK: usize = 1024;
/// Forks are few, and most plans' longest paths run through several.
const TRIES_PER_FORK: u32 = 4;
/// A change may reach this far back from the sweep's present time. Further back, the sums are too stale to price it.
pub const LOOK_BACK: i32 = 4 * STEP;
/// An event leaves the frontier when its only paths onwards have less than this share.
const NEGLIGIBLE_SHARE: i32 = -10 * BIT;
/// A smaller change in a sum is not passed on.
const NEGLIGIBLE_CHANGE: u32 = 24;

/// All are shares of the paths.
#[derive(Clone, Copy)]
pub struct Prices {
    pub temperature: f32,
    pub least_gain: f32,
    pub per_move: f32,
}

pub struct Annealer<'a> {
    pub rules: &'a Rules,
    pub graph: &'a mut Graph,
    pub timing: &'a mut Timing,
    pub search: &'a mut FlightSearch,
    pub rng: &'a mut Rng,
    pub prices: Prices,
    journal: Journal,
    /// Scratch for the flights that [`Timing::traffic`] finds.
    pub underway: Vec<u32>,
    /// Scratch for [`Self::settle`].
    pub candidates: Vec<super::places::Candidate>,
}

/// The values from before the present change.
#[derive(Default)]
struct Journal {
    visits: Vec<(u32, Visit)>,
    timings: Vec<(u32, EventTiming)>,
    times: Vec<(u32, i32)>,
}

impl<'a> Annealer<'a> {
    pub fn new(
        (rules, graph, timing): (&'a Rules, &'a mut Graph, &'a mut Timing),
        search: &'a mut FlightSearch,
        rng: &'a mut Rng,
        prices: Prices,
    ) -> Self {
        let (journal, underway, candidates) = Default::default();
        Self { rules, graph, timing, search, rng, prices, journal, underway, candidates }
    }

    /// Tries changes at each event, earliest first. The timing must be updated afterwards.
    pub fn sweep(&mut self, should_stop: &dyn Fn() -> bool) {
        let (mut frontier, mut rescaled_at) = (Vec::new(), 0);
        // An event that is moved to a later time is queued again, just to have its sum brought up to date there.
        let entry = |&event: &u32| Reverse((self.graph.time(event), event, true));
        let mut queue: BinaryHeap<_> = self.timing.order.iter().map(entry).collect();
        while let Some(Reverse((time, event, is_new))) = queue.pop() {
            if queue.len() % EVENTS_PER_STOP_CHECK == EVENTS_PER_STOP_CHECK - 1 && should_stop() {
                break;
            }
            if time >= rescaled_at + STEP {
                self.rescale(&mut frontier, time);
                rescaled_at = time;
            }
            self.timing.refresh(self.graph, event);
            if is_new {
                self.try_changes(event);
            }
            match self.graph.time(event) {
                later if later > time => queue.push(Reverse((later, event, false))),
                _ => frontier.push(event),
            }
        }
    }

    fn try_changes(&mut self, event: u32) {
        match self.graph.kind(event) {
            Kind::Terminal => {}
            Kind::Job => self.attempt(|annealer, allowance| annealer.relocate(event, allowance)),
            Kind::Fork { side } => {
                for _ in 0..TRIES_PER_FORK {
                    self.attempt(|annealer, allowance| annealer.move_fork(event, side, allowance));
                }
            }
        }
        for visit in self.graph.visits_of(event) {
            if self.graph.visit(visit).links[BEFORE] != NONE {
                self.attempt(|annealer, allowance| annealer.exchange(visit, allowance));
            }
            if self.graph.kind(event) == Kind::Job {
                self.attempt(|annealer, allowance| annealer.move_run(visit, allowance));
            }
        }
    }

    /// The sweep's changes so far have changed the sum over all paths. This scales the sums of the events in `frontier`,
    /// through which the paths leave the swept part, so that the shares at `time` add up to one again.
    fn rescale(&mut self, frontier: &mut Vec<u32>, time: i32) {
        let (graph, timing, mut sum) = (&*self.graph, &mut *self.timing, NOTHING);
        frontier.retain(|&event| {
            let mut is_open = graph.time(event) > time - LOOK_BACK;
            for Precedence { events, steps, .. } in timing.precedences_of(event, AFTER) {
                if graph.time(events[AFTER]) >= time {
                    let across =
                        timing.sum_across(event, BEFORE, steps) + timing.events[events[AFTER] as usize].sums[AFTER];
                    (sum, is_open) = (add(sum, across), is_open || across > timing.total + NEGLIGIBLE_SHARE);
                }
            }
            for from in graph.visits_of(event) {
                let next = graph.visits.get(graph.visit(from).links[AFTER] as usize);
                is_open |= next.is_some_and(|to| graph.time(to.event) > time - LOOK_BACK);
                if let Some(to) = next.filter(|to| graph.time(to.event) >= time) {
                    let before = timing.sum_via(graph, from, BEFORE, to.flight.moves);
                    (sum, is_open) = (add(sum, before + timing.events[to.event as usize].sums[AFTER]), true);
                }
            }
            is_open
        });
        let excess = sum - timing.total;
        if sum != NOTHING {
            frontier.iter().for_each(|&event| timing.events[event as usize].sums[BEFORE] -= excess);
        }
    }

    /// `change` returns `None` to be undone.
    fn attempt(&mut self, change: impl FnOnce(&mut Self, f32) -> Option<()>) {
        let allowance = self.prices.temperature * self.rng.exponential() - self.prices.least_gain;
        let crossings = self.graph.crossings.len();
        let is_kept = change(self, allowance).is_some();
        let Self { journal, graph, timing, rules, .. } = self;
        if is_kept {
            for &(visit, _) in &journal.visits {
                rules
                    .for_each_route_precedence(graph, visit, &mut |precedence| timing.narrow_window(graph, precedence));
            }
        } else {
            graph.crossings.truncate(crossings);
            journal.visits.iter().rev().for_each(|&(index, visit)| graph.visits[index as usize] = visit);
            journal.timings.iter().rev().for_each(|&(index, event)| timing.events[index as usize] = event);
            journal.times.iter().rev().for_each(|&(index, time)| graph.times[index as usize] = time);
        }
        journal.visits.clear();
        journal.timings.clear();
        journal.times.clear();
    }

    pub fn visit_mut(&mut self, visit: u32) -> &mut Visit {
        self.journal.visits.push((visit, *self.graph.visit(visit)));
        &mut self.graph.visits[visit as usize]
    }

    pub fn timing_mut(&mut self, event: u32) -> &mut EventTiming {
        self.journal.timings.push((event, self.timing.events[event as usize]));
        &mut self.timing.events[event as usize]
    }

    pub fn set_time(&mut self, event: u32, time: i32) {
        self.journal.times.push((event, std::mem::replace(&mut self.graph.times[event as usize], time)));
    }

    pub fn connect(&mut self, from: u32, to: u32, flight: Flight) {
        self.visit_mut(from).links[AFTER] = to;
        let to = self.visit_mut(to);
        (to.links[BEFORE], to.flight) = (from, flight);
    }

    /// Brings the event's sum on that side up to date, and those of the events up to `depth` flights beyond it.
    pub fn propagate(&mut self, event: u32, side: usize, depth: u32) {
        let sum = self.timing.sum_of(self.graph, event, side);
        let change = sum.abs_diff(self.timing.events[event as usize].sums[side]);
        if change == 0 {
            return;
        }
        self.timing_mut(event).sums[side] = sum;
        if depth > 0 && change > NEGLIGIBLE_CHANGE {
            for visit in self.graph.visits_of(event) {
                if let Some(other) = self.graph.visits.get(self.graph.visit(visit).links[1 - side] as usize) {
                    self.propagate(other.event, side, depth - 1);
                }
            }
        }
    }

    /// Updates the sums around a flight that has changed.
    pub fn propagate_from(&mut self, [from, to]: [u32; 2], depth: u32) {
        self.propagate(self.graph.visit(to).event, BEFORE, depth);
        self.propagate(self.graph.visit(from).event, AFTER, depth);
    }

    /// Joins the visits before and after `visit` directly. Returns them.
    pub fn bypass(&mut self, visit: u32) -> [u32; 2] {
        let ends = self.graph.visit(visit).links;
        let flight = match [BEFORE, AFTER].map(|side| *self.graph.flight(visit, side)) {
            [Flight { moves: 0, .. }, flight] | [flight, Flight { moves: 0, .. }] => Flight::estimate(flight.moves),
            _ => Flight::estimate(moves_between(self.place(ends[BEFORE]), self.place(ends[AFTER]))),
        };
        self.connect(ends[BEFORE], ends[AFTER], flight);
        ends
    }

    /// The share of the flight after `from`, and the price of its moves.
    #[inline]
    pub fn price_after(&self, from: u32) -> f32 {
        let to = self.graph.visit(self.graph.visit(from).links[AFTER]);
        let before = add(self.timing.sum_via(self.graph, from, BEFORE, to.flight.moves), to.flight.wait);
        self.timing.share(before + self.timing.events[to.event as usize].sums[AFTER])
            + self.prices.per_move * to.flight.moves as f32
    }

    /// The share of the paths that wait for matter on the flight to `visit`, which may be [`NONE`].
    #[inline]
    pub fn wait_share(&self, visit: u32) -> f32 {
        let share = |to: &Visit| self.timing.share(to.flight.wait + self.timing.events[to.event as usize].sums[AFTER]);
        self.graph.visits.get(visit as usize).map_or(0.0, share)
    }

    /// The same, for the flights to and from all of the event's visits.
    pub fn wait_shares(&self, event: u32) -> f32 {
        self.graph
            .visits_of(event)
            .map(|visit| self.wait_share(visit) + self.wait_share(self.graph.visit(visit).links[AFTER]))
            .sum()
    }

    #[inline]
    pub fn place(&self, visit: u32) -> Voxel {
        self.graph.visit(visit).place
    }
}
