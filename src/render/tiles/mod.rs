//! The board of a sliding game, animated from the core's events.

mod slabs;

use super::colour::Colour;
use super::{Frame, Label, Pixel, Theme, ease_out, progress};
use crate::tiles::{Board, Cell, Event, Size, Tile};
use slabs::Slabs;
use std::f64::consts::PI;
use three_d::{CoreError, InnerSpace, VectorSpace, vec2};

const SLIDE_MS: f64 = 110.0;
const POP_MS: f64 = 170.0;
/// A tile's side, as a share of the distance between cells.
const TILE_SIDE: f64 = 0.89;

/// For 2, 4, 8 and so on: sand and sunset, then dusk and sea, with gold for 2048.
const LIGHT_TILES: [u32; 14] = [
    0xfffdf8, 0xfdeccb, 0xfcc777, 0xf9a04f, 0xe9613d, 0xd83f5c, 0xb5389a, 0x7f47cf, 0x4d5ce0, 0x1479c4, 0xffc81f,
    0x0e8a74, 0x3b8a2e, 0x2b3247,
];
/// On a dark board the two smallest tiles stay dim, so that the large ones stand out.
const DARK_SMALL_TILES: [u32; 2] = [0x4b536b, 0x77685a];

fn tile_colour(value: Tile, theme: Theme) -> Colour {
    let rank = (value.ilog2() as usize).saturating_sub(1).min(LIGHT_TILES.len() - 1);
    theme.pick(LIGHT_TILES[rank], *DARK_SMALL_TILES.get(rank).unwrap_or(&LIGHT_TILES[rank]))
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
    events: Vec<Event>,
    /// Set by the first frame that shows `events`.
    start: Option<f64>,
}

struct Sprite {
    value: Tile,
    at: Pixel,
    scale: f64,
    /// Lettering goes on last, so a tile that slides under another must fade its own.
    legibility: f64,
}

impl Scene {
    /// Cuts short any animation under way, so that the picture never lags behind fast play.
    pub fn animate(&mut self, events: Vec<Event>) {
        *self = Self { events, start: None };
    }

    pub fn draw(&mut self, frame: &mut Frame, board: &Board) -> Result<(), CoreError> {
        let layout = Layout::new(board.size(), frame.size);
        let (theme, pitch) = (frame.theme, layout.pitch);
        let side = vec2(pitch, pitch) * TILE_SIDE;
        let mut slabs = Slabs::default();
        slabs.add(
            layout.centre,
            layout.extent() + vec2(pitch, pitch) * 0.12,
            0.19 * pitch,
            theme.pick(0xdcd8cd, 0x232836),
        );
        for cell in board.size().cells() {
            slabs.add(layout.place(cell), side, 0.12 * pitch, theme.pick(0xe9e6dd, 0x1a1e29));
        }
        for Sprite { value, at, scale, legibility } in self.sprites(frame, board, &layout) {
            let (colour, side, lip) = (tile_colour(value, theme), side * scale, vec2(0.0, 0.055 * pitch * scale));
            let radius = 0.12 * pitch * scale;
            slabs.add_blurred(at + lip, side, radius, 0.09 * pitch, Colour::hex(0x10131c).faded(0.22));
            slabs.add(at + lip / 2.0, side - lip, radius, colour.shaded(0.82));
            slabs.add(at - lip / 2.0, side - lip, radius, colour);
            let label = Label::plain(value, at - lip / 2.0, 0.46 * side.x, colour.lettering().faded(legibility));
            frame.labels.push(label.within(0.78 * side.x));
        }
        slabs.draw(frame)
    }

    fn sprites(&mut self, frame: &mut Frame, board: &Board, layout: &Layout) -> Vec<Sprite> {
        let start = *self.start.get_or_insert(frame.now);
        let (slid, popped) = (progress(frame.now, start, SLIDE_MS), progress(frame.now, start + SLIDE_MS, POP_MS));
        if popped >= 1.0 {
            self.events.clear();
        }
        frame.is_moving |= !self.events.is_empty();
        if slid < 1.0 && !self.events.is_empty() {
            return self.sliding(ease_out(slid), layout);
        }
        let scale_at = |cell| {
            self.events.iter().find_map(|event| match *event {
                Event::Merge { at, .. } if at == cell => Some(1.0 + 0.14 * (PI * popped).sin()),
                Event::Spawn { at, .. } if at == cell => Some(ease_out(popped)),
                _ => None,
            })
        };
        let tiles = board.size().cells().filter(|&cell| board[cell] != 0);
        let sprite = |cell| Sprite {
            value: board[cell],
            at: layout.place(cell),
            scale: scale_at(cell).unwrap_or(1.0),
            legibility: 1.0,
        };
        tiles.map(sprite).collect()
    }

    fn sliding(&self, t: f64, layout: &Layout) -> Vec<Sprite> {
        let mut sprites: Vec<Sprite> = Vec::new();
        for &event in &self.events {
            if let Event::Slide { from, to, value } = event {
                let at = layout.place(from).lerp(layout.place(to), t);
                if let Some(below) = sprites.last_mut() {
                    below.legibility = ((below.at - at).magnitude() / layout.pitch * 4.0 - 2.0).clamp(0.0, 1.0);
                }
                sprites.push(Sprite { value, at, scale: 1.0, legibility: 1.0 });
            }
        }
        sprites
    }
}
