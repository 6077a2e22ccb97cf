//! An orbit camera. It stays precise at any scale by measuring from its centre, in units of its distance.

use super::{World, ease_in_out, progress};
use three_d::{InnerSpace, Mat4, Matrix4, Vector2, Vector4, VectorSpace, vec2, vec3, vec4};

pub type Pixel = Vector2<f64>;

/// For a view of about 32° across the picture's shorter side.
const FOCAL_LENGTH: f64 = 3.5;
pub(super) const NEAR: f64 = 0.02;
pub(super) const FAR: f64 = 60.0;
const RADIANS_PER_PIXEL: f64 = 0.007;
const TRANSITION_MS: f64 = 500.0;
const TRANSITION_MS_PER_DOUBLING: f64 = 45.0;
/// The fraction of the picture that fitted points fill.
const FIT: f64 = 0.86;
/// Pixels kept free for labels at the edge. A small picture keeps fewer, so that fitted points always count as seen.
const LABEL_MARGIN: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub centre: World,
    pub distance: f64,
    /// Radians clockwise from looking along +z.
    pub yaw: f64,
    /// Radians below the horizon.
    pub pitch: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub distance: [f64; 2],
    pub pitch: [f64; 2],
    /// The centre stays within this distance of the origin on each axis.
    pub reach: f64,
    /// Whether panning and zooming keep a point of the plane y = 0 under the pointer, not one of the view plane.
    pub anchors_to_ground: bool,
}

#[derive(Clone, Debug)]
pub struct Camera {
    pose: Pose,
    limits: Limits,
    size: Pixel,
    insets: [f64; 4],
    is_flat: bool,
    transition: Option<Transition>,
    /// Right, up and forward, derived from `pose`.
    axes: [World; 3],
}

/// An animated move, which starts at the first call of `advance`.
#[derive(Clone, Copy, Debug)]
struct Transition {
    from: Pose,
    to: Pose,
    start: Option<f64>,
}

impl Camera {
    pub(super) fn new(pose: Pose, limits: Limits) -> Self {
        let (size, axes) = (vec2(500.0, 500.0), [pose.centre; 3]);
        let mut camera = Self { pose, limits, size, insets: [0.0; 4], is_flat: false, transition: None, axes };
        camera.set(pose);
        camera
    }

    /// A copy of this camera, at rest at `pose`.
    pub(super) fn at(&self, pose: Pose) -> Self {
        let mut camera = self.clone();
        camera.go_to(pose, false);
        camera
    }

    pub(super) fn size(&self) -> Pixel {
        self.size
    }

    pub(super) fn insets(&self) -> [f64; 4] {
        self.insets
    }

    /// The pixels that controls cover at the top, right, bottom and left. Framing leaves them free.
    pub fn set_insets(&mut self, insets: [f64; 4]) {
        self.insets = insets.map(|inset| inset.max(0.0));
    }

    pub(super) fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// From its next move on, a flat camera looks straight down with +z up the picture, and orbiting pans it.
    pub(super) fn set_flat(&mut self, is_flat: bool) {
        self.is_flat = is_flat;
    }

    pub(super) fn anchors_to_ground(&self) -> bool {
        self.limits.anchors_to_ground
    }

    /// In square pixels.
    pub(super) fn area(&self) -> f64 {
        self.size.x * self.size.y
    }

    pub fn resize(&mut self, size: Pixel) {
        self.size = size.map(|side| side.max(1.0));
    }

    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The pose at the end of the current transition, if any.
    pub(super) fn destination(&self) -> Pose {
        self.transition.map_or(self.pose, |transition| transition.to)
    }

    pub(super) fn axes(&self) -> [World; 3] {
        self.axes
    }

    fn set(&mut self, pose: Pose) {
        let Limits { distance, pitch, reach, .. } = self.limits;
        self.pose = Pose {
            centre: pose.centre.map(|part| part.clamp(-reach, reach)),
            distance: pose.distance.clamp(distance[0], distance[1]),
            pitch: pose.pitch.clamp(pitch[0], pitch[1]),
            yaw: pose.yaw,
        };
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (pose.yaw.sin_cos(), self.pose.pitch.sin_cos());
        self.axes = [
            vec3(cos_yaw, 0.0, -sin_yaw),
            vec3(sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch),
            vec3(sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch),
        ];
    }

