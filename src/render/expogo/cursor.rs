//! The cube under the pointer: tall, green and ticked where a path exists; squat, red and crossed where none does.

use super::labels::Rect;
use super::markers::{PAD, PAD_REACH};
use super::painter::{GREEN, Painter, RED, Spot, floor_axes};
use super::plane::to_f32;
use super::strokes::Paint;
use super::trail::Trail;
use super::world_point;
use crate::expogo::{Point, is_reachable, shortest_path};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, Shader};
use crate::render::{Camera, Frame, World, progress};
use three_d::{CoreError, Vec4, vec2, vec3, vec4};

static SHADER: Shader = Shader { vertex: include_str!("cursor.vert"), fragment: include_str!("cursor.frag") };

const BOUNCE_MS: f64 = 320.0;
/// Where a cell is smaller on screen, the cube stays this wide.
const LEAST_PIXELS: f64 = 26.0;
/// Half the side of a square that holds the cube from any angle, in half cells.
const QUAD: f64 = 2.0;
const TICK: [Vec4; 2] = [vec4(-0.44, 0.02, -0.13, -0.34), vec4(-0.13, -0.34, 0.45, 0.38)];
const CROSS: [Vec4; 2] = [vec4(-0.34, -0.36, 0.34, 0.36), vec4(-0.34, 0.36, 0.34, -0.36)];

pub(super) struct Cursor {
    at: World,
    is_reachable: bool,
    /// The shortest path there.
    pub preview: Trail,
    /// When it was first drawn.
    start: Option<f64>,
}

/// The cursor as it is in one frame.
pub(super) struct Cube {
    pub base: World,
    /// Whatever is deeper than this is drawn first, which includes the pad and the ends of the arcs inside it.
    pub depth: f64,
    middle: Spot,
    /// The length in the world of half a cell.
    unit: f64,
    /// Half its size, in those units.
    extent: World,
    is_reachable: bool,
}

impl Cursor {
    /// `None` if the cell is too far to draw.
    pub fn new(cell: &Point) -> Option<Self> {
        let preview = shortest_path(cell).as_ref().and_then(Trail::new).unwrap_or_default();
        Some(Self { at: world_point(cell)?, is_reachable: is_reachable(cell), preview, start: None })
    }

    /// It arrives squashed, and springs up.
    pub fn cube(&mut self, frame: &mut Frame, painter: &Painter, is_animated: bool) -> Option<Cube> {
        let age = if is_animated { progress(frame.now, *self.start.get_or_insert(frame.now), BOUNCE_MS) } else { 1.0 };
        frame.is_moving |= age < 1.0;
        let squash = 0.22 * (1.0 - age).powi(2) * (9.0 * age).cos();
        let (width, height) = (0.86 * (1.0 + squash / 2.0), if self.is_reachable { 0.86 } else { 0.46 });
        let extent = vec3(width, height * (1.0 - squash), width);
        let unit = (LEAST_PIXELS * painter.camera.pixel_length(self.at)).max(1.0) / 2.0;
        let middle = painter.spot(self.at + World::unit_y() * extent.y * unit)?;
        let depth = painter.in_front(middle, (1.1 * unit / middle.pixel).max(PAD_REACH * PAD * middle.scale));
        Some(Cube { base: self.at, depth, middle, unit, extent, is_reachable: self.is_reachable })
    }
}

impl Cube {
    pub fn top(&self) -> World {
        self.base + World::unit_y() * 2.0 * self.extent.y * self.unit
    }

    /// Its own colour, and that of the light that comes through it.
    fn colours(&self) -> [Colour; 2] {
        if self.is_reachable { [GREEN, Colour::hex(0x9cf7a8)] } else { [RED, Colour::hex(0xffa58c)] }
    }

    /// Adds its shadow and the pool of its colour on the floor.
    pub fn add_surroundings(&self, painter: &mut Painter) -> Option<()> {
        let (base, shadow) = (painter.spot(self.base)?, painter.spot(painter.shadow_of(self.top()))?);
        let radius = self.unit / base.pixel;
        painter.disc(shadow, 1.5 * radius, Paint::blurred(self.colours()[0].faded(0.3), 2.2 * radius));
        painter.disc(base, 1.2 * radius, Paint::blurred(painter.shadow_colour(), 0.8 * radius));
        painter.labels.add_moving(Rect::square(self.middle.at, 1.2 * radius));
        Some(())
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera) -> Result<(), CoreError> {
        let ([right, up, _], [along, _]) = (camera.axes(), floor_axes(camera));
        let (at, size, pixels) = (self.middle.at, frame.size, self.unit / self.middle.pixel);
        let reach = 2.0 * QUAD * pixels;
        let bounds = vec4(2.0 * at.x / size.x - 1.0, 1.0 - 2.0 * at.y / size.y, reach / size.x, reach / size.y);
        let eye = (camera.eye() - self.base) / self.unit - World::unit_y() * self.extent.y;
        let ([colour, glow], mark) = (self.colours(), if self.is_reachable { TICK } else { CROSS });
        let program = frame.program(&SHADER)?;
        program.use_uniform("bounds", bounds.map(|part| part as f32));
        program.use_uniform("across", to_f32(right * QUAD));
        program.use_uniform("upward", to_f32(up * QUAD));
        program.use_uniform("eye", to_f32(eye));
        program.use_uniform("extent", to_f32(self.extent));
        program.use_uniform("colour", colour.rgb);
        program.use_uniform("glow", glow.rgb);
        program.use_uniform("right", vec2(along.x as f32, along.z as f32));
        program.use_uniform("firstStroke", mark[0]);
        program.use_uniform("secondStroke", mark[1]);
        program.use_uniform("pixelLength", (size.x / f64::from(frame.viewport.width) / pixels) as f32);
        frame.draw_quads(&program, OVERLAY, 4);
        Ok(())
    }
}
