//! Rounded rectangles, drawn flat and in the order given.

use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, Shader};
use crate::render::{Frame, Pixel};
use three_d::{CoreError, Vec4, VertexBuffer, vec2, vec4};

static SHADER: Shader =
    Shader { vertex: include_str!("rounded_rect.vert"), fragment: include_str!("rounded_rect.frag") };

#[derive(Default)]
pub(super) struct RoundedRects {
    corners: Vec<Vec4>,
    shapes: Vec<Vec4>,
    colours: Vec<Vec4>,
}

impl RoundedRects {
    pub fn add(&mut self, centre: Pixel, size: Pixel, radius: f64, colour: Colour) {
        self.add_blurred(centre, size, radius, 0.0, colour);
    }

    pub fn add_blurred(&mut self, centre: Pixel, size: Pixel, radius: f64, blur: f64, colour: Colour) {
        let (half, margin) = (size / 2.0, blur + 1.0);
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let offset = vec2(x * (half.x + margin), y * (half.y + margin));
            self.corners.push(vec4(centre.x, centre.y, offset.x, offset.y).map(|part| part as f32));
            self.shapes.push(vec4(half.x, half.y, radius, blur).map(|part| part as f32));
            self.colours.push(colour.premultiplied());
        }
    }

    pub fn draw(self, frame: &mut Frame) -> Result<(), CoreError> {
        let program = frame.program(&SHADER)?;
        program.use_uniform("picture", frame.size.map(|side| side as f32));
        let buffers = [("corner", &self.corners), ("shape", &self.shapes), ("colour", &self.colours)]
            .map(|(name, data)| (name, VertexBuffer::new_with_data(frame.context(), data)));
        buffers.iter().for_each(|(name, buffer)| program.use_vertex_attribute(name, buffer));
        frame.draw_quads(&program, OVERLAY, self.corners.len() as u32);
        Ok(())
    }
}
