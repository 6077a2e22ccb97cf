//! A dense array with a value for each voxel of the cube, and for a border one voxel thick around it. The border lets
//! the planners look at any voxel's neighbours without checking bounds.

use crate::nanobots::geometry::FACES;
use crate::nanobots::{Offset, Region, Voxel};
use std::ops::{Index, IndexMut, Range};

/// Rows are padded to a multiple of this many cells, so that a sparse grid's pages line up with them.
pub const PAGE: usize = 16;

/// Maps coordinates from -1 to R to cell indices. z varies fastest, then x, then y.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    side: i32,
    row: i32,
}

impl Layout {
    pub fn new(resolution: i32) -> Self {
        let side = resolution + 2;
        Self { side, row: (side as usize).next_multiple_of(PAGE) as i32 }
    }

    pub fn cell_count(self) -> usize {
        (self.side * self.side * self.row) as usize
    }

    #[inline]
    pub fn cell(self, Voxel { x, y, z }: Voxel) -> usize {
        self.stride(Offset::new(x + 1, y + 1, z + 1)) as usize
    }

    /// The change in index for a move by this offset.
    #[inline]
    pub fn stride(self, Offset { x, y, z }: Offset) -> isize {
        ((y * self.side + x) * self.row + z) as isize
    }

    #[inline]
    pub fn voxel(self, cell: usize) -> Voxel {
        let (cell, side, row) = (cell as u32, self.side as u32, self.row as u32);
        Voxel::new((cell / row % side) as i32 - 1, (cell / row / side) as i32 - 1, (cell % row) as i32 - 1)
    }

    /// The six neighbours, in the order of [`FACES`]. `cell` must not be on the border.
    #[inline]
    pub fn faces(self, cell: usize) -> [usize; 6] {
        FACES.map(|face| cell.wrapping_add_signed(self.stride(face)))
    }

    /// The cells of `region`, as runs along z.
    pub fn rows(self, Region { min, max }: Region) -> impl Iterator<Item = Range<usize>> {
        let length = (max.z - min.z + 1) as usize;
        let starts = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Voxel::new(x, y, min.z)));
        starts.map(move |start| self.cell(start)).map(move |start| start..start + length)
    }
}

#[derive(Clone, Debug)]
pub struct Grid<T> {
    pub layout: Layout,
    pub cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn new(resolution: i32, value: T) -> Self {
        let layout = Layout::new(resolution);
        Self { layout, cells: vec![value; layout.cell_count()] }
    }

    pub fn fill(&mut self, region: Region, value: T) {
        self.layout.rows(region).for_each(|row| self.cells[row].fill(value.clone()));
    }
}

impl<T> Index<Voxel> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, voxel: Voxel) -> &T {
        &self.cells[self.layout.cell(voxel)]
    }
}

impl<T> IndexMut<Voxel> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, voxel: Voxel) -> &mut T {
        &mut self.cells[self.layout.cell(voxel)]
    }
}
