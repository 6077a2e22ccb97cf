//! Wormholes: straight passages through each hollow's wall, which stay open until the bots inside have left.

use super::hollows::{Hollows, MATTER};
use crate::nanobots::grounding::is_bypassed;
use crate::nanobots::{Matrix, Offset, Voxel, floating_part};

/// One passage serves this many of the bots whose shards border the hollow.
const BOTS_PER_WORMHOLE: u32 = 12;
/// Passages are ranked by height in bands of this many layers, and within a band by length.
const LAYERS_AT_A_TIME: i32 = 3;
/// How many times a cut that fails the local test may be checked by flood-filling the whole model.
const MAX_FULL_CHECKS: u32 = 400;

pub struct Wormhole {
    /// Its hollow's index in [`Hollows::list`].
    pub hollow: usize,
    /// From the outer end to the hollow.
    pub passage: Vec<Voxel>,
}

/// Cuts the passages out of `model`, keeping it grounded, and returns them outermost first. A hollow gets none if every
/// passage would leave matter floating; bots then leave it before its roof closes.
pub fn cut(model: &mut Matrix, hollows: &Hollows, shard_of: impl Fn(Voxel) -> u8) -> Vec<Wormhole> {
    let mut wormholes: Vec<Wormhole> = Vec::new();
    // By label: whether bots can get from that air to the outside.
    let mut is_open_to_outside = vec![true];
    let mut full_checks_left = MAX_FULL_CHECKS;
    for (index, hollow) in hollows.list.iter().enumerate() {
        let shard_count = hollows.wall(index).fold(0u64, |set, (voxel, _)| set | 1 << shard_of(voxel)).count_ones();
        let wanted = shard_count.div_ceil(BOTS_PER_WORMHOLE).min(1 + hollow.air.len() as u32 / 64) as usize;
        let mut candidates: Vec<_> = (hollows.wall(index))
            .filter_map(|(start, direction)| {
                let length = thickness(hollows, start, direction, &is_open_to_outside)?;
                Some(((direction.y < 0, (hollow.air[0].y + 1 - start.y) / LAYERS_AT_A_TIME, length), start, direction))
            })
            .collect();
        candidates.sort_by_key(|&(rank, ..)| rank);
        let first = wormholes.len();
        for ((.., length), start, direction) in candidates {
            if wormholes.len() - first == wanted {
                break;
            }
            let is_apart = |other: &Wormhole| {
                other.passage.last().is_some_and(|&end| (end - start).length() > 4 && shard_of(end) != shard_of(start))
            };
            let passage: Vec<Voxel> = (0..length).rev().map(|along| start + direction * along).collect();
            if wormholes[first..].iter().all(is_apart) && try_cutting(model, &passage, &mut full_checks_left) {
                wormholes.push(Wormhole { hollow: index, passage });
            }
        }
        is_open_to_outside.push(wormholes.len() > first);
    }
    wormholes
}

/// The wall's thickness from `start` in `direction`, if the air behind it is open to the outside.
fn thickness(hollows: &Hollows, start: Voxel, direction: Offset, is_open_to_outside: &[bool]) -> Option<i32> {
    let mut ray = (1..).map(|along| (along, hollows.labels[start + direction * along]));
    let (length, label) = ray.find(|&(_, label)| label != MATTER)?;
    (is_open_to_outside.get(label as usize) == Some(&true)).then_some(length)
}

/// Cuts the passage, or returns false and changes nothing. Each voxel is checked with all earlier cuts made, since two
/// cuts that are each safe can together leave matter floating.
fn try_cutting(model: &mut Matrix, passage: &[Voxel], full_checks_left: &mut u32) -> bool {
    if !passage.iter().all(|&voxel| model.is_full(voxel)) {
        return false;
    }
    let is_safe = passage.iter().all(|&voxel| {
        let is_locally_safe = is_bypassed(model, voxel);
        model.set(voxel, false);
        if is_locally_safe || *full_checks_left == 0 {
            return is_locally_safe;
        }
        *full_checks_left -= 1;
        floating_part(model).count() == 0
    });
    if !is_safe {
        passage.iter().for_each(|&voxel| model.set(voxel, true));
    }
    is_safe
}

#[cfg(test)]
mod tests {
    use super::super::samples::{carve, gallery, solid};
    use super::*;
    use crate::nanobots::count_hollows;

    #[test]
    fn every_hollow_is_opened_and_nothing_falls() {
        for (name, hollows) in [("box", 1), ("shells", 3), ("rooms", 1)] {
            let whole = gallery(name);
            let mut model = whole.clone();
            assert_eq!(count_hollows(&model), hollows);
            let wormholes = cut(&mut model, &Hollows::of(&whole), |voxel| voxel.x as u8);
            assert_eq!((count_hollows(&model), floating_part(&model).count()), (0, 0));
            assert!(wormholes.is_sorted_by_key(|wormhole| wormhole.hollow));
            let length: usize = wormholes.iter().map(|wormhole| wormhole.passage.len()).sum();
            assert_eq!(whole.count() - model.count(), length as u64);
        }
    }

    #[test]
    fn the_second_of_two_links_is_spared() {
        let mut model = solid(7, [1, 0, 1], [3, 2, 1]);
        carve(&mut model, [2, 1, 1], [2, 1, 1]);
        let [left, right] = [1, 3].map(|x| [Voxel::new(x, 1, 1)]);
        assert!(try_cutting(&mut model.clone(), &right, &mut 9));
        assert!(try_cutting(&mut model, &left, &mut 9));
        assert!(!try_cutting(&mut model, &right, &mut 9));
        assert!(model.is_full(right[0]));
    }
}
