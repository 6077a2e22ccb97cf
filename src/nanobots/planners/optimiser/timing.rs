//! Times a graph's events, and measures how critical each is.
//!
//! The steps of a plan are the length of its longest path, which most changes leave as it is. So the optimiser lowers
//! a smooth maximum instead: the sum, over all paths, of a constant to the power of the path's length. A flight's
//! "share" of that sum is found from the sums over the paths that lead to it and from it, and a change is priced by
//! what it does to the shares.

use super::graph::{AFTER, BEFORE, END, Flight, Graph, Kind, NONE, START, STEP, Visit};
use super::log_scale::{NOTHING, add, value};
use super::order::{Precedence, Rules};
use super::traffic::Traffic;

/// The time between two events that may share a step but not swap. Halving keeps it above zero.
const INSTANT: i32 = 2;
/// For each doubling of a team's size: 0.7 bits.
const TEAM_DISCOUNT: i32 = 179;

/// All but `window` are logarithms.
#[derive(Clone, Copy)]
pub struct EventTiming {
    /// The sums over the paths from the start to the event, and from it to the end.
    pub sums: [i32; 2],
    /// The part of each sum that comes through precedences, but for those in [`Flight::wait`].
    pub precedences: [i32; 2],
    /// Subtracted from the paths through a team's job, which are many.
    pub discount: i32,
    /// The times between which it must stay for the sake of other bots' places and routes.
    pub window: [i32; 2],
}

#[derive(Clone, Default)]
pub struct Timing {
    pub events: Vec<EventTiming>,
    /// The events, earliest first.
    pub order: Vec<u32>,
    /// Linked lists: each comes with the index of the next that has the same earlier event, and the same later one.
    precedences: Vec<(Precedence, [u32; 2])>,
    first_precedences: Vec<[u32; 2]>,
    /// The longest path to each event and from it.
    lengths: Vec<[i32; 2]>,
    pub traffic: Traffic,
    /// The logarithm of the sum over all paths.
    pub total: i32,
    /// The logarithm of the factor for each step of a path. The higher it is, the more only the longest paths count.
    pub rate: i32,
}

impl Timing {
    pub fn update(&mut self, graph: &mut Graph, rules: &Rules) {
        let count = graph.events.len();
        if self.order.len() != count {
            self.order = (0..count as u32).collect();
        }
        self.order.sort_by_key(|&event| graph.time(event));
        self.precedences.clear();
        self.first_precedences.clear();
        self.first_precedences.resize(count, [NONE; 2]);
        self.lengths.clear();
        self.lengths.resize(count, [0; 2]);
        self.events.clear();
        for (event, record) in (0..).zip(&graph.events) {
            let bots = if record.kind == Kind::Job { record.visits.len() as u32 } else { 1 };
            let (nothing, discount) = ([NOTHING; 2], bots.ilog2() as i32 * TEAM_DISCOUNT);
            let window = [i32::MIN, i32::MAX];
            self.events.push(EventTiming { sums: nothing, precedences: nothing, discount, window });
            rules.for_each_precedence(graph, event, &mut |precedence| {
                let index = self.precedences.len() as u32;
                let first = |side: usize| {
                    std::mem::replace(&mut self.first_precedences[precedence.events[side] as usize][side], index)
                };
                self.precedences.push((precedence, [BEFORE, AFTER].map(first)));
            });
        }
        for index in 0..count {
            let event = self.order[index];
            self.refresh(graph, event);
            self.lengths[event as usize][BEFORE] = self.length_of(graph, event, BEFORE);
        }
        for index in (0..count).rev() {
            let event = self.order[index];
            self.refresh_side(graph, event, AFTER);
            self.lengths[event as usize][AFTER] = self.length_of(graph, event, AFTER);
        }
        self.total = self.events[END as usize].sums[BEFORE];
        let length = self.lengths[END as usize][BEFORE];
        for (time, [before, after]) in graph.times.iter_mut().zip(&self.lengths) {
            // Halfway between the earliest and the latest that it could be.
            *time = (before + length - after) / 2 - STEP;
        }
        self.order.sort_by_key(|&event| graph.time(event));
        for index in 0..self.precedences.len() {
            self.narrow_window(graph, self.precedences[index].0);
        }
        self.traffic.update(graph);
    }

    /// The smooth maximum of the paths' lengths, in steps.
    pub fn smooth_length(&self) -> f32 {
        self.total as f32 / self.rate as f32
    }

    pub fn narrow_window(&mut self, graph: &Graph, Precedence { events, owner, .. }: Precedence) {
        let Some(side) = owner else { return };
        let (limit, time) = (&mut self.events[events[1 - side] as usize].window[side], graph.time(events[side]));
        *limit = if side == AFTER { time.min(*limit) } else { time.max(*limit) };
    }

