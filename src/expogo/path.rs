//! The shortest sequence of doubling jumps to a cell.

use super::Point;
use num_bigint::BigInt;
use std::{fmt, str::FromStr};

/// Code Jam's answer for a cell that no path reaches.
pub const IMPOSSIBLE: &str = "IMPOSSIBLE";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction along x (axis 0) or y (axis 1).
    pub(super) fn along(axis: usize, is_positive: bool) -> Self {
        [[Self::West, Self::East], [Self::South, Self::North]][axis][usize::from(is_positive)]
    }

    /// The jump that changes `x + y` and `x - y` in the given senses.
    fn changing(raises_sum: bool, raises_difference: bool) -> Self {
        Self::along(usize::from(raises_sum != raises_difference), raises_sum)
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    pub fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    /// Where jump number `jump` in this direction lands.
    pub fn landing(self, from: &Point, jump: usize) -> Point {
        let [east, north]: [i8; 2] = [[0, 1], [1, 0], [0, -1], [-1, 0]][self as usize];
        Point { x: &from.x + (BigInt::from(east) << jump), y: &from.y + (BigInt::from(north) << jump) }
    }
}

/// Jumps from the origin, first to last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Direction>);

impl Path {
    /// Where each jump lands.
    pub fn landings(&self) -> impl Iterator<Item = Point> {
        let mut at = Point::default();
        self.0.iter().enumerate().map(move |(jump, direction)| {
            at = direction.landing(&at, jump);
            at.clone()
        })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|jump| jump.letter()).collect::<String>())
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("use the letters N, E, S and W")]
pub struct InvalidPath;

/// Reads letters such as `SEN`, in either case.
impl FromStr for Path {
    type Err = InvalidPath;

    fn from_str(text: &str) -> Result<Self, InvalidPath> {
        let direction =
            |letter: char| Direction::ALL.into_iter().find(|jump| jump.letter() == letter.to_ascii_uppercase());
        text.chars().map(direction).collect::<Option<_>>().map(Self).ok_or(InvalidPath)
    }
}

/// Only the first jump has an odd length, so every landing has an odd `x + y`; each such cell can be reached.
pub fn is_reachable(target: &Point) -> bool {
    target.x.bit(0) != target.y.bit(0) || target.is_origin()
}

/// Every jump moves both `x + y` and `x - y` by its length, up or down. Signed lengths 1, 2, … 2ⁿ⁻¹ make each
/// odd number `m` below 2ⁿ in one way only: the bits of `(m + 2ⁿ) / 2` say which are added.
pub fn shortest_path(target: &Point) -> Option<Path> {
    if !is_reachable(target) {
        return None;
    }
    let (sum, difference) = (&target.x + &target.y, &target.x - &target.y);
    let jumps = sum.bits().max(difference.bits());
    let top = BigInt::from(1) << jumps;
    let (sum, difference) = (sum + &top, difference + top);
    Some(Path((1..=jumps).map(|bit| Direction::changing(sum.bit(bit), difference.bit(bit))).collect()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathSummary {
    pub jumps: u32,
    pub first: Direction,
    pub last: Direction,
}

/// Summarises [`shortest_path`] using machine integers, fast enough to colour a million cells. The coordinates must be within
/// ±2⁶⁰. The origin has no jumps, and gives `None` like a cell that cannot be reached.
#[inline]
pub fn path_summary(x: i64, y: i64) -> Option<PathSummary> {
    let (sum, difference) = (x + y, x - y);
    let jumps = (x.abs() + y.abs()).checked_ilog2().filter(|_| sum & 1 == 1)? + 1;
    let raises = |number: i64, bit: u32| (number + (1 << jumps)) >> bit & 1 == 1;
    let jump = |bit| Direction::changing(raises(sum, bit), raises(difference, bit));
    Some(PathSummary { jumps, first: jump(1), last: jump(jumps) })
}

/// Whether a path exists, and why, in a sentence.
pub fn verdict(target: &Point) -> String {
    match shortest_path(target).map(|path| path.0.len()) {
        None => "Out of reach: x + y is even, and the first jump makes it odd for good.".to_owned(),
        Some(0) => "Reachable in no jumps: this is where you start.".to_owned(),
        Some(1) => "Reachable in 1 jump: x + y is odd.".to_owned(),
        Some(jumps) => format!("Reachable in {jumps} jumps: x + y is odd."),
    }
}

/// The path's letters, or [`IMPOSSIBLE`].
pub fn answer(target: &Point) -> String {
    shortest_path(target).map_or_else(|| IMPOSSIBLE.to_owned(), |path| path.to_string())
}
