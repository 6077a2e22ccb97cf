//! Finds an order in which a model can be built from the floor, a layer at a time, which `filling` then follows in
//! reverse.
//!
//! A part of a layer that rests on nothing hangs from something higher. Its yarn is the shortest chain of the model's
//! own voxels that joins it to what is already built. A yarn is built ahead of the layers that it passes through.

use crate::nanobots::geometry::FACES;
use crate::nanobots::grounding::is_bypassed;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::support::ABSENT;
use crate::nanobots::{Matrix, Offset, Voxel};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A yarn's cost for a voxel whose neighbours stay connected without it, and for any other voxel.
const COSTS: [u32; 2] = [4, 5];

pub struct Yarn {
    /// The layer of the part that it holds.
    pub layer: i32,
    /// From built matter to the first voxel of the hanging part.
    pub path: Vec<Voxel>,
}

pub struct BuildOrder {
    /// Support levels: 0 on the floor, and otherwise the voxel's position in the order. If a later voxel had a lower
    /// level, an earlier one could come to depend on it, and neither could be removed first.
    pub levels: Grid<u32>,
    /// In the order of building.
    pub yarns: Vec<Yarn>,
    built: u32,
}

impl BuildOrder {
    /// Appends a voxel to the order. It must touch the floor or something built.
    pub fn build(&mut self, voxel: Voxel) {
        if !self.is_built(voxel) {
            self.built += 1;
            self.levels[voxel] = if voxel.y == 0 { 0 } else { self.built };
        }
    }

    fn is_built(&self, voxel: Voxel) -> bool {
        self.levels[voxel] != ABSENT
    }

    fn would_stand(&self, voxel: Voxel) -> bool {
        voxel.y == 0 || FACES.iter().any(|&face| self.is_built(voxel + face))
    }

    /// Builds the voxels in `queue`, and everything connected to them within their layer.
    fn flood_layer(&mut self, model: &Matrix, mut queue: VecDeque<Voxel>) {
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

    /// Finds the cheapest path from the hanging part at `start` to a grounded voxel. Moves within that part are free.
    /// `visits` holds, for each voxel, 8 × the number of the last search that reached it + the face by which it came.
    fn find_yarn(&self, model: &Matrix, visits: &mut Grid<u32>, start: Voxel) -> Vec<Voxel> {
        let (layout, search) = (visits.layout, 8 * (self.yarns.len() as u32 + 1));
        let mut queue = BinaryHeap::from([Reverse((0, layout.cell(start)))]);
        visits[start] = search;
        while let Some(Reverse((cost, cell))) = queue.pop() {
            let voxel = layout.voxel(cell);
            if self.would_stand(voxel) {
                let back = |&voxel: &Voxel| Some(voxel + FACES[(visits[voxel] - search).checked_sub(1)? as usize] * -1);
                return std::iter::successors(Some(voxel), back).collect();
            }
            for (code, next) in (1..).zip(FACES.map(|face| voxel + face)) {
                if model.is_full(next) && visits[next] < search {
                    let is_in_part = cost == 0 && next.y == start.y;
                    let step_cost = if is_in_part { 0 } else { COSTS[usize::from(!is_bypassed(model, next))] };
                    visits[next] = if is_in_part { search } else { search + code };
                    queue.push(Reverse((cost + step_cost, layout.cell(next))));
                }
            }
        }
        Vec::new()
    }
}

/// `model` must be grounded.
pub fn build_order(model: &Matrix) -> BuildOrder {
    let mut order = BuildOrder { levels: Grid::new(model.resolution(), ABSENT), yarns: Vec::new(), built: 0 };
    let mut visits = Grid::new(model.resolution(), 0);
    let voxels: Vec<Voxel> = model.voxels().collect();
    for layer in voxels.chunk_by(|a, b| a.y == b.y) {
        let resting = layer.iter().copied().filter(|&voxel| order.would_stand(voxel)).collect();
        order.flood_layer(model, resting);
        let mut hanging: Vec<Voxel> = layer.iter().copied().filter(|&voxel| !order.is_built(voxel)).collect();
        // Take the hanging part nearest to the previous one, which keeps the bots' flights short.
        let mut last = layer[0];
        while let Some(&nearest) = hanging.iter().min_by_key(|&&voxel| (voxel - last).length()) {
            last = nearest;
            let path = order.find_yarn(model, &mut visits, nearest);
            path.iter().for_each(|&voxel| order.build(voxel));
            let held = path.iter().flat_map(|&voxel| [voxel, voxel + Offset::DOWN]);
            order.flood_layer(model, held.filter(|&voxel| voxel.y == last.y && model.is_full(voxel)).collect());
            hanging.retain(|&voxel| !order.is_built(voxel) && voxel != nearest);
            order.yarns.push(Yarn { layer: last.y, path });
        }
    }
    order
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
        let yarns = build_order(&model).yarns;
        assert_eq!(yarns.len(), 1);
        let Yarn { layer, path } = &yarns[0];
        assert_eq!((*layer, path.len()), (2, 4 + 3 + 5));
        assert_eq!((path[0], path[11]), (Voxel::new(1, 3, 1), Voxel::new(5, 2, 1)));
    }

    #[test]
    fn an_arch_needs_none() {
        assert!(build_order(&gallery("arch")).yarns.is_empty());
    }

    #[test]
    fn yarns_are_chains_within_the_model_and_everything_gets_a_support() {
        let model = gallery("chandelier");
        let BuildOrder { levels, yarns, .. } = build_order(&model);
        assert!(!yarns.is_empty());
        for Yarn { path, .. } in yarns {
            assert!(path.iter().all(|&voxel| model.is_full(voxel)));
            assert!(path.windows(2).all(|pair| (pair[0] - pair[1]).length() == 1));
        }
        for voxel in model.voxels().filter(|voxel| voxel.y > 0) {
            assert!(levels[voxel] != ABSENT && FACES.iter().any(|&face| levels[voxel + face] < levels[voxel]));
        }
    }
}
