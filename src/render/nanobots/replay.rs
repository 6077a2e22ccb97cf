//! One step of a trace: what is built, the ghost of the target, the bots and any fault.

use super::bots::{self, BotsPainter};
use super::fault_overlay::FaultOverlay;
use super::floor::Floor;
use super::overlays::Overlays;
use super::palette::{self, Colouring};
use super::voxels::{Blend, Material, VoxelMesh};
use super::{MESH_BUDGET, extent, frame_model, picking};
use crate::nanobots::{FaultLocation, Harmonics, OverlayKind, Problem, Region, Replay, Voxel};
use crate::render::camera::Pose;
use crate::render::gpu::OVERLAY;
use crate::render::shape_batch::{ShapeBatch, corners};
use crate::render::{Camera, Frame, Pixel};
use three_d::{CoreError, Vec3, VectorSpace, vec3};

/// How close the camera comes to a bot that it follows, and to a fault.
const CLOSE_UP: f64 = 48.0;
const FAULT_CLOSE_UP: f64 = 22.0;

pub struct ViewOptions<'a> {
    /// The least x, the greatest y and the least z that are shown.
    pub cut: Voxel,
    pub colouring: Colouring,
    pub shows_ghost: bool,
    /// From 0 to 1 through the next step.
    pub phase: f64,
    pub selected: Option<Voxel>,
    /// Present when the replay is at the step that fails.
    pub fault: Option<&'a FaultLocation>,
}

fn visible_part(problem: &Problem, cut: Voxel) -> Region {
    Region { min: Voxel { y: 0, ..cut }, max: Voxel { y: cut.y, ..problem.target().cube().max } }
}

/// What the meshes were made for.
#[derive(Clone, Copy, PartialEq)]
struct MeshKey {
    generation: u32,
    steps: u32,
    cut: Voxel,
    colouring: Colouring,
    tint_revision: u32,
}

pub struct ReplayScene {
    pub overlays: Overlays,
    /// Around the source and the target.
    bounds: Region,
    mesh_key: Option<MeshKey>,
    built: VoxelMesh,
    ghost: VoxelMesh,
    floor: Floor,
    fault_overlay: Option<FaultOverlay>,
    is_finished: bool,
}

impl ReplayScene {
    pub fn new(problem: &Problem) -> Self {
        let (source, target) = (problem.source(), problem.target());
        Self {
            bounds: source.bounds().into_iter().chain(target.bounds()).reduce(Region::hull).unwrap_or(source.cube()),
            overlays: Overlays::default(),
            mesh_key: None,
            built: VoxelMesh::new(source.resolution()),
            ghost: VoxelMesh::new(source.resolution()),
            floor: Floor::default(),
            fault_overlay: None,
            is_finished: false,
        }
    }

    pub fn bounds(&self) -> Region {
        self.bounds
    }

    pub fn fit(&self, camera: &mut Camera, is_animated: bool) {
        frame_model(camera, self.built.shown().resolution(), self.bounds, is_animated);
    }

    /// Moves in, unless the camera is close already.
    pub fn close_in(camera: &mut Camera, is_animated: bool) {
        camera.go_to(Pose { distance: camera.pose().distance.min(CLOSE_UP), ..camera.pose() }, is_animated);
    }

    /// Keeps the camera on a bot, if it is active.
    pub fn follow(camera: &mut Camera, replay: &Replay, id: u8, phase: f64) {
        if let Some((bot, command)) = replay.upcoming().find(|(bot, _)| bot.id == id) {
            camera.track(bots::position(bot, command, phase));
        }
    }

    /// `replay` must be at the fault's step.
    pub fn frame_fault(
        camera: &mut Camera,
        (problem, replay): (&Problem, &Replay),
        fault: &FaultLocation,
        is_animated: bool,
    ) {
        let culprits = replay.state().bots.iter().filter(|bot| fault.culprits.contains(&bot.id));
        let fault_overlay = FaultOverlay::new(fault, replay.matrix(), problem.target()).bounds();
        if let Some(place) = culprits.map(|bot| Region::at(bot.position)).chain(fault_overlay).reduce(Region::hull) {
            let [min, max] = extent(place);
            let distance = camera.pose().distance.min(FAULT_CLOSE_UP);
            let pose = Pose { centre: min.lerp(max, 0.5), distance, ..camera.pose() };
            camera.go_to(camera.fitted(pose, corners(min, max)), is_animated);
        }
    }

