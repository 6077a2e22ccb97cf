//! Incremental groundedness checks for the simulator and the planners. They search outwards from what changed, rather
//! than flood-filling the whole cube after every step.

use super::flood::{extend_along_row, flood};
use super::matrix::{Matrix, Span};
use super::{Offset, Region, Voxel};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone)]
pub(super) struct Grounding {
    /// The matrix as it was when last found grounded.
    grounded: Matrix,
    /// The words that may differ from `settled`, each listed once.
    touched: Vec<usize>,
    is_touched: Vec<bool>,
    search: FloorSearch,
    frontier: Vec<Span>,
}

impl Grounding {
    /// `matrix` need not be grounded: the first [`Self::is_grounded`] checks all of it.
    pub fn new(matrix: &Matrix) -> Self {
        let grounded = Matrix::empty(matrix.resolution());
        let mut grounding = Self {
            touched: Vec::new(),
            is_touched: vec![false; grounded.words.len()],
            search: FloorSearch::new(matrix.resolution()),
            frontier: Vec::new(),
            grounded,
        };
        matrix.full_spans().for_each(|span| grounding.touch(span.word));
        grounding
    }

    /// Records that a word of the matrix may have changed.
    #[inline]
    pub fn touch(&mut self, word: usize) {
        if !std::mem::replace(&mut self.is_touched[word], true) {
            self.touched.push(word);
        }
    }

    /// Whether all of `matrix` is grounded. Every changed word must have been passed to [`Self::touch`]. Once this has
    /// returned false, later results are meaningless.
    #[inline]
    pub fn is_grounded(&mut self, matrix: &Matrix) -> bool {
        if self.touched.is_empty() {
            return true;
        }
        let is_grounded = self.check_additions(matrix) && self.check_removals(matrix);
        self.touched.drain(..).for_each(|word| self.is_touched[word] = false);
        is_grounded
    }

    /// New matter may rest on matter that the same step removed: [`Self::check_removals`] catches that.
    fn check_additions(&mut self, matrix: &Matrix) -> bool {
        let added = |grounded: &Matrix, word: usize| Span { word, bits: matrix.words[word] & !grounded.words[word] };
        for &word in &self.touched {
            let span = added(&self.grounded, word);
            if span.bits == 0 {
                continue;
            }
            if matrix.is_on_floor(span) {
                self.frontier.push(span);
            } else {
                for support in matrix.neighbours(span) {
                    let support = self.grounded.full_part(support);
                    if support.bits != 0 {
                        self.frontier.extend(matrix.neighbours(support).iter().filter(|next| next.word == word));
                    }
                }
            }
            flood(matrix, &mut self.grounded, &mut self.frontier);
        }
        self.touched.iter().all(|&word| added(&self.grounded, word).bits == 0)
    }

    /// Anything that a removal leaves floating must touch a removed voxel, so only those neighbours need a path down.
    fn check_removals(&mut self, matrix: &Matrix) -> bool {
        for &word in &self.touched {
            let span = Span { word, bits: self.grounded.words[word] & !matrix.words[word] };
            if span.bits.is_power_of_two() && matrix.voxels_of(span).all(|voxel| is_bypassed(&self.grounded, voxel)) {
                self.grounded.words[word] &= !span.bits;
            } else if span.bits != 0 {
                self.frontier.push(span);
            }
        }
        for span in &self.frontier {
            self.grounded.words[span.word] &= !span.bits;
        }
        let starts = self.frontier.drain(..).flat_map(|span| matrix.neighbours(span));
        self.search.all_reach_floor(matrix, starts)
    }
}

