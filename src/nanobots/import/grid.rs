//! A box of cells, with a border one cell thick so that neighbours need no bounds checks.

use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub(super) struct Grid<T> {
    size: [i32; 3],
    pub cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: [i32; 3], value: T) -> Self {
        Self { size, cells: vec![value; size.iter().map(|&length| length as usize + 2).product()] }
    }

    pub fn size(&self) -> [i32; 3] {
        self.size
    }

    /// How far apart neighbours along x, y and z are in `cells`.
    pub fn strides(&self) -> [usize; 3] {
        let [x, _, z] = self.size.map(|length| length as usize + 2);
        [z, x * z, 1]
    }

    #[inline]
    pub fn offset(&self, cell: [i32; 3]) -> usize {
        cell.into_iter().zip(self.strides()).map(|(at, stride)| (at + 1) as usize * stride).sum()
    }

    pub fn place(&self, offset: usize) -> [i32; 3] {
        let [row, layer, _] = self.strides();
        [offset % layer / row, offset / layer, offset % row].map(|at| at as i32 - 1)
    }

    /// Lowest layer first.
    pub fn places(&self) -> impl Iterator<Item = [i32; 3]> + use<T> {
        let [width, height, depth] = self.size;
        (0..height).flat_map(move |y| (0..width).flat_map(move |x| (0..depth).map(move |z| [x, y, z])))
    }
}

impl<T: Copy> Index<[i32; 3]> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: [i32; 3]) -> &T {
        &self.cells[self.offset(cell)]
    }
}

impl<T: Copy> IndexMut<[i32; 3]> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: [i32; 3]) -> &mut T {
        let offset = self.offset(cell);
        &mut self.cells[offset]
    }
}

/// A cell of 0 is Void.
impl Grid<u8> {
    pub fn full_cells(&self) -> impl Iterator<Item = ([i32; 3], u8)> {
        self.places().map(|place| (place, self[place])).filter(|&(_, tone)| tone != 0)
    }

    /// Combines each cell with the same cell of `other`.
    pub fn merged(mut self, other: &Self, merge: impl Fn(u8, u8) -> u8) -> Self {
        self.cells.iter_mut().zip(&other.cells).for_each(|(ours, &theirs)| *ours = merge(*ours, theirs));
        self
    }

    /// Combines each cell with the rest of the 2×2×2 block that lies after it, or before it.
    pub fn blended(mut self, is_after: bool, merge: impl Fn(u8, u8) -> u8) -> Self {
        for stride in self.strides() {
            let before = self.cells.clone();
            let (skipped, skipped_before) = if is_after { (0, stride) } else { (stride, 0) };
            let pairs = self.cells[skipped..].iter_mut().zip(&before[skipped_before..]);
            pairs.for_each(|(ours, &theirs)| *ours = merge(*ours, theirs));
        }
        self
    }

    /// Adds all 26 neighbours of each Full cell. The border is then no longer Void.
    pub fn grown(self) -> Self {
        self.blended(true, u8::max).blended(false, u8::max)
    }

    /// Keeps the cells that touch air, even by a corner: that leaves a wall whose voxels join face to face.
    pub fn hollow_out(&mut self) {
        let inside = self.clone().blended(true, u8::min).blended(false, u8::min);
        self.cells.iter_mut().zip(inside.cells).filter(|(_, inside)| *inside != 0).for_each(|(cell, _)| *cell = 0);
    }
}
