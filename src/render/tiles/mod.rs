//! Draws a board, and animates the events of the move that led to it.

mod rounded_rects;
mod style;

pub use style::TileStyle;

use super::colour::Colour;
use super::{Frame, Label, Pixel, ease_out, progress};
use crate::tiles::{Board, Cell, Event, Position, Rules, Size};
use num_bigint::BigUint;
use rounded_rects::RoundedRects;
use std::f64::consts::PI;
use three_d::{CoreError, InnerSpace, VectorSpace, vec2};

const SLIDE_MS: f64 = 110.0;
const POP_MS: f64 = 170.0;
/// A tile's side, as a share of the distance between cells.
const TILE_SIDE: f64 = 0.89;

/// What to point out on the board. Cells are numbered row by row.
pub struct Highlights<'a> {
    /// Whether to join the pairs of tiles that can merge.
    pub shows_bridges: bool,
    pub selected: &'a [usize],
    pub cursor: Option<usize>,
}

/// Where the cells fall in the picture.
struct Layout {
    size: Size,
    centre: Pixel,
    /// The distance between the centres of neighbouring cells.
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

pub struct Scene {
    board: Board<TileStyle>,
    bridges: Vec<[Cell; 2]>,
    /// Emptied when their animation ends.
    events: Vec<Event<TileStyle>>,
    /// Set by the first frame that shows `events`.
    start: Option<f64>,
}

struct Sprite<'a> {
    style: &'a TileStyle,
    at: Pixel,
    scale: f64,
    /// Labels are drawn over the whole picture, so a tile that slides under another must fade its label.
    label_opacity: f64,
}

impl Scene {
    /// Plays `events` from the first frame that is drawn, and then rests on `position`.
    pub fn new(position: &Position, events: &[Event<BigUint>], rules: &Rules) -> Self {
        let style = |value: &BigUint| TileStyle::of(value, &rules.family, rules.unit);
        Self {
            board: position.board().map(style),
            bridges: position.sliding().map(|game| game.bridges(rules)).unwrap_or_default(),
            events: events.iter().map(|event| event.clone().map(|value| style(&value))).collect(),
            start: None,
        }
    }

    /// The number, row by row, of the cell at `pixel` in a picture of this size.
    pub fn cell_at(&self, picture: Pixel, pixel: Pixel) -> Option<usize> {
        let layout = Layout::new(self.board.size(), picture);
        let mut offsets = layout.size.cells().map(|cell| layout.place(cell) - pixel);
        offsets.position(|offset| offset.x.abs().max(offset.y.abs()) <= layout.pitch / 2.0)
    }

    pub fn draw(&mut self, frame: &mut Frame, highlights: &Highlights) -> Result<(), CoreError> {
        let layout = Layout::new(self.board.size(), frame.size);
        let (theme, pitch) = (frame.theme, layout.pitch);
        let side = vec2(pitch, pitch) * TILE_SIDE;
        let mut rects = RoundedRects::default();
        rects.add(
            layout.centre,
            layout.extent() + vec2(pitch, pitch) * 0.12,
            0.19 * pitch,
            frame.tint(0xdcd8cd, 0x232836),
        );
        for cell in layout.size.cells() {
            rects.add(layout.place(cell), side, 0.12 * pitch, frame.tint(0xe9e6dd, 0x1a1e29));
        }
        let start = *self.start.get_or_insert(frame.now);
        let (slid, popped) = (progress(frame.now, start, SLIDE_MS), progress(frame.now, start + SLIDE_MS, POP_MS));
        if popped >= 1.0 {
            self.events.clear();
        }
        frame.is_moving |= !self.events.is_empty();
        let is_sliding = slid < 1.0 && !self.events.is_empty();
        let (accent, settled) = (theme.pick(0x5548e0, 0x9d95ff), if self.events.is_empty() { 1.0 } else { popped });
        for &[a, b] in self.bridges.iter().filter(|_| highlights.shows_bridges) {
            let (a, b) = (layout.place(a), layout.place(b));
            let span = (b - a).map(f64::abs) + vec2(pitch, pitch) * 0.09;
            rects.add(a.lerp(b, 0.5), span, 0.04 * pitch, theme.pick(0x8f88c9, 0x7f79c4).faded(settled));
        }
        let numbered = |&number: &usize| layout.size.cells().nth(number);
        let outlines = [(highlights.cursor.as_slice(), theme.ink(), 0.16), (highlights.selected, accent, 0.1)];
        for (numbers, colour, grown) in outlines {
            for cell in numbers.iter().filter_map(numbered) {
                rects.add(layout.place(cell), side + vec2(pitch, pitch) * grown, (0.12 + grown / 2.0) * pitch, colour);
            }
        }
        if let Some(cell) = highlights.cursor.as_ref().and_then(numbered) {
            rects.add(layout.place(cell), side, 0.12 * pitch, frame.tint(0xe9e6dd, 0x1a1e29));
        }
        let sprites = if is_sliding { self.sliding(ease_out(slid), &layout) } else { self.resting(popped, &layout) };
        for Sprite { style, at, scale, label_opacity } in sprites {
            let (colour, side, lip) = (style.colour(theme), side * scale, vec2(0.0, 0.055 * pitch * scale));
            let radius = 0.12 * pitch * scale;
            rects.add_blurred(at + lip, side, radius, 0.09 * pitch, Colour::hex(0x10131c).faded(0.22));
            rects.add(at + lip / 2.0, side - lip, radius, colour.shaded(0.82));
            rects.add(at - lip / 2.0, side - lip, radius, colour);
            let label =
                Label::plain(&style.text, at - lip / 2.0, 0.46 * side.x, colour.text_colour().faded(label_opacity));
            frame.labels.push(label.within(0.78 * side.x));
        }
        rects.draw(frame)
    }

    fn resting(&self, popped: f64, layout: &Layout) -> Vec<Sprite<'_>> {
        let scale_at = |cell| {
            self.events.iter().find_map(|event| match *event {
                Event::Merge { at, .. } if at == cell => Some(1.0 + 0.14 * (PI * popped).sin()),
                Event::Spawn { at, .. } if at == cell => Some(ease_out(popped)),
                _ => None,
            })
        };
        let sprite = |cell| Sprite {
            style: &self.board[cell],
            at: layout.place(cell),
            scale: scale_at(cell).unwrap_or(1.0),
            label_opacity: 1.0,
        };
        self.board.occupied().map(sprite).collect()
    }

    fn sliding(&self, t: f64, layout: &Layout) -> Vec<Sprite<'_>> {
        let mut sprites: Vec<Sprite> = Vec::new();
        for event in &self.events {
            if let Event::Slide { from, to, value } = event {
                let at = layout.place(*from).lerp(layout.place(*to), t);
                for below in &mut sprites {
                    below.label_opacity =
                        below.label_opacity.min((below.at - at).magnitude() / layout.pitch * 4.0 - 2.0).max(0.0);
                }
                sprites.push(Sprite { style: value, at, scale: 1.0, label_opacity: 1.0 });
            }
        }
        sprites
    }
}
