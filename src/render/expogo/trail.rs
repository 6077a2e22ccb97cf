//! The geometry of a path: its hops, and the arcs that stand for them.

use super::world_point;
use crate::expogo::{Direction, Path, Point};
use crate::render::{Camera, World};
use three_d::{InnerSpace, VectorSpace, vec3};

/// An arc's height is this fraction of its length, and then some cells more, so that the first is no mere bump.
const HEIGHT: [f64; 2] = [0.33, 0.3];
/// The least angle, in radians, between an arc's plane and the line of sight.
const LEAST_OPENING: f64 = 0.66;
/// From straight above, an arc bows to the left of its hop and rises a little, by these fractions of its length.
const FLAT_BULGE: [f64; 2] = [0.22, 0.07];
/// How fast an arc swings to another lean, in lengths a millisecond.
const SWING_SPEED: f64 = 0.002;
/// The part of each step that the jumper spends in the air. For the rest, it is squashed on the landing.
pub(super) const FLIGHT: f64 = 0.74;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hop {
    pub from: World,
    pub to: World,
    pub direction: Direction,
}

impl Hop {
    /// Jump number `jump`. `None` if it goes too far to draw.
    pub fn new(from: &Point, direction: Direction, jump: usize) -> Option<Self> {
        Some(Self { from: world_point(from)?, to: world_point(&direction.landing(from, jump))?, direction })
    }

    pub fn length(&self) -> f64 {
        (self.to - self.from).magnitude()
    }

    /// Upright, unless the camera would then see it edge-on. In that case it leans away, just far enough.
    pub fn arc(self, camera: &Camera) -> Arc {
        let (along, up) = ((self.to - self.from) / self.length(), World::unit_y());
        let left = vec3(-along.z, 0.0, along.x);
        if camera.is_flat() {
            return Arc { hop: self, bulge: left * (FLAT_BULGE[0] + 0.1 / self.length()) + up * FLAT_BULGE[1] };
        }
        let eye = camera.eye() - self.from;
        let opening = eye.dot(left).atan2(eye.y);
        let (sin, cos) = ((LEAST_OPENING - opening.abs()).max(0.0) * -opening.signum()).sin_cos();
        Arc { hop: self, bulge: (left * sin + up * cos) * (HEIGHT[0] + HEIGHT[1] / self.length()) }
    }
}

/// A parabola over a hop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub hop: Hop,
    /// From the middle of the hop to the top of the arc, in lengths of the hop.
    bulge: World,
}

impl Arc {
    pub fn at(&self, t: f64) -> World {
        self.hop.from.lerp(self.hop.to, t) + self.bulge * (4.0 * t * (1.0 - t) * self.hop.length())
    }

    /// Values of `t` from 0 to `end`, closer together near the camera: a hop may be far longer than the view.
    pub fn samples(&self, end: f64, camera: &Camera) -> Vec<f64> {
        let (pose, Hop { from, to, .. }, length) = (camera.pose(), self.hop, self.hop.length());
        let nearest = (pose.centre - from).dot(to - from) / length.powi(2);
        let longest = (length / camera.pixel_length(from) / 3.0).clamp(2.0, 48.0).recip();
        let next = |&t: &f64| {
            let step = (0.3 * (t - nearest).abs() + 0.03 * pose.distance / length).min(longest);
            (t < end).then(|| (t + step).min(end))
        };
        std::iter::successors(Some(0.0), next).collect()
    }
}

/// Remembers each arc from frame to frame. As the camera crosses a hop, its arc must change sides, and swings over.
#[derive(Default)]
pub(super) struct Swings {
    last: Vec<Arc>,
    next: Vec<Arc>,
    /// The time of the last frame.
    time: f64,
    /// The most that a bulge may change in this frame.
    limit: f64,
    pub is_moving: bool,
}

impl Swings {
    pub fn begin_frame(&mut self, now: f64, is_animated: bool) {
        // After a pause, the first frame counts as a usual one.
        let elapsed = (now - self.time).abs().clamp(4.0, if self.is_moving { f64::MAX } else { 30.0 });
        self.limit = if is_animated { SWING_SPEED * elapsed } else { f64::MAX };
        (self.last, self.time, self.is_moving) = (std::mem::take(&mut self.next), now, false);
    }

