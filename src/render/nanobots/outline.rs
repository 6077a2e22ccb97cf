//! Frames a model tightly, in a way that still holds it when the camera is turned round it.

use super::{HOME, extent};
use crate::nanobots::{Matrix, Region};
use crate::render::camera::Pose;
use crate::render::{Camera, World};
use std::f64::consts::TAU;
use three_d::{InnerSpace, vec2, vec3};

/// The model is cut into this many slices, each with its own circle.
const SLICES: usize = 32;
/// In voxels, for the bots that fill the top layer from above.
const HEADROOM: f64 = 2.0;
/// The camera goes back by up to this factor to show where the bots start.
const MAX_DETOUR: f64 = 1.15;

/// Points on circles round the upright axis of `bounds`. Their hull holds the models, which lie within `bounds`.
pub(super) fn outline(models: &[&Matrix], bounds: Region) -> Vec<World> {
    const SIDES: u8 = 24;
    let [min, max] = extent(bounds);
    let centre = (min + max) / 2.0;
    let thickness = (max.y / SLICES as f64).ceil();
    let mut radii = [0f64; SLICES];
    for [low, high] in models.iter().flat_map(|model| model.runs()).map(extent) {
        let reach = vec2((centre.x - low.x).max(high.x - centre.x), (centre.z - low.z).max(high.z - centre.z));
        let radius = &mut radii[(low.y / thickness) as usize];
        *radius = radius.max(reach.magnitude());
    }
    let mut points = Vec::new();
    for (slice, radius) in (0..).map(f64::from).zip(radii).filter(|&(_, radius)| radius > 0.0) {
        for side in 0..SIDES {
            let (sin, cos) = (TAU * f64::from(side) / f64::from(SIDES)).sin_cos();
            let heights = [slice, slice + 1.0].map(|level| max.y.min(level * thickness));
            points.extend(heights.map(|y| vec3(centre.x + radius * cos, y, centre.z + radius * sin)));
        }
    }
    points.push(World { y: max.y + HEADROOM, ..centre });
    points
}

/// Frames `points` from the default angle, and the origin too unless that would leave them small.
pub(super) fn framed(camera: &Camera, points: &[World]) -> Pose {
    let with = |more: &[World]| camera.framed(HOME, points.iter().chain(more).copied());
    let [tight, wide] = [with(&[]), with(&[vec3(0.0, 0.0, 0.0)])];
    let pose = if wide.distance < MAX_DETOUR * tight.distance { wide } else { tight };
    // The pivot slides along the line of sight to the outline's axis, which leaves the picture as it is.
    let (forward, axis) = (camera.at(pose).axes()[2], points.iter().sum::<World>() / points.len() as f64);
    let level = World { y: 0.0, ..forward };
    let slide = (axis - pose.centre).dot(level) / level.magnitude2();
    Pose { centre: pose.centre + forward * slide, distance: pose.distance + slide, ..pose }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nanobots::gallery;
    use crate::render::Pixel;

    #[test]
    fn every_gallery_model_fills_the_picture_and_stays_in_it_from_any_side() {
        for (entry, size) in
            gallery::ENTRIES.iter().flat_map(|entry| [(entry, vec2(900.0, 500.0)), (entry, vec2(350.0, 420.0))])
        {
            let model = entry.generate();
            let mut camera = super::super::camera();
            camera.resize(size);
            camera.go_to(framed(&camera, &outline(&[&model], model.bounds().unwrap())), false);
            for turn in 0..6 {
                let corners = model.runs().flat_map(extent);
                let pixels: Vec<Pixel> = corners.map(|corner| camera.project(corner).unwrap()).collect();
                let span = |axis: usize| {
                    let shares = pixels.iter().map(|pixel| pixel[axis] / size[axis]);
                    let (low, high) = (shares.clone().fold(1.0, f64::min), shares.fold(0.0, f64::max));
                    assert!(low > 0.0 && high < 1.0, "{} is cropped after {turn} turns", entry.name);
                    high - low
                };
                assert!(span(0).max(span(1)) > 0.6 || turn > 0, "{} is small", entry.name);
                camera.orbit(vec2(130.0, 0.0));
            }
        }
    }
}