/// Whether the neighbours of `voxel` stay joined to each other, within its 3×3×3 block, once it is gone.
pub(super) fn is_bypassed(matrix: &Matrix, voxel: Voxel) -> bool {
    // Bit 16·dy + 4·dx + dz stands for a voxel of the block; the spare bits keep shifts from wrapping.
    const CENTRE: u64 = 1 << (16 + 4 + 1);
    let widen = |bits: u64| bits << 1 | bits >> 1 | bits << 4 | bits >> 4 | bits << 16 | bits >> 16;
    let mut block = 0;
    for dy in 0..3 {
        for dx in 0..3 {
            let start = voxel + Offset::new(dx - 1, dy - 1, -1);
            let row = if start.y < 0 { !0 } else { matrix.row(start) };
            block |= (row & 0b111) << (16 * dy + 4 * dx);
        }
    }
    block &= !CENTRE;
    let neighbours = widen(CENTRE) & block;
    let mut joined = neighbours & neighbours.wrapping_neg();
    while neighbours & !joined != 0 {
        let wider = joined | (widen(joined) & block);
        if wider == joined {
            return false;
        }
        joined = wider;
    }
    true
}

/// Searches for paths to the floor, lowest voxels first. The searches of one call share their results.
#[derive(Clone)]
pub(super) struct FloorSearch {
    /// Voxels that earlier searches in this call showed to be grounded.
    proven: Matrix,
    /// Voxels that this call has visited, grounded or not.
    seen: Matrix,
    /// The spans of `seen`, in the order of visiting.
    visited: Vec<Span>,
    queue: BinaryHeap<Reverse<Span>>,
}

impl FloorSearch {
    pub fn new(resolution: i32) -> Self {
        let empty = Matrix::empty(resolution);
        Self { proven: empty.clone(), seen: empty, visited: Vec::new(), queue: BinaryHeap::new() }
    }

    fn all_reach_floor(&mut self, matrix: &Matrix, mut starts: impl Iterator<Item = Span>) -> bool {
        let all = starts.all(|Span { word, bits }| {
            loop {
                let unproven = bits & matrix.words[word] & !self.proven.words[word];
                if unproven == 0 {
                    return true;
                }
                if !self.reaches_floor(matrix, Span { word, bits: 1 << unproven.trailing_zeros() }) {
                    return false;
                }
            }
        });
        self.reset();
        all
    }

    /// The bounding box of each part that would float without the matter in `region`. `matrix` is restored afterwards.
    pub fn orphans(&mut self, matrix: &mut Matrix, region: Region) -> Vec<Region> {
        let removed: Vec<Span> =
            matrix.spans_of(region).map(|span| matrix.full_part(span)).filter(|span| span.bits != 0).collect();
        removed.iter().for_each(|span| matrix.words[span.word] &= !span.bits);
        let mut orphans = Vec::new();
        for Span { word, bits } in removed.iter().flat_map(|&span| matrix.neighbours(span)) {
            while let unseen @ 1.. = bits & matrix.words[word] & !self.seen.words[word] {
                let first = self.visited.len();
                if !self.reaches_floor(matrix, Span { word, bits: 1 << unseen.trailing_zeros() }) {
                    orphans
                        .extend(self.visited[first..].iter().map(|&span| matrix.region_of(span)).reduce(Region::hull));
                }
            }
        }
        self.reset();
        removed.iter().for_each(|span| matrix.words[span.word] |= span.bits);
        orphans
    }

    fn reset(&mut self) {
        for Span { word, .. } in self.visited.drain(..) {
            self.proven.words[word] = 0;
            self.seen.words[word] = 0;
        }
    }

    fn reaches_floor(&mut self, matrix: &Matrix, start: Span) -> bool {
        let first = self.visited.len();
        self.queue.clear();
        self.queue.push(Reverse(start));
        while let Some(Reverse(Span { word, bits })) = self.queue.pop() {
            let span = Span { word, bits: extend_along_row(bits, matrix.words[word] & !self.seen.words[word]) };
            if span.bits == 0 {
                continue;
            }
            self.seen.words[word] |= span.bits;
            self.visited.push(span);
            let neighbours = matrix.neighbours(span);
            if matrix.is_on_floor(span) || neighbours.iter().any(|&next| self.proven.full_part(next).bits != 0) {
                self.visited[first..].iter().for_each(|span| self.proven.words[span.word] |= span.bits);
                return true;
            }
            for next in neighbours {
                if next.bits & matrix.words[next.word] & !self.seen.words[next.word] != 0 {
                    self.queue.push(Reverse(next));
                }
            }
        }
        false
    }
}
