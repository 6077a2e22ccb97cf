//! A drawing's undo history. It is kept in the form in which it is stored, which `docs/formats.md` describes.

use crate::nanobots::{Matrix, Model, read_model_text, write_model_text};
use std::collections::VecDeque;
use std::fmt;

/// Past this the oldest strokes are forgotten. A simple stroke takes about 40.
const MAX_CHARACTERS: usize = 250_000;

#[derive(Default)]
pub(super) struct History {
    /// For each stroke, the voxels that it filled or voided, with their tones, as a model's text.
    changes: VecDeque<String>,
    /// How many of the strokes are applied. The rest can be redone.
    done: usize,
}

impl History {
    /// The changes themselves are read only when they are undone or redone.
    pub fn read(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let (done, changes): (usize, VecDeque<String>) =
            (words.next()?.parse().ok()?, words.map(str::to_owned).collect());
        (done <= changes.len()).then_some(Self { changes, done })
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.changes.len()
    }

    /// Makes the change from `before` to `after` the next one to redo, in place of any others.
    pub fn push(&mut self, before: &Model, after: &Matrix) {
        let mut change = Model::from(after.clone());
        flip(&mut change.matrix, &before.matrix);
        if before.has_tones() {
            change.matrix.clone().voxels().for_each(|voxel| change.fill(voxel, before.tone(voxel)));
        }
        self.changes.truncate(self.done);
        self.changes.push_back(write_model_text(&change));
        let mut length: usize = self.changes.iter().map(|change| change.len() + 1).sum();
        while length > MAX_CHARACTERS && self.changes.len() > 1 {
            length -= self.changes.pop_front().map_or(0, |change| change.len() + 1);
        }
        self.done = self.changes.len() - 1;
    }

    pub fn undo(&mut self, model: &mut Model) -> bool {
        self.can_undo() && self.apply(self.done - 1, self.done - 1, model)
    }

    pub fn redo(&mut self, model: &mut Model) -> bool {
        self.can_redo() && self.apply(self.done, self.done + 1, model)
    }

    /// A change is its own inverse. One that is damaged clears the history, and leaves the model as it is.
    fn apply(&mut self, index: usize, done: usize, model: &mut Model) -> bool {
        let fits = |change: &Model| change.matrix.resolution() == model.matrix.resolution();
        let Some(change) = read_model_text(&self.changes[index]).ok().filter(fits) else {
            *self = Self::default();
            return false;
        };
        flip(&mut model.matrix, &change.matrix);
        if change.has_tones() {
            let filled = change.matrix.shared_with(&model.matrix);
            filled.voxels().for_each(|voxel| model.fill(voxel, change.tone(voxel)));
        }
        self.done = done;
        true
    }
}

impl fmt::Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.done)?;
        self.changes.iter().try_for_each(|change| write!(f, " {change}"))
    }
}

fn flip(matrix: &mut Matrix, voxels: &Matrix) {
    matrix.words.iter_mut().zip(&voxels.words).for_each(|(word, bits)| *word ^= bits);
}