    pub fn pick(&self, camera: &Camera, pixel: Pixel) -> Option<Voxel> {
        picking::first_hit(self.built.shown(), camera.eye(), camera.ray(pixel))
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        camera: &Camera,
        (problem, replay): (&Problem, &Replay),
        view: &ViewOptions,
    ) -> Result<(), CoreError> {
        self.update(frame, problem, replay, view);
        let shows_ghost = view.shows_ghost && !self.is_finished && view.fault.is_none();
        let (budget, visible) = (&mut { MESH_BUDGET }, visible_part(problem, view.cut));
        let are_overlays_ready = self.overlays.mesh(frame, visible, Some(replay), budget);
        let tint = self.overlays.tint();
        let tinted = |voxel| tint.map(|tint| tint.1.tone(voxel));
        let tone =
            |voxel| tinted(voxel).unwrap_or_else(|| view.colouring.tone(replay.index(), voxel, replay.state().steps));
        frame.is_unfinished = !(are_overlays_ready
            && self.built.mesh(frame, &tone, budget)
            && (!shows_ghost || self.ghost.mesh(frame, &|voxel| tinted(voxel).unwrap_or(0), budget))
            && self.fault_overlay.as_mut().is_none_or(|fault_overlay| fault_overlay.mesh(frame, budget)));
        if frame.is_unfinished {
            return Ok(());
        }

        self.floor.draw(frame, camera, problem.target().resolution(), replay.state().harmonics == Harmonics::High)?;
        let palette = |tone| match tint {
            _ if view.fault.is_some() => palette::NEUTRAL,
            Some(tint) => tint.colour(tone),
            None => view.colouring.colour(tone),
        };
        let height = (tint.is_none() && view.colouring == Colouring::Height).then_some(self.bounds.max.y + 1);
        let material = Material { palette: &palette, height, cuts: self.cutting_planes(view.cut), blend: Blend::Solid };
        self.built.draw(frame, camera, &material)?;
        if let Some(fault_overlay) = &self.fault_overlay {
            fault_overlay.draw(frame, camera)?;
        }
        BotsPainter { replay, camera, phase: view.phase, culprits: view.fault.map(|fault| &fault.culprits[..]) }
            .draw(frame)?;
        if shows_ghost {
            let colour = frame.theme.pick(0xa9b4e0, 0xa5b4ee);
            let palette = |tone| tint.map_or(colour, |tint| tint.colour(tone));
            // A plan's tint is stronger, so that it can be read before anything is built.
            let opacity = if tint.is_some_and(|tint| tint.0 != OverlayKind::Colours) { 0.45 } else { 0.3 };
            self.ghost.draw(
                frame,
                camera,
                &Material { palette: &palette, blend: Blend::Ghost(opacity), ..material },
            )?;
        }
        self.overlays.draw(frame, camera, visible)?;
        let mut batch = ShapeBatch::new(frame, camera);
        if let Some([min, max]) = view.selected.map(Region::at).map(extent) {
            batch.wire_box(min, max, 5.0, frame.theme.background());
            batch.wire_box(min, max, 2.5, frame.theme.ink());
        }
        batch.draw(frame, OVERLAY)
    }

    /// A cut that misses the model has no plane.
    fn cutting_planes(&self, cut: Voxel) -> Vec3 {
        let Region { min, max } = self.bounds;
        let planes = vec3((cut.x > min.x, cut.x), (cut.y < max.y, cut.y + 1), (cut.z > min.z, cut.z));
        planes.map(|(is_cutting, plane)| if is_cutting { plane as f32 } else { -1.0 })
    }

    /// Marks the chunks that need meshing again.
    fn update(&mut self, frame: &Frame, problem: &Problem, replay: &Replay, view: &ViewOptions) {
        let now = MeshKey {
            generation: frame.generation(),
            steps: replay.state().steps,
            cut: view.cut,
            colouring: view.colouring,
            tint_revision: self.overlays.tint_revision(),
        };
        if self.mesh_key.is_some_and(|before| before.generation != now.generation) {
            *self = Self { overlays: std::mem::take(&mut self.overlays), ..Self::new(problem) };
        }
        let before = self.mesh_key.replace(now);
        let (cube, visible) = (problem.target().cube(), visible_part(problem, now.cut));
        if before.is_none_or(|before| before.cut != now.cut) {
            self.ghost.show(problem.target().within(visible));
        }
        if before != Some(now) {
            self.built.show(replay.matrix().within(visible));
            self.floor.cast_shadow(self.built.shown());
            self.is_finished = replay.matrix() == problem.target();
        }
        match before {
            Some(before) if before.tint_revision != now.tint_revision => {
                self.built.invalidate(cube);
                self.ghost.invalidate(cube);
            }
            Some(before) if before.colouring != now.colouring => self.built.invalidate(cube),
            Some(before) if now.colouring != Colouring::Height && before.steps.abs_diff(now.steps) > 1 => {
                for y in replay.index().refilled_layers(before.steps.min(now.steps)..=before.steps.max(now.steps)) {
                    self.built.invalidate(Region { min: Voxel { y, ..cube.min }, max: Voxel { y, ..cube.max } });
                }
            }
            _ => {}
        }
        let kept = self.fault_overlay.take();
        self.fault_overlay =
            view.fault.map(|fault| kept.unwrap_or_else(|| FaultOverlay::new(fault, replay.matrix(), problem.target())));
    }
}
