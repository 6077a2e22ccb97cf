//! Whether a model is well-formed, and its hollows.

use super::flood::{floating_part, flood};
use super::matrix::{Matrix, Span};
use super::{Region, Voxel};

/// The smallest cube with room for a voxel inside its margins.
pub const MIN_RESOLUTION: i32 = 3;

/// Why the contest would not accept a model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    #[error("it touches a side or the top of the cube, which the bots need free ({})", tally(*.count, *.first))]
    OnReservedFace { count: u64, first: Voxel },
    #[error("part of it is not joined to the floor ({})", tally(*.count, *.first))]
    Floating { count: u64, first: Voxel },
}

/// Describes a set of voxels, for a message.
pub(super) fn tally(count: u64, first: Voxel) -> String {
    match count {
        1 => format!("1 voxel, at {first}"),
        _ => format!("{count} voxels, the lowest at {first}"),
    }
}

/// The four sides and the top.
fn reserved_faces(matrix: &Matrix) -> Matrix {
    let Region { min, max } = matrix.cube();
    let mut faces = Matrix::empty(matrix.resolution());
    for face in [
        Region { min, max: Voxel { x: 0, ..max } },
        Region { min, max: Voxel { z: 0, ..max } },
        Region { min: Voxel { x: max.x, ..min }, max },
        Region { min: Voxel { y: max.y, ..min }, max },
        Region { min: Voxel { z: max.z, ..min }, max },
    ] {
        matrix.spans_of(face).for_each(|span| faces.words[span.word] |= span.bits);
    }
    faces
}

/// `None` for a well-formed model.
pub fn find_defect(model: &Matrix) -> Option<Defect> {
    let on_faces = model.shared_with(&reserved_faces(model));
    if let Some(first) = on_faces.voxels().next() {
        return Some(Defect::OnReservedFace { count: on_faces.count(), first });
    }
    let floating = floating_part(model);
    let first = floating.voxels().next()?;
    Some(Defect::Floating { count: floating.count(), first })
}

impl Matrix {
    /// The air that a bot cannot fly into. Bots cannot pass under the floor.
    pub fn hollows(&self) -> Matrix {
        let mut air = Matrix::empty(self.resolution());
        self.spans_of(self.cube()).for_each(|Span { word, bits }| air.words[word] = bits & !self.words[word]);
        let mut outside = Matrix::empty(self.resolution());
        flood(&air, &mut outside, &mut reserved_faces(self).full_spans().collect());
        air.without(&outside)
    }
}

impl Defect {
    /// The voxels of `model` that are at fault.
    pub fn voxels(&self, model: &Matrix) -> Matrix {
        match self {
            Self::OnReservedFace { .. } => model.shared_with(&reserved_faces(model)),
            Self::Floating { .. } => floating_part(model),
        }
    }
}

/// Counts the pockets of air that a bot cannot fly into.
pub fn count_hollows(model: &Matrix) -> usize {
    let air = model.hollows();
    let mut reached = Matrix::empty(model.resolution());
    let mut hollows = 0;
    for Span { word, bits } in air.full_spans() {
        while let unreached @ 1.. = bits & !reached.words[word] {
            flood(&air, &mut reached, &mut vec![Span { word, bits: 1 << unreached.trailing_zeros() }]);
            hollows += 1;
        }
    }
    hollows
}