    pub(super) fn go_to(&mut self, pose: Pose, is_animated: bool) {
        let pose = if self.is_flat { Pose { yaw: 0.0, pitch: self.limits.pitch[1], ..pose } } else { pose };
        self.transition = is_animated.then_some(Transition { from: self.pose, to: pose, start: None });
        if !is_animated {
            self.set(pose);
        }
    }

    /// Turns the jumps that it has made since it was at `start` into one animated move.
    pub fn ease_from(&mut self, start: Pose) {
        let end = self.destination();
        self.set(start);
        self.go_to(end, end != start);
    }

    /// Keeps the centre on a moving subject, even during a transition.
    pub(super) fn track(&mut self, subject: World) {
        match &mut self.transition {
            Some(transition) => transition.to.centre = subject,
            None => self.set(Pose { centre: subject, ..self.pose }),
        }
    }

    /// Maps the centre and the distance through `map`, including those at both ends of a transition.
    pub(super) fn transform(&mut self, map: impl Fn(World, f64) -> (World, f64)) {
        let mapped = |pose: Pose| {
            let (centre, distance) = map(pose.centre, pose.distance);
            Pose { centre, distance, ..pose }
        };
        self.transition = self.transition.map(|transition| Transition {
            from: mapped(transition.from),
            to: mapped(transition.to),
            ..transition
        });
        self.set(mapped(self.pose));
    }

    /// Advances the transition. Returns false once there is none.
    pub fn advance(&mut self, now: f64) -> bool {
        let Some(Transition { from, to, start }) = &mut self.transition else { return false };
        let (from, to) = (*from, *to);
        let t = ease_in_out(progress(
            now,
            *start.get_or_insert(now),
            TRANSITION_MS + TRANSITION_MS_PER_DOUBLING * (to.distance / from.distance).log2().abs(),
        ));
        if t >= 1.0 {
            self.go_to(to, false);
            return false;
        }
        let ratio = to.distance / from.distance;
        let distance = from.distance * ratio.powf(t);
        // Across a change of scale, moving the centre in proportion to the distance keeps both ends in view.
        let travelled = if (0.5..2.0).contains(&ratio) { t } else { (ratio.powf(t) - 1.0) / (ratio - 1.0) };
        let turn = (to.yaw - from.yaw).sin().atan2((to.yaw - from.yaw).cos());
        let (yaw, pitch) = (from.yaw + turn * t, from.pitch + (to.pitch - from.pitch) * t);
        self.set(Pose { centre: from.centre.lerp(to.centre, travelled), distance, yaw, pitch });
        true
    }

    pub fn orbit(&mut self, drag: Pixel) {
        if self.is_flat {
            return self.pan(self.size / 2.0, self.size / 2.0 + drag);
        }
        let turn = drag * RADIANS_PER_PIXEL;
        self.go_to(Pose { yaw: self.pose.yaw + turn.x, pitch: self.pose.pitch + turn.y, ..self.pose }, false);
    }

    /// Drags what is under `from` to `to`.
    pub fn pan(&mut self, from: Pixel, to: Pixel) {
        let shift = (self.anchor(from) - self.anchor(to)) * self.pose.distance;
        self.go_to(Pose { centre: self.pose.centre + shift, ..self.pose }, false);
    }

    /// Multiplies the distance, keeping what is under `at` in place.
    pub fn zoom(&mut self, factor: f64, at: Pixel) {
        let distance = (self.pose.distance * factor).clamp(self.limits.distance[0], self.limits.distance[1]);
        let centre = self.pose.centre + self.anchor(at) * (self.pose.distance - distance);
        self.go_to(Pose { centre, distance, ..self.pose }, false);
    }

