//! A construction site. The voxel (x, y, z) fills the unit cube whose lowest corner is that world point.

mod bots;
mod evidence;
mod floor;
pub mod layer_map;
mod marks;
mod mesher;
mod palette;
mod picking;
mod voxels;
mod workbench;

pub use evidence::Clue;
pub use marks::{Mark, MarkKind, Marks};
pub use palette::Colouring;
pub use workbench::{Cursor, Workbench};

use super::camera::{Limits, Pose};
use super::gpu::OVERLAY;
use super::shape_batch::{ShapeBatch, corners};
use super::{Camera, Frame, Pixel, World};
use crate::nanobots::{Harmonics, Problem, Region, Replay, Voxel};
use bots::Crew;
use evidence::Evidence;
use floor::Floor;
use three_d::{CoreError, Vec3, VectorSpace, vec3};
use voxels::{Finish, Paint, Voxels};

const HOME: Pose = Pose { centre: vec3(0.0, 0.0, 0.0), distance: 4.0, yaw: 0.62, pitch: 0.42 };
/// How close the camera comes to a bot that it follows, and to a fault.
const CLOSE_UP: f64 = 48.0;
const FAULT_CLOSE_UP: f64 = 22.0;
/// Vertices meshed in one go: few enough that the page stays responsive.
const MESH_BUDGET: usize = 900_000;

pub fn camera() -> Camera {
    Camera::new(HOME, Limits { distance: [4.0, 3000.0], pitch: [-0.3, 1.57], reach: 400.0, anchors_to_ground: false })
}

fn corner(Voxel { x, y, z }: Voxel) -> World {
    vec3(x, y, z).map(f64::from)
}

fn middle(voxel: Voxel) -> World {
    corner(voxel) + vec3(0.5, 0.5, 0.5)
}

fn extent(region: Region) -> [World; 2] {
    [corner(region.min), corner(region.max) + vec3(1.0, 1.0, 1.0)]
}

/// Frames what lies within `bounds`, and the floor, from the first angle.
pub fn frame_model(camera: &mut Camera, resolution: i32, bounds: Region, is_animated: bool) {
    let (side, [min, max]) = (f64::from(resolution), extent(bounds));
    // The floor's nearest corner may be cropped, which leaves more room for the model.
    let floor = corners(vec3(0.06, 0.0, 0.06) * side, vec3(1.0, 0.0, 1.0) * side);
    let centre = vec3(side / 2.0, (max.y * 0.48 - side * 0.06).max(0.0), side / 2.0);
    camera.go_to(camera.fitted(Pose { centre, ..HOME }, corners(min, max).into_iter().chain(floor)), is_animated);
}

/// How the reader wants to see the site.
pub struct Look<'a> {
    /// The least x, the greatest y and the least z that are shown.
    pub cut: Voxel,
    pub colouring: Colouring,
    pub shows_ghost: bool,
    /// From 0 to 1 through the next step.
    pub phase: f64,
    pub selected: Option<Voxel>,
    /// Given when the replay stands at its fault.
    pub clue: Option<&'a Clue>,
}

fn visible_part(problem: &Problem, cut: Voxel) -> Region {
    Region { min: Voxel { y: 0, ..cut }, max: Voxel { y: cut.y, ..problem.target().cube().max } }
}

/// What the meshes were made for.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    generation: u32,
    steps: u32,
    cut: Voxel,
    colouring: Colouring,
    tint_revision: u32,
}

pub struct Scene {
    pub marks: Marks,
    /// Around both models.
    bounds: Region,
    subject: Option<Subject>,
    built: Voxels,
    ghost: Voxels,
    floor: Floor,
    evidence: Option<Evidence>,
    is_finished: bool,
}

