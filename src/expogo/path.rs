//! The shortest run of doubling jumps to a cell.

use super::Point;
use num_bigint::{BigInt, Sign};
use std::fmt::{self, Write};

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
    pub fn letter(self) -> char {
        match self {
            Self::North => 'N',
            Self::East => 'E',
            Self::South => 'S',
            Self::West => 'W',
        }
    }

    pub fn unit(self) -> [i8; 2] {
        match self {
            Self::North => [0, 1],
            Self::East => [1, 0],
            Self::South => [0, -1],
            Self::West => [-1, 0],
        }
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
            let [east, north] = direction.unit();
            at.x += BigInt::from(east) << jump;
            at.y += BigInt::from(north) << jump;
            at.clone()
        })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|jump| f.write_char(jump.letter()))
    }
}

/// Only the first jump has an odd length, so every landing has an odd `x + y`; each such cell can be reached.
pub fn is_reachable(target: &Point) -> bool {
    target.x.bit(0) != target.y.bit(0) || target.is_origin()
}

/// Jumps one cell along the odd axis, makes the landing the origin, halves the plane, and repeats.
pub fn shortest_path(target: &Point) -> Option<Path> {
    if !is_reachable(target) {
        return None;
    }
    let Point { mut x, mut y } = target.clone();
    let mut jumps = Vec::new();
    while x.bit(0) || y.bit(0) {
        let (odd, even, forward, back) = if x.bit(0) {
            (&mut x, &mut y, Direction::East, Direction::West)
        } else {
            (&mut y, &mut x, Direction::North, Direction::South)
        };
        let is_last = odd.bits() == 1 && even.sign() == Sign::NoSign;
        let is_positive = odd.sign() == Sign::Plus;
        // Shifting rounds down, which is the jump forward; the jump back leaves one more to cover.
        *odd >>= 1u8;
        *even >>= 1u8;
        let goes_forward = if is_last { is_positive } else { odd.bit(0) != even.bit(0) };
        if !goes_forward {
            *odd += 1u8;
        }
        jumps.push(if goes_forward { forward } else { back });
    }
    Some(Path(jumps))
}

/// The path's letters, or [`IMPOSSIBLE`].
pub fn answer(target: &Point) -> String {
    shortest_path(target).map_or_else(|| IMPOSSIBLE.to_owned(), |path| path.to_string())
}
