//! The Expogo plane. The cell (x, y) is centred on the world point (x, 0, y).

mod plane;
mod trail;

use super::camera::{Limits, Pose};
use super::colour::Colour;
use super::gpu::OVERLAY;
use super::sketch::Sketch;
use super::{Camera, Frame, Pixel, World, progress};
use crate::expogo::{Point, is_reachable, shortest_path};
use three_d::{CoreError, vec3};
use trail::Trail;

/// Out to here an `f64` still places a point within a thousandth of a cell.
const REACH: i64 = 4_000_000_000_000;
const HOME: Pose = Pose { centre: vec3(0.0, 0.0, 0.0), distance: 24.0, yaw: 0.38, pitch: 0.86 };
const HOP_MS: f64 = 380.0;
const LONGEST_RUN_MS: f64 = 2400.0;
const GREEN: Colour = Colour::hex(0x25c16f);
const RED: Colour = Colour::hex(0xf0424b);

pub fn camera() -> Camera {
    let reach = REACH as f64;
    Camera::new(HOME, Limits { distance: [6.0, 8.0 * reach], pitch: [0.25, 1.57], reach, hugs_ground: true })
}

/// `None` if the cell is too far to draw.
fn place(cell: &Point) -> Option<World> {
    let [x, y] = [&cell.x, &cell.y].map(|part| i64::try_from(part).ok().filter(|part| (-REACH..=REACH).contains(part)));
    Some(vec3(x? as f64, 0.0, y? as f64))
}

/// One cell, or more where a cell would be too small to see.
fn cell_side(camera: &Camera, at: World) -> f64 {
    (16.0 * camera.pixel_length(at)).max(1.0)
}

pub fn cell_at(camera: &Camera, pixel: Pixel) -> Option<Point> {
    camera.ground_at(pixel).map(|ground| Point::new(ground.x.round() as i64, ground.z.round() as i64))
}

pub fn project(camera: &Camera, x: f64, y: f64) -> Option<Pixel> {
    camera.project(vec3(x, 0.0, y))
}

#[derive(Default)]
pub struct Scene {
    pub hover: Option<Point>,
    target: Option<World>,
    trail: Option<Trail>,
    /// When the hopping began; the next frame sets it if it is `None`.
    start: Option<f64>,
}

impl Scene {
    /// Tells whether the target is near enough to draw.
    pub fn set_target(&mut self, target: Option<&Point>, is_animated: bool) -> bool {
        self.target = target.and_then(place);
        self.trail = self.target.and(target).and_then(shortest_path).as_ref().and_then(Trail::new);
        self.start = (!is_animated).then_some(f64::NEG_INFINITY);
        self.target.is_some()
    }

    fn outline(&self) -> Vec<World> {
        let ends = self.target.into_iter().chain([HOME.centre]);
        ends.chain(self.trail.iter().flat_map(Trail::outline)).collect()
    }

    pub fn is_in_view(&self, camera: &Camera) -> bool {
        self.outline().into_iter().all(|point| camera.sees(point))
    }

    /// Brings the whole path into view, from the first angle if `is_reset`.
    pub fn fit(&self, camera: &mut Camera, is_reset: bool, is_animated: bool) {
        let points = self.outline();
        let extreme = |pick: fn(f64, f64) -> f64| points.iter().fold(HOME.centre, |a, &b| a.zip(b, pick));
        let centre = World { y: 0.0, ..(extreme(f64::min) + extreme(f64::max)) / 2.0 };
        let angle = if is_reset { HOME } else { camera.pose() };
        camera.go_to(camera.fitted(Pose { centre, distance: HOME.distance, ..angle }, points), is_animated);
    }

    pub fn draw(&mut self, frame: &mut Frame, camera: &Camera) -> Result<(), CoreError> {
        plane::draw(frame, camera)?;
        let (ink, colour) = (frame.theme.ink(), frame.theme.pick(0x5548e0, 0x9d95ff));
        let mut sketch = Sketch::new(frame, camera);
        let side = cell_side(camera, HOME.centre);
        sketch.ring(HOME.centre, [0.22 * side, 0.33 * side], ink);
        if let Some(target) = self.target {
            let side = cell_side(camera, target);
            sketch.ring(target, [0.46 * side, 0.56 * side], if self.trail.is_some() { colour } else { RED });
        }
        if let Some(trail) = &self.trail {
            let hops = trail.hops.len() as f64;
            let duration = (HOP_MS * hops).clamp(1.0, LONGEST_RUN_MS);
            let made = hops * progress(frame.now, *self.start.get_or_insert(frame.now), duration);
            frame.is_moving |= made < hops;
            trail.sketch(&mut sketch, camera, made, 4.0, colour);
            trail.label(frame, camera, made, colour);
            let at = trail.position(made);
            let side = 0.5 * cell_side(camera, at);
            sketch.cube(at + World::unit_y() * side / 2.0, side, colour.mixed(Colour::WHITE, 0.2));
        }
        if let Some((cell, at)) = self.hover.as_ref().and_then(|cell| Some((cell, place(cell)?))) {
            let side = 0.86 * cell_side(camera, at);
            sketch.cube(at + World::unit_y() * side / 2.0, side, if is_reachable(cell) { GREEN } else { RED });
        }
        sketch.draw(frame, OVERLAY)
    }
}
