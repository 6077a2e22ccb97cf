//! The reader's own try at reaching a target.

use super::{Direction, Path, Point, shortest_path};
use num_bigint::BigInt;
use std::fmt;

#[derive(Clone, Debug, Default)]
pub struct Attempt {
    target: Point,
    path: Path,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Arrived {
        jumps: usize,
        fewest: usize,
    },
    /// `hint` begins the shortest way from here.
    OnCourse {
        left: Point,
        length: BigInt,
        hint: Direction,
    },
    /// Every later jump is a multiple of `length`, and a distance left is not.
    OffGrid {
        axis: char,
        distance: BigInt,
        length: BigInt,
    },
    /// Counted in cells `length` wide, the target is `left` away, which has an even sum.
    EvenSum {
        left: Point,
        length: BigInt,
    },
}

impl Attempt {
    pub fn new(target: Point) -> Self {
        Self { target, path: Path::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn position(&self) -> Point {
        self.path.landings().last().unwrap_or_default()
    }

    /// Only while the target can still be reached. Tells whether the jump was made.
    pub fn jump(&mut self, direction: Direction) -> bool {
        let is_open = matches!(self.standing(), Standing::OnCourse { .. });
        self.path.0.extend(is_open.then_some(direction));
        is_open
    }

    pub fn undo(&mut self) -> bool {
        self.path.0.pop().is_some()
    }

    pub fn standing(&self) -> Standing {
        let (left, jumps) = (self.target.minus(&self.position()), self.path.0.len());
        let length = BigInt::from(1) << jumps;
        let is_off_grid = |distance: &BigInt| distance.trailing_zeros().is_some_and(|zeros| zeros < jumps as u64);
        if let Some((axis, distance)) =
            [('x', &left.x), ('y', &left.y)].into_iter().find(|(_, distance)| is_off_grid(distance))
        {
            return Standing::OffGrid { axis, distance: distance.magnitude().clone().into(), length };
        }
        match shortest_path(&left.halved(jumps)).map(|rest| rest.0.first().copied()) {
            None => Standing::EvenSum { left: left.halved(jumps), length },
            Some(Some(hint)) => Standing::OnCourse { left, length, hint },
            Some(None) => {
                Standing::Arrived { jumps, fewest: shortest_path(&self.target).map_or(jumps, |path| path.0.len()) }
            }
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived { jumps: 0, .. } => f.write_str("You start on the target. Choose another."),
            Self::Arrived { jumps, fewest } if jumps == fewest => {
                f.write_str("You made it, by the shortest path there is.")
            }
            Self::Arrived { jumps, fewest } => write!(f, "You made it in {jumps} jumps. It can be done in {fewest}."),
            Self::OnCourse { left, length, .. } => {
                write!(f, "The target is {left} away, and your next jump covers {length}.")
            }
            Self::OffGrid { axis, distance, length } => {
                write!(
                    f,
                    "Out of reach now: {axis} is {distance} off, but every jump from here on is a multiple of {length}."
                )
            }
            Self::EvenSum { length, .. } if length.bits() == 1 => {
                f.write_str("No path reaches this target: its x + y is even. Choose another.")
            }
            Self::EvenSum { left, length } => write!(
                f,
                "Out of reach now: counting in {length}s, the target is {left} away. That sum is even, and the next jump makes it odd for good."
            ),
        }
    }
}
