//! Takes a job out of the graph, and puts it back at the time and with the team that suit it best.

use super::annealer::{Annealer, LOOK_BACK};
use super::graph::{AFTER, BEFORE, FIRST_JOB, Flight, NONE, STEP};
use super::log_scale::add;
use crate::nanobots::MAX_BOTS;
use crate::nanobots::distance::moves_to_reach;

/// In steps. It is used when teammates have taken all the flights that suit a corner best.
const WIDE_MARGIN: i16 = 8;
const TIMES_TO_TRY: u32 = 3;
/// A time that is tried is within this many steps of the job's own, or of that of a job that it touches.
const SPREAD: i32 = 3;

/// A flight that a job's visit could interrupt.
#[derive(Clone, Copy)]
struct Slot {
    from: u32,
    moves: [u32; 2],
}

#[derive(Clone, Copy)]
struct Insertion {
    time: i32,
    price: f32,
    /// For each of the job's visits.
    slots: [Slot; MAX_BOTS as usize],
}

impl Annealer<'_> {
    pub fn relocate(&mut self, event: u32, mut allowance: f32) -> Option<()> {
        let (visits, time) = (self.graph.visits_of(event), self.graph.time(event));
        let (ordered, shared) = (self.rules.window(self.graph, event), self.timing.events[event as usize].window);
        let window = [ordered[BEFORE].max(shared[BEFORE]).max(time - LOOK_BACK), ordered[AFTER].min(shared[AFTER])];
        let mut old = Insertion { time, price: 0.0, slots: [Slot { from: 0, moves: [0; 2] }; MAX_BOTS as usize] };
        allowance += self.wait_shares(event);
        let mut gaps = [[0; 2]; MAX_BOTS as usize];
        let gaps = &mut gaps[..visits.len()];
        for ((slot, gap), visit) in old.slots.iter_mut().zip(gaps.iter_mut()).zip(visits.clone()) {
            let moves = [BEFORE, AFTER].map(|side| self.graph.flight(visit, side).moves);
            *gap = self.bypass(visit);
            *slot = Slot { from: gap[BEFORE], moves };
        }
        // With this time, stale lists of flights lead past its visits.
        self.set_time(event, i32::MAX);
        gaps.iter().for_each(|&gap| self.propagate_from(gap, 1));
        allowance += self.price_of(event, &old.slots[..visits.len()]);

        let mut best: Option<Insertion> = None;
        for _ in 0..TIMES_TO_TRY {
            let time = self.random_time(event, time, window)?;
            let limit = best.map_or(allowance, |best| best.price);
            best = self.best_team(event, time, limit).or(best);
        }
        let Insertion { time, price, slots } = best?;
        slots.iter().zip(gaps.iter()).any(|(slot, gap)| slot.from != gap[BEFORE]).then_some(())?;
        allowance -= price;
        self.set_time(event, time);
        for (visit, Slot { from, moves }) in visits.clone().zip(slots) {
            let to = self.graph.visit(from).links[AFTER];
            self.connect(from, visit, Flight::estimate(moves[BEFORE]));
            self.connect(visit, to, Flight::estimate(moves[AFTER]));
            // No teammate can want the corner itself.
            self.visit_mut(visit).place = self.graph.visit(visit).corner;
        }
        [BEFORE, AFTER].into_iter().for_each(|side| self.propagate(event, side, 1));
        for visit in visits {
            allowance -= self.settle(&[visit], allowance)?;
        }
        [BEFORE, AFTER].into_iter().for_each(|side| self.propagate_beyond(event, side));
        self.settle_gaps(gaps, allowance)
    }

    /// Updates the sums that follow from the event's sum on that side.
    pub fn propagate_beyond(&mut self, event: u32, side: usize) {
        for visit in self.graph.visits_of(event) {
            if let Some(other) = self.graph.visits.get(self.graph.visit(visit).links[1 - side] as usize) {
                self.propagate(other.event, side, 1);
            }
        }
    }

    /// Routes the flights that [`Self::bypass`] made, if they are still there.
    pub fn settle_gaps(&mut self, gaps: &[[u32; 2]], mut allowance: f32) -> Option<()> {
        for &gap in gaps {
            if !self.graph.visit(gap[AFTER]).flight.is_routed {
                let end = gap[self.rng.below(2) as usize];
                allowance -= self.settle(&[end], allowance)?;
            }
        }
        Some(())
    }

    /// Bots are likely to be near a job at the times of the jobs that it touches.
    fn random_time(&mut self, event: u32, time: i32, [start, end]: [i32; 2]) -> Option<i32> {
        (end - start >= 2).then_some(())?;
        let jobs = &self.rules.jobs;
        for _ in 0..4 {
            let parts = &jobs.list[(event - FIRST_JOB) as usize].parts;
            let touching = parts
                .get(self.rng.below(parts.len() as u32) as usize)
                .map_or(&[][..], |&part| &jobs.parts[part as usize].touching);
            let other = touching.get(self.rng.below(touching.len() as u32 + 2) as usize);
            let centre = other.map_or(time, |&other| {
                self.graph.times[(FIRST_JOB + jobs.parts[other as usize].job) as usize].min(end)
            });
            let spread = SPREAD * STEP;
            let time = centre - spread + self.rng.below(2 * spread as u32) as i32;
            if start < time && time < end {
                return Some(time);
            }
        }
        Some(start + 1 + self.rng.below((end - start - 1) as u32) as i32)
    }

    fn price_of(&self, event: u32, slots: &[Slot]) -> f32 {
        let own = &self.timing.events[event as usize];
        let (mut sums, mut price) = (own.precedences, 0.0);
        for &Slot { from, moves } in slots {
            let ends = [from, self.graph.visit(from).links[AFTER]];
            sums = [BEFORE, AFTER]
                .map(|side| add(sums[side], self.timing.sum_via(self.graph, ends[side], side, moves[side])));
            price += self.prices.per_move * (moves[BEFORE] + moves[AFTER]) as f32 - self.price_after(from);
        }
        price + self.timing.share(sums[BEFORE] + sums[AFTER] - own.discount)
    }

    /// Greedily gives each corner the flight that it costs least to interrupt. Returns `None` for a price over `limit`.
    fn best_team(&mut self, event: u32, time: i32, limit: f32) -> Option<Insertion> {
        let (graph, timing, own) = (&*self.graph, &*self.timing, self.timing.events[event as usize]);
        let visits = graph.visits_of(event);
        let mut insertion =
            Insertion { time, price: 0.0, slots: [Slot { from: NONE, moves: [0; 2] }; MAX_BOTS as usize] };
        let (mut sums, mut least) = (own.precedences, 0.0);
        let first = self.rng.below(visits.len() as u32) as usize;
        for index in (first..visits.len()).chain(0..first) {
            let corner = graph.visit(visits.start + index as u32).corner;
            let mut best = None;
            for margin in [0, WIDE_MARGIN] {
                timing.traffic.passers(graph, time, (corner, margin), &mut self.underway);
                least = f32::MAX;
                for &from in self
                    .underway
                    .iter()
                    .filter(|&&from| insertion.slots[..visits.len()].iter().all(|slot| slot.from != from))
                {
                    let ends = [from, graph.visit(from).links[AFTER]];
                    let moves = ends.map(|end| moves_to_reach(graph.visit(end).place, corner));
                    let sums = [BEFORE, AFTER]
                        .map(|side| add(sums[side], timing.sum_via(graph, ends[side], side, moves[side])));
                    let price = insertion.price + self.prices.per_move * (moves[BEFORE] + moves[AFTER]) as f32
                        - self.price_after(from);
                    let whole = price + timing.share(sums[BEFORE] + sums[AFTER] - own.discount);
                    if whole < least {
                        (least, best) = (whole, Some((Slot { from, moves }, sums, price)));
                    }
                }
                if best.is_some() {
                    break;
                }
            }
            (insertion.slots[index], sums, insertion.price) = best.filter(|_| least <= limit)?;
        }
        Some(Insertion { price: least, ..insertion })
    }
}
