//! The cube's floor and the shadows on it. It glows in High harmonics.

use super::shadows::{Shadows, shadowed_shaders};
use crate::render::gpu::{OVERLAY, Shader};
use crate::render::{Camera, Frame};
use three_d::{Blend, CoreError, RenderStates, vec2, vec3, vec4};

static SHADERS: [Shader; 2] = shadowed_shaders!("floor.vert", "floor.frag");

/// `strength` is that of the shadows, from 0 to 1.
pub(super) fn draw(
    frame: &mut Frame,
    camera: &Camera,
    shadows: &Shadows,
    strength: f32,
    is_high: bool,
) -> Result<(), CoreError> {
    let program = shadows.program(frame, &SHADERS)?;
    program.use_uniform("toClip", camera.clip_matrix(vec3(0.0, 0.0, 0.0)));
    // It reaches further where the sun's shadows fall.
    program.use_uniform("area", vec4(-0.42, -0.14, 1.14, 1.62) * shadows.resolution() as f32);
    let colour = if is_high { frame.tint(0xf6e6c4, 0x453828) } else { frame.tint(0xedebe4, 0x2c3344) };
    program.use_uniform("strength", strength);
    program.use_uniform("pixels", vec2(frame.viewport.width as f32, frame.viewport.height as f32));
    program.use_uniform("colour", colour.rgb);
    program.use_uniform("background", frame.background.rgb);
    program.use_uniform("ink", frame.theme.ink().rgb);
    frame.draw_quads(&program, RenderStates { blend: Blend::Disabled, ..OVERLAY }, 4);
    Ok(())
}
