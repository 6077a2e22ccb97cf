//! Draws bots as small characters that always face the camera.

use crate::render::colour::Colour;
use crate::render::gpu::{SOLID, Shader};
use crate::render::{Camera, Frame, World};
use three_d::{CoreError, InnerSpace, Vec4, VertexBuffer, vec4};

static SHADER: Shader = Shader { vertex: include_str!("bot.vert"), fragment: include_str!("bot.frag") };

pub(super) struct Sprite {
    pub centre: World,
    /// In voxels.
    pub width: f64,
    /// Towards what it looks at, or zero to look at the camera.
    pub gaze: World,
    pub colour: Colour,
    /// Whether it shows clearly through the model.
    pub is_on_top: bool,
}

pub(super) fn draw(frame: &mut Frame, camera: &Camera, sprites: &mut [Sprite]) -> Result<(), CoreError> {
    if sprites.is_empty() {
        return Ok(());
    }
    let [right, up, forward] = camera.axes();
    sprites
        .sort_by_cached_key(|sprite| (i64::from(sprite.is_on_top) << 40) - (sprite.centre.dot(forward) * 16.0) as i64);
    let mut attributes: [Vec<Vec4>; 3] = Default::default();
    for sprite in sprites.iter() {
        let gaze = sprite.gaze / sprite.gaze.magnitude().max(1.0);
        // It is as near as the front of its voxel, so that the floor and its neighbours do not slice it.
        let depth = camera.clip(sprite.centre - forward * sprite.width.max(1.0) * 0.8);
        for (x, y) in [(-1.3, -1.2), (1.3, -1.2), (1.3, 1.7), (-1.3, 1.7)] {
            let mut corner = camera.clip(sprite.centre + (right * x + up * y) * sprite.width / 2.0);
            corner.z = if sprite.is_on_top { -0.999 } else { depth.z / depth.w } * corner.w;
            attributes[0].push(corner.map(|part| part as f32));
            attributes[1].push(vec4(x, y, gaze.dot(right), gaze.dot(up)).map(|part| part as f32));
            attributes[2].push(sprite.colour.rgb.extend(sprite.colour.alpha));
        }
    }
    let program = frame.program(&SHADER)?;
    let buffers = attributes.map(|data| VertexBuffer::new_with_data(frame.context(), &data));
    for (name, buffer) in ["position", "place", "colour"].into_iter().zip(&buffers) {
        program.use_vertex_attribute(name, buffer);
    }
    frame.draw_quads(&program, SOLID, buffers[0].vertex_count());
    Ok(())
}
