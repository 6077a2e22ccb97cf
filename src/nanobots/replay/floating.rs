//! Follows which matter is grounded while some of it floats. The checker only needs to know that none does.

use crate::nanobots::flood::flood;
use crate::nanobots::grounding::{FloorSearch, is_bypassed};
use crate::nanobots::matrix::Span;
use crate::nanobots::{Edit, Matrix, Region};

pub(super) struct FloatingMatter {
    grounded: Matrix,
    /// Every word that has floating matter is here, once.
    suspects: Vec<usize>,
    is_suspect: Vec<bool>,
    search: FloorSearch,
    frontier: Vec<Span>,
}

impl FloatingMatter {
    /// All of `matrix` must be grounded.
    pub fn new(matrix: &Matrix) -> Self {
        Self {
            grounded: matrix.clone(),
            suspects: Vec::new(),
            is_suspect: vec![false; matrix.words.len()],
            search: FloorSearch::new(matrix.resolution()),
            frontier: Vec::new(),
        }
    }

    /// Call after each step, with its work and the matrix that it left. `may_float` is false where the rules have
    /// settled that nothing does, which saves a search.
    pub fn update(&mut self, matrix: &Matrix, work: &[(Edit, Region)], may_float: bool) {
        let regions = |wanted| work.iter().filter(move |(edit, _)| *edit == wanted).map(|&(_, region)| region);
        let mut loose = Vec::new();
        for region in regions(Edit::Void) {
            let is_harmless = || {
                region.min == region.max
                    && (!self.grounded.is_full(region.min) || is_bypassed(&self.grounded, region.min))
            };
            if may_float && !is_harmless() {
                loose.extend(self.search.orphans(&mut self.grounded, region));
            }
            self.grounded.set_all(region, false);
        }
        // These boxes may hold grounded matter too, which is then reached again from outside them.
        loose.iter().for_each(|&region| self.grounded.set_all(region, false));
        for region in regions(Edit::Fill).chain(loose) {
            matrix.spans_of(region).for_each(|span| self.connect(matrix, span.word));
        }
    }

    pub fn exists(&mut self, matrix: &Matrix) -> bool {
        while let Some(word) = self.suspects.pop_if(|word| matrix.words[*word] == self.grounded.words[*word]) {
            self.is_suspect[word] = false;
        }
        !self.suspects.is_empty()
    }

    /// Grounds whatever in a word touches the floor or grounded matter, and all that hangs on it.
    fn connect(&mut self, matrix: &Matrix, word: usize) {
        let span = Span { word, bits: matrix.words[word] & !self.grounded.words[word] };
        if span.bits == 0 {
            return;
        }
        if matrix.is_on_floor(span) {
            self.frontier.push(span);
        }
        let supports = matrix.neighbours(span).map(|next| self.grounded.full_part(next));
        let supported = supports.into_iter().filter(|next| next.bits != 0).flat_map(|next| matrix.neighbours(next));
        self.frontier.extend(supported.filter(|next| next.word == word));
        flood(matrix, &mut self.grounded, &mut self.frontier);
        if matrix.words[word] != self.grounded.words[word] && !std::mem::replace(&mut self.is_suspect[word], true) {
            self.suspects.push(word);
        }
    }
}
