//! Keeps track of whether all matter is grounded, at a cost that follows the changes rather than the cube.

use super::flood::{flood, spread};
use super::matrix::{Matrix, Span};
use super::{Offset, Region, Voxel};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) struct Grounding {
    /// The matrix as it was when last found grounded.
    settled: Matrix,
    /// The words that may differ from `settled`, each listed once.
    touched: Vec<usize>,
    is_touched: Vec<bool>,
    search: FloorSearch,
    frontier: Vec<Span>,
}

impl Grounding {
    /// `matrix` need not be grounded: the first [`Self::holds`] finds out.
    pub fn new(matrix: &Matrix) -> Self {
        let settled = Matrix::empty(matrix.resolution());
        let mut grounding = Self {
            touched: Vec::new(),
            is_touched: vec![false; settled.words.len()],
            search: FloorSearch::new(matrix.resolution()),
            frontier: Vec::new(),
            settled,
        };
        matrix.full_spans().for_each(|span| grounding.touch(span.word));
        grounding
    }

    #[inline]
    pub fn touch(&mut self, word: usize) {
        if !std::mem::replace(&mut self.is_touched[word], true) {
            self.touched.push(word);
        }
    }

    /// Whether all of `matrix` is grounded, given that every changed word was passed to [`Self::touch`].
    /// After one `false` the answers mean nothing.
    #[inline]
    pub fn holds(&mut self, matrix: &Matrix) -> bool {
        if self.touched.is_empty() {
            return true;
        }
        let holds = self.settle_additions(matrix) && self.settle_removals(matrix);
        self.touched.drain(..).for_each(|word| self.is_touched[word] = false);
        holds
    }

    /// New matter may lean on matter that is about to go: [`Self::settle_removals`] catches that.
    fn settle_additions(&mut self, matrix: &Matrix) -> bool {
        let added = |settled: &Matrix, word: usize| Span { word, bits: matrix.words[word] & !settled.words[word] };
        for &word in &self.touched {
            let span = added(&self.settled, word);
            if span.bits == 0 {
                continue;
            }
            if matrix.is_on_floor(span) {
                self.frontier.push(span);
            } else {
                for support in matrix.neighbours(span) {
                    let support = self.settled.full_part(support);
                    if support.bits != 0 {
                        self.frontier.extend(matrix.neighbours(support).iter().filter(|next| next.word == word));
                    }
                }
            }
            flood(matrix, &mut self.settled, &mut self.frontier);
        }
        self.touched.iter().all(|&word| added(&self.settled, word).bits == 0)
    }

    /// Whatever a removal cuts loose must touch a removed voxel, so only those neighbours need a way down.
    fn settle_removals(&mut self, matrix: &Matrix) -> bool {
        for &word in &self.touched {
            let span = Span { word, bits: self.settled.words[word] & !matrix.words[word] };
            if span.bits.is_power_of_two() && matrix.voxels_of(span).all(|voxel| is_bypassed(&self.settled, voxel)) {
                self.settled.words[word] &= !span.bits;
            } else if span.bits != 0 {
                self.frontier.push(span);
            }
        }
        for span in &self.frontier {
            self.settled.words[span.word] &= !span.bits;
        }
        let suspects = self.frontier.drain(..).flat_map(|span| matrix.neighbours(span));
        self.search.all_reach_floor(matrix, suspects)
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

/// Looks for ways down to the floor, lowest voxels first.
pub(super) struct FloorSearch {
    /// Voxels that earlier searches of this round showed to be grounded.
    proven: Matrix,
    /// Voxels that this round has come across, in `proven` or not.
    seen: Matrix,
    trail: Vec<Span>,
    queue: BinaryHeap<Reverse<Span>>,
}

impl FloorSearch {
    pub fn new(resolution: i32) -> Self {
        let empty = Matrix::empty(resolution);
        Self { proven: empty.clone(), seen: empty, trail: Vec::new(), queue: BinaryHeap::new() }
    }

    fn all_reach_floor(&mut self, matrix: &Matrix, mut suspects: impl Iterator<Item = Span>) -> bool {
        let all = suspects.all(|Span { word, bits }| {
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
        self.forget();
        all
    }

    /// The box around each part that would float without the matter in `region`. `matrix` ends as it began.
    pub fn orphans(&mut self, matrix: &mut Matrix, region: Region) -> Vec<Region> {
        let removed: Vec<Span> =
            matrix.spans_of(region).map(|span| matrix.full_part(span)).filter(|span| span.bits != 0).collect();
        removed.iter().for_each(|span| matrix.words[span.word] &= !span.bits);
        let mut orphans = Vec::new();
        for Span { word, bits } in removed.iter().flat_map(|&span| matrix.neighbours(span)) {
            while let unseen @ 1.. = bits & matrix.words[word] & !self.seen.words[word] {
                let first = self.trail.len();
                if !self.reaches_floor(matrix, Span { word, bits: 1 << unseen.trailing_zeros() }) {
                    orphans.extend(self.trail[first..].iter().map(|&span| matrix.region_of(span)).reduce(Region::hull));
                }
            }
        }
        self.forget();
        removed.iter().for_each(|span| matrix.words[span.word] |= span.bits);
        orphans
    }

    fn forget(&mut self) {
        for Span { word, .. } in self.trail.drain(..) {
            self.proven.words[word] = 0;
            self.seen.words[word] = 0;
        }
    }

    fn reaches_floor(&mut self, matrix: &Matrix, start: Span) -> bool {
        let first = self.trail.len();
        self.queue.clear();
        self.queue.push(Reverse(start));
        while let Some(Reverse(Span { word, bits })) = self.queue.pop() {
            let span = Span { word, bits: spread(bits, matrix.words[word] & !self.seen.words[word]) };
            if span.bits == 0 {
                continue;
            }
            self.seen.words[word] |= span.bits;
            self.trail.push(span);
            let neighbours = matrix.neighbours(span);
            if matrix.is_on_floor(span) || neighbours.iter().any(|&next| self.proven.full_part(next).bits != 0) {
                self.trail[first..].iter().for_each(|span| self.proven.words[span.word] |= span.bits);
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
