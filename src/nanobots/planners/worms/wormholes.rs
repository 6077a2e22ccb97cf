//! Wormholes: straight passages through each hollow's wall, which stay open until the bots are out.

use super::hollows::{Hollows, MATTER};
use crate::nanobots::grounding::is_bypassed;
use crate::nanobots::{Matrix, Offset, Voxel, floating_part};

/// One passage serves this many of the bots whose shards border the hollow.
const BOTS_PER_WORMHOLE: u32 = 12;
/// Passages from this many of the highest layers are weighed against each other, the shortest first.
const LAYERS_AT_A_TIME: i32 = 3;
/// How often a cut that looks unsafe from nearby may be checked against the whole model.
const WHOLE_CHECKS: u32 = 400;

pub struct Wormhole {
    /// Its place in [`Hollows::list`].
    pub hollow: usize,
    /// From the outer end to the hollow.
    pub passage: Vec<Voxel>,
}

/// Cuts the passages out of `model`, which stays grounded throughout, and gives them outermost first.
/// A hollow whose every passage would cut something loose gets none: bots leave it before its roof closes.
pub fn cut(model: &mut Matrix, hollows: &Hollows, shard_of: impl Fn(Voxel) -> u8) -> Vec<Wormhole> {
    let mut wormholes: Vec<Wormhole> = Vec::new();
    // By label: whether bots can get from that air to the outside.
    let mut is_vented = vec![true];
    let mut whole_checks = WHOLE_CHECKS;
    for (index, hollow) in hollows.list.iter().enumerate() {
        let sharers = hollows.wall(index).fold(0u64, |set, (voxel, _)| set | 1 << shard_of(voxel)).count_ones();
        let wanted = sharers.div_ceil(BOTS_PER_WORMHOLE).min(1 + hollow.air.len() as u32 / 64) as usize;
        let mut candidates: Vec<_> = (hollows.wall(index))
            .filter_map(|(start, way)| {
                let length = thickness(hollows, start, way, &is_vented)?;
                Some(((way.y < 0, (hollow.air[0].y + 1 - start.y) / LAYERS_AT_A_TIME, length), start, way))
            })
            .collect();
        candidates.sort_by_key(|&(rank, ..)| rank);
        let first = wormholes.len();
        for ((.., length), start, way) in candidates {
            if wormholes.len() - first == wanted {
                break;
            }
            let is_apart = |other: &Wormhole| {
                other.passage.last().is_some_and(|&end| (end - start).length() > 4 && shard_of(end) != shard_of(start))
            };
            let passage: Vec<Voxel> = (0..length).rev().map(|along| start + way * along).collect();
            if wormholes[first..].iter().all(is_apart) && try_cutting(model, &passage, &mut whole_checks) {
                wormholes.push(Wormhole { hollow: index, passage });
            }
        }
        is_vented.push(wormholes.len() > first);
    }
    wormholes
}

/// How much matter lies from `start` on along `way`, if vented air is behind it.
fn thickness(hollows: &Hollows, start: Voxel, way: Offset, is_vented: &[bool]) -> Option<i32> {
    let mut ray = (1..).map(|along| (along, hollows.labels[start + way * along]));
    let (length, label) = ray.find(|&(_, label)| label != MATTER)?;
    (is_vented.get(label as usize) == Some(&true)).then_some(length)
}

/// Each voxel is checked with all earlier cuts made, since two harmless cuts can together be fatal.
fn try_cutting(model: &mut Matrix, passage: &[Voxel], whole_checks: &mut u32) -> bool {
    if !passage.iter().all(|&voxel| model.is_full(voxel)) {
        return false;
    }
    let is_safe = passage.iter().all(|&voxel| {
        let is_harmless = is_bypassed(model, voxel);
        model.set(voxel, false);
        if is_harmless || *whole_checks == 0 {
            return is_harmless;
        }
        *whole_checks -= 1;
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
