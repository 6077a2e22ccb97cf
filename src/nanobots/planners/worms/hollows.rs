//! Hollow detection: labels the pockets of air that a finished model seals, and finds how deeply each is nested.
//! `wormholes` then opens them.

use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::{Matrix, Offset, Voxel};

/// The label of the air around the model. Hollows count from 1.
pub const OUTSIDE: u32 = 0;
pub const MATTER: u32 = u32::MAX;
/// Outside the cube, or not yet labelled.
pub const UNKNOWN: u32 = MATTER - 1;

pub struct Hollow {
    /// Highest first.
    pub air: Vec<Voxel>,
    /// How many walls lie between it and the outside, going straight up from its top.
    pub depth: u32,
}

pub struct Hollows {
    pub labels: Grid<u32>,
    /// Indexed by label minus one. A hollow comes after those above it, and so after any that surrounds it.
    pub list: Vec<Hollow>,
}

impl Hollows {
    pub fn of(model: &Matrix) -> Self {
        let mut labels = Grid::new(model.resolution(), UNKNOWN);
        labels.fill(model.cube(), OUTSIDE);
        model.voxels().for_each(|voxel| labels[voxel] = MATTER);
        let sealed: Vec<Voxel> = model.hollows().voxels().collect();
        sealed.iter().for_each(|&voxel| labels[voxel] = UNKNOWN);
        let mut list: Vec<Hollow> = Vec::new();
        for &top in sealed.iter().rev() {
            if labels[top] != UNKNOWN {
                continue;
            }
            let above = (1..).map(|rise| labels[top + Offset::new(0, rise, 0)]).find(|&label| label != MATTER);
            let around = above.and_then(|label| list.get((label as usize).checked_sub(1)?));
            let mut hollow = Hollow { air: vec![top], depth: around.map_or(1, |around| around.depth + 1) };
            let label = list.len() as u32 + 1;
            labels[top] = label;
            let mut next = 0;
            while let Some(&voxel) = hollow.air.get(next) {
                for neighbour in FACES.map(|face| voxel + face) {
                    if labels[neighbour] == UNKNOWN && neighbour.y >= 0 {
                        labels[neighbour] = label;
                        hollow.air.push(neighbour);
                    }
                }
                next += 1;
            }
            hollow.air.sort_by_key(|voxel| -voxel.y);
            list.push(hollow);
        }
        Self { labels, list }
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::{block, carve, solid};
    use super::*;

    #[test]
    fn a_room_within_a_room_is_deeper() {
        let mut model = solid(13, [1, 0, 1], [11, 10, 11]);
        carve(&mut model, [2, 1, 2], [10, 9, 10]);
        model.set_all(block([4, 1, 4], [8, 5, 8]), true);
        carve(&mut model, [5, 2, 5], [7, 4, 7]);
        let found = Hollows::of(&model).list;
        let facts: Vec<_> = found.iter().map(|hollow| (hollow.depth, hollow.air.len())).collect();
        assert_eq!(facts, [(1, 9 * 9 * 9 - 5 * 5 * 5), (2, 27)]);
    }

    #[test]
    fn a_cup_is_a_hollow_only_when_upside_down() {
        for (low, high, hollows) in [(0, 2, 1), (1, 3, 0)] {
            let mut model = solid(7, [1, 0, 1], [5, 3, 5]);
            carve(&mut model, [2, low, 2], [4, high, 4]);
            assert_eq!(Hollows::of(&model).list.len(), hollows);
        }
    }
}
