//! A construction site. The voxel (x, y, z) fills the unit cube whose lowest corner is that world point.

mod bots;
mod floor;
mod mesher;
mod voxels;

use super::camera::{Limits, Pose};
use super::colour::Colour;
use super::gpu::SOLID;
use super::sketch::{Sketch, corners};
use super::{Camera, Frame, World};
use crate::nanobots::{Problem, Region, Replay, Voxel};
use floor::Floor;
use three_d::{CoreError, vec3};
use voxels::{Paint, Voxels};

const HOME: Pose = Pose { centre: vec3(0.0, 0.0, 0.0), distance: 4.0, yaw: 0.62, pitch: 0.46 };
const BY_HEIGHT: [u32; 5] = [0x6a63f0, 0x3f9af5, 0x35cfc4, 0xb4e681, 0xffe08a];

pub fn camera() -> Camera {
    Camera::new(HOME, Limits { distance: [4.0, 3000.0], pitch: [-0.3, 1.57], reach: 400.0, hugs_ground: false })
}

fn corner(Voxel { x, y, z }: Voxel) -> World {
    vec3(x, y, z).map(f64::from)
}

fn middle(voxel: Voxel) -> World {
    corner(voxel) + vec3(0.5, 0.5, 0.5)
}

pub struct Scene {
    built: Voxels,
    ghost: Voxels,
    floor: Floor,
    /// Around both models.
    bounds: Region,
    /// The step and top layer that the meshes show.
    meshed: Option<(u32, i32)>,
    is_finished: bool,
}

impl Scene {
    pub fn new(problem: &Problem) -> Self {
        let (source, target) = (problem.source(), problem.target());
        Self {
            built: Voxels::new(source.resolution()),
            ghost: Voxels::new(source.resolution()),
            floor: Floor::default(),
            bounds: source.bounds().into_iter().chain(target.bounds()).reduce(Region::hull).unwrap_or(source.cube()),
            meshed: None,
            is_finished: false,
        }
    }

    pub fn top_layer(&self) -> i32 {
        self.bounds.max.y
    }

    /// Frames the models and the floor from the first angle.
    pub fn fit(&self, camera: &mut Camera, is_animated: bool) {
        let side = f64::from(self.built.shown().resolution());
        let top = corner(self.bounds.max) + vec3(1.0, 1.0, 1.0);
        let points =
            corners(corner(self.bounds.min), top).into_iter().chain(corners(HOME.centre, vec3(side, 0.0, side)));
        let centre = vec3(side / 2.0, (top.y * 0.46 - side * 0.05).max(0.0), side / 2.0);
        camera.go_to(camera.fitted(Pose { centre, ..HOME }, points), is_animated);
    }

    /// Draws the layers up to `top`, with the bots `phase` (0 to 1) of the way through their next step.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        camera: &Camera,
        (problem, replay): (&Problem, &Replay),
        top: i32,
        phase: f64,
    ) -> Result<(), CoreError> {
        let wanted = Some((replay.state().steps, top));
        if self.meshed != wanted || !self.built.is_current(frame) {
            self.meshed = wanted;
            self.built.update(frame, replay.matrix(), top);
            self.ghost.update(frame, problem.target(), top);
            self.floor.cast_shadow(self.built.shown());
            self.is_finished = replay.matrix() == problem.target();
        }
        self.floor.draw(frame, camera, problem.target().resolution())?;
        let by_height = |tone: u8| Colour::ramp(&BY_HEIGHT, f32::from(tone) / 255.0);
        self.built.draw(
            frame,
            camera,
            &Paint { palette: &by_height, height: Some(self.top_layer() + 1), opacity: 1.0 },
        )?;
        let mut sketch = Sketch::new(frame, camera);
        for (bot, command) in replay.upcoming() {
            bots::sketch(&mut sketch, camera, bot, command, phase);
        }
        sketch.draw(frame, SOLID)?;
        if !self.is_finished {
            let colour = frame.theme.pick(0xaab6dc, 0x9fb0e8);
            self.ghost.draw(frame, camera, &Paint { palette: &|_| colour, height: None, opacity: 0.3 })?;
        }
        Ok(())
    }
}
