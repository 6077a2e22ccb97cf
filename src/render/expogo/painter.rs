//! What the parts of the picture share while a frame is drawn.

use super::labels::{Labels, Rect};
use super::strokes::{FLOOR, Paint, Strokes};
use crate::render::camera::FAR;
use crate::render::colour::Colour;
use crate::render::{Camera, Frame, Label, Pixel, Theme, World};
use three_d::{InnerSpace, vec2, vec3};

pub(super) const GREEN: Colour = Colour::hex(0x1fc46e);
pub(super) const RED: Colour = Colour::hex(0xf4434f);

/// A point of the world as the camera sees it.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Pixel,
    /// 1 at the camera's centre.
    pub depth: f64,
    /// The size of markers here. It is 1 at a usual zoom, and never so small that they cannot be made out.
    pub scale: f64,
    /// The length in the world of a pixel.
    pub pixel: f64,
}

/// `cell` is the side of a cell in the world, which grows as the plane is halved.
pub(super) fn spot(camera: &Camera, cell: f64, point: World) -> Option<Spot> {
    let (at, depth) = (camera.project(point)?, camera.clip(point).w);
    let (pixel, size) = (camera.pixel_length(point), camera.size());
    let least = 0.8 * (size.x.min(size.y) / 400.0).clamp(0.5, 1.0);
    let zoom = (cell * depth / pixel / 62.0).clamp(least, 1.4);
    (depth < FAR).then_some(Spot { at, depth, scale: zoom * depth.recip().clamp(0.4, 1.5), pixel })
}

pub(super) struct Painter<'a> {
    pub camera: &'a Camera,
    pub theme: Theme,
    pub strokes: Strokes,
    pub labels: Labels,
    patch: Colour,
    cell: f64,
}

impl<'a> Painter<'a> {
    pub fn new(frame: &Frame, camera: &'a Camera, cell: f64) -> Self {
        let (strokes, labels) = (Strokes::new(frame), Labels::new(frame.size));
        let patch = frame.tint(0xffffff, 0x171b26).faded(0.82);
        Self { camera, theme: frame.theme, strokes, labels, patch, cell }
    }

    pub fn spot(&self, point: World) -> Option<Spot> {
        spot(self.camera, self.cell, point)
    }

    /// Where a point's shadow falls. The light turns with the camera, so that nothing hides its own shadow.
    pub fn shadow_of(&self, point: World) -> World {
        let [right, nearer] = floor_axes(self.camera);
        World { y: 0.0, ..point } + (nearer * 0.42 - right * 0.22) * point.y
    }

    pub fn shadow_colour(&self) -> Colour {
        if self.theme == Theme::Light { Colour::hex(0x2f2a80).faded(0.27) } else { Colour::hex(0x030409).faded(0.7) }
    }

    /// The axes of a circle that lies on the floor at `spot`, and is `radius` pixels wide.
    pub fn floor_circle(&self, spot: Spot, radius: f64) -> [Pixel; 2] {
        let ray = self.camera.ray(spot.at);
        let [right, up, forward] = self.camera.axes();
        let step = |along: World| {
            let change = along - ray * along.dot(forward);
            vec2(change.dot(right), -change.dot(up)) * radius
        };
        floor_axes(self.camera).map(step)
    }

    /// Coloured text, on a patch of the background that sets it off from a map.
    pub fn caption(&mut self, text: String, rect: Rect, size: f64, colour: Colour, opacity: f64) {
        let label = Label::plain(text, rect.centre, size, colour.mixed(self.theme.ink(), 0.25).faded(opacity));
        self.labels.add(rect, label.on(self.patch.faded(opacity)).within(2.0 * rect.reach.x - size));
    }

    pub fn disc(&mut self, spot: Spot, radius: f64, paint: Paint) {
        self.strokes.ellipse(spot.at, self.floor_circle(spot, radius), FLOOR, paint);
    }
}

/// The directions along the floor that are rightwards and towards the viewer.
pub(super) fn floor_axes(camera: &Camera) -> [World; 2] {
    let right = camera.axes()[0];
    [right, vec3(right.z, 0.0, -right.x)]
}
