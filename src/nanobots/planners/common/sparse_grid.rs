//! A [`Grid`](super::grid::Grid) whose memory follows what is written to it. Its cells are kept in pages, which are
//! shared until they are first written.

use super::grid::{Layout, PAGE};
use crate::nanobots::matrix::Span;
use crate::nanobots::{Matrix, Region, Voxel};
use std::ops::{Index, IndexMut, Range};

/// Set in a table entry whose page other entries may use too.
const SHARED: u32 = 1 << 31;

#[derive(Clone)]
pub struct SparseGrid<T> {
    pub layout: Layout,
    /// For each run of [`PAGE`] cells, the index of its page.
    table: Vec<u32>,
    pages: Vec<[T; PAGE]>,
}

impl<T: Copy> SparseGrid<T> {
    pub fn new(resolution: i32, value: T) -> Self {
        let layout = Layout::new(resolution);
        Self { layout, table: vec![SHARED; layout.cell_count() / PAGE], pages: vec![[value; PAGE]] }
    }

    pub fn with_border(resolution: i32, inside: T, border: T) -> Self {
        let mut grid = Self::new(resolution, border);
        let side = resolution as usize;
        let row: Vec<u32> = (0..=side / PAGE)
            .map(|page| {
                let is_inside = |index: usize| (1..=side).contains(&(page * PAGE + index));
                grid.add_page(std::array::from_fn(|index| if is_inside(index) { inside } else { border })) | SHARED
            })
            .collect();
        let last = resolution - 1;
        for start in Region::between(Voxel::ORIGIN, Voxel::new(last, last, 0)).voxels() {
            grid.table[grid.layout.cell(start) / PAGE..][..row.len()].copy_from_slice(&row);
        }
        grid
    }

    /// Sets the voxels of `spans`, which are spans of `matrix`.
    pub(in crate::nanobots) fn paint(&mut self, matrix: &Matrix, spans: impl Iterator<Item = Span>, value: T) {
        let mut uniform = None;
        for span in spans {
            let first = self.layout.cell(matrix.first_voxel(span.word));
            for (page, shift) in (first / PAGE..).zip((0..u64::BITS).step_by(PAGE)) {
                match (span.bits >> shift) as u16 {
                    0 => {}
                    u16::MAX => {
                        self.table[page] = *uniform.get_or_insert_with(|| self.add_page([value; PAGE])) | SHARED
                    }
                    bits => {
                        let cells = self.page_mut(page).iter_mut().enumerate();
                        cells.filter(|(index, _)| bits >> index & 1 == 1).for_each(|(_, cell)| *cell = value);
                    }
                }
            }
        }
    }

    /// Calls `visit` with the values of `region`, a short run at a time.
    #[inline]
    pub fn read(&self, region: Region, mut visit: impl FnMut(&[T])) {
        for_each_run(self.layout, region, |page, run| visit(&self.pages[(self.table[page] & !SHARED) as usize][run]));
    }

    /// The values in both grids of some cells, among them all that have been written in both.
    pub fn written_with(&self, other: &Self) -> impl Iterator<Item = (T, T)> {
        let written = self.table.iter().zip(&other.table).filter(|&(ours, theirs)| (ours | theirs) & SHARED == 0);
        written.flat_map(|(&ours, &theirs)| self.pages[ours as usize].into_iter().zip(other.pages[theirs as usize]))
    }

    /// Calls `change` with each cell of `region` and its value.
    #[inline]
    pub fn update(&mut self, region: Region, mut change: impl FnMut(usize, &mut T)) {
        for_each_run(self.layout, region, |page, run| {
            let cells = page * PAGE + run.start..;
            self.page_mut(page)[run].iter_mut().zip(cells).for_each(|(value, cell)| change(cell, value));
        });
    }

    #[inline]
    pub fn fill(&mut self, region: Region, value: T) {
        self.update(region, |_, cell| *cell = value);
    }

    #[inline]
    fn page_mut(&mut self, page: usize) -> &mut [T; PAGE] {
        if self.table[page] & SHARED != 0 {
            self.table[page] = self.add_page(self.pages[(self.table[page] & !SHARED) as usize]);
        }
        &mut self.pages[self.table[page] as usize]
    }

    fn add_page(&mut self, page: [T; PAGE]) -> u32 {
        self.pages.push(page);
        self.pages.len() as u32 - 1
    }
}

/// Visits the parts of `region` that lie in one page, each as the page's number and a range within it.
#[inline]
fn for_each_run(layout: Layout, Region { min, max }: Region, mut visit: impl FnMut(usize, Range<usize>)) {
    for y in min.y..max.y + 1 {
        for x in min.x..max.x + 1 {
            let mut cell = layout.cell(Voxel::new(x, y, min.z));
            let end = cell + (max.z - min.z + 1) as usize;
            while cell < end {
                let length = (PAGE - cell % PAGE).min(end - cell);
                visit(cell / PAGE, cell % PAGE..cell % PAGE + length);
                cell += length;
            }
        }
    }
}

impl<T> Index<usize> for SparseGrid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: usize) -> &T {
        &self.pages[(self.table[cell / PAGE] & !SHARED) as usize][cell % PAGE]
    }
}

impl<T: Copy> IndexMut<usize> for SparseGrid<T> {
    #[inline]
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.page_mut(cell / PAGE)[cell % PAGE]
    }
}

impl<T> Index<Voxel> for SparseGrid<T> {
    type Output = T;

    #[inline]
    fn index(&self, voxel: Voxel) -> &T {
        &self[self.layout.cell(voxel)]
    }
}

impl<T: Copy> IndexMut<Voxel> for SparseGrid<T> {
    #[inline]
    fn index_mut(&mut self, voxel: Voxel) -> &mut T {
        let cell = self.layout.cell(voxel);
        &mut self[cell]
    }
}

#[cfg(test)]
mod tests {
    use super::super::grid::Grid;
    use super::super::rng::Rng;
    use super::*;

    #[test]
    fn it_agrees_with_a_dense_grid() {
        let mut rng = Rng::new(1, 1);
        for resolution in [3, 14, 15, 16, 31, 70] {
            let (mut sparse, mut dense) = (SparseGrid::with_border(resolution, 1, 0), Grid::new(resolution, 0));
            let mut matrix = Matrix::empty(resolution);
            matrix.cube().voxels().for_each(|voxel| dense[voxel] = 1);
            for value in 2..12 {
                let mut corner = || [0; 3].map(|_| rng.below(resolution as u32) as i32).into();
                let region = Region::between(corner(), corner());
                region.voxels().for_each(|voxel| dense[voxel] = value);
                if value % 2 == 0 {
                    sparse.fill(region, value);
                } else {
                    matrix.set_all(region, true);
                    sparse.paint(&matrix, matrix.spans_of(region), value);
                }
            }
            let all = Region::between([-1; 3].into(), [resolution; 3].into());
            let mut values = Vec::new();
            sparse.read(all, |run| values.extend_from_slice(run));
            assert_eq!(values, all.voxels().map(|voxel| dense[voxel]).collect::<Vec<_>>());
            assert!(all.voxels().all(|voxel| sparse[voxel] == dense[voxel]));
        }
    }
}