    /// The point that a gesture at `pixel` keeps under the pointer, from the centre and in units of the distance.
    fn anchor(&self, pixel: Pixel) -> World {
        const MAX_ANCHOR_DEPTH: f64 = 4.0;
        let (ray, forward) = (self.ray(pixel), self.axes[2]);
        if !self.limits.anchors_to_ground {
            return ray - forward;
        }
        let depth = forward.y / ray.y.min(forward.y / MAX_ANCHOR_DEPTH);
        World { y: 0.0, ..ray * depth - forward }
    }

    pub(super) fn focal(&self) -> Pixel {
        self.size.map(|side| FOCAL_LENGTH * self.size.x.min(self.size.y) / side)
    }

    /// The direction seen at `pixel`, scaled to advance one unit in depth.
    pub(super) fn ray(&self, pixel: Pixel) -> World {
        let ([right, up, forward], focal) = (self.axes, self.focal());
        forward
            + right * (2.0 * pixel.x / self.size.x - 1.0) / focal.x
            + up * (1.0 - 2.0 * pixel.y / self.size.y) / focal.y
    }

    pub(super) fn eye(&self) -> World {
        self.pose.centre - self.axes[2] * self.pose.distance
    }

    /// Where `pixel` meets the plane y = 0, unless that is above the horizon or beyond the far plane.
    pub(super) fn ground_at(&self, pixel: Pixel) -> Option<World> {
        let ray = self.ray(pixel);
        let depth = -self.eye().y / ray.y;
        let offset = ray * depth - self.axes[2] * self.pose.distance;
        (0.0..FAR).contains(&(depth / self.pose.distance)).then(|| self.pose.centre + offset)
    }

    /// Clip coordinates; `w` is the depth, 1 at the centre.
    pub(super) fn clip(&self, point: World) -> Vector4<f64> {
        self.clip_offset((point - self.pose.centre).extend(1.0))
    }

    fn clip_offset(&self, offset: Vector4<f64>) -> Vector4<f64> {
        let [x, y, depth] = self.axes.map(|axis| axis.dot(offset.truncate()) / self.pose.distance);
        let (depth, focal) = (depth + offset.w, self.focal());
        vec4(x * focal.x, y * focal.y, (depth * (FAR + NEAR) - 2.0 * FAR * NEAR * offset.w) / (FAR - NEAR), depth)
    }

    /// Maps coordinates measured from `origin` to clip coordinates.
    pub(super) fn clip_matrix(&self, origin: World) -> Mat4 {
        let columns =
            [World::unit_x(), World::unit_y(), World::unit_z()].map(|axis| self.clip_offset(axis.extend(0.0)));
        let [x, y, z, w] =
            [columns[0], columns[1], columns[2], self.clip(origin)].map(|column| column.map(|part| part as f32));
        Matrix4::from_cols(x, y, z, w)
    }

    /// `None` behind the camera.
    pub(super) fn project(&self, point: World) -> Option<Pixel> {
        let clip = self.clip(point);
        (clip.w > NEAR)
            .then(|| vec2((1.0 + clip.x / clip.w) * self.size.x, (1.0 - clip.y / clip.w) * self.size.y) / 2.0)
    }

    /// Whether `point` is in the picture, with room for a label.
    pub(super) fn sees(&self, point: World) -> bool {
        let clip = self.clip(point);
        let reach = self.size.map(|side| clip.w * (1.0 - 2.0 * LABEL_MARGIN / side).max(FIT.sqrt()));
        clip.x.abs() < reach.x && clip.y.abs() < reach.y && clip.w < FAR
    }

    /// The length in the world that one pixel covers at `point`.
    pub(super) fn pixel_length(&self, point: World) -> f64 {
        2.0 * self.clip(point).w.max(NEAR) * self.pose.distance / (self.focal().y * self.size.y)
    }

