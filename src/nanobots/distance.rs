//! Distances in moves, through empty space.

use super::command::SHORT_REACH;
use super::{Offset, Voxel};

/// Indexed by distance along one axis. The low byte is the number of SMoves. The high byte is 1 if the last of them is
/// short enough to share an LMove with another axis.
const AXIS_MOVES: [u16; 256] = {
    let mut table = [0; 256];
    let mut distance = 0u16;
    while distance < 256 {
        let fifths = distance.div_ceil(SHORT_REACH as u16);
        table[distance as usize] = fifths.div_ceil(3) | ((fifths % 3 == 1) as u16) << 8;
        distance += 1;
    }
    table
};

/// The fewest moves that get within `slack` of the offset along each axis, with nothing in the way.
#[inline]
pub fn fewest_moves(Offset { x, y, z }: Offset, slack: u32) -> u32 {
    let along = |part: i32| AXIS_MOVES[(part.unsigned_abs().saturating_sub(slack) & 0xff) as usize];
    let sum = u32::from(along(x) + along(y) + along(z));
    (sum & 0xff) - (sum >> 9)
}

/// The fewest moves from one place to another with nothing in the way.
#[inline]
pub fn moves_between(from: Voxel, to: Voxel) -> u32 {
    fewest_moves(to - from, 0)
}

/// The fewest moves that bring `voxel` within reach, with nothing in the way.
#[inline]
pub fn moves_to_reach(from: Voxel, voxel: Voxel) -> u32 {
    fewest_moves(voxel - from, 1).max(u32::from((voxel - from).length() > 2))
}
