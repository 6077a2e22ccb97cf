//! Collects boxes, discs and lines to draw together. They are projected on the CPU in `f64`, to stay precise at any scale.

use super::camera::{FAR, NEAR};
use super::colour::Colour;
use super::gpu::{MAX_QUADS, Shader};
use super::{Camera, Frame, Pixel, World};
use std::f64::consts::TAU;
use three_d::{CoreError, InnerSpace, RenderStates, Vec4, Vector4, VectorSpace, VertexBuffer, vec2, vec3, vec4};

static SHADER: Shader = Shader {
    vertex: "in vec4 position; in vec4 colour; out vec4 tint; void main() { tint = colour; gl_Position = position; }",
    fragment: "in vec4 tint; out vec4 pixel; void main() { pixel = tint; }",
};

/// How brightly faces along x, y and z are lit.
const FACE_LIGHT: [f32; 3] = [0.7, 1.0, 0.85];

pub(super) struct ShapeBatch<'a> {
    camera: &'a Camera,
    size: Pixel,
    positions: Vec<Vec4>,
    colours: Vec<Vec4>,
}

impl<'a> ShapeBatch<'a> {
    pub fn new(frame: &Frame, camera: &'a Camera) -> Self {
        Self { camera, size: frame.size, positions: Vec::new(), colours: Vec::new() }
    }

    fn push(&mut self, corners: [Vector4<f64>; 4], colour: Colour) {
        if corners.iter().any(|corner| corner.w > NEAR) && corners.iter().any(|corner| corner.w < FAR) {
            self.positions.extend(corners.map(|corner| corner.map(|part| part as f32)));
            self.colours.extend([colour.premultiplied(); 4]);
        }
    }

    pub fn quad(&mut self, corners: [World; 4], colour: Colour) {
        self.push(corners.map(|corner| self.camera.clip(corner)), colour);
    }

    /// The faces of a box that the camera can see, lit.
    pub fn block(&mut self, min: World, max: World, colour: Colour) {
        for axis in 0..3 {
            self.face(min, max, axis, colour);
        }
    }

    /// The face of a box across `axis` that the camera can see, if there is one.
    pub fn face(&mut self, min: World, max: World, axis: usize, colour: Colour) {
        let eye = self.camera.eye();
        if (min[axis]..max[axis]).contains(&eye[axis]) {
            return;
        }
        let level = if eye[axis] < min[axis] { min[axis] } else { max[axis] };
        let corners = [(min, min), (max, min), (max, max), (min, max)].map(|(first, second)| {
            let mut corner = first;
            corner[axis] = level;
            corner[(axis + 1) % 3] = second[(axis + 1) % 3];
            corner
        });
        self.quad(corners, colour.shaded(FACE_LIGHT[axis]));
    }

    pub fn cube(&mut self, centre: World, side: f64, colour: Colour) {
        let half = vec3(side, side, side) / 2.0;
        self.block(centre - half, centre + half, colour);
    }

    /// The twelve edges of a box.
    pub fn wire_box(&mut self, min: World, max: World, width: f64, colour: Colour) {
        let corners = corners(min, max);
        for (index, bit) in (0..8).flat_map(|index| [1, 2, 4].map(|bit| (index, bit))) {
            if index & bit == 0 {
                self.line(&[corners[index], corners[index | bit]], width, colour);
            }
        }
    }

    /// A flat ring; with an inner radius of 0, a disc.
    pub fn ring(&mut self, centre: World, radii: [f64; 2], colour: Colour) {
        const SIDES: u8 = 28;
        let rim = |side: u8, radius: f64| {
            let (sin, cos) = (TAU * f64::from(side) / f64::from(SIDES)).sin_cos();
            centre + vec3(cos, 0.0, sin) * radius
        };
        let [inner, outer] = radii;
        for side in 0..SIDES {
            self.quad([rim(side, inner), rim(side, outer), rim(side + 1, outer), rim(side + 1, inner)], colour);
        }
    }

    /// A line through `points` that is `width` pixels wide however far away it is.
    pub fn line(&mut self, points: &[World], width: f64, colour: Colour) {
        let mut previous_side = None;
        for pair in points.windows(2) {
            let Some([from, to]) = in_front([pair[0], pair[1]].map(|point| self.camera.clip(point))) else {
                previous_side = None;
                continue;
            };
            let along = (to / to.w - from / from.w).truncate().truncate();
            let across = vec2(-along.y * self.size.y, along.x * self.size.x);
            if across.magnitude2() > 0.0 {
                let across = across.normalize_to(width);
                let side = vec4(across.x / self.size.x, across.y / self.size.y, 0.0, 0.0);
                // Starting from the last segment's end leaves no cracks along a curve.
                let start = previous_side.replace(side).filter(|last| last.dot(side) > 0.8 * side.magnitude2());
                let (start, end) = (start.unwrap_or(side) * from.w, side * to.w);
                self.push([from - start, from + start, to + end, to - end], colour);
            }
        }
    }

    /// Draws the shapes, and empties the batch.
    pub fn draw(&mut self, frame: &mut Frame, states: RenderStates) -> Result<(), CoreError> {
        for (positions, colours) in self.positions.chunks(4 * MAX_QUADS).zip(self.colours.chunks(4 * MAX_QUADS)) {
            let program = frame.program(&SHADER)?;
            let [positions, colours] =
                [positions, colours].map(|data| VertexBuffer::new_with_data(frame.context(), data));
            program.use_vertex_attribute("position", &positions);
            program.use_vertex_attribute("colour", &colours);
            frame.draw_quads(&program, states, positions.vertex_count());
        }
        self.positions.clear();
        self.colours.clear();
        Ok(())
    }
}

/// Bits 0, 1 and 2 of a corner's index choose `max` on x, y and z.
pub(super) fn corners(min: World, max: World) -> [World; 8] {
    std::array::from_fn(|index| {
        let pick = |axis: usize| if index >> axis & 1 == 0 { min[axis] } else { max[axis] };
        vec3(pick(0), pick(1), pick(2))
    })
}

/// The part of a segment that lies beyond the near plane.
fn in_front([from, to]: [Vector4<f64>; 2]) -> Option<[Vector4<f64>; 2]> {
    let crossing = || from.lerp(to, (NEAR * 1.01 - from.w) / (to.w - from.w));
    match (from.w > NEAR, to.w > NEAR) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, crossing()]),
        (false, true) => Some([crossing(), to]),
        (false, false) => None,
    }
}
