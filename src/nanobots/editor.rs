//! A model being drawn: what a stroke would do, and undo.

use super::matrix::Span;
use super::{Edit, Matrix, Offset, Region, Sculpture, Voxel, floating_part};

/// The history forgets its oldest strokes once it holds this many spans.
const MAX_HISTORY_SPANS: usize = 2 << 20;

/// Fills or voids a box.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub edit: Edit,
    pub region: Region,
    /// Whether it also acts on the box's mirror image across x, and across z.
    pub mirrors: [bool; 2],
}

/// What a stroke would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Sound,
    /// It is allowed, since a later stroke may ground what floats.
    Floats,
    /// It lies wholly where the bots need room, and does nothing.
    Reserved,
    Idle,
}

pub struct Draft {
    sculpture: Sculpture,
    floating: Matrix,
    /// Each stroke as the bits that it flipped.
    history: Vec<Vec<Span>>,
    done: usize,
}

impl Draft {
    pub fn new(sculpture: Sculpture) -> Self {
        Self { floating: floating_part(&sculpture.matrix), sculpture, history: Vec::new(), done: 0 }
    }

    pub fn sculpture(&self) -> &Sculpture {
        &self.sculpture
    }

    pub fn floating(&self) -> &Matrix {
        &self.floating
    }

    /// The voxels on the sides and the top, which only a model that was opened can have.
    pub fn trespassing(&self) -> Matrix {
        let matrix = &self.sculpture.matrix;
        room(matrix).map_or_else(|| matrix.clone(), |room| matrix.without(&matrix.within(room)))
    }

    /// The boxes that a stroke covers, the first being its own.
    pub fn regions(&self, Stroke { region, mirrors, .. }: Stroke) -> Vec<Region> {
        let last = self.sculpture.matrix.resolution() - 1;
        let mut regions = vec![region];
        for (is_on, [x, z]) in mirrors.into_iter().zip([[1, 0], [0, 1]]) {
            let reflect = |at: Voxel| at + Offset::new(x * (last - 2 * at.x), 0, z * (last - 2 * at.z));
            for region in if is_on { regions.clone() } else { Vec::new() } {
                let image = Region::between(reflect(region.min), reflect(region.max));
                regions.extend(Some(image).filter(|image| !regions.contains(image)));
            }
        }
        regions
    }

    fn after(&self, stroke: Stroke) -> Matrix {
        let mut matrix = self.sculpture.matrix.clone();
        let allowed = if stroke.edit == Edit::Fill { room(&matrix) } else { Some(matrix.cube()) };
        for region in self.regions(stroke).into_iter().filter_map(|region| region.overlap(allowed?)) {
            for Span { word, bits } in matrix.spans_of(region) {
                matrix.words[word] = matrix.words[word] & !bits | if stroke.edit == Edit::Fill { bits } else { 0 };
            }
        }
        matrix
    }

    pub fn outlook(&self, stroke: Stroke) -> Outlook {
        let (before, after) = (&self.sculpture.matrix, self.after(stroke));
        if stroke.edit == Edit::Fill && room(before).and_then(|room| room.overlap(stroke.region)).is_none() {
            Outlook::Reserved
        } else if after == *before {
            Outlook::Idle
        } else if floating_part(&after).without(&self.floating).count() > 0 {
            Outlook::Floats
        } else {
            Outlook::Sound
        }
    }

    /// Tells whether anything changed.
    pub fn apply(&mut self, stroke: Stroke) -> bool {
        let flips: Vec<Span> = self.after(stroke).differing_spans(&self.sculpture.matrix).collect();
        if flips.is_empty() {
            return false;
        }
        self.history.truncate(self.done);
        while self.history.iter().map(Vec::len).sum::<usize>() > MAX_HISTORY_SPANS {
            self.history.remove(0);
        }
        self.done = self.history.len();
        self.history.push(flips);
        self.redo()
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.history.len()
    }

    pub fn undo(&mut self) -> bool {
        self.can_undo() && self.flip(self.done - 1, self.done - 1)
    }

    pub fn redo(&mut self) -> bool {
        self.can_redo() && self.flip(self.done, self.done + 1)
    }

    fn flip(&mut self, stroke: usize, done: usize) -> bool {
        self.history[stroke].iter().for_each(|span| self.sculpture.matrix.words[span.word] ^= span.bits);
        self.floating = floating_part(&self.sculpture.matrix);
        self.done = done;
        true
    }
}

/// Where a well-formed model may be.
fn room(matrix: &Matrix) -> Option<Region> {
    let last = matrix.resolution() - 2;
    (last > 0).then(|| Region { min: Voxel::new(1, 0, 1), max: Voxel::new(last, last, last) })
}

/// Something to start from: a room with a doorway, which two voxels seal.
pub fn open_room() -> Sculpture {
    let walls = Region::between(Voxel::new(4, 0, 4), Voxel::new(10, 4, 10));
    let inside = Region::between(Voxel::new(5, 0, 5), Voxel::new(9, 3, 9));
    let doorway = Region::between(Voxel::new(7, 0, 4), Voxel::new(7, 1, 4));
    Matrix::from_fn(15, |voxel| walls.contains(voxel) && !inside.contains(voxel) && !doorway.contains(voxel)).into()
}
