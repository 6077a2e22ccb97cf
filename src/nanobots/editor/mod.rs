//! A model being drawn: what a stroke would do, and undo.

mod history;

use super::matrix::Span;
use super::{Edit, Matrix, Model, Offset, Overlay, OverlayKind, Region, Voxel, count_hollows, floating_part};
use history::History;
use serde::{Deserialize, Serialize};

/// The tools' settings and the voxels that were picked, from which [`Drawing::stroke`] makes a stroke.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Brush {
    pub erases: bool,
    /// Opposite corners of a box, or the same voxel twice.
    pub corners: [[i32; 3]; 2],
    /// The least height of the box. A fill grows upwards to reach it, and an erasure downwards.
    pub height: i32,
    pub mirrors: [bool; 2],
}

/// Fills or voids a box.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub edit: Edit,
    pub region: Region,
    /// Whether it also acts on the box's mirror image across x, and across z.
    pub mirrors: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeEffect {
    Valid,
    /// It leaves voxels floating. That is allowed, since a later stroke may ground them.
    Floats,
    /// It lies wholly on the margins, which the bots need free, and does nothing.
    Reserved,
    NoChange,
}

impl StrokeEffect {
    /// Why the editor warns against such a stroke, if it does.
    pub fn warning(self, edit: Edit) -> Option<&'static str> {
        match (self, edit) {
            (Self::Floats, Edit::Fill) => Some("nothing joins this to the floor"),
            (Self::Floats, Edit::Void) => Some("this holds up another part"),
            (Self::Reserved, _) => Some("the bots need the sides and top free"),
            (Self::Valid | Self::NoChange, _) => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DrawingStatus {
    pub resolution: i32,
    pub voxels: u64,
    pub floating: u64,
    pub on_margins: u64,
    pub hollows: usize,
    pub is_starter_room: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

pub struct Drawing {
    model: Model,
    floating: Matrix,
    history: History,
}

impl Drawing {
    pub fn new(model: Model) -> Self {
        Self::resume(model, "")
    }

    /// Takes the text of [`Self::history_text`]. If that is damaged, the drawing opens with nothing to undo.
    pub fn resume(mut model: Model, history: &str) -> Self {
        model.bots.clear();
        Self { floating: floating_part(&model.matrix), model, history: History::read(history).unwrap_or_default() }
    }

    /// What can be undone and redone, for storage.
    pub fn history_text(&self) -> String {
        self.history.to_string()
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn status(&self) -> DrawingStatus {
        let matrix = &self.model.matrix;
        DrawingStatus {
            resolution: matrix.resolution(),
            voxels: matrix.count(),
            floating: self.floating.count(),
            on_margins: self.on_margins().count(),
            hollows: count_hollows(matrix),
            is_starter_room: self.model == starter_room(),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
        }
    }

    /// The voxels on the sides and the top, which only a model that was opened can have.
    fn on_margins(&self) -> Matrix {
        let matrix = &self.model.matrix;
        usable_region(matrix).map_or_else(|| matrix.clone(), |usable| matrix.without(&matrix.within(usable)))
    }

    /// What floats, what is on the margins, and the hollows.
    pub fn overlays(&self) -> [Overlay; 3] {
        [
            Overlay::outlined(OverlayKind::Floating, self.floating.clone()),
            Overlay::outlined(OverlayKind::Reserved, self.on_margins()),
            Overlay::new(OverlayKind::Hollows, self.model.matrix.hollows()),
        ]
    }

    /// The cursor's voxel after a move, which stops at the sides of the cube.
    pub fn move_cursor(&self, cursor: Voxel, by: Offset) -> Voxel {
        let last = self.model.matrix.resolution() - 1;
        <[i32; 3]>::from(cursor + by).map(|at| at.clamp(0, last)).into()
    }

    pub fn stroke(&self, Brush { erases, corners: [from, to], height, mirrors }: Brush) -> Stroke {
        let picked @ Region { min, max } = Region::between(from.into(), to.into());
        let (edit, reach) = match erases {
            true => (Edit::Void, Voxel { y: max.y + 1 - height, ..min }),
            false => (Edit::Fill, Voxel { y: min.y + height - 1, ..max }),
        };
        let region = picked.hull(Region::at(reach));
        Stroke { edit, region: region.overlap(self.model.matrix.cube()).unwrap_or(region), mirrors }
    }

    /// The boxes that a stroke covers, the first being its own.
    pub fn regions(&self, Stroke { region, mirrors, .. }: Stroke) -> Vec<Region> {
        let last = self.model.matrix.resolution() - 1;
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
        let mut matrix = self.model.matrix.clone();
        let allowed = if stroke.edit == Edit::Fill { usable_region(&matrix) } else { Some(matrix.cube()) };
        for region in self.regions(stroke).into_iter().filter_map(|region| region.overlap(allowed?)) {
            for Span { word, bits } in matrix.spans_of(region) {
                matrix.words[word] = matrix.words[word] & !bits | if stroke.edit == Edit::Fill { bits } else { 0 };
            }
        }
        matrix
    }

    pub fn effect(&self, stroke: Stroke) -> StrokeEffect {
        let (before, after) = (&self.model.matrix, self.after(stroke));
        if stroke.edit == Edit::Fill && usable_region(before).and_then(|usable| usable.overlap(stroke.region)).is_none()
        {
            StrokeEffect::Reserved
        } else if after == *before {
            StrokeEffect::NoChange
        } else if floating_part(&after).without(&self.floating).count() > 0 {
            StrokeEffect::Floats
        } else {
            StrokeEffect::Valid
        }
    }

    /// Returns false if nothing changed, as do `undo` and `redo`.
    pub fn apply(&mut self, stroke: Stroke) -> bool {
        let after = self.after(stroke);
        if after == self.model.matrix {
            return false;
        }
        self.history.push(&self.model, &after);
        self.redo()
    }

    pub fn undo(&mut self) -> bool {
        let is_done = self.history.undo(&mut self.model);
        self.floating = floating_part(&self.model.matrix);
        is_done
    }

    pub fn redo(&mut self) -> bool {
        let is_done = self.history.redo(&mut self.model);
        self.floating = floating_part(&self.model.matrix);
        is_done
    }
}

/// Where a well-formed model may be.
fn usable_region(matrix: &Matrix) -> Option<Region> {
    let last = matrix.resolution() - 2;
    (last > 0).then(|| Region { min: Voxel::new(1, 0, 1), max: Voxel::new(last, last, last) })
}

/// The first drawing: a room with a doorway, which two voxels seal.
pub fn starter_room() -> Model {
    let walls = Region::between(Voxel::new(4, 0, 4), Voxel::new(10, 4, 10));
    let inside = Region::between(Voxel::new(5, 0, 5), Voxel::new(9, 3, 9));
    let doorway = Region::between(Voxel::new(7, 0, 4), Voxel::new(7, 1, 4));
    Matrix::from_fn(15, |voxel| walls.contains(voxel) && !inside.contains(voxel) && !doorway.contains(voxel)).into()
}
