//! A model that is being drawn or imported, with the cube that follows the pointer.

use super::outline::{framed, outline};
use super::overlays::{Overlays, Tint};
use super::palette::{Colouring, ERROR, NEUTRAL, VALID};
use super::solid::Solid;
use super::voxels::{Blend, Material};
use super::{HOME, MESH_BUDGET, extent, floor, picking};
use crate::nanobots::editor::StrokeEffect;
use crate::nanobots::{Edit, Matrix, Model, OverlayKind, Region, Voxel};
use crate::render::camera::Pose;
use crate::render::gpu::{Detail, OVERLAY, TRANSLUCENT};
use crate::render::shape_batch::{ShapeBatch, corners};
use crate::render::{Camera, Frame, Pixel, World};
use three_d::{CoreError, vec3};

/// Steeper than the replay's, so that the floor's cells are easy to aim at.
const DRAWING_PITCH: f64 = 0.56;

/// What the next stroke would cover, its own box first.
pub struct Cursor {
    pub regions: Vec<Region>,
    pub effect: StrokeEffect,
}

#[derive(Default)]
pub struct EditorScene {
    pub overlays: Overlays,
    pub cursor: Option<Cursor>,
    /// Across x and across z.
    pub mirrors: [bool; 2],
    /// The one layer that the pointer draws in. Those above it are hidden.
    pub layer: Option<i32>,
    solid: Option<Solid>,
}

impl EditorScene {
    fn visible(&self, model: &Model) -> Region {
        let cube = model.matrix.cube();
        Region { max: Voxel { y: self.layer.unwrap_or(cube.max.y), ..cube.max }, ..cube }
    }

    /// The voxel that an edit at `pixel` means: the one under it, or for a fill the one in front of that.
    pub fn aim(&self, model: &Model, camera: &Camera, pixel: Pixel, edit: Edit) -> Option<Voxel> {
        let (eye, ray) = (camera.eye(), camera.ray(pixel));
        let hit = picking::first_hit(&model.matrix.within(self.visible(model)), eye, ray);
        let aimed = match (edit, hit) {
            (Edit::Void, hit) => hit,
            (Edit::Fill, Some(hit)) if self.layer.is_none_or(|layer| layer == hit.y) => {
                Some(hit + picking::entry_face(hit, eye, ray))
                    .filter(|&at| self.visible(model).contains(at))
                    .or(Some(hit))
            }
            (Edit::Fill, _) => picking::on_level(eye, ray, self.layer.unwrap_or(0).into()),
        };
        aimed.filter(|&voxel| model.matrix.contains(voxel))
    }

    /// A drawing needs its whole floor in view, and an import's preview only the model.
    pub fn fit(&self, model: &Model, camera: &mut Camera, includes_floor: bool, is_animated: bool) {
        let side = model.matrix.resolution();
        let floor = Region { max: Voxel::new(side - 1, side / 3, side - 1), min: Voxel::ORIGIN };
        let parts: Vec<&Matrix> = self.overlays.matrices().chain([&model.matrix]).collect();
        let bounds = parts.iter().filter_map(|part| part.bounds()).reduce(Region::hull);
        let points = bounds.map_or(Vec::new(), |bounds| outline(&parts, bounds));
        let [min, max] = extent(floor);
        let pose = if includes_floor || points.is_empty() {
            camera.framed(Pose { pitch: DRAWING_PITCH, ..HOME }, points.into_iter().chain(corners(min, max)))
        } else {
            framed(camera, &points)
        };
        camera.go_to(pose, is_animated);
    }

