//! Single moves for the router: which ones a bot can make, and how soon.

use super::{Hop, Occupancy};
use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::geometry::FACES;
use crate::nanobots::{Offset, Voxel};

/// The first step from `ready` on at which the straight `leg` from `start` is clear.
#[inline]
fn clear_at(occupancy: &Occupancy, start: Voxel, leg: Offset, ready: u32) -> Option<u32> {
    let (start, stride) = (occupancy.layout().cell(start), occupancy.layout().stride(leg.signum()));
    (1..=leg.length() as isize)
        .try_fold(ready, |step, along| Some(step.max(occupancy.opens_at(start.wrapping_add_signed(along * stride))?)))
}

/// A single move from `from` to `to`, no earlier than step `ready`, with the step after it.
#[inline]
pub(super) fn single_hop(occupancy: &Occupancy, from: Voxel, ready: u32, to: Voxel) -> Option<(Hop, u32)> {
    let whole = to - from;
    let first = match whole.signum().length() {
        1 if whole.length() <= LONG_REACH => {
            return Some((Hop::new(whole, Offset::ZERO), clear_at(occupancy, from, whole, ready)? + 1));
        }
        2 if whole.x.abs().max(whole.y.abs()).max(whole.z.abs()) <= SHORT_REACH => {
            if whole.x == 0 {
                Offset::new(0, whole.y, 0)
            } else {
                Offset::new(whole.x, 0, 0)
            }
        }
        _ => return None,
    };
    let second = to - (from + first);
    let bent = |(first, second): (Offset, Offset)| {
        Some((
            Hop::new(first, second),
            clear_at(occupancy, from + first, second, clear_at(occupancy, from, first, ready)?)? + 1,
        ))
    };
    [(first, second), (second, first)].into_iter().filter_map(bent).min_by_key(|&(_, arrival)| arrival)
}

/// Calls `offer` with the two legs and the arrival step of each promising move from `from` towards `aim`.
#[inline]
pub(super) fn for_each_hop(
    occupancy: &Occupancy,
    from: Voxel,
    ready: u32,
    aim: Voxel,
    mut offer: impl FnMut(Offset, Offset, u32),
) {
    let to_aim = aim - from;
    let along = |direction: Offset| direction.x * to_aim.x + direction.y * to_aim.y + direction.z * to_aim.z;
    // Yields each reachable length along a ray, the step at which it is clear, and whether going further is impossible
    // or means a longer wait.
    let ray = |start: Voxel, direction: Offset, reach: i32, ready: u32| {
        let (mut cell, stride) = (occupancy.layout().cell(start + direction), occupancy.layout().stride(direction));
        let (mut length, mut next) = (0, occupancy.opens_at(cell).map(|step| step.max(ready)));
        std::iter::from_fn(move || {
            let step = next?;
            length += 1;
            cell = cell.wrapping_add_signed(stride);
            next = occupancy.opens_at(cell).map(|later| later.max(step)).filter(|_| length < reach);
            Some((length, step, next != Some(step)))
        })
    };
    for direction in FACES {
        for (length, step, is_last) in ray(from, direction, LONG_REACH, ready) {
            let is_aligned = (length - along(direction)).abs() <= 1;
            if is_last || is_aligned || length == 1 || length % SHORT_REACH == 0 {
                offer(direction * length, Offset::ZERO, step + 1);
            }
            if length > SHORT_REACH || !(is_last || is_aligned || length <= 2 || length == SHORT_REACH) {
                continue;
            }
            for turn in FACES.into_iter().filter(|&turn| turn != direction && turn != direction * -1) {
                // A move that heads away on both legs is seldom of use.
                if along(direction) < 0 && along(turn) < 0 && length > 1 {
                    continue;
                }
                for (second, step, is_last) in ray(from + direction * length, turn, SHORT_REACH, step) {
                    if is_last || (second - along(turn)).abs() <= 1 {
                        offer(direction * length, turn * second, step + 1);
                    }
                }
            }
        }
    }
}
