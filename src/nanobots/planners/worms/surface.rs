//! Surface detection: which matter touches which air. Wormholes start on a hollow's surface.

use super::hollows::{Hollows, MATTER, UNKNOWN};
use crate::nanobots::geometry::FACES;
use crate::nanobots::{Offset, Voxel};

impl Hollows {
    /// The label of the innermost air that `voxel` shares a face with.
    pub fn air_beside(&self, voxel: Voxel) -> Option<u32> {
        FACES.iter().map(|&face| self.labels[voxel + face]).filter(|&label| label < UNKNOWN).max()
    }

    /// The matter around the hollow at `index`, from the top down, each with the direction from the air into it.
    pub fn wall(&self, index: usize) -> impl Iterator<Item = (Voxel, Offset)> {
        let faces = self.list[index]
            .air
            .iter()
            .flat_map(|&voxel| FACES.iter().rev().map(move |&direction| (voxel + direction, direction)));
        faces.filter(|&(voxel, _)| self.labels[voxel] == MATTER)
    }
}

#[cfg(test)]
mod tests {
    use super::super::hollows::OUTSIDE;
    use super::super::samples::{carve, solid};
    use super::*;

    #[test]
    fn a_thick_box_has_two_surfaces_with_matter_between() {
        let mut model = solid(11, [1, 0, 1], [9, 8, 9]);
        carve(&mut model, [4, 3, 4], [6, 5, 6]);
        let hollows = Hollows::of(&model);
        let count = |label| model.voxels().filter(|&voxel| hollows.air_beside(voxel) == label).count();
        // The floor is not air, so the underside is no surface.
        assert_eq!(count(Some(OUTSIDE)), 9 * 9 * 9 - 7 * 8 * 7);
        assert_eq!(count(Some(1)), 6 * 9);
        assert_eq!(hollows.wall(0).count(), 6 * 9);
    }
}
