//! The editor, which also shows an import's preview.

use crate::nanobots::editor::{Draft, Outlook, Stroke, open_room};
use crate::nanobots::{Edit, Matrix, Offset, Region, Voxel, count_hollows, read_model_text, write_model_text};
use crate::render::nanobots::{self as render, Cursor, Mark, MarkKind};
use crate::web::renderer::{Camera, Canvas, Picture, Renderer};
use serde::{Deserialize, Serialize};
use three_d::vec2;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A stroke as the page's tools have it.
#[derive(Deserialize, Tsify)]
pub struct Brush {
    erases: bool,
    /// Opposite corners of a box, or the same voxel twice.
    corners: [[i32; 3]; 2],
    /// The least height of the box, which a fill reaches upwards and an erasure downwards.
    height: i32,
    mirrors: [bool; 2],
}

fn edit(erases: bool) -> Edit {
    if erases { Edit::Void } else { Edit::Fill }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    resolution: i32,
    voxels: u32,
    floating: u32,
    trespassing: u32,
    hollows: u32,
    can_undo: bool,
    can_redo: bool,
}

#[wasm_bindgen]
pub struct Workbench {
    draft: Draft,
    scene: render::Workbench,
}

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, JsError> {
        Ok(Self { draft: Draft::new(read_model_text(text)?), scene: render::Workbench::default() })
    }

    /// The text of an empty cube, or without a resolution that of a room to seal.
    pub fn starter(resolution: Option<i32>) -> String {
        write_model_text(&resolution.map_or_else(open_room, |resolution| Matrix::empty(resolution).into()))
    }

    pub fn text(&self) -> String {
        write_model_text(self.draft.sculpture())
    }

    /// Marks what floats, what is on the margins and what is hollow, and counts them.
    pub fn survey(&mut self) -> Result<Ts<Survey>, JsError> {
        let (draft, matrix) = (&self.draft, &self.draft.sculpture().matrix);
        let trespassing = draft.trespassing();
        let survey = Survey {
            resolution: matrix.resolution(),
            voxels: matrix.count() as u32,
            floating: draft.floating().count() as u32,
            trespassing: trespassing.count() as u32,
            hollows: count_hollows(matrix) as u32,
            can_undo: draft.can_undo(),
            can_redo: draft.can_redo(),
        };
        self.scene.marks.show(MarkKind::Floating, draft.floating().clone());
        self.scene.marks.show(MarkKind::Reserved, trespassing);
        self.scene.marks.show(MarkKind::Hollows, matrix.hollows());
        Ok(survey.into_ts()?)
    }

    #[wasm_bindgen(js_name = addMark)]
    pub fn add_mark(&mut self, mark: Ts<Mark>) -> Result<(), JsError> {
        Ok(self.scene.marks.add(mark.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = removeMark)]
    pub fn remove_mark(&mut self, kind: Ts<MarkKind>) -> Result<(), JsError> {
        self.scene.marks.remove(kind.to_rust()?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setGuides)]
    pub fn set_guides(&mut self, layer: Option<i32>, mirrors_x: bool, mirrors_z: bool) {
        (self.scene.layer, self.scene.mirrors) = (layer, [mirrors_x, mirrors_z]);
    }

    pub fn aim(&self, camera: &Camera, x: f64, y: f64, erases: bool) -> Option<Vec<i32>> {
        self.scene.aim(self.draft.sculpture(), &camera.0, vec2(x, y), edit(erases)).map(|at| vec![at.x, at.y, at.z])
    }

    /// Moves a voxel as the camera sees it, and keeps it in the cube.
    pub fn nudge(&self, camera: &Camera, from: &[i32], right: i32, up: i32, away: i32) -> Vec<i32> {
        let [rightwards, awaywards] = render::Workbench::bearings(&camera.0);
        let Offset { x, y, z } = rightwards * right + awaywards * away + Offset::new(0, up, 0);
        let last = self.draft.sculpture().matrix.resolution() - 1;
        from.iter().zip([x, y, z]).map(|(at, by)| (at + by).clamp(0, last)).collect()
    }

    /// Shows what `brush` would do, and says why if that is unsound.
    pub fn point(&mut self, brush: Option<Ts<Brush>>) -> Result<Option<String>, JsError> {
        let stroke = brush.map(|brush| self.stroke(&brush)).transpose()?;
        self.scene.cursor =
            stroke.map(|stroke| Cursor { regions: self.draft.regions(stroke), outlook: self.draft.outlook(stroke) });
        let reason = match self.scene.cursor.as_ref().map(|cursor| cursor.outlook).zip(stroke.map(|stroke| stroke.edit))
        {
            Some((Outlook::Floats, Edit::Fill)) => "nothing joins this to the floor",
            Some((Outlook::Floats, Edit::Void)) => "this holds up another part",
            Some((Outlook::Reserved, _)) => "the bots need the sides and top free",
            _ => return Ok(None),
        };
        Ok(Some(reason.to_owned()))
    }

    pub fn apply(&mut self, brush: Ts<Brush>) -> Result<bool, JsError> {
        Ok(self.draft.apply(self.stroke(&brush)?))
    }

    pub fn undo(&mut self) -> bool {
        self.draft.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.draft.redo()
    }

    /// A drawing needs its whole floor in view, and a finished model only itself.
    pub fn fit(&self, camera: &mut Camera, is_drawing: bool, is_animated: bool) {
        let matrix = &self.draft.sculpture().matrix;
        let side = matrix.resolution();
        let floor = Region { max: Voxel::new(side - 1, side / 2, side - 1), min: Voxel::ORIGIN };
        let parts = [matrix.bounds(), self.scene.marks.bounds(), is_drawing.then_some(floor)];
        let bounds = parts.into_iter().flatten().reduce(Region::hull).unwrap_or(floor);
        render::frame_model(&mut camera.0, side, bounds, is_animated);
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: Ts<Canvas>,
        camera: &mut Camera,
    ) -> Result<Ts<Picture>, JsError> {
        renderer.paint(&canvas, |frame| {
            frame.is_moving |= camera.0.advance(frame.now);
            self.scene.draw(frame, &camera.0, self.draft.sculpture())
        })
    }
}

impl Workbench {
    fn stroke(&self, brush: &Ts<Brush>) -> Result<Stroke, JsError> {
        let Brush { erases, corners: [from, to], height, mirrors } = brush.to_rust()?;
        let Region { min, max } = Region::between(from.into(), to.into());
        let reach =
            if erases { Voxel { y: max.y + 1 - height, ..min } } else { Voxel { y: min.y + height - 1, ..max } };
        let region = Region { min, max }.hull(Region::at(reach));
        Ok(Stroke {
            edit: edit(erases),
            region: region.overlap(self.draft.sculpture().matrix.cube()).unwrap_or(region),
            mirrors,
        })
    }
}
