//! The cube's floor, with a soft shadow under what has been built. It glows in High harmonics.

use crate::nanobots::Matrix;
use crate::render::gpu::{OVERLAY, Shader, texture};
use crate::render::{Camera, Frame};
use three_d::{CoreError, Interpolation, vec3};

static SHADER: Shader = Shader { vertex: include_str!("floor.vert"), fragment: include_str!("floor.frag") };

#[derive(Default)]
pub(super) struct Floor {
    /// One byte for each column of the cube, z fastest.
    shadow: Vec<u8>,
}

impl Floor {
    pub fn cast_shadow(&mut self, matrix: &Matrix) {
        self.shadow = matrix.footprint().into_iter().map(|is_covered| 255 * u8::from(is_covered)).collect();
        for _ in 0..4 {
            self.shadow = blur_and_transpose(&self.shadow, matrix.resolution() as usize);
        }
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera, resolution: i32, is_high: bool) -> Result<(), CoreError> {
        let program = frame.program(&SHADER)?;
        let shadow = texture(frame, &self.shadow, [resolution as u32; 2], Interpolation::Linear);
        program.use_uniform("toClip", camera.clip_matrix(vec3(0.0, 0.0, 0.0)));
        program.use_uniform("side", resolution as f32);
        let colour = if is_high { frame.theme.pick(0xf3e3c3, 0x382e26) } else { frame.theme.pick(0xe9e7df, 0x212634) };
        program.use_uniform("colour", colour.rgb);
        program.use_uniform("ink", frame.theme.ink().rgb);
        program.use_texture("shadow", &shadow);
        frame.draw_quads(&program, OVERLAY, 4);
        Ok(())
    }
}

fn blur_and_transpose(square: &[u8], side: usize) -> Vec<u8> {
    let reach = side.div_ceil(40);
    let mut blurred = vec![0; square.len()];
    for (line, values) in square.chunks(side).enumerate() {
        let mut sum: usize = values.iter().take(reach).map(|&value| usize::from(value)).sum();
        for at in 0..side {
            sum += values.get(at + reach).map_or(0, |&value| usize::from(value));
            blurred[at * side + line] = (sum / (2 * reach + 1)) as u8;
            sum -= at.checked_sub(reach).map_or(0, |leaving| usize::from(values[leaving]));
        }
    }
    blurred
}
