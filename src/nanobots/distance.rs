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

/// [`moves_to_reach`] from many places at once, which are given by axis. It has no table, so that it is vectorised.
#[inline]
pub fn moves_to_reach_from<const N: usize>(places: &[[i16; N]; 3], voxel: Voxel) -> [i16; N] {
    let (mut halves, mut lengths) = ([1u16; N], [0u16; N]);
    for (parts, aim) in places.iter().zip(<[i32; 3]>::from(voxel)) {
        for lane in 0..N {
            let distance = parts[lane].abs_diff(aim as i16);
            // Dividing by 5 and by 3, for the numbers that occur.
            let fifths = ((distance + 3) * 205) >> 10;
            halves[lane] += ((2 * fifths + 2) * 171) >> 9;
            lengths[lane] += distance;
        }
    }
    std::array::from_fn(|lane| (halves[lane] / 2).max(u16::from(lengths[lane] > 2)) as i16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_places_at_once_give_what_each_does() {
        for x in 0..250 {
            for [y, z] in (0..33).flat_map(|y| [0, 1, 2, 7, 17, 249].map(|z| [y, z])) {
                let voxel = Voxel::new(x, y, z);
                assert_eq!(moves_to_reach_from(&[[0]; 3], voxel), [moves_to_reach(Voxel::ORIGIN, voxel) as i16]);
            }
        }
    }
}
