//! Decides whether a part can be removed without leaving others floating, mostly by looking only at its neighbours. A
//! part is a voxel for Worms, and a piece of the cover for `best`.
//!
//! Every part has a level. Level 0 rests on the floor, and every other part touches one of a lower level. While that
//! invariant holds, everything is grounded.

/// The level of a part that was removed or never existed.
pub const ABSENT: u32 = u32::MAX;
/// The temporary level of a part that has lost all its lower neighbours.
const UNSUPPORTED: u32 = ABSENT - 1;

/// Which parts touch which. Neighbours may include absent parts.
pub trait Adjacency {
    fn neighbours(&self, part: usize) -> impl Iterator<Item = usize>;
}

pub struct SupportLevels {
    pub levels: Vec<u32>,
    /// Scratch: the part being detached and then those that depend on it, each with its former level.
    unsupported: Vec<(usize, u32)>,
    /// Scratch: the dependants that have found a new support.
    resupported: Vec<usize>,
}

impl SupportLevels {
    pub fn new(levels: Vec<u32>) -> Self {
        Self { levels, unsupported: Vec::new(), resupported: Vec::new() }
    }

    /// Returns true if everything else stays grounded without `part`, and then adjusts the levels so that nothing
    /// depends on it. Also returns false if more than `max_resupports` parts would need a new support.
    pub fn try_detach(&mut self, graph: &impl Adjacency, part: usize, max_resupports: usize) -> bool {
        let level = std::mem::replace(&mut self.levels[part], ABSENT);
        self.unsupported.clear();
        self.unsupported.push((part, level));
        let is_detached = self.find_dependants(graph, max_resupports) && self.find_new_supports(graph);
        let restored = if is_detached { &self.unsupported[..1] } else { &self.unsupported[..] };
        restored.iter().for_each(|&(part, level)| self.levels[part] = level);
        is_detached
    }

    /// Removes a part that has just been detached. Returns a part that supported it, or `None` if the floor did.
    pub fn remove(&mut self, graph: &impl Adjacency, part: usize) -> Option<usize> {
        let level = std::mem::replace(&mut self.levels[part], ABSENT);
        graph.neighbours(part).min_by_key(|&other| self.levels[other]).filter(|_| level > 0)
    }

    fn find_dependants(&mut self, graph: &impl Adjacency, max_resupports: usize) -> bool {
        let mut next = 0;
        while let Some(&(part, level)) = self.unsupported.get(next) {
            for above in graph.neighbours(part) {
                let own = self.levels[above];
                if own > level && own < UNSUPPORTED && graph.neighbours(above).all(|other| self.levels[other] >= own) {
                    if self.unsupported.len() > max_resupports {
                        return false;
                    }
                    self.levels[above] = UNSUPPORTED;
                    self.unsupported.push((above, own));
                }
            }
            next += 1;
        }
        true
    }

    fn find_new_supports(&mut self, graph: &impl Adjacency) -> bool {
        self.resupported.clear();
        for &(part, _) in &self.unsupported[1..] {
            let lowest = graph.neighbours(part).map(|other| self.levels[other]).min().unwrap_or(ABSENT);
            if lowest < UNSUPPORTED {
                self.levels[part] = lowest + 1;
                self.resupported.push(part);
            }
        }
        let mut next = 0;
        while let Some(&part) = self.resupported.get(next) {
            for other in graph.neighbours(part) {
                if self.levels[other] == UNSUPPORTED {
                    self.levels[other] = self.levels[part] + 1;
                    self.resupported.push(other);
                }
            }
            next += 1;
        }
        self.resupported.len() + 1 == self.unsupported.len()
    }
}

impl Adjacency for super::grid::Layout {
    #[inline]
    fn neighbours(&self, part: usize) -> impl Iterator<Item = usize> {
        self.faces(part).into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::super::grid::Grid;
    use super::super::rng::Rng;
    use super::*;
    use crate::nanobots::{Matrix, Region, Voxel, floating_part};

    #[test]
    fn it_agrees_with_a_flood_from_the_floor() {
        let block = Region::between(Voxel::new(1, 0, 1), Voxel::new(5, 5, 5));
        let (mut matter, mut levels) = (Matrix::from_fn(7, |voxel| block.contains(voxel)), Grid::new(7, ABSENT));
        block.voxels().for_each(|voxel| levels[voxel] = voxel.y as u32);
        let (layout, mut support, mut rng, mut refusals) =
            (levels.layout, SupportLevels::new(levels.cells), Rng::new(1, 1), 0);
        while let count @ 1.. = matter.count() as u32 {
            let voxel = matter.voxels().nth(rng.below(count) as usize).unwrap();
            let mut rest = matter.clone();
            rest.set(voxel, false);
            let is_safe = floating_part(&rest).count() == 0;
            assert!(is_safe || !support.try_detach(&layout, layout.cell(voxel), 2));
            assert_eq!(support.try_detach(&layout, layout.cell(voxel), usize::MAX), is_safe);
            if is_safe {
                support.remove(&layout, layout.cell(voxel));
                matter = rest;
            }
            refusals += u32::from(!is_safe);
        }
        assert!(refusals > 10);
    }
}
