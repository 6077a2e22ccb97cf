//! Solving by following the bits: write the distances left in binary, and give each jump to the axis that
//! has its bit set. That needs exactly one bit set in each column, so look one column ahead.

use super::{Direction, Point, is_reachable, shortest_path};
use num_bigint::{BigUint, Sign};
use std::{fmt, ops::Range};

/// The most columns that are shown at once.
pub const MAX_SHOWN_COLUMNS: u64 = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The column, from zero, which is also the jump's number.
    pub bit: u64,
    /// 0 for x and 1 for y.
    pub axis: usize,
    pub direction: Direction,
    /// The distances left along x and y.
    pub before: [BigUint; 2],
    pub after: [BigUint; 2],
    /// Whether the next column has two ones or two zeros. The jump then goes away from the target, and the
    /// carry flips that column.
    pub has_conflict: bool,
}

/// Empty for the origin and for a cell that cannot be reached.
pub fn steps(target: &Point) -> impl Iterator<Item = Step> + use<> {
    let is_positive = [&target.x, &target.y].map(|part| part.sign() != Sign::Minus);
    let first = step(0, &[&target.x, &target.y].map(|part| part.magnitude().clone()), is_positive);
    std::iter::successors(first.filter(|_| is_reachable(target)), move |last| {
        step(last.bit + 1, &last.after, is_positive)
    })
}

/// The columns to show while jump number `bit` is explained: all of them if they fit, or else a window around that
/// one. Three quarters of the window lie above it, where the carry runs.
pub fn shown_columns(target: &Point, bit: u64) -> Range<u64> {
    let columns = shortest_path(target).map_or(0, |path| path.0.len() as u64);
    let lowest = bit.saturating_sub(MAX_SHOWN_COLUMNS / 4).min(columns.saturating_sub(MAX_SHOWN_COLUMNS));
    lowest..columns.min(lowest + MAX_SHOWN_COLUMNS)
}

fn step(bit: u64, before: &[BigUint; 2], is_positive: [bool; 2]) -> Option<Step> {
    let axis = before.iter().position(|distance| distance.bit(bit))?;
    let is_last = before.iter().all(|distance| distance.bits() <= bit + 1);
    let has_conflict = !is_last && before[0].bit(bit + 1) == before[1].bit(bit + 1);
    let (mut after, length) = (before.clone(), BigUint::from(1u8) << bit);
    after[axis] = if has_conflict { &before[axis] + length } else { &before[axis] - length };
    let direction = Direction::along(axis, is_positive[axis] != has_conflict);
    Some(Step { bit, axis, direction, before: before.clone(), after, has_conflict })
}

impl Step {
    /// The highest column that the jump changes: where the carry, if there is one, stops.
    pub fn last_changed(&self) -> u64 {
        (&self.before[self.axis] ^ &self.after[self.axis]).bits() - 1
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (axis, way, length) = (['x', 'y'][self.axis], self.direction.name(), BigUint::from(1u8) << self.bit);
        write!(f, "The bit worth {length} is set in {axis}. ")?;
        if self.has_conflict {
            let digits = if self.before[0].bit(self.bit + 1) { "ones" } else { "zeros" };
            write!(f, "The next column has two {digits}: a conflict. So jump away, {way}. ")?;
            write!(f, "That adds {length} to {axis}, and the carry mends the column.")
        } else if self.after.iter().all(|distance| distance.bits() == 0) {
            write!(f, "It is the last one, so jump {way} and land on the target.")
        } else {
            write!(f, "The next column has a single one, so follow the bit: jump {way}, which clears it.")
        }
    }
}
