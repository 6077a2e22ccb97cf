//! One layer seen from above.

use crate::nanobots::{Matrix, Replay, Voxel};
use crate::render::colour::Colour;

pub const BUILT: Colour = Colour::hex(0x6a63f0);
/// Translucent, to suit a light or a dark page.
pub const TO_FILL: Colour = Colour { alpha: 0.35, ..Colour::hex(0x8b93b8) };
pub const TO_VOID: Colour = Colour::hex(0xe08a5a);
const BOT: Colour = Colour::hex(0x14c2b4);

/// RGBA, one pixel to a voxel, with x to the right and z upwards. It shows the bots within reach of the layer.
pub fn draw(replay: &Replay, target: &Matrix, layer: i32) -> Vec<u8> {
    let side = target.resolution();
    let layer = layer.clamp(0, side - 1);
    let colours = [[0; 4], TO_FILL.bytes(), TO_VOID.bytes(), BUILT.bytes()];
    let voxels = (0..side).rev().flat_map(|z| (0..side).map(move |x| Voxel::new(x, layer, z)));
    let state = |voxel| 2 * usize::from(replay.matrix().is_full(voxel)) + usize::from(target.is_full(voxel));
    let mut pixels: Vec<[u8; 4]> = voxels.map(|voxel| colours[state(voxel)]).collect();
    let reach = side / 80;
    for bot in replay.state().bots.iter().filter(|bot| (bot.position.y - layer).abs() <= 1) {
        let around = |centre: i32| (centre - reach).max(0)..=(centre + reach).min(side - 1);
        for (x, z) in around(bot.position.x).flat_map(|x| around(bot.position.z).map(move |z| (x, z))) {
            pixels[((side - 1 - z) * side + x) as usize] = BOT.bytes();
        }
    }
    pixels.into_flattened()
}
