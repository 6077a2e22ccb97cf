//! Solving by halving the plane: jump one cell, make the landing the origin, and halve every distance, so
//! that the next jump is again one cell long.

use super::{Direction, Point, is_reachable};
use std::fmt;

/// A jump that could be made, in the plane as it is before that jump.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub direction: Direction,
    /// Where the target then lies once the plane has been halved.
    pub next_target: Point,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// In the plane as halved so far.
    pub target: Point,
    pub taken: Candidate,
    /// The opposite jump, which is the only other one that leaves both distances even.
    pub rejected: Candidate,
}

/// Empty for the origin and for a cell that cannot be reached.
pub fn steps(target: &Point) -> impl Iterator<Item = Step> + use<> {
    std::iter::successors(step(target), |last| step(&last.taken.next_target))
}

fn step(target: &Point) -> Option<Step> {
    if target.is_origin() || !is_reachable(target) {
        return None;
    }
    let odd_axis = usize::from(target.y.bit(0));
    let [up, down] = [true, false].map(|is_positive| {
        let direction = Direction::along(odd_axis, is_positive);
        Candidate { direction, next_target: target.minus(&direction.landing(&Point::default(), 0)).halved(1) }
    });
    let takes_up = is_reachable(&up.next_target) && !down.next_target.is_origin();
    let (taken, rejected) = if takes_up { (up, down) } else { (down, up) };
    Some(Step { target: target.clone(), taken, rejected })
}

impl Step {
    pub fn is_last(&self) -> bool {
        self.taken.next_target.is_origin()
    }

    /// Why the opposite jump is wrong, in a few words.
    pub fn rejection_reason(&self) -> String {
        if self.is_last() { "a detour".to_owned() } else { format!("leaves {}: even", self.rejected.next_target) }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, taken, rejected } = self;
        let (way, other_way) = (taken.direction.name(), rejected.direction.name());
        if self.is_last() {
            return write!(
                f,
                "The target is at {target}, one cell away: jump {way}. Going {other_way} would only be a detour."
            );
        }
        let axis = if target.x.bit(0) { 'x' } else { 'y' };
        write!(f, "The target is at {target}, and this jump must even out its odd {axis}. ")?;
        write!(f, "Going {other_way} and halving leaves {}, an even sum: a dead end. ", rejected.next_target)?;
        write!(f, "So jump {way}, which leaves {}.", taken.next_target)
    }
}
