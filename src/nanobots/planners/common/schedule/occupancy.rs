//! A reservation table: what is in each voxel, and the first step at which it may be claimed.
//!
//! A voxel's new claim always comes after its last one. So whoever asked first has priority, a bot can wait wherever it
//! is, and a path that is clear now stays clear.

use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::grid::Layout;
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::{Matrix, Region, Voxel};

const SOLID: u32 = 1 << 31;
/// Air that is cut off from the bots.
const SEALED: u32 = 1 << 30;
/// A bot is here, with nothing more scheduled.
const PARKED: u32 = 1 << 29;
/// Outside the cube.
const BORDER: u32 = SEALED | PARKED;
/// The bits that hold the step. The flags are above them, so one comparison tests several.
const STEP: u32 = PARKED - 1;

#[derive(Clone)]
pub struct Occupancy {
    grid: SparseGrid<u32>,
    resolution: i32,
    /// Scratch for `unseal`.
    stack: Vec<usize>,
}

impl Occupancy {
    pub fn new(matter: &Matrix) -> Self {
        let mut grid = SparseGrid::with_border(matter.resolution(), 0, BORDER);
        grid.paint(matter, matter.full_spans(), SOLID);
        grid.paint(matter, matter.hollows().full_spans(), SEALED);
        Self { grid, resolution: matter.resolution(), stack: Vec::new() }
    }

    #[inline]
    pub fn layout(&self) -> Layout {
        self.grid.layout
    }

    /// The first step at which a bot may enter the cell, or `None` if it is solid, sealed or has a bot.
    #[inline]
    pub fn opens_at(&self, cell: usize) -> Option<u32> {
        Some(self.grid[cell]).filter(|&step| step < PARKED)
    }

    /// Whether the voxel is within the cube.
    #[inline]
    pub fn contains(&self, voxel: Voxel) -> bool {
        voxel.is_in_cube(self.resolution)
    }

    /// Whether it is reachable air with no bot in it.
    #[inline]
    pub fn is_open(&self, voxel: Voxel) -> bool {
        self.grid[voxel] < PARKED
    }

    /// Whether it is reachable air, with or without a bot in it.
    #[inline]
    pub fn is_outside(&self, voxel: Voxel) -> bool {
        self.grid[voxel] < SEALED
    }

    #[inline]
    pub fn is_solid(&self, voxel: Voxel) -> bool {
        self.grid[voxel] >= SOLID
    }

    #[inline]
    pub fn is_parked(&self, cell: usize) -> bool {
        self.grid[cell] & !STEP == PARKED
    }

    /// The positions, occupied or not, from which a bot can work on `region` at `corner`.
    #[inline]
    pub fn work_positions(&self, region: Region, corner: Voxel) -> impl Iterator<Item = Voxel> {
        let places = NEAR.iter().map(move |&near| corner + near);
        places.filter(move |&place| self.is_outside(place) && !region.contains(place))
    }

    /// Whether every corner has a work position.
    pub fn is_exposed(&self, region: Region) -> bool {
        region.corners().all(|corner| self.work_positions(region, corner).next().is_some())
    }

    /// The first step at which the voxel may be claimed, whatever is in it.
    #[inline]
    pub fn free_at(&self, voxel: Voxel) -> u32 {
        self.grid[voxel] & STEP
    }

    pub fn all_free_at(&self, region: Region) -> u32 {
        let mut latest = 0;
        self.grid.read(region, |run| latest = run.iter().fold(latest, |latest, cell| latest.max(cell & STEP)));
        latest
    }

    /// The fewest steps in which all these claims can come before all of `other`'s, if those are made backwards.
    pub fn steps_with(&self, other: &Self) -> u32 {
        let pairs = self.grid.written_with(&other.grid);
        pairs.map(|(ours, theirs)| (ours & STEP) + (theirs & STEP)).max().unwrap_or(0)
    }

    pub fn has_matter(&self, region: Region) -> bool {
        let mut has_matter = false;
        self.grid.read(region, |run| has_matter |= run.iter().any(|&cell| cell >= SOLID));
        has_matter
    }

    /// Forbids claims on the cell before `step`.
    pub fn hold(&mut self, cell: usize, step: u32) {
        let cell = &mut self.grid[cell];
        *cell = (*cell & !STEP) | step.max(*cell & STEP);
    }

    pub(super) fn set_air(&mut self, region: Region, free_at: u32) {
        self.grid.fill(region, free_at);
    }

    pub(super) fn park(&mut self, voxel: Voxel) {
        self.grid[voxel] |= PARKED;
    }

    pub(super) fn fill(&mut self, region: Region, step: u32, mut is_filled: impl FnMut(usize) -> bool) {
        self.grid
            .update(region, |cell, value| *value = (step + 1) | if is_filled(cell) { SOLID } else { *value & !STEP });
    }

    /// Claims `region` for `step`, and turns its matter to air except where `stays` returns true.
    pub fn clear(&mut self, region: Region, step: u32, mut stays: impl FnMut(usize) -> bool) {
        let layout = self.layout();
        self.grid.update(region, |cell, value| {
            let state = *value & !STEP;
            *value = (step + 1) | if state == SOLID && !stays(cell) { SEALED } else { state };
        });
        for cell in layout.rows(region).flatten() {
            if self.is_sealed(cell) && layout.faces(cell).iter().any(|&next| self.grid[next] < SEALED) {
                self.unseal(cell);
            }
        }
    }

    #[inline]
    fn is_sealed(&self, cell: usize) -> bool {
        self.grid[cell] & !STEP == SEALED
    }

    /// Flood-fills the sealed air at `start`, which has just become reachable.
    fn unseal(&mut self, start: usize) {
        self.grid[start] &= STEP;
        self.stack.push(start);
        while let Some(cell) = self.stack.pop() {
            for next in self.layout().faces(cell) {
                if self.is_sealed(next) {
                    self.grid[next] &= STEP;
                    self.stack.push(next);
                }
            }
        }
    }
}
