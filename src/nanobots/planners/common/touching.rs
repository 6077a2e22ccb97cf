//! Finds what regions touch: each other, the floor and kept matter.

use super::grid::Grid;
use crate::nanobots::geometry::FACES;
use crate::nanobots::{Matrix, Offset, Region};

const BIN_SIDE: i32 = 6;

/// For each region, the others whose [gap](Region::gap) from it is at most `gap`.
pub fn find_near(regions: &[Region], gap: i32, resolution: i32) -> Vec<Vec<u32>> {
    let mut bins: Grid<Vec<u32>> = Grid::new((resolution + gap) / BIN_SIDE + 1, Vec::new());
    let (mut near, mut last_seen) = (vec![Vec::new(); regions.len()], vec![usize::MAX; regions.len()]);
    for (index, &region) in regions.iter().enumerate() {
        // Two such regions share a bin once each is enlarged by the gap.
        let enlarged = region.max + Offset::new(1, 1, 1) * gap;
        for bin in Region::between(region.min.bin(BIN_SIDE), enlarged.bin(BIN_SIDE)).voxels() {
            for &other in &bins[bin] {
                if std::mem::replace(&mut last_seen[other as usize], index) != index
                    && regions[other as usize].gap(region) <= gap
                {
                    near[index].push(other);
                    near[other as usize].push(index as u32);
                }
            }
            bins[bin].push(index as u32);
        }
    }
    near
}

/// Whether the region touches the floor or kept matter.
pub fn is_rooted(region: Region, kept: &Matrix) -> bool {
    region.min.y == 0 || FACES.iter().any(|&direction| kept.bounds_in(region.hull(region.beyond(direction))).is_some())
}
