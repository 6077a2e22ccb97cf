//! Has two bots that are underway at the same time swap everything that they have yet to do.

use super::annealer::{Annealer, LOOK_BACK};
use super::graph::{AFTER, BEFORE, Flight, Kind};
use crate::nanobots::distance::{moves_between, moves_to_reach};

/// In moves.
const NOISE: f32 = 2.0;

impl Annealer<'_> {
    /// Looks for another bot to make the visit `to`.
    pub fn exchange(&mut self, to: u32, mut allowance: f32) -> Option<()> {
        let from = self.graph.visit(to).links[BEFORE];
        let [start, end] = [from, to].map(|visit| self.graph.time_of_visit(visit));
        let first = start.max(end - LOOK_BACK);
        let time = first + 1 + self.rng.below((end - first - 1).max(0) as u32) as i32;
        (time < end).then_some(())?;
        let target = self.graph.visit(to);
        let places =
            [self.place(from), if self.graph.kind(target.event) == Kind::Job { target.corner } else { target.place }];
        self.timing.traffic.partners(self.graph, time, (places, [start, end]), &mut self.underway);
        let own_price = self.price_after(from);
        let mut best = None;
        for index in 0..self.underway.len() {
            let other = self.underway[index];
            if other == from {
                continue;
            }
            let (mut price, flights) = (-own_price, [[other, to], [from, self.graph.visit(other).links[AFTER]]]);
            for flight in flights {
                let moves = self.estimate(flight);
                price += self.timing.flight_share(self.graph, flight, moves) + self.prices.per_move * moves as f32;
            }
            price -= self.price_after(other);
            if price <= allowance {
                // The estimates are optimistic, so the best of them must not always be the one that is tried.
                let rank = price + self.rng.between(0.0, NOISE * self.prices.per_move);
                best = best.filter(|&(least, _, _)| least < rank).or(Some((rank, price, flights)));
            }
        }
        let (_, price, flights) = best?;
        allowance -= price;
        for flight @ [from, to] in flights {
            self.connect(from, to, Flight::estimate(self.estimate(flight)));
        }
        flights.into_iter().for_each(|flight| self.propagate_from(flight, 0));
        for [_, to] in flights {
            allowance -= self.settle(&[to], allowance)?;
        }
        flights.into_iter().for_each(|flight| self.propagate_from(flight, 1));
        Some(())
    }

    /// The fewest moves for the flight, if a job's place may change.
    #[inline]
    fn estimate(&self, [from, to]: [u32; 2]) -> u32 {
        let (from, to) = (self.place(from), self.graph.visit(to));
        if self.graph.kind(to.event) == Kind::Job {
            moves_to_reach(from, to.corner)
        } else {
            moves_between(from, to.place)
        }
    }
}
