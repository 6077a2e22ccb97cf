//! Ellipses and tubes in pixels, drawn from back to front. The shader rounds and lights them, and smooths their edges
//! without multisampling.

use crate::render::camera::FAR;
use crate::render::colour::Colour;
use crate::render::gpu::{MAX_QUADS, OVERLAY, Shader};
use crate::render::{Frame, Pixel};
use three_d::{CoreError, InnerSpace, Vec3, Vec4, VertexBuffer, vec2, vec3, vec4};

static SHADER: Shader = Shader { vertex: include_str!("stroke.vert"), fragment: include_str!("stroke.frag") };

/// The depth of whatever is painted on the floor. At equal depths, the later shape is on top.
pub(super) const FLOOR: f64 = 2.0 * FAR;

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub colour: Colour,
    /// From 0 for one even colour to 1 for a round, glossy surface.
    pub gloss: f32,
    /// The width of the edge, in pixels.
    pub blur: f64,
    /// For a ring, its inner radius as a fraction of the outer.
    pub hole: Option<f32>,
}

impl Paint {
    pub fn matte(colour: Colour) -> Self {
        Self { colour, gloss: 0.0, blur: 0.0, hole: None }
    }

    pub fn glossy(colour: Colour) -> Self {
        Self { gloss: 1.0, ..Self::matte(colour) }
    }

    pub fn blurred(colour: Colour, blur: f64) -> Self {
        Self { blur, ..Self::matte(colour) }
    }

    pub fn ring(colour: Colour, hole: f32) -> Self {
        Self { hole: Some(hole), ..Self::matte(colour) }
    }
}

/// A point along a tube.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub at: Pixel,
    pub depth: f64,
    pub radius: f64,
    pub paint: Paint,
}

#[derive(Clone, Copy)]
struct Vertex {
    corner: Vec4,
    colour: Vec4,
    finish: Vec3,
}

pub(super) struct Strokes {
    size: Pixel,
    /// A device pixel, in CSS pixels.
    finest: f64,
    quads: Vec<[Vertex; 4]>,
    /// The bits of each quad's depth, then those of its index inverted, so that the last to draw sorts first.
    order: Vec<u64>,
}

impl Strokes {
    pub fn new(frame: &Frame) -> Self {
        let finest = frame.size.x / f64::from(frame.viewport.width);
        Self { size: frame.size, finest, quads: Vec::new(), order: Vec::new() }
    }

    /// The vertex at `offset` in units of `axes`, moved out far enough to hold the soft edge.
    fn vertex(&self, centre: Pixel, axes: [Pixel; 2], offset: Pixel, paint: Paint) -> Vertex {
        let radius = (axes[0].magnitude() + axes[1].magnitude()).max(0.1) / 2.0;
        let edge = (paint.blur + 1.5 * self.finest) / radius;
        let offset = offset * (1.0 + edge / 2.0);
        let at = centre + axes[0] * offset.x + axes[1] * offset.y;
        let corner = vec4(2.0 * at.x / self.size.x - 1.0, 1.0 - 2.0 * at.y / self.size.y, offset.x, offset.y);
        Vertex {
            corner: corner.map(|part| part as f32),
            colour: paint.colour.rgb.extend(paint.colour.alpha),
            finish: vec3(edge as f32, paint.hole.unwrap_or(-1e3), paint.gloss),
        }
    }

    fn push(&mut self, quad: [Vertex; 4], depth: f64) {
        let is_beyond = |axis: usize, sign: f32| quad.iter().all(|vertex| vertex.corner[axis] * sign > 1.0);
        if !(0..2).any(|axis| is_beyond(axis, 1.0) || is_beyond(axis, -1.0)) {
            self.order.push(u64::from((depth.max(0.0) as f32).to_bits()) << 32 | u64::from(!(self.quads.len() as u32)));
            self.quads.push(quad);
        }
    }

    pub fn ellipse(&mut self, centre: Pixel, axes: [Pixel; 2], depth: f64, paint: Paint) {
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        self.push(corners.map(|corner| self.vertex(centre, axes, corner, paint)), depth);
    }

    pub fn ball(&mut self, knot: Knot) {
        self.ellipse(knot.at, circle(knot.radius), knot.depth, knot.paint);
    }

    /// A tube with open ends.
    pub fn tube(&mut self, knots: &[Knot]) {
        let mut last: Option<([Vertex; 2], f64)> = None;
        for (index, knot) in knots.iter().enumerate() {
            let along = knots[(index + 1).min(knots.len() - 1)].at - knots[index.saturating_sub(1)].at;
            if along.magnitude2() == 0.0 {
                continue;
            }
            let across = vec2(-along.y, along.x).normalize();
            let rim = [across, -across].map(|side| self.vertex(knot.at, circle(knot.radius), side, knot.paint));
            if let Some((before, depth)) = last.replace((rim, knot.depth)) {
                self.push([before[0], before[1], rim[1], rim[0]], (depth + knot.depth) / 2.0);
            }
        }
    }

    /// An opaque straight tube with round ends.
    pub fn rod(&mut self, ends: [Pixel; 2], radius: f64, depth: f64, paint: Paint) {
        let knots = ends.map(|at| Knot { at, depth, radius, paint });
        knots.into_iter().for_each(|knot| self.ball(knot));
        self.tube(&knots);
    }

    /// Draws the shapes that are at least this deep, and leaves the rest for another call.
    pub fn draw_behind(&mut self, frame: &mut Frame, depth: f64) -> Result<(), CoreError> {
        self.order.sort_unstable();
        let nearer = self.order.partition_point(|&key| f64::from(f32::from_bits((key >> 32) as u32)) < depth);
        let program = frame.program(&SHADER)?;
        for keys in self.order[nearer..].rchunks(MAX_QUADS) {
            let vertices = || keys.iter().rev().flat_map(|&key| &self.quads[!(key as u32) as usize]);
            let corners: Vec<Vec4> = vertices().map(|vertex| vertex.corner).collect();
            let colours: Vec<Vec4> = vertices().map(|vertex| vertex.colour).collect();
            let finishes: Vec<Vec3> = vertices().map(|vertex| vertex.finish).collect();
            let [corners, colours] = [corners, colours].map(|data| VertexBuffer::new_with_data(frame.context(), &data));
            let finishes = VertexBuffer::new_with_data(frame.context(), &finishes);
            program.use_vertex_attribute("corner", &corners);
            program.use_vertex_attribute("colour", &colours);
            program.use_vertex_attribute("finish", &finishes);
            frame.draw_quads(&program, OVERLAY, corners.vertex_count());
        }
        self.order.truncate(nearer);
        Ok(())
    }
}

/// The axes of a circle.
pub(super) fn circle(radius: f64) -> [Pixel; 2] {
    [vec2(radius, 0.0), vec2(0.0, radius)]
}
