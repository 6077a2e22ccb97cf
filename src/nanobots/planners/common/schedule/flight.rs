//! Answers whether a bot can fly from one voxel to another within a given number of moves. The limit prunes nearly
//! every move, so this depth-first search is far quicker than the router's search for the best route.

use super::Hop;
use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::distance::fewest_moves;
use crate::nanobots::planners::common::grid::Layout;
use crate::nanobots::{Offset, Voxel};

/// A power of two.
const SEEN_SLOTS: usize = 1024;

type Parts = [i32; 3];

pub struct FlightSearch {
    layout: Layout,
    /// The change in a cell's index along each axis.
    strides: [isize; 3],
    /// A lossy set of the cells that have been expanded, each with its search and the moves that were left.
    seen: Box<[u64; SEEN_SLOTS]>,
    searches: u32,
    expansions_left: u32,
    /// The moves of the last flight that was found.
    pub hops: Vec<Hop>,
}

impl FlightSearch {
    pub fn new(resolution: i32) -> Self {
        let layout = Layout::new(resolution);
        let strides = [0, 1, 2].map(|axis| layout.stride(leg(axis, 1)));
        Self { layout, strides, seen: Box::new([0; SEEN_SLOTS]), searches: 0, expansions_left: 0, hops: Vec::new() }
    }

    /// `is_clear` is given a cell, and the moves that are left with the one that would pass it. It must refuse the
    /// border. The search gives up after it has looked at the moves from `expansions` voxels.
    #[inline]
    pub fn find(
        &mut self,
        [from, to]: [Voxel; 2],
        moves: u32,
        expansions: u32,
        is_clear: &impl Fn(usize, u32) -> bool,
    ) -> bool {
        self.hops.clear();
        if from == to {
            return true;
        }
        (self.searches, self.expansions_left) = (self.searches.wrapping_add(1), expansions);
        let Offset { x, y, z } = to - from;
        let is_found = distance([x, y, z]) <= moves && self.extend(self.layout.cell(from), [x, y, z], moves, is_clear);
        self.hops.reverse();
        is_found
    }

    /// `rest` leads from `cell` to the goal.
    fn extend(&mut self, cell: usize, rest: Parts, moves: u32, is_clear: &impl Fn(usize, u32) -> bool) -> bool {
        if distance(rest) <= 1 && self.finish(cell, rest, is_clear) {
            return true;
        }
        if moves <= 1 || self.expansions_left == 0 || self.was_seen(cell, moves) {
            return false;
        }
        self.expansions_left -= 1;
        let mut axes = [0, 1, 2];
        axes.sort_unstable_by_key(|&axis| -4 * rest[axis].abs() + axis as i32);
        for sense in [1, -1] {
            for axis in axes {
                let unit = if rest[axis] >= 0 { sense } else { -sense };
                if self.extend_along(cell, rest, moves, (axis, unit), is_clear) {
                    return true;
                }
            }
        }
        false
    }

    /// Tries the moves whose first leg goes in the direction `unit` along `axis`.
    fn extend_along(
        &mut self,
        cell: usize,
        rest: Parts,
        moves: u32,
        (axis, unit): (usize, i32),
        is_clear: &impl Fn(usize, u32) -> bool,
    ) -> bool {
        let (ahead, stride) = (rest[axis] * unit, self.strides[axis] * unit as isize);
        let turns = [(axis + 1) % 3, (axis + 2) % 3];
        let can_turn =
            |rest: Parts, turn: usize| distance(less(rest, turn, rest[turn].clamp(-SHORT_REACH, SHORT_REACH))) < moves;
        if ahead <= 0 && !turns.iter().any(|&turn| can_turn(less(rest, axis, unit), turn)) {
            return false;
        }
        let reach = clear_length(cell, stride, (ahead + SHORT_REACH).clamp(SHORT_REACH, LONG_REACH), moves, is_clear);
        for first in lengths(ahead, reach, moves) {
            if self.expansions_left == 0 && moves > 2 {
                return false;
            }
            let (bend, rest) = (cell.wrapping_add_signed(stride * first as isize), less(rest, axis, unit * first));
            for turn in turns.into_iter().filter(|&turn| first <= SHORT_REACH && can_turn(rest, turn)) {
                for turn_unit in if rest[turn] >= 0 { [1, -1] } else { [-1, 1] } {
                    let (ahead, stride) = (rest[turn] * turn_unit, self.strides[turn] * turn_unit as isize);
                    if ahead <= 0 && distance(less(rest, turn, turn_unit)) >= moves {
                        continue;
                    }
                    for second in lengths(ahead, clear_length(bend, stride, SHORT_REACH, moves, is_clear), moves) {
                        let end = bend.wrapping_add_signed(stride * second as isize);
                        let rest = less(rest, turn, turn_unit * second);
                        if distance(rest) < moves && self.extend(end, rest, moves - 1, is_clear) {
                            self.hops.push(Hop::new(leg(axis, unit * first), leg(turn, turn_unit * second)));
                            return true;
                        }
                    }
                }
            }
            if distance(rest) < moves && self.extend(bend, rest, moves - 1, is_clear) {
                self.hops.push(Hop::new(leg(axis, unit * first), Offset::ZERO));
                return true;
            }
        }
        false
    }

