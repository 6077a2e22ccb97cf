//! The cursor, the target, the origin and the jumper.

use super::cell_side;
use crate::render::colour::Colour;
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, World};
use three_d::vec3;

pub(super) const GREEN: Colour = Colour::hex(0x25c16f);
pub(super) const RED: Colour = Colour::hex(0xf0424b);

/// Tall, green and ticked where a path exists; squat, red and crossed where none does.
pub(super) fn cursor(batch: &mut ShapeBatch, camera: &Camera, at: World, is_reachable: bool) {
    let side = 0.88 * cell_side(camera, at);
    let (height, colour) = if is_reachable { (side, GREEN) } else { (0.55 * side, RED) };
    batch.block(at - vec3(side, 0.0, side) / 2.0, at + vec3(side / 2.0, height, side / 2.0), colour);
    let right = camera.axes()[0];
    let on_top = |(across, up): (f64, f64)| {
        at + (right * across + vec3(-right.z, 0.0, right.x) * up) * side + vec3(0.0, height, 0.0)
    };
    let strokes = if is_reachable {
        [[(-0.24, 0.0), (-0.06, -0.2)], [(-0.08, -0.2), (0.25, 0.2)]]
    } else {
        [[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]]
    };
    strokes.into_iter().for_each(|stroke| batch.line(&stroke.map(on_top), 2.5, Colour::WHITE));
}

/// A ring that stays wide enough on screen to drag.
pub(super) fn target(batch: &mut ShapeBatch, camera: &Camera, at: World, colour: Colour) {
    let side = cell_side(camera, at).max(24.0 * camera.pixel_length(at));
    batch.ring(at, [0.0, 0.5 * side], colour.faded(0.16));
    batch.ring(at, [0.5 * side, 0.6 * side], colour);
}

pub(super) fn origin(batch: &mut ShapeBatch, camera: &Camera, at: World, colour: Colour) {
    let side = cell_side(camera, at);
    batch.ring(at, [0.2 * side, 0.3 * side], colour);
}

pub(super) fn jumper(batch: &mut ShapeBatch, camera: &Camera, at: World, colour: Colour) {
    let side = (0.46 * cell_side(camera, at)).max(12.0 * camera.pixel_length(at));
    batch.cube(at + World::unit_y() * side / 2.0, side, colour.mixed(Colour::WHITE, 0.2));
}
