//! Chooses where a bot stands for a job, and routes the flights to and from there.

use super::annealer::Annealer;
use super::graph::{AFTER, BEFORE, Flight, Kind, NONE};
use super::log_scale::value;
use crate::nanobots::Voxel;
use crate::nanobots::distance::moves_between;
use crate::nanobots::geometry::NEAR;

/// The most flights that are routed in choosing one place.
const MAX_ROUTES: u32 = 14;
/// In moves.
const NOISE: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Candidate {
    place: Voxel,
    flights: [Flight; 2],
    /// Breaks ties.
    noise: f32,
    price: f32,
}

/// Prices the flights at the two ends of a run of visits, relative to the present ones.
struct Pricing {
    moves: [u32; 2],
    /// The shares of the paths that take only the first flight, only the last, and the whole run.
    shares: [f32; 3],
    /// The moves within the run, which are saved, and what that is worth to the other paths.
    saved: (u32, f32),
    /// What turns each flight's [wait](Flight::wait) into the logarithm of its share, and the present waits' shares.
    waits: ([i32; 2], f32),
    rate: i32,
    move_price: f32,
}

impl Pricing {
    #[inline]
    fn price(&self, flights: &[Flight; 2]) -> f32 {
        let [first, last] = [BEFORE, AFTER].map(|side| flights[side].moves as i32 - self.moves[side] as i32);
        let whole = first + last - self.saved.0 as i32;
        let growth = |moves: i32| value(moves * self.rate) - 1.0;
        self.shares[0] * growth(first) + self.shares[1] * growth(last) + self.shares[2] * growth(whole) - self.saved.1
            + self.move_price * whole as f32
            + (value(flights[BEFORE].wait + self.waits.0[BEFORE]) + value(flights[AFTER].wait + self.waits.0[AFTER])
                - self.waits.1)
    }
}

