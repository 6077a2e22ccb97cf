//! Ties floating parts down with the least length of struts that run from part to part.
//!
//! A breadth-first search spreads through the air from every part and the floor at once. Where the searches of two
//! unjoined parts meet, their two paths make a strut. They meet shortest first, so this is Kruskal's algorithm.

use super::grid::Grid;
use crate::nanobots::{Matrix, Offset, Voxel};

const AIR: u32 = 0;
const GROUND: u32 = 1;
const UNLABELLED: u32 = u32::MAX - 1;
const BORDER: u32 = u32::MAX;
/// In place of a direction, for the first cell of a path.
const START: u8 = 6;

struct MultiSourceSearch {
    /// The part that reached each cell first.
    owners: Grid<u32>,
    /// The direction from which each cell was reached.
    directions: Vec<u8>,
    distances: Vec<u16>,
    /// Vertical first, so that of equal struts the upright one wins.
    steps: [isize; 6],
    /// A union-find forest over the parts.
    parents: Vec<u32>,
}

/// The struts, and how many parts `loose`, the floating voxels of `model`, falls into.
pub(super) fn tie_down(model: &Matrix, loose: &Matrix) -> (Matrix, u64) {
    let mut struts = Matrix::empty(model.resolution());
    let Some(bounds) = model.bounds() else { return (struts, 0) };
    // No shortest path leaves the box around the model and its shadow, so the margins stay free.
    let origin = Voxel { y: 0, ..bounds.min };
    let Offset { x, y, z } = bounds.max - origin;
    let voxel = |[x, y, z]: [i32; 3]| origin + Offset::new(x, y, z);
    let mut owners = Grid::new([x + 1, y + 1, z + 1], BORDER);
    for place in owners.places() {
        owners[place] =
            [AIR, GROUND, UNLABELLED][[model, loose].iter().filter(|part| part.is_full(voxel(place))).count()];
    }
    let mut search = MultiSourceSearch::new(owners);
    let parts = search.parents.len() as u64 - 2;
    for cell in search.join(parts) {
        struts.set(voxel(search.owners.place(cell)), true);
    }
    (struts, parts)
}

impl MultiSourceSearch {
    fn new(mut owners: Grid<u32>) -> Self {
        let [x, y, z] = owners.strides().map(|stride| stride as isize);
        let (steps, cells) = ([-y, y, -x, x, -z, z], owners.cells.len());
        let mut parents = vec![AIR, GROUND];
        for first in 0..cells {
            if owners.cells[first] != UNLABELLED {
                continue;
            }
            let (part, mut pending) = (parents.len() as u32, vec![first]);
            parents.push(part);
            owners.cells[first] = part;
            while let Some(cell) = pending.pop() {
                for next in steps.map(|step| cell.wrapping_add_signed(step)) {
                    if owners.cells[next] == UNLABELLED {
                        owners.cells[next] = part;
                        pending.push(next);
                    }
                }
            }
        }
        Self { owners, directions: vec![START; cells], distances: vec![0; cells], steps, parents }
    }

    fn root(&mut self, cell: usize) -> u32 {
        let mut part = self.owners.cells[cell] as usize;
        while self.parents[part] as usize != part {
            self.parents[part] = self.parents[self.parents[part] as usize];
            part = self.parents[part] as usize;
        }
        part as u32
    }

    /// The cells of all the struts.
    fn join(&mut self, mut unjoined: u64) -> Vec<usize> {
        let cells = &self.owners.cells;
        let touches_air = |cell: usize| self.steps.iter().any(|&step| cells[cell.wrapping_add_signed(step)] == AIR);
        let mut frontier: Vec<usize> =
            (0..cells.len()).filter(|&cell| ![AIR, BORDER].contains(&cells[cell]) && touches_air(cell)).collect();
        // A strut that stands on the floor costs its lowest voxel too.
        let layer = self.owners.strides()[1];
        let mut next: Vec<usize> = (layer..2 * layer).filter(|&cell| cells[cell] == AIR).collect();
        for &cell in &next {
            (self.owners.cells[cell], self.distances[cell]) = (GROUND, 1);
        }
        let mut struts = Vec::new();
        while unjoined > 0 && !frontier.is_empty() {
            for (_, _, ends) in self.advance(&frontier, &mut next) {
                let [ours, theirs] = ends.map(|cell| self.root(cell));
                if ours != theirs {
                    self.parents[ours as usize] = theirs;
                    unjoined -= 1;
                    ends.into_iter().for_each(|end| self.retrace(end, &mut struts));
                }
            }
            frontier = std::mem::take(&mut next);
        }
        struts
    }

    /// Grows by one cell, and gives the meetings as length, direction and the two cells, shortest first.
    fn advance(&mut self, frontier: &[usize], next: &mut Vec<usize>) -> Vec<(u16, u8, [usize; 2])> {
        let mut meetings = Vec::new();
        for (direction, step) in (0..).zip(self.steps) {
            for &cell in frontier {
                let (owner, beside) = (self.owners.cells[cell], cell.wrapping_add_signed(step));
                let other = self.owners.cells[beside];
                if other == AIR {
                    (self.owners.cells[beside], self.directions[beside]) = (owner, direction);
                    self.distances[beside] = self.distances[cell] + 1;
                    next.push(beside);
                } else if other != BORDER && other != owner && self.root(cell) != self.root(beside) {
                    meetings.push((self.distances[cell] + self.distances[beside], direction, [cell, beside]));
                }
            }
        }
        meetings.sort_unstable();
        meetings
    }

    fn retrace(&self, mut cell: usize, struts: &mut Vec<usize>) {
        while self.distances[cell] > 0 {
            struts.push(cell);
            let Some(&step) = self.steps.get(usize::from(self.directions[cell])) else { return };
            cell = cell.wrapping_add_signed(-step);
        }
    }
}