    /// `pose`, moved back just far enough to see all of `points`.
    pub(super) fn fitted(&self, pose: Pose, points: impl IntoIterator<Item = World>) -> Pose {
        let mut trial = self.clone();
        trial.set(pose);
        let needed = points.into_iter().map(|point| {
            let [x, y, depth] = trial.axes.map(|axis| axis.dot(point - pose.centre));
            (x.abs() * self.focal().x).max(y.abs() * self.focal().y) / FIT - depth
        });
        Pose { distance: needed.fold(pose.distance, f64::max), ..pose }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(centre: World, distance: f64, yaw: f64, pitch: f64) -> Camera {
        let limits = Limits { distance: [1.0, 1e13], pitch: [0.1, 1.57], reach: 1e13, anchors_to_ground: true };
        let mut camera = Camera::new(Pose { centre, distance, yaw, pitch }, limits);
        camera.resize(vec2(800.0, 500.0));
        camera
    }

    fn parse_float(text: &str) -> Option<f64> {
        text.parse().ok()
    }

    #[test]
    fn a_view_written_as_text_shows_the_same_picture() {
        for (far, distance, yaw) in [(0.0, 1.5, 0.3), (1e12, 30.0, -7.0), (3.3, 1e11, 4.0)] {
            let written = camera(vec3(far + 0.123_456, 0.0, -far), distance, yaw, 0.777_777);
            let mut read = camera(vec3(0.0, 0.0, 0.0), 20.0, 0.0, 0.8);
            read.set_view(&written.view(), parse_float).unwrap();
            let point = vec3(far + distance / 9.0, 0.0, -far - distance / 7.0);
            assert!((read.project(point).unwrap() - written.project(point).unwrap()).magnitude() < 0.5);
        }
    }

    #[test]
    fn a_short_view_keeps_the_rest_and_a_wrong_one_changes_nothing() {
        let mut camera = camera(vec3(1.0, 0.0, 2.0), 20.0, 0.0, 0.8);
        camera.set_view(" 90deg  45° ", parse_float).unwrap();
        for wrong in ["", "1", "1,2,3,4", "1,2,0", "1,NaN", "inf,2", "a,b", "1,2,3,4,5,6,7"] {
            assert!(camera.set_view(wrong, parse_float).is_err(), "{wrong}");
        }
        assert_eq!(camera.view(), "90,45,20,1,0,2");
    }

    #[test]
    fn x_runs_right_and_z_away() {
        let camera = camera(vec3(0.0, 0.0, 0.0), 20.0, 0.0, 0.8);
        assert_eq!(camera.project(vec3(0.0, 0.0, 0.0)), Some(vec2(400.0, 250.0)));
        assert!(camera.project(vec3(1.0, 0.0, 0.0)).unwrap().x > 400.0);
        assert!(camera.project(vec3(0.0, 0.0, 1.0)).unwrap().y < 250.0);
    }

    #[test]
    fn a_point_is_seen_only_with_room_for_its_label_and_always_once_fitted() {
        let mut camera = camera(vec3(0.0, 0.0, 0.0), 20.0, 0.0, 1.2);
        let sees = |x, y| camera.sees(camera.ground_at(vec2(x, y)).unwrap());
        assert!(sees(400.0, 16.0) && sees(784.0, 250.0) && !sees(400.0, 10.0) && !sees(790.0, 250.0));
        let far = vec3(90.0, 0.0, -70.0);
        camera.resize(vec2(100.0, 60.0));
        camera.go_to(camera.fitted(camera.pose(), [far]), false);
        assert!(camera.sees(far));
    }

    #[test]
    fn picking_inverts_projection_far_from_the_origin() {
        for (far, yaw, pitch) in [(0.0, 0.0, 1.5), (1e9, 2.0, 0.3), (-1e12, -1.0, 0.8)] {
            let mut camera = camera(vec3(far, 0.0, -far), 30.0, yaw, pitch);
            let point = vec3(far + 3.0, 0.0, -far - 2.0);
            let pixel = camera.project(point).unwrap();
            camera.zoom(0.5, pixel);
            camera.pan(pixel, pixel + vec2(30.0, 10.0));
            assert!((camera.ground_at(pixel + vec2(30.0, 10.0)).unwrap() - point).magnitude() < 0.01);
        }
    }
}