impl Annealer<'_> {
    /// Moves the bot's place for this visit and some of its next ones, which then share the place.
    pub fn move_run(&mut self, first: u32, allowance: f32) -> Option<()> {
        let (mut run, mut length) = ([first; 8], 1);
        let mut may_join = self.rng.below(3) > 0;
        while length < run.len() {
            let last = self.graph.visit(run[length - 1]);
            let next = self.graph.visit(last.links[AFTER]);
            let is_near = self.graph.kind(next.event) == Kind::Job && (next.corner - last.corner).length() <= 4;
            if !is_near || next.flight.moves > 0 && !std::mem::take(&mut may_join) || self.rng.below(8) == 0 {
                break;
            }
            run[length] = last.links[AFTER];
            length += 1;
        }
        self.settle(&run[..length], allowance).map(drop)
    }

    /// Finds the best place for consecutive visits of one bot, and routes the flights at both ends. A visit that is
    /// not to a job keeps its place. Returns the price, or `None` if that would be over `allowance`.
    pub fn settle(&mut self, run: &[u32], allowance: f32) -> Option<f32> {
        let ends = [*run.first()?, *run.last()?];
        let links = [BEFORE, AFTER].map(|side| self.graph.visit(ends[side]).links[side]);
        let pricing = self.pricing(run, links);
        let first = *self.graph.visit(ends[BEFORE]);
        let is_job = self.graph.kind(first.event) == Kind::Job;
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        let others = links.map(|link| self.graph.visits.get(link as usize).map(|other| other.place));
        let present = [BEFORE, AFTER]
            .map(|side| others[side].map(|_| (self.place(ends[side]), *self.graph.flight(ends[side], side))));
        for &near in &NEAR[..if is_job { NEAR.len() } else { 1 }] {
            let place = if is_job { first.corner + near } else { first.place };
            if is_job && !self.rules.terrain.is_air(&self.graph.times, place, self.graph.time(first.event)) {
                continue;
            }
            let flight = |side: usize| match (others[side], present[side]) {
                (_, Some((present, flight))) if present == place && flight.is_routed => flight,
                (Some(other), _) => Flight::estimate(moves_between(other, place)),
                (None, _) => Flight::STAY,
            };
            let flights = [flight(BEFORE), flight(AFTER)];
            let price = pricing.price(&flights);
            if price <= allowance && (!is_job || run.iter().all(|&visit| self.suits(visit, place))) {
                let noise = self.rng.between(0.0, self.prices.per_move * NOISE);
                candidates.push(Candidate { place, flights, noise, price });
            }
        }
        let best = self.route_best(&mut candidates, (ends, links), &pricing, allowance);
        self.candidates = candidates;
        best.inspect(|best| self.apply(run, links, best)).map(|best| best.price)
    }

    fn route_best(
        &mut self,
        candidates: &mut [Candidate],
        (ends, links): ([u32; 2], [u32; 2]),
        pricing: &Pricing,
        allowance: f32,
    ) -> Option<Candidate> {
        // The estimates are lower bounds, so the first candidate that is cheapest once it is routed is the best.
        for _ in 0..MAX_ROUTES {
            let best = candidates.iter_mut().min_by(|a, b| (a.price + a.noise).total_cmp(&(b.price + b.noise)))?;
            (best.price <= allowance).then_some(())?;
            let unrouted = [BEFORE, AFTER].into_iter().filter(|&side| !best.flights[side].is_routed);
            let Some(side) = unrouted.min_by_key(|&side| best.flights[side].moves) else {
                return Some(*best);
            };
            let (mut places, mut events) = ([best.place; 2], [self.graph.visit(ends[side]).event; 2]);
            (places[side], events[side]) = (self.place(links[side]), self.graph.visit(links[side]).event);
            let moves = best.flights[side].moves;
            let routed = self.rules.terrain.route(self.search, self.graph, (places, events), moves);
            best.flights[side] = routed.map_or(Flight::estimate(moves + 1), |flight| Flight {
                wait: self.timing.wait_of(self.graph, &flight),
                ..flight
            });
            best.price = pricing.price(&best.flights);
        }
        None
    }

    fn pricing(&self, run: &[u32], links: [u32; 2]) -> Pricing {
        let (graph, timing) = (&*self.graph, &*self.timing);
        let ends = [run[0], run[run.len() - 1]];
        let moves =
            [BEFORE, AFTER].map(|side| if links[side] == NONE { 0 } else { graph.flight(ends[side], side).moves });
        let within: u32 = run[1..].iter().map(|&visit| graph.visit(visit).flight.moves).sum();
        let whole = if links.contains(&NONE) {
            0.0
        } else {
            let discounts: i32 =
                run.iter().map(|&visit| timing.events[graph.visit(visit).event as usize].discount).sum();
            let before = timing.sum_via(graph, links[BEFORE], BEFORE, moves[BEFORE] + within + run.len() as u32 - 1);
            timing.share(before + timing.sum_via(graph, links[AFTER], AFTER, moves[AFTER]) - discounts)
        };
        let others = |visits: [u32; 2], moves: u32| {
            if visits.contains(&NONE) { 0.0 } else { (timing.flight_share(graph, visits, moves) - whole).max(0.0) }
        };
        let saving = |pair: &[u32]| {
            let moves = graph.visit(pair[1]).flight.moves;
            others([pair[0], pair[1]], moves) * (1.0 - value(-(moves as i32) * timing.rate))
        };
        Pricing {
            moves,
            shares: [
                others([links[BEFORE], ends[BEFORE]], moves[BEFORE]),
                others([ends[AFTER], links[AFTER]], moves[AFTER]),
                whole,
            ],
            saved: (within, run.windows(2).map(saving).sum()),
            waits: (
                [ends[BEFORE], links[AFTER]].map(|end| {
                    graph
                        .visits
                        .get(end as usize)
                        .map_or(0, |end| timing.events[end.event as usize].sums[AFTER] - timing.total)
                }),
                run.iter().chain(&links[AFTER..]).map(|&visit| self.wait_share(visit)).sum(),
            ),
            rate: timing.rate,
            move_price: self.prices.per_move,
        }
    }

    #[inline]
    fn suits(&self, visit: u32, place: Voxel) -> bool {
        let own = self.graph.visit(visit);
        let near = own.corner - place;
        near == near.signum()
            && matches!(near.length(), 1 | 2)
            && self.rules.can_stand(self.graph, own.event, place)
            && self.graph.visits_of(own.event).all(|other| other == visit || self.place(other) != place)
    }

    fn apply(&mut self, run: &[u32], links: [u32; 2], &Candidate { place, flights, .. }: &Candidate) {
        for (index, &visit) in run.iter().enumerate() {
            let visit = self.visit_mut(visit);
            (visit.place, visit.flight) = (place, if index == 0 { flights[BEFORE] } else { Flight::STAY });
        }
        if links[AFTER] != NONE {
            self.connect(run[run.len() - 1], links[AFTER], flights[AFTER]);
        }
        let chain = || {
            [links[BEFORE]].into_iter().chain(run.iter().copied()).chain([links[AFTER]]).filter(|&visit| visit != NONE)
        };
        chain().for_each(|visit| self.propagate(self.graph.visit(visit).event, BEFORE, 0));
        chain().rev().for_each(|visit| self.propagate(self.graph.visit(visit).event, AFTER, 0));
    }
}
