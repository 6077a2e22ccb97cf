//! What guides the reader of an attempt: home, the green and red markers, and the cursor with its flights.

use super::palette::{ERROR, NEUTRAL, VALID};
use super::{extent, middle};
use crate::nanobots::attempt::{Marker, Verdict};
use crate::nanobots::{Region, Voxel};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, SOLID, TRANSLUCENT};
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label, World};
use three_d::{CoreError, vec2, vec3};

/// What the next click would do.
pub struct Target {
    pub region: Region,
    /// `None` for a group's first corner, which is not judged.
    pub is_accepted: Option<bool>,
    /// The start, the bend and the end of each move.
    pub moves: Vec<[Voxel; 3]>,
}

#[derive(Default)]
pub struct Guides<'a> {
    pub markers: &'a [Marker],
    /// The layer that the markers are in, if they are cubes in the air. Otherwise they are patches on voxels.
    pub layer: Option<i32>,
    pub are_on_matter: bool,
    pub target: Option<&'a Target>,
}

/// Its colour, and how far it reaches from its cell's centre, across and up. Red is flat, so that shape alone tells them
/// apart.
fn style(verdict: Verdict) -> (Colour, [f64; 2]) {
    match verdict {
        Verdict::Now => (VALID, [0.22, 0.22]),
        Verdict::AfterFlight => (VALID, [0.12, 0.12]),
        Verdict::Refused => (ERROR, [0.22, 0.06]),
    }
}

impl Guides<'_> {
    pub(super) fn draw_in_air(&self, frame: &mut Frame, camera: &Camera, side: i32) -> Result<(), CoreError> {
        let [mut solid, mut translucent] = [(); 2].map(|()| ShapeBatch::new(frame, camera));
        let accent = frame.theme.pick(0x5548e0, 0x9d95ff);
        translucent.ring(vec3(0.5, 0.02, 0.5), [0.38, 0.46], accent.faded(0.8));
        if let Some(pixel) = camera.project(vec3(0.0, 0.0, 0.0)) {
            frame.labels.push(Label::plain("home", pixel + vec2(0.0, 9.0), 11.0, accent));
        }
        if let Some(level) = self.layer.filter(|&layer| layer > 0).map(f64::from) {
            let square =
                [(0, 0), (side, 0), (side, side), (0, side), (0, 0)].map(|(x, z)| vec3(x.into(), level, z.into()));
            translucent.line(&square, 1.2, accent.faded(0.45));
            square.iter().for_each(|&top| translucent.line(&[top, World { y: 0.0, ..top }], 1.0, accent.faded(0.2)));
        }
        for &Marker { cell, verdict } in self.markers.iter().filter(|_| !self.are_on_matter) {
            let (colour, [across, up]) = style(verdict);
            let (reach, [min, max]) = (vec3(across, up, across) / 2.0, extent(Region::at(cell)));
            match self.layer {
                Some(_) => solid.block(middle(cell) - reach, middle(cell) + reach, colour),
                // A marker on a bot goes round it.
                None => translucent.wire_box(min, max, 12.0 * up, colour),
            }
        }
        solid.draw(frame, SOLID)?;
        translucent.draw(frame, TRANSLUCENT)
    }

    /// Call after the ghost is drawn, so that it hides the patches that are behind it.
    pub(super) fn draw_on_matter(&self, frame: &mut Frame, camera: &Camera) -> Result<(), CoreError> {
        let [mut translucent, mut x_ray] = [(); 2].map(|()| ShapeBatch::new(frame, camera));
        for &Marker { cell, verdict } in self.markers.iter().filter(|_| self.are_on_matter) {
            let (colour, [across, up]) = style(verdict);
            for axis in 0..3 {
                let mut reach = vec3(across, up, if axis == 1 { up } else { across });
                reach[axis] = 0.51;
                translucent.face(middle(cell) - reach, middle(cell) + reach, axis, colour);
            }
        }
        if let Some(Target { region, is_accepted, moves }) = self.target {
            let colour = is_accepted.map_or(NEUTRAL, |is_accepted| if is_accepted { VALID } else { ERROR });
            let ([min, max], margin) = (extent(*region), vec3(0.02, 0.02, 0.02));
            translucent.block(min - margin, max + margin, colour.faded(0.55));
            x_ray.wire_box(min - margin, max + margin, 2.0, colour.shaded(0.8));
            moves.iter().for_each(|path| x_ray.line(&path.map(middle), 2.0, VALID.shaded(0.8)));
            let foot = World { y: 0.02, ..(min + max) / 2.0 };
            translucent.line(&[foot, World { y: min.y, ..foot }], 1.5, colour.faded(0.7));
        }
        translucent.draw(frame, TRANSLUCENT)?;
        x_ray.draw(frame, OVERLAY)
    }
}
