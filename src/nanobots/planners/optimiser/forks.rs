//! Moves a fission or a fusion to another place, or to another bot's flight. A fusion is a fission backwards, so both
//! are "forks": a trunk on one side, and on the other the bot that goes on and a branch.

use super::annealer::Annealer;
use super::graph::{AFTER, BEFORE, END, Flight, START, STEP};
use super::log_scale::add;
use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::distance::moves_between;
use crate::nanobots::geometry::NEAR;
use crate::nanobots::{Offset, Voxel};

const PLACES_TO_TRY: usize = 30;

/// The visits that a fork's flights would lead to: the trunk's, the one of the bot that goes on, and the branch's.
#[derive(Clone, Copy)]
struct Ends {
    visits: [u32; 3],
    side: usize,
}

impl Annealer<'_> {
    pub fn move_fork(&mut self, event: u32, side: usize, mut allowance: f32) -> Option<()> {
        let (main, old_time) = (self.graph.visits_of(event).start, self.graph.time(event));
        let leaf = self.graph.visit(main + 1).links[side];
        let old_moves = [(main, 1 - side), (main, side), (main + 1, side)]
            .map(|(visit, side)| self.graph.flight(visit, side).moves);
        allowance += self.wait_shares(event);
        let gap = self.bypass(main);
        self.set_time(event, i32::MAX);
        self.propagate_from(gap, 3);
        let ends_at = |annealer: &Self, from: u32| {
            let flight = [from, annealer.graph.visit(from).links[AFTER]];
            Ends { visits: [flight[1 - side], flight[side], leaf], side }
        };
        allowance += self.fork_price(ends_at(self, gap[BEFORE]), old_moves) - self.price_after(gap[BEFORE]);

        let mut window = [START, END].map(|event| self.graph.time(event));
        window[side] = self.graph.time_of_visit(leaf);
        let spread = STEP << self.rng.below(5);
        let [start, end] = [window[BEFORE].max(old_time - spread), window[AFTER].min(old_time + spread)];
        (end - start >= 2).then_some(())?;
        let time = start + 1 + self.rng.below((end - start - 1) as u32) as i32;
        self.timing.traffic.all(self.graph, time, &mut self.underway);
        let mut best = None;
        for index in 0..self.underway.len() {
            let from = self.underway[index];
            if from != leaf {
                let ends = ends_at(self, from);
                let places = self.median(ends);
                let price = self.fork_price(ends, self.fork_moves(ends, places)) - self.price_after(from);
                let rank = price + self.rng.between(0.0, 1.0) * (price.abs() + self.prices.per_move);
                best = best.filter(|&(least, _)| least < rank).or(Some((rank, from)));
            }
        }
        let from = best?.1;
        let ends = ends_at(self, from);
        let (price, places) = self.best_places(ends, time)?;
        allowance -= price - self.price_after(from);
        (allowance >= 0.0).then_some(())?;

        self.set_time(event, time);
        let moves = self.fork_moves(ends, places);
        for (index, (visit, side)) in [(main, 1 - side), (main, side), (main + 1, side)].into_iter().enumerate() {
            let mut pair = [visit; 2];
            pair[side] = ends.visits[index];
            self.visit_mut(visit).place = places[(visit - main) as usize];
            self.connect(pair[BEFORE], pair[AFTER], Flight::estimate(moves[index]));
        }
        [BEFORE, AFTER].into_iter().for_each(|side| self.propagate(event, side, 1));
        for visit in [main, main + 1] {
            allowance -= self.settle(&[visit], allowance)?;
        }
        [BEFORE, AFTER].into_iter().for_each(|side| self.propagate_beyond(event, side));
        self.settle_gaps(&[gap], allowance)
    }

    #[inline]
    fn fork_moves(&self, Ends { visits, .. }: Ends, [main, branch]: [Voxel; 2]) -> [u32; 3] {
        [(0, main), (1, main), (2, branch)].map(|(end, place)| moves_between(self.place(visits[end]), place))
    }

    #[inline]
    fn fork_price(&self, Ends { visits, side }: Ends, moves: [u32; 3]) -> f32 {
        let sum = |end: usize, side: usize| self.timing.sum_via(self.graph, visits[end], side, moves[end]);
        self.timing.share(sum(0, 1 - side) + add(sum(1, side), sum(2, side)))
            + self.prices.per_move * moves.iter().sum::<u32>() as f32
    }

    /// The places at which the three flights are shortest in all.
    fn median(&self, Ends { visits, .. }: Ends) -> [Voxel; 2] {
        let [a, b, c] = visits.map(|visit| <[i32; 3]>::from(self.place(visit)));
        let main = Voxel::from([0, 1, 2].map(|axis| a[axis].clamp(b[axis].min(c[axis]), b[axis].max(c[axis]))));
        [main, main + towards(Voxel::from(c) - main)]
    }

    /// A short random descent, whose steps line the fork up with whole moves from its ends.
    fn best_places(&mut self, ends: Ends, time: i32) -> Option<(f32, [Voxel; 2])> {
        let targets = ends.visits.map(|visit| self.place(visit));
        let mut best: Option<(f32, [Voxel; 2])> = None;
        for trial in 0..PLACES_TO_TRY {
            let [mut main, mut branch] = best.map_or_else(|| self.median(ends), |(_, places)| places);
            let end = self.rng.below(3) as usize;
            if trial < 3 {
                main = if trial == 0 { main } else { targets[trial - 1] };
                branch = main + towards(targets[2] - main);
            } else if self.rng.below(4) == 0 {
                branch = main + NEAR[self.rng.below(NEAR.len() as u32) as usize];
            } else {
                let rest = <[i32; 3]>::from(Voxel::ORIGIN + (targets[end] - if end == 2 { branch } else { main }));
                let (unit, axes) = ([LONG_REACH, SHORT_REACH][self.rng.below(2) as usize], 1 + self.rng.below(6));
                let [x, y, z] = [0, 1, 2].map(|axis| match (axes >> axis & 1, self.rng.below(4)) {
                    (0, _) => 0,
                    (_, 0) => self.rng.below(5) as i32 - 2,
                    (_, choice) => {
                        rest[axis].rem_euclid(unit)
                            - if choice == 1 || choice == 2 && rest[axis] < 0 { unit } else { 0 }
                    }
                });
                (main, branch) = (main + Offset::new(x, y, z), branch + Offset::new(x, y, z));
            }
            let is_air = |place: Voxel| {
                self.rules.jobs.kept.contains(place) && self.rules.terrain.is_air(&self.graph.times, place, time)
            };
            let price = self.fork_price(ends, self.fork_moves(ends, [main, branch]));
            if best.is_none_or(|(least, _)| price <= least) && is_air(main) && is_air(branch) {
                best = Some((price, [main, branch]));
            }
        }
        best
    }
}

/// The near offset that gains most along `offset`.
fn towards(offset: Offset) -> Offset {
    let mut near = offset.signum();
    match [offset.x, offset.y, offset.z].map(i32::abs) {
        _ if near == Offset::ZERO => near.y = 1,
        _ if near.length() < 3 => {}
        [x, y, z] if x <= y.min(z) => near.x = 0,
        [_, y, z] if y <= z => near.y = 0,
        _ => near.z = 0,
    }
    near
}