    /// The events that an overlap or a support keeps after `event`, each with the fewest steps between them.
    pub fn order_after(&self, event: u32) -> impl Iterator<Item = (u32, u32)> {
        let orders = self.precedences_of(event, AFTER).filter(|precedence| precedence.owner.is_none());
        orders.map(|Precedence { events, steps, .. }| (events[AFTER], steps as u32))
    }

    /// Works out the event's sum from the start again, from those of the events before it.
    #[inline]
    pub fn refresh(&mut self, graph: &mut Graph, event: u32) {
        for visit in graph.visits_of(event) {
            graph.visits[visit as usize].flight.wait = self.wait_of(graph, &graph.visit(visit).flight);
        }
        self.refresh_side(graph, event, BEFORE);
    }

    /// The logarithm of the sum over the paths that come from `side` to `visit`, and then make `moves` and an event.
    #[inline]
    pub fn sum_via(&self, graph: &Graph, visit: u32, side: usize, moves: u32) -> i32 {
        self.events[graph.visit(visit).event as usize].sums[side] + self.rate * (moves as i32 + 1)
    }

    /// The logarithm of the sum over the paths that reach the flight's end by waiting for matter on its route.
    #[inline]
    pub fn wait_of(&self, graph: &Graph, flight: &Flight) -> i32 {
        let openers = graph.crossings_of(flight).iter().filter(|crossing| usize::from(crossing.side) == BEFORE);
        openers.fold(NOTHING, |sum, opener| add(sum, self.sum_across(opener.event, BEFORE, opener.steps.into())))
    }

    #[inline]
    pub fn sum_across(&self, event: u32, side: usize, steps: i32) -> i32 {
        self.events[event as usize].sums[side] + self.rate * steps
    }

    /// The share of the paths with this logarithm.
    #[inline]
    pub fn share(&self, sum: i32) -> f32 {
        value(sum - self.total)
    }

    /// The share that a flight of `moves` between these visits has or would have.
    #[inline]
    pub fn flight_share(&self, graph: &Graph, [from, to]: [u32; 2], moves: u32) -> f32 {
        self.share(self.sum_via(graph, from, BEFORE, moves) + self.events[graph.visit(to).event as usize].sums[AFTER])
    }

    /// What the event's sum on that side is, given its neighbours' sums.
    #[inline]
    pub fn sum_of(&self, graph: &Graph, event: u32, side: usize) -> i32 {
        if event == [START, END][side] {
            return 0;
        }
        let own = &self.events[event as usize];
        let mut sum = own.precedences[side];
        for visit in graph.visits_of(event) {
            let Visit { links, flight, .. } = graph.visit(visit);
            if links[side] != NONE {
                let via = self.sum_via(graph, links[side], side, graph.flight(visit, side).moves);
                sum = add(sum, if side == BEFORE { add(via, flight.wait) } else { via });
            }
        }
        sum - own.discount
    }

    #[inline]
    fn refresh_side(&mut self, graph: &Graph, event: u32, side: usize) {
        let counted = self.precedences_of(event, side).filter(|&Precedence { events, owner, .. }| {
            // During a sweep, a job may have moved past another that has found a different support.
            (side == AFTER || owner != Some(AFTER)) && graph.time(events[BEFORE]) < graph.time(events[AFTER])
        });
        let sum = counted.fold(NOTHING, |sum, Precedence { events, steps, .. }| {
            add(sum, self.sum_across(events[side], side, steps))
        });
        self.events[event as usize].precedences[side] = sum;
        self.events[event as usize].sums[side] = self.sum_of(graph, event, side);
    }

    /// The longest path from that side to the event.
    #[inline]
    fn length_of(&self, graph: &Graph, event: u32, side: usize) -> i32 {
        let from = |other: u32| self.lengths[other as usize][side];
        let linked = graph.visits_of(event).filter(|&visit| graph.visit(visit).links[side] != NONE);
        let flights = linked.map(|visit| {
            from(graph.visit(graph.visit(visit).links[side]).event)
                + STEP * (graph.flight(visit, side).moves as i32 + 1)
        });
        let others = self
            .precedences_of(event, side)
            .map(|Precedence { events, steps, .. }| from(events[side]) + INSTANT.max(steps * STEP));
        flights.chain(others).fold(0, i32::max)
    }

    /// The precedences that keep another event on that side of `event`.
    #[inline]
    pub fn precedences_of(&self, event: u32, side: usize) -> impl Iterator<Item = Precedence> {
        let first = self.precedences.get(self.first_precedences[event as usize][1 - side] as usize);
        std::iter::successors(first, move |(_, next)| self.precedences.get(next[1 - side] as usize))
            .map(|&(precedence, _)| precedence)
    }
}
