//! Places a camera so that its subject fills the part of the picture that no control covers.

use super::camera::{Camera, Pose};
use super::{Pixel, World};
use three_d::{InnerSpace, vec2, vec3};

/// The fraction of the free width or height that framed points fill.
const FILL: f64 = 0.9;
/// The eye stays this fraction of the subject's depth in front of it, or a pole seen from its end would touch the lens.
const CLEARANCE: f64 = 0.25;
/// Centring changes the distance a little, and the distance changes the centring.
const REFINEMENTS: usize = 8;

impl Camera {
    /// The top left and bottom right corners of the picture less its insets, which take at most half of each side.
    pub(super) fn free_area(&self) -> [Pixel; 2] {
        let (size, [top, right, bottom, left]) = (self.size(), self.insets());
        let span = |side: f64, before: f64, after: f64| {
            let scale = (0.5 * side / (before + after)).min(1.0);
            [before * scale, side - after * scale]
        };
        let ([left, right], [top, bottom]) = (span(size.x, left, right), span(size.y, top, bottom));
        [vec2(left, top), vec2(right, bottom)]
    }

    /// A pose with the angles of `pose`, and at least its distance, that has `points` centred in the free area.
    pub(super) fn framed(&self, pose: Pose, points: impl IntoIterator<Item = World>) -> Pose {
        let trial = self.at(pose);
        let (pose, axes) = (trial.pose(), trial.axes());
        // From here on, coordinates run right, up and forward from the pose's centre.
        let local = |point: World| World::from(axes.map(|axis| axis.dot(point - pose.centre)));
        let points: Vec<World> = points.into_iter().map(local).collect();
        if points.is_empty() {
            return pose;
        }
        let range = |measure: &dyn Fn(&World) -> f64| {
            points.iter().map(measure).fold([f64::MAX, f64::MIN], |[low, high], next| [low.min(next), high.max(next)])
        };
        let slope = |pixel: Pixel| vec2(axes[0].dot(trial.ray(pixel)), axes[1].dot(trial.ray(pixel)));
        let [first, last] = self.free_area().map(slope);
        let (middle, reach) = ((first + last) / 2.0, (last - first).map(|span| span.abs() * FILL / 2.0));

        // On each axis, the eye can come as near as where the two planes that touch the points meet.
        let nearest = |axis: usize| {
            let [low, _] = range(&|point| point[axis] - (middle[axis] - reach[axis]) * point.z);
            let [_, high] = range(&|point| point[axis] - (middle[axis] + reach[axis]) * point.z);
            (low - high) / (2.0 * reach[axis])
        };
        let [front, back] = range(&|point| point.z);
        let nearest = nearest(0).min(nearest(1)).min(front - CLEARANCE * (back - front));
        let depth = (front + back) / 2.0;
        let distance_from = |eye: World| match self.anchors_to_ground() {
            true => -(pose.centre.y + eye.y * axes[1].y) / axes[2].y - eye.z,
            false => depth - eye.z,
        };

        let mut eye = vec3(points[0].x, points[0].y, nearest.min(depth - pose.distance));
        for round in 0..REFINEMENTS {
            if round > 0 {
                eye.z = nearest.min(eye.z + distance_from(eye) - pose.distance);
            }
            for axis in [0, 1, 0, 1] {
                // A step of Newton's method. Each outermost point moves in inverse proportion to its depth.
                let seen = points.iter().map(|point| vec2(point[axis] - eye[axis], 1.0) / (point.z - eye.z));
                let outermost = [-1.0, 1.0].map(|side| {
                    seen.clone().reduce(|best, next| if side * next.x > side * best.x { next } else { best })
                });
                let sum: Pixel = outermost.into_iter().flatten().sum();
                eye[axis] += (sum.x - 2.0 * middle[axis]) / sum.y;
            }
        }
        let distance = distance_from(eye);
        let centre = pose.centre + axes[0] * eye.x + axes[1] * eye.y + axes[2] * (eye.z + distance);
        Pose { centre, distance, ..pose }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::camera::Limits;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::render::seeded())]

        #[test]
        fn framed_points_are_centred_in_the_free_area_and_fill_it_unless_that_is_too_near(
            corners in prop::collection::vec([-1.0..1.0, 0.0..0.6, -1.0..1.0f64], 1..12),
            scale in prop::sample::select(vec![0.5, 10.0, 1e3, 1e12]),
            (yaw, pitch) in (-3.0..3.0, 0.25..1.57),
            (width, height) in (300.0..1200.0, 300.0..700.0),
            insets in [0.0..70.0, 0.0..70.0, 0.0..70.0, 0.0..70.0f64],
            anchors_to_ground: bool,
        ) {
            let pose = Pose { centre: vec3(0.0, 0.0, 0.0), distance: 12.0, yaw, pitch };
            let limits = Limits { distance: [1.0, 1e15], pitch: [0.1, 1.57], reach: 1e15, anchors_to_ground };
            let mut camera = Camera::new(pose, limits);
            camera.resize(vec2(width, height));
            camera.set_insets(insets);
            // A subject stands on the ground.
            let with_foot = |[x, y, z]: [f64; 3]| [vec3(x, y, z) * scale, vec3(x, 0.0, z) * scale];
            let points: Vec<World> = corners.into_iter().flat_map(with_foot).collect();
            let framed = camera.framed(pose, points.clone());
            camera.go_to(framed, false);

            let pixels: Vec<Pixel> = points.iter().map(|&point| camera.project(point).unwrap()).collect();
            let [top, right, bottom, left] = insets;
            let mut fill: f64 = 0.0;
            for (axis, start, end) in [(0, left, width - right), (1, top, height - bottom)] {
                let low = pixels.iter().map(|pixel| pixel[axis]).fold(f64::MAX, f64::min);
                let high = pixels.iter().map(|pixel| pixel[axis]).fold(f64::MIN, f64::max);
                prop_assert!(((low - start) - (end - high)).abs() < 2.0, "{low}..{high} in {start}..{end}");
                fill = fill.max((high - low) / (end - start));
            }
            prop_assert!(fill < 0.91 && framed.distance > 11.9, "{fill} at {}", framed.distance);
            let depths = points.iter().map(|&point| camera.clip(point).w);
            let is_end_on = depths.clone().fold(0.0, f64::max) > 4.9 * depths.fold(f64::MAX, f64::min);
            prop_assert!(fill > 0.89 || framed.distance < 12.1 || is_end_on, "{fill} at {}", framed.distance);
            prop_assert!(!anchors_to_ground || framed.centre.y.abs() < 1e-9 * framed.distance);
            prop_assert_eq!((framed.yaw, framed.pitch), (yaw, pitch));
        }
    }
}