    /// Tries to cover `rest`, which must be one move long at most, with the last move.
    #[inline]
    fn finish(&mut self, cell: usize, rest: Parts, is_clear: &impl Fn(usize, u32) -> bool) -> bool {
        let first = usize::from(rest[0] == 0) + usize::from(rest[0] == 0 && rest[1] == 0);
        let second = if first == 0 && rest[1] != 0 { 1 } else { 2 };
        let is_leg_clear = |start: usize, axis: usize| {
            let stride = self.strides[axis] * rest[axis].signum() as isize;
            clear_length(start, stride, rest[axis].abs(), 1, is_clear) == rest[axis].abs()
        };
        let is_bend_clear = |[first, second]: [usize; 2]| {
            is_leg_clear(cell, first)
                && is_leg_clear(cell.wrapping_add_signed(self.strides[first] * rest[first] as isize), second)
        };
        let hop = if first == second || rest[second] == 0 {
            is_leg_clear(cell, first).then(|| Hop::new(leg(first, rest[first]), Offset::ZERO))
        } else {
            let order = [[first, second], [second, first]].into_iter().find(|&order| is_bend_clear(order));
            order.map(|[first, second]| Hop::new(leg(first, rest[first]), leg(second, rest[second])))
        };
        self.hops.extend(hop.filter(|_| rest != [0; 3]));
        hop.is_some()
    }

    fn was_seen(&mut self, cell: usize, moves: u32) -> bool {
        let key = u64::from(self.searches) << 32 | (cell as u64) << 7;
        let slot = &mut self.seen[((cell as u32).wrapping_mul(0x9e37_79b1) >> 22) as usize % SEEN_SLOTS];
        let (was_seen, entry) =
            (*slot & !0x7f == key && *slot & 0x7f >= u64::from(moves), key | u64::from(moves & 0x7f));
        *slot = if was_seen { *slot } else { entry };
        was_seen
    }
}

/// The lengths to try for a leg, those that end nearest to `ahead` first. With many moves left, few lengths will do.
#[inline]
fn lengths(ahead: i32, reach: i32, moves: u32) -> impl Iterator<Item = i32> {
    let aligned = ahead.clamp(0, reach);
    let all = (0..reach).map(move |index| if index < aligned { aligned - index } else { index + 1 });
    all.filter(move |&length| {
        moves <= 2 || length == aligned || length == reach || length <= 2 || length % SHORT_REACH == 0
    })
}

#[inline]
fn clear_length(start: usize, stride: isize, limit: i32, moves: u32, is_clear: &impl Fn(usize, u32) -> bool) -> i32 {
    let (mut cell, mut length) = (start.wrapping_add_signed(stride), 0);
    while length < limit && is_clear(cell, moves) {
        (cell, length) = (cell.wrapping_add_signed(stride), length + 1);
    }
    length
}

#[inline]
fn distance([x, y, z]: Parts) -> u32 {
    fewest_moves(Offset::new(x, y, z), 0)
}

#[inline]
fn less(mut parts: Parts, axis: usize, length: i32) -> Parts {
    parts[axis] -= length;
    parts
}

#[inline]
fn leg(axis: usize, length: i32) -> Offset {
    let [x, y, z] = less([0; 3], axis, -length);
    Offset::new(x, y, z)
}
