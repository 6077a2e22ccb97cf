//! Flat shapes with smooth edges, drawn in the order given.

use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, Shader};
use crate::render::{Frame, Pixel};
use three_d::{CoreError, InnerSpace, Vec4, VertexBuffer, vec2, vec4};

static SHADER: Shader = Shader { vertex: include_str!("shape.vert"), fragment: include_str!("shape.frag") };

/// The shader's `kind` for a neck.
const NECK: f64 = -1.0;

/// A rounded rectangle.
#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub centre: Pixel,
    pub size: Pixel,
    pub radius: f64,
    /// The direction of its width, as a unit vector.
    pub axis: Pixel,
}

impl Rect {
    pub fn new(centre: Pixel, size: Pixel, radius: f64) -> Self {
        Self { centre, size, radius, axis: vec2(1.0, 0.0) }
    }

    pub fn disc(centre: Pixel, radius: f64) -> Self {
        Self::new(centre, vec2(radius, radius) * 2.0, radius)
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f64) -> Self {
        Self { size: self.size + vec2(margin, margin) * 2.0, radius: (self.radius + margin).max(0.0), ..self }
    }

    pub fn lowered(self, distance: f64) -> Self {
        Self { centre: self.centre + vec2(0.0, distance), ..self }
    }

    /// The place in the picture of an offset from the centre, which turns with the rectangle.
    pub fn point(self, offset: Pixel) -> Pixel {
        self.centre + self.axis * offset.x + vec2(-self.axis.y, self.axis.x) * offset.y
    }
}

#[derive(Default)]
pub(super) struct Shapes {
    corners: Vec<Vec4>,
    forms: Vec<Vec4>,
    kinds: Vec<f32>,
    colours: Vec<Vec4>,
}

impl Shapes {
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.push(rect, 0.0, 0.0, [colour; 2]);
    }

    pub fn blur(&mut self, rect: Rect, blur: f64, colour: Colour) {
        self.push(rect, blur, 0.0, [colour; 2]);
    }

    /// A line just inside the rectangle's edge. `width` must be positive.
    pub fn outline(&mut self, rect: Rect, width: f64, colour: Colour) {
        self.push(rect, 0.0, width, [colour; 2]);
    }

    /// Joins two parallel edges as a drop of liquid would: `waist` wide halfway, and curving out to meet each.
    pub fn neck(&mut self, [from, to]: [Pixel; 2], waist: f64, colours: [Colour; 2]) {
        let gap = (to - from).magnitude();
        // It overlaps each edge by a pixel, so that no seam shows.
        let size = vec2(gap + 2.0, waist + gap);
        self.push(
            Rect { centre: (from + to) / 2.0, size, radius: gap / 2.0, axis: (to - from) / gap },
            0.0,
            NECK,
            colours,
        );
    }

    /// `colours` are those of the two ends of the width.
    fn push(&mut self, rect: Rect, blur: f64, kind: f64, colours: [Colour; 2]) {
        let (half, margin) = (rect.size / 2.0, blur + 1.0);
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let offset = vec2(x * (half.x + margin), y * (half.y + margin));
            let at = rect.point(offset);
            self.corners.push(vec4(at.x, at.y, offset.x, offset.y).map(|part| part as f32));
            self.forms.push(vec4(half.x, half.y, rect.radius, blur).map(|part| part as f32));
            self.kinds.push(kind as f32);
            self.colours.push(colours[usize::from(x > 0.0)].premultiplied());
        }
    }

    pub fn draw(self, frame: &mut Frame) -> Result<(), CoreError> {
        let program = frame.program(&SHADER)?;
        program.use_uniform("picture", frame.size.map(|side| side as f32));
        program.use_uniform("pixelSize", frame.size.x as f32 / frame.viewport.width as f32);
        let buffers = [("corner", &self.corners), ("form", &self.forms), ("colour", &self.colours)]
            .map(|(name, data)| (name, VertexBuffer::new_with_data(frame.context(), data)));
        buffers.iter().for_each(|(name, buffer)| program.use_vertex_attribute(name, buffer));
        let kinds = VertexBuffer::new_with_data(frame.context(), &self.kinds);
        program.use_vertex_attribute("kind", &kinds);
        frame.draw_quads(&program, OVERLAY, self.corners.len() as u32);
        Ok(())
    }
}
