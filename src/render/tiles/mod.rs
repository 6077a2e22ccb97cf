//! The board of a sliding game, animated from the core's events.

mod face;
mod slabs;

pub use face::Face;

use super::colour::Colour;
use super::{Frame, Label, Pixel, ease_out, progress};
use crate::tiles::{Board, Cell, Event, Size};
use slabs::Slabs;
use std::f64::consts::PI;
use three_d::{CoreError, InnerSpace, VectorSpace, vec2};

const SLIDE_MS: f64 = 110.0;
const POP_MS: f64 = 170.0;
/// A tile's side, as a share of the distance between cells.
const TILE_SIDE: f64 = 0.89;

/// What to point out on the board.
#[derive(Default)]
pub struct Marks {
    /// Pairs of tiles that can merge.
    pub bridges: Vec<[Cell; 2]>,
    pub chosen: Vec<Cell>,
    pub cursor: Option<Cell>,
}

/// The number, row by row, of the cell at `pixel` in a picture of this size.
pub fn cell_at(size: Size, picture: Pixel, pixel: Pixel) -> Option<usize> {
    let layout = Layout::new(size, picture);
    size.cells()
        .map(|cell| layout.place(cell) - pixel)
        .position(|offset| offset.x.abs().max(offset.y.abs()) <= layout.pitch / 2.0)
}

/// Where the cells fall in the picture.
struct Layout {
    size: Size,
    centre: Pixel,
    pitch: f64,
}

impl Layout {
    fn new(size: Size, picture: Pixel) -> Self {
        let pitch =
            ((picture.x - 20.0) / (size.columns() as f64 + 0.12)).min((picture.y - 24.0) / (size.rows() as f64 + 0.12));
        Self { size, centre: picture / 2.0, pitch: pitch.max(1.0) }
    }

    fn extent(&self) -> Pixel {
        vec2(self.size.columns() as f64, self.size.rows() as f64) * self.pitch
    }

    fn place(&self, cell: Cell) -> Pixel {
        self.centre - self.extent() / 2.0 + vec2(cell.column as f64 + 0.5, cell.row as f64 + 0.5) * self.pitch
    }
}

#[derive(Default)]
pub struct Scene {
    events: Vec<Event<Face>>,
    /// Set by the first frame that shows `events`.
    start: Option<f64>,
}

struct Sprite<'a> {
    face: &'a Face,
    at: Pixel,
    scale: f64,
    /// Lettering goes on last, so a tile that slides under another must fade its own.
    legibility: f64,
}

impl Scene {
    /// Cuts short any animation under way, so that the picture never lags behind fast play.
    pub fn animate(&mut self, events: Vec<Event<Face>>) {
        *self = Self { events, start: None };
    }

    pub fn draw(&mut self, frame: &mut Frame, board: &Board<Face>, marks: &Marks) -> Result<(), CoreError> {
        let layout = Layout::new(board.size(), frame.size);
        let (theme, pitch) = (frame.theme, layout.pitch);
        let side = vec2(pitch, pitch) * TILE_SIDE;
        let mut slabs = Slabs::default();
        slabs.add(
            layout.centre,
            layout.extent() + vec2(pitch, pitch) * 0.12,
            0.19 * pitch,
            frame.tint(0xdcd8cd, 0x232836),
        );
        for cell in board.size().cells() {
            slabs.add(layout.place(cell), side, 0.12 * pitch, frame.tint(0xe9e6dd, 0x1a1e29));
        }
        let start = *self.start.get_or_insert(frame.now);
        let (slid, popped) = (progress(frame.now, start, SLIDE_MS), progress(frame.now, start + SLIDE_MS, POP_MS));
        if popped >= 1.0 {
            self.events.clear();
        }
        frame.is_moving |= !self.events.is_empty();
        let is_sliding = slid < 1.0 && !self.events.is_empty();
        let (accent, settled) = (theme.pick(0x5548e0, 0x9d95ff), if self.events.is_empty() { 1.0 } else { popped });
        for &[a, b] in &marks.bridges {
            let (a, b) = (layout.place(a), layout.place(b));
            let span = (b - a).map(f64::abs) + vec2(pitch, pitch) * 0.09;
            slabs.add(a.lerp(b, 0.5), span, 0.04 * pitch, theme.pick(0x8f88c9, 0x7f79c4).faded(settled));
        }
        for (cells, colour, grown) in [(marks.cursor.as_slice(), theme.ink(), 0.16), (&marks.chosen, accent, 0.1)] {
            cells.iter().for_each(|&cell| {
                slabs.add(layout.place(cell), side + vec2(pitch, pitch) * grown, (0.12 + grown / 2.0) * pitch, colour)
            });
        }
        if let Some(cell) = marks.cursor {
            slabs.add(layout.place(cell), side, 0.12 * pitch, frame.tint(0xe9e6dd, 0x1a1e29));
        }
        let sprites =
            if is_sliding { self.sliding(ease_out(slid), &layout) } else { self.resting(board, popped, &layout) };
        for Sprite { face, at, scale, legibility } in sprites {
            let (colour, side, lip) = (face.colour(theme), side * scale, vec2(0.0, 0.055 * pitch * scale));
            let radius = 0.12 * pitch * scale;
            slabs.add_blurred(at + lip, side, radius, 0.09 * pitch, Colour::hex(0x10131c).faded(0.22));
            slabs.add(at + lip / 2.0, side - lip, radius, colour.shaded(0.82));
            slabs.add(at - lip / 2.0, side - lip, radius, colour);
            let label = Label::plain(&face.text, at - lip / 2.0, 0.46 * side.x, colour.lettering().faded(legibility));
            frame.labels.push(label.within(0.78 * side.x));
        }
        slabs.draw(frame)
    }

    fn resting<'a>(&self, board: &'a Board<Face>, popped: f64, layout: &Layout) -> Vec<Sprite<'a>> {
        let scale_at = |cell| {
            self.events.iter().find_map(|event| match *event {
                Event::Merge { at, .. } if at == cell => Some(1.0 + 0.14 * (PI * popped).sin()),
                Event::Spawn { at, .. } if at == cell => Some(ease_out(popped)),
                _ => None,
            })
        };
        let sprite = |cell| Sprite {
            face: &board[cell],
            at: layout.place(cell),
            scale: scale_at(cell).unwrap_or(1.0),
            legibility: 1.0,
        };
        board.occupied().map(sprite).collect()
    }

    fn sliding(&self, t: f64, layout: &Layout) -> Vec<Sprite<'_>> {
        let mut sprites: Vec<Sprite> = Vec::new();
        for event in &self.events {
            if let Event::Slide { from, to, value } = event {
                let at = layout.place(*from).lerp(layout.place(*to), t);
                for below in &mut sprites {
                    below.legibility =
                        below.legibility.min((below.at - at).magnitude() / layout.pitch * 4.0 - 2.0).max(0.0);
                }
                sprites.push(Sprite { face: value, at, scale: 1.0, legibility: 1.0 });
            }
        }
        sprites
    }
}
