//! The reader's own jumps towards a target.

use super::{Direction, Path, Point, shortest_path};
use num_bigint::BigInt;
use std::fmt;

#[derive(Clone, Debug, Default)]
pub struct Attempt {
    target: Point,
    path: Path,
    is_hint_revealed: bool,
}

/// A jump that the reader may make next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextJump {
    pub direction: Direction,
    pub is_hint: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttemptStatus {
    Arrived {
        jumps: usize,
        fewest: usize,
    },
    /// The target is `left` away, the next jump covers `length`, and `hint` starts the shortest way there.
    Reachable {
        left: Point,
        length: BigInt,
        hint: Direction,
    },
    /// Every later jump is a multiple of `length`, but the `distance` left along `axis` is not.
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
        Self { target, ..Self::default() }
    }

    pub fn target(&self) -> &Point {
        &self.target
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn position(&self) -> Point {
        self.path.landings().last().unwrap_or_default()
    }

    /// Where the next jump would land.
    pub fn landing(&self, direction: Direction) -> Point {
        direction.landing(&self.position(), self.path.0.len())
    }

    /// Returns false, and makes no jump, if the target has been reached or no longer can be.
    pub fn jump(&mut self, direction: Direction) -> bool {
        let can_jump = self.best_jump().is_some();
        if can_jump {
            self.path.0.push(direction);
            self.is_hint_revealed = false;
        }
        can_jump
    }

    pub fn undo(&mut self) {
        self.path.0.pop();
        self.is_hint_revealed = false;
    }

    /// The hint stays until the next jump or undo.
    pub fn reveal_hint(&mut self) {
        self.is_hint_revealed = true;
    }

    /// The best next jump, once it has been revealed.
    pub fn hint(&self) -> Option<Direction> {
        self.best_jump().filter(|_| self.is_hint_revealed)
    }

    /// All four directions, even those that lose, or none if the attempt is over.
    pub fn next_jumps(&self) -> Vec<NextJump> {
        let Some(best) = self.best_jump() else { return Vec::new() };
        Direction::ALL
            .map(|direction| NextJump { direction, is_hint: self.is_hint_revealed && direction == best })
            .to_vec()
    }

    fn best_jump(&self) -> Option<Direction> {
        match self.status() {
            AttemptStatus::Reachable { hint, .. } => Some(hint),
            _ => None,
        }
    }

    pub fn status(&self) -> AttemptStatus {
        let (left, jumps) = (self.target.minus(&self.position()), self.path.0.len());
        let length = BigInt::from(1) << jumps;
        let is_off_grid = |distance: &BigInt| distance.trailing_zeros().is_some_and(|zeros| zeros < jumps as u64);
        if let Some((axis, distance)) =
            [('x', &left.x), ('y', &left.y)].into_iter().find(|(_, distance)| is_off_grid(distance))
        {
            return AttemptStatus::OffGrid { axis, distance: distance.magnitude().clone().into(), length };
        }
        match shortest_path(&left.halved(jumps)).map(|rest| rest.0.first().copied()) {
            None => AttemptStatus::EvenSum { left: left.halved(jumps), length },
            Some(Some(hint)) => AttemptStatus::Reachable { left, length, hint },
            Some(None) => {
                AttemptStatus::Arrived { jumps, fewest: shortest_path(&self.target).map_or(jumps, |path| path.0.len()) }
            }
        }
    }
}

impl fmt::Display for AttemptStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived { jumps: 0, .. } => f.write_str("You start on the target. Choose another."),
            Self::Arrived { jumps, fewest } if jumps == fewest => {
                f.write_str("You made it, by the shortest path there is.")
            }
            Self::Arrived { jumps, fewest } => write!(f, "You made it in {jumps} jumps. It can be done in {fewest}."),
            Self::Reachable { left, length, .. } => {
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