    pub fn arc(&mut self, hop: Hop, camera: &Camera) -> Arc {
        let mut arc = hop.arc(camera);
        // Nobody would see a hop of a few pixels swing, and long paths are mostly those.
        if hop.length() < 8.0 * camera.pixel_length(hop.from) {
            return arc;
        }
        let last = self.last.iter().find(|last| last.hop == hop);
        if let Some(last) = last.filter(|last| (arc.bulge - last.bulge).magnitude() > self.limit) {
            arc.bulge = last.bulge + (arc.bulge - last.bulge).normalize_to(self.limit);
            self.is_moving = true;
        }
        self.next.push(arc);
        arc
    }
}

#[derive(Default)]
pub(super) struct Trail {
    pub hops: Vec<Hop>,
}

impl Trail {
    /// `None` if the path goes too far to draw.
    pub fn new(path: &Path) -> Option<Self> {
        let starts = [Point::default()].into_iter().chain(path.landings());
        let hops = starts.zip(&path.0).enumerate().map(|(jump, (from, &direction))| Hop::new(&from, direction, jump));
        Some(Self { hops: hops.collect::<Option<_>>()? })
    }

    /// The point of the floor that an even pace reaches after `position` jumps.
    pub fn ground_at(&self, position: f64) -> World {
        match self.hops.get(position as usize) {
            Some(hop) => hop.from.lerp(hop.to, position.fract()),
            None => self.hops.last().map_or(vec3(0.0, 0.0, 0.0), |hop| hop.to),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::camera::Pose;
    use crate::render::expogo::camera;

    fn camera_at(yaw_degrees: f64, pitch: f64) -> Camera {
        camera().at(Pose { centre: vec3(0.0, 0.0, 0.0), distance: 30.0, yaw: yaw_degrees.to_radians(), pitch })
    }

    /// How far the top of the arc is from the line through its ends, in lengths of the hop, all on screen.
    fn opening(arc: Arc, camera: &Camera) -> f64 {
        let [from, top, to] = [0.0, 0.5, 1.0].map(|t| camera.project(arc.at(t)).unwrap());
        (top - from).perp_dot((to - from).normalize()) * camera.pixel_length(arc.at(0.5)) / arc.hop.length()
    }

    #[test]
    fn no_arc_is_seen_edge_on_from_any_side() {
        for (yaw, pitch) in (0..360).step_by(3).flat_map(|yaw| [0.25, 0.7, 1.2, 1.57].map(|pitch| (yaw, pitch))) {
            let mut camera = camera_at(yaw.into(), pitch);
            for is_flat in [false, true] {
                camera.set_flat(is_flat);
                let camera = camera.at(camera.pose());
                for hop in Trail::new(&"NWSE".parse().unwrap()).unwrap().hops {
                    let arc = hop.arc(&camera);
                    assert!(opening(arc, &camera).abs() > 0.17 && arc.at(0.5).y > 0.0, "{hop:?} at {yaw}, {pitch}");
                }
            }
        }
    }

    #[test]
    fn an_arc_swings_over_as_the_camera_crosses_its_hop_and_then_rests() {
        let hop = Hop::new(&Point::default(), Direction::North, 2).unwrap();
        let (before, after) = (camera_at(-1.0, 0.7), camera_at(1.0, 0.7));
        for (is_animated, expected_frames) in [(true, 5..30), (false, 1..2)] {
            let mut swings = Swings::default();
            let first = opening(swings.arc(hop, &before), &before);
            let frames = (1..100).find(|&frame| {
                swings.begin_frame(16.0 * f64::from(frame), is_animated);
                swings.arc(hop, &after);
                !swings.is_moving
            });
            assert!(expected_frames.contains(&frames.unwrap()));
            assert!(first * opening(swings.arc(hop, &after), &after) < -0.03);
        }
    }
}