impl Scene {
    pub fn new(problem: &Problem) -> Self {
        let (source, target) = (problem.source(), problem.target());
        Self {
            bounds: source.bounds().into_iter().chain(target.bounds()).reduce(Region::hull).unwrap_or(source.cube()),
            marks: Marks::default(),
            subject: None,
            built: Voxels::new(source.resolution()),
            ghost: Voxels::new(source.resolution()),
            floor: Floor::default(),
            evidence: None,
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

    /// Frames a fault, at which `replay` must stand.
    pub fn visit(camera: &mut Camera, (problem, replay): (&Problem, &Replay), clue: &Clue, is_animated: bool) {
        let culprits = replay.state().bots.iter().filter(|bot| clue.culprits.contains(&bot.id));
        let evidence = Evidence::gather(clue, replay.matrix(), problem.target()).bounds();
        if let Some(place) = culprits.map(|bot| Region::at(bot.position)).chain(evidence).reduce(Region::hull) {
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
        look: &Look,
    ) -> Result<(), CoreError> {
        self.update(frame, problem, replay, look);
        let shows_ghost = look.shows_ghost && !self.is_finished && look.clue.is_none();
        let (budget, visible) = (&mut { MESH_BUDGET }, visible_part(problem, look.cut));
        let are_marks_ready = self.marks.mesh(frame, visible, Some(replay), budget);
        let tint = self.marks.tint();
        let tinted = |voxel| tint.map(|tint| tint.1.tone(voxel));
        let tone = |voxel| {
            tinted(voxel).unwrap_or_else(|| look.colouring.tone(replay.chronicle(), voxel, replay.state().steps))
        };
        frame.is_unfinished = !(are_marks_ready
            && self.built.mesh(frame, &tone, budget)
            && (!shows_ghost || self.ghost.mesh(frame, &|voxel| tinted(voxel).unwrap_or(0), budget))
            && self.evidence.as_mut().is_none_or(|evidence| evidence.mesh(frame, budget)));
        if frame.is_unfinished {
            return Ok(());
        }

        self.floor.draw(frame, camera, problem.target().resolution(), replay.state().harmonics == Harmonics::High)?;
        let palette = |tone| match tint {
            _ if look.clue.is_some() => palette::NEUTRAL,
            Some(tint) => tint.colour(tone),
            None => look.colouring.colour(tone),
        };
        let height = (tint.is_none() && look.colouring == Colouring::Height).then_some(self.bounds.max.y + 1);
        let paint = Paint { palette: &palette, height, cuts: self.cutting_planes(look.cut), finish: Finish::Solid };
        self.built.draw(frame, camera, &paint)?;
        if let Some(evidence) = &self.evidence {
            evidence.draw(frame, camera)?;
        }
        Crew { replay, camera, phase: look.phase, culprits: look.clue.map(|clue| &clue.culprits[..]) }.draw(frame)?;
        if shows_ghost {
            let colour = frame.theme.pick(0xa9b4e0, 0xa5b4ee);
            let palette = |tone| tint.map_or(colour, |tint| tint.colour(tone));
            // A plan's tint is there to be read before anything is built.
            let opacity = if tint.is_some_and(|tint| tint.0 != MarkKind::Colours) { 0.45 } else { 0.3 };
            self.ghost.draw(frame, camera, &Paint { palette: &palette, finish: Finish::Ghost(opacity), ..paint })?;
        }
        self.marks.draw(frame, camera, visible)?;
        let mut batch = ShapeBatch::new(frame, camera);
        if let Some([min, max]) = look.selected.map(Region::at).map(extent) {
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

    /// Works out what needs meshing.
    fn update(&mut self, frame: &Frame, problem: &Problem, replay: &Replay, look: &Look) {
        let now = Subject {
            generation: frame.generation(),
            steps: replay.state().steps,
            cut: look.cut,
            colouring: look.colouring,
            tint_revision: self.marks.tint_revision(),
        };
        if self.subject.is_some_and(|before| before.generation != now.generation) {
            *self = Self { marks: std::mem::take(&mut self.marks), ..Self::new(problem) };
        }
        let before = self.subject.replace(now);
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
                for y in replay.chronicle().refilled_layers(before.steps.min(now.steps)..=before.steps.max(now.steps)) {
                    self.built.invalidate(Region { min: Voxel { y, ..cube.min }, max: Voxel { y, ..cube.max } });
                }
            }
            _ => {}
        }
        let kept = self.evidence.take();
        self.evidence =
            look.clue.map(|clue| kept.unwrap_or_else(|| Evidence::gather(clue, replay.matrix(), problem.target())));
    }
}