    pub fn draw(&mut self, frame: &mut Frame, camera: &Camera, model: &Model) -> Result<(), CoreError> {
        let (side, visible) = (model.matrix.resolution(), self.visible(model));
        self.solid.take_if(|solid| solid.generation != frame.generation());
        let solid = self.solid.get_or_insert_with(|| Solid::new(frame, side));
        solid.show(model.matrix.within(visible));
        let budget = &mut { MESH_BUDGET };
        frame.is_unfinished = !(solid.mesh.mesh(frame, &|voxel| model.tone(voxel), budget)
            && self.overlays.mesh(frame, visible, None, budget));
        if frame.is_unfinished {
            return Ok(());
        }

        let height = (!model.has_tones()).then_some(side);
        let palette = |tone| match height {
            Some(_) => Colouring::Height.colour(tone),
            None => Tint(OverlayKind::Colours, model).colour(tone),
        };
        let cuts = vec3(-1.0, self.layer.map_or(-1.0, |layer| layer as f32 + 1.0), -1.0);
        solid.cast_shadows(frame, None)?;
        if frame.detail == Detail::Preparing {
            return Ok(());
        }
        floor::draw(frame, camera, &solid.shadows, 1.0, false)?;
        let material = Material { palette: &palette, height, cuts, blend: Blend::Solid, shadows: Some(&solid.shadows) };
        solid.mesh.draw(frame, camera, &material)?;
        self.draw_guides(frame, camera, side.into())?;
        self.overlays.draw(frame, camera, visible)?;
        self.draw_cursor(frame, camera)
    }

    /// The edge of the area that a model may use, at the layer being drawn, and the mirrors.
    fn draw_guides(&self, frame: &mut Frame, camera: &Camera, side: f64) -> Result<(), CoreError> {
        let mut batch = ShapeBatch::new(frame, camera);
        let (near, far, level) = (1.0, side - 1.0, f64::from(self.layer.unwrap_or(0)) + 0.01);
        let square = [(near, near), (far, near), (far, far), (near, far)].map(|(x, z)| vec3(x, level, z));
        let accent = frame.theme.pick(0x5548e0, 0x9d95ff);
        batch.line(&[&square[..], &square[..1]].concat(), 1.5, accent.faded(0.45));
        if self.layer.is_some() {
            batch.quad(square, accent.faded(0.1));
        }
        for (axis, _) in self.mirrors.iter().enumerate().filter(|(_, is_on)| **is_on) {
            let point = |along, y| if axis == 0 { vec3(side / 2.0, y, along) } else { vec3(along, y, side / 2.0) };
            batch.quad([point(near, 0.0), point(far, 0.0), point(far, far), point(near, far)], accent.faded(0.07));
            batch.line(&[point(0.0, 0.01), point(side, 0.01)], 2.0, accent);
        }
        batch.draw(frame, TRANSLUCENT)
    }

    fn draw_cursor(&self, frame: &mut Frame, camera: &Camera) -> Result<(), CoreError> {
        let Some(Cursor { regions, effect }) = &self.cursor else { return Ok(()) };
        let colour = match effect {
            StrokeEffect::Valid => VALID,
            StrokeEffect::Floats | StrokeEffect::Reserved => ERROR,
            StrokeEffect::NoChange => NEUTRAL,
        };
        let [mut translucent, mut x_ray] = [(); 2].map(|()| ShapeBatch::new(frame, camera));
        let margin = vec3(0.02, 0.02, 0.02);
        for (index, [min, max]) in regions.iter().copied().map(extent).enumerate() {
            translucent.block(min - margin, max + margin, colour.faded(if index == 0 { 0.85 } else { 0.5 }));
            x_ray.wire_box(min - margin, max + margin, if index == 0 { 2.0 } else { 1.0 }, colour.shaded(0.85));
        }
        // A line to the floor shows the depth of a cube in the air.
        if let Some([min, max]) = regions.first().copied().map(extent) {
            let foot = World { y: 0.02, ..(min + max) / 2.0 };
            translucent.line(&[foot, World { y: min.y, ..foot }], 1.5, colour.faded(0.7));
            translucent.ring(foot, [0.0, 0.2], colour.faded(0.7));
        }
        translucent.draw(frame, TRANSLUCENT)?;
        x_ray.draw(frame, OVERLAY)
    }
}
