//! Shortest paths and yarns: the order in which a model can grow from the floor, a layer at a time.
//!
//! A part of a layer that rests on nothing hangs from something higher. A yarn is the shortest chain of the
//! model's own voxels that joins it to what stands, and is built ahead of its layers.

use crate::nanobots::geometry::FACES;
use crate::nanobots::grounding::is_bypassed;
use crate::nanobots::planners::common::footing::GONE;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::{Matrix, Offset, Voxel};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// What a yarn pays for a voxel that the model has a way around, and for one that it has not.
const COSTS: [u32; 2] = [4, 5];

pub struct Yarn {
    /// The layer of the part that it holds.
    pub layer: i32,
    /// From standing matter to the part's first voxel, which is the last here.
    pub path: Vec<Voxel>,
}

pub struct Growth {
    /// 0 on the floor, and above it the order of building. Were a later voxel to have a lower level, an earlier one
    /// could come to lean on it, and neither could go first.
    pub levels: Grid<u32>,
    /// In the order of building.
    pub yarns: Vec<Yarn>,
    built: u32,
}

impl Growth {
    /// Gives a level to a voxel that touches the floor or something built.
    pub fn build(&mut self, voxel: Voxel) {
        if !self.is_built(voxel) {
            self.built += 1;
            self.levels[voxel] = if voxel.y == 0 { 0 } else { self.built };
        }
    }

    fn is_built(&self, voxel: Voxel) -> bool {
        self.levels[voxel] != GONE
    }

    fn would_stand(&self, voxel: Voxel) -> bool {
        voxel.y == 0 || FACES.iter().any(|&face| self.is_built(voxel + face))
    }

    /// Builds `queue`, and all of their layer that they lead to.
    fn spread(&mut self, model: &Matrix, mut queue: VecDeque<Voxel>) {
        queue.iter().for_each(|&voxel| self.build(voxel));
        while let Some(voxel) = queue.pop_front() {
            for next in FACES[1..5].iter().map(|&face| voxel + face) {
                if model.is_full(next) && !self.is_built(next) {
                    self.build(next);
                    queue.push_back(next);
                }
            }
        }
    }

    /// Searches outward from the hanging part that holds `start`, within which it moves for nothing.
    /// `trail` has the latest search that reached each voxel, times 8, plus the face by which it came.
    fn find_yarn(&self, model: &Matrix, trail: &mut Grid<u32>, start: Voxel) -> Vec<Voxel> {
        let (layout, search) = (trail.layout, 8 * (self.yarns.len() as u32 + 1));
        let mut queue = BinaryHeap::from([Reverse((0, layout.cell(start)))]);
        trail[start] = search;
        while let Some(Reverse((cost, cell))) = queue.pop() {
            let voxel = layout.voxel(cell);
            if self.would_stand(voxel) {
                let back = |&voxel: &Voxel| Some(voxel + FACES[(trail[voxel] - search).checked_sub(1)? as usize] * -1);
                return std::iter::successors(Some(voxel), back).collect();
            }
            for (code, next) in (1..).zip(FACES.map(|face| voxel + face)) {
                if model.is_full(next) && trail[next] < search {
                    let is_in_part = cost == 0 && next.y == start.y;
                    let price = if is_in_part { 0 } else { COSTS[usize::from(!is_bypassed(model, next))] };
                    trail[next] = if is_in_part { search } else { search + code };
                    queue.push(Reverse((cost + price, layout.cell(next))));
                }
            }
        }
        Vec::new()
    }
}

/// `model` must be grounded.
pub fn grow(model: &Matrix) -> Growth {
    let mut growth = Growth { levels: Grid::new(model.resolution(), GONE), yarns: Vec::new(), built: 0 };
    let mut trail = Grid::new(model.resolution(), 0);
    let voxels: Vec<Voxel> = model.voxels().collect();
    for layer in voxels.chunk_by(|a, b| a.y == b.y) {
        let resting = layer.iter().copied().filter(|&voxel| growth.would_stand(voxel)).collect();
        growth.spread(model, resting);
        let mut hanging: Vec<Voxel> = layer.iter().copied().filter(|&voxel| !growth.is_built(voxel)).collect();
        // Each next part is the one nearest the last, which keeps the round short.
        let mut last = layer[0];
        while let Some(&nearest) = hanging.iter().min_by_key(|&&voxel| (voxel - last).length()) {
            last = nearest;
            let path = growth.find_yarn(model, &mut trail, nearest);
            path.iter().for_each(|&voxel| growth.build(voxel));
            let held = path.iter().flat_map(|&voxel| [voxel, voxel + Offset::DOWN]);
            growth.spread(model, held.filter(|&voxel| voxel.y == last.y && model.is_full(voxel)).collect());
            hanging.retain(|&voxel| !growth.is_built(voxel) && voxel != nearest);
            growth.yarns.push(Yarn { layer: last.y, path });
        }
    }
    growth
}

#[cfg(test)]
mod tests {
    use super::super::samples::{carve, gallery, solid};
    use super::*;

    #[test]
    fn a_gallows_needs_one_yarn_up_across_and_down() {
        let mut model = solid(9, [1, 0, 1], [5, 6, 1]);
        carve(&mut model, [2, 0, 1], [4, 5, 1]);
        carve(&mut model, [5, 0, 1], [5, 1, 1]);
        let yarns = grow(&model).yarns;
        assert_eq!(yarns.len(), 1);
        let Yarn { layer, path } = &yarns[0];
        assert_eq!((*layer, path.len()), (2, 4 + 3 + 5));
        assert_eq!((path[0], path[11]), (Voxel::new(1, 3, 1), Voxel::new(5, 2, 1)));
    }

    #[test]
    fn an_arch_needs_none() {
        assert!(grow(&gallery("arch")).yarns.is_empty());
    }

    #[test]
    fn yarns_are_chains_within_the_model_and_everything_gets_a_support() {
        let model = gallery("chandelier");
        let Growth { levels, yarns, .. } = grow(&model);
        assert!(!yarns.is_empty());
        for Yarn { path, .. } in yarns {
            assert!(path.iter().all(|&voxel| model.is_full(voxel)));
            assert!(path.windows(2).all(|pair| (pair[0] - pair[1]).length() == 1));
        }
        for voxel in model.voxels().filter(|voxel| voxel.y > 0) {
            assert!(levels[voxel] != GONE && FACES.iter().any(|&face| levels[voxel + face] < levels[voxel]));
        }
    }
}
