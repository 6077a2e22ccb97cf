//! Incremental groundedness checks for the simulator and the planners. They search outwards from what changed, rather
//! than flood-filling the whole cube after every step.

use super::flood::{extend_along_row, flood};
use super::matrix::{Matrix, Span};
use super::{Offset, Region, Voxel};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A search that visits more spans than this leaves a [`Proof`].
const LONG_SEARCH: usize = 2048;
const MAX_PROOFS: usize = 4;
/// A proof is dropped once this many of its words lack matter.
const MAX_GAPS: usize = 64;

/// Voxels that are grounded by themselves. Whenever the matrix has them all, a search can stop on meeting one, so a
/// trace that keeps cutting and mending a long ring does not cost a search of the ring each time.
#[derive(Clone)]
struct Proof {
    matter: Matrix,
    /// The words in which the matrix lacks some of it.
    gaps: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Grounding {
    /// The matrix as it was when last found grounded.
    grounded: Matrix,
    /// The words that may differ from `grounded`, each listed once.
    touched: Vec<usize>,
    is_touched: Vec<bool>,
    search: FloorSearch,
    frontier: Vec<Span>,
    /// Oldest first.
    proofs: Vec<Proof>,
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
            proofs: Vec::new(),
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
        self.proofs.retain_mut(|Proof { matter, gaps }| {
            gaps.retain(|&word| !self.is_touched[word]);
            gaps.extend(self.touched.iter().filter(|&&word| matter.words[word] & !matrix.words[word] != 0));
            gaps.len() <= MAX_GAPS
        });
        let whole = self.proofs.iter().position(|proof| proof.gaps.is_empty());
        let starts = self.frontier.drain(..).flat_map(|span| matrix.neighbours(span));
        let is_grounded = self.search.all_reach_floor(matrix, whole.map(|index| &self.proofs[index].matter), starts);
        if is_grounded && self.search.visited.len() > LONG_SEARCH {
            self.keep_proof(whole);
        }
        self.search.reset();
        is_grounded
    }

    /// Adds what the search visited to the proof that it could rely on, or else to a new one.
    fn keep_proof(&mut self, relied_on: Option<usize>) {
        let index = relied_on.unwrap_or_else(|| {
            if self.proofs.len() == MAX_PROOFS {
                self.proofs.remove(0);
            }
            self.proofs.push(Proof { matter: Matrix::empty(self.grounded.resolution()), gaps: Vec::new() });
            self.proofs.len() - 1
        });
        self.search.visited.iter().for_each(|span| self.proofs[index].matter.words[span.word] |= span.bits);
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
    work: usize,
}

impl FloorSearch {
    pub fn new(resolution: i32) -> Self {
        let empty = Matrix::empty(resolution);
        Self { proven: empty.clone(), seen: empty, visited: Vec::new(), queue: BinaryHeap::new(), work: 0 }
    }

    /// How many spans all calls so far have visited.
    pub fn work(&self) -> usize {
        self.work
    }

    /// `known` must be grounded matter. The caller must [reset](Self::reset) the search afterwards.
    fn all_reach_floor(
        &mut self,
        matrix: &Matrix,
        known: Option<&Matrix>,
        mut starts: impl Iterator<Item = Span>,
    ) -> bool {
        starts.all(|Span { word, bits }| {
            loop {
                let unproven = bits & matrix.words[word] & !self.proven.words[word];
                if unproven == 0 {
                    return true;
                }
                if !self.reaches_floor(matrix, known, Span { word, bits: 1 << unproven.trailing_zeros() }) {
                    return false;
                }
            }
        })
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
                if !self.reaches_floor(matrix, None, Span { word, bits: 1 << unseen.trailing_zeros() }) {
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
        self.work += self.visited.len();
        for Span { word, .. } in self.visited.drain(..) {
            self.proven.words[word] = 0;
            self.seen.words[word] = 0;
        }
    }

    fn reaches_floor(&mut self, matrix: &Matrix, known: Option<&Matrix>, start: Span) -> bool {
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
            if matrix.is_on_floor(span)
                || known.is_some_and(|known| known.full_part(span).bits != 0)
                || neighbours.iter().any(|&next| self.proven.full_part(next).bits != 0)
            {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nanobots::floating_part;
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    /// A thread that rises from the floor, winds over the layer y = 2 and comes down again.
    fn ring() -> (Matrix, Vec<Voxel>) {
        let mut path = vec![Voxel::new(1, 0, 1), Voxel::new(1, 1, 1)];
        for row in 0..48 {
            let (z, is_outward) = (1 + 2 * row, row % 2 == 0);
            path.extend((1..=98).map(|x| Voxel::new(if is_outward { x } else { 99 - x }, 2, z)));
            path.push(Voxel::new(if is_outward { 98 } else { 1 }, 2, z + 1));
        }
        path.extend([Voxel::new(1, 1, 96), Voxel::new(1, 0, 96)]);
        let mut matrix = Matrix::empty(100);
        path.iter().for_each(|&voxel| matrix.set(voxel, true));
        (matrix, path)
    }

    fn toggle(grounding: &mut Grounding, matrix: &mut Matrix, voxel: Voxel) {
        matrix.set(voxel, !matrix.is_full(voxel));
        grounding.touch(matrix.span(voxel).word);
    }

    #[test]
    fn cutting_a_ring_again_does_not_search_it_again() {
        let (mut matrix, path) = ring();
        let mut grounding = Grounding::new(&matrix);
        assert!(grounding.is_grounded(&matrix));
        for _ in 0..50 {
            for voxel in [path[900], path[900], path[3000], path[3000]] {
                toggle(&mut grounding, &mut matrix, voxel);
                assert!(grounding.is_grounded(&matrix));
            }
        }
        assert!((path.len()..3 * path.len()).contains(&grounding.search.work()), "{}", grounding.search.work());
    }

    #[test]
    fn proofs_never_hide_floating_matter() {
        let (mut rng, mut verdicts) = (Pcg32::new(1, 1), [0; 2]);
        let (mut matrix, path) = ring();
        let mut grounding = Grounding::new(&matrix);
        assert!(grounding.is_grounded(&matrix));
        let cuts = [0, 40, 900, 901, 2000, 3000, 4000, path.len() - 1].map(|index| path[index]);
        for _ in 0..600 {
            let (mut next_matrix, mut next) = (matrix.clone(), grounding.clone());
            let gaps = cuts.iter().filter(|&&cut| !matrix.is_full(cut) && rng.next_u32() % 2 == 0);
            gaps.for_each(|&gap| toggle(&mut next, &mut next_matrix, gap));
            toggle(&mut next, &mut next_matrix, cuts[rng.next_u32() as usize % cuts.len()]);
            let is_grounded = floating_part(&next_matrix).count() == 0;
            assert_eq!(next.is_grounded(&next_matrix), is_grounded);
            verdicts[usize::from(is_grounded)] += 1;
            if is_grounded {
                (matrix, grounding) = (next_matrix, next);
            }
        }
        assert!(verdicts.iter().all(|&count| count > 100) && !grounding.proofs.is_empty(), "{verdicts:?}");
    }
}
