//! Where the board and its tiles fall in the picture.

use super::shapes::Rect;
use crate::render::Pixel;
use crate::tiles::{Cell, Size};
use three_d::vec2;

/// The least room on each side of the board, in pixels.
const MARGIN: f64 = 8.0;
/// Between neighbouring tiles, as a share of the distance between columns.
const GAP: f64 = 0.11;
/// The distance between rows of cards, as a multiple of that between columns.
const CARD_ROW: f64 = 1.25;

pub(super) struct Layout {
    pub size: Size,
    /// Whether the tiles are Threes' upright cards.
    pub has_cards: bool,
    /// The distance between the centres of neighbouring columns, which every other length is a share of.
    pub pitch: f64,
    centre: Pixel,
    /// From a cell to the next one across and down.
    step: Pixel,
}

impl Layout {
    pub fn new(size: Size, has_cards: bool, picture: Pixel) -> Self {
        let row = if has_cards { CARD_ROW } else { 1.0 };
        let fit = |room: f64, cells: f64| (room - 2.0 * MARGIN) / (cells + GAP);
        let pitch = fit(picture.x, size.columns() as f64).min(fit(picture.y, size.rows() as f64 * row)).max(1.0);
        Self { size, has_cards, pitch, centre: picture / 2.0, step: vec2(1.0, row) * pitch }
    }

    pub fn board(&self) -> Rect {
        let gap = GAP * self.pitch;
        Rect::new(self.centre, self.extent() + vec2(gap, gap), self.radius() + 0.8 * gap)
    }

    pub fn place(&self, cell: Cell) -> Pixel {
        let offset = vec2((cell.column as f64 + 0.5) * self.step.x, (cell.row as f64 + 0.5) * self.step.y);
        self.centre - self.extent() / 2.0 + offset
    }

    /// The outline of a tile at rest, edge included.
    pub fn tile(&self, cell: Cell) -> Rect {
        Rect::new(self.place(cell), self.step - vec2(GAP, GAP) * self.pitch, self.radius())
    }

    /// How much of a tile's height is its edge.
    pub fn edge(&self) -> f64 {
        self.pitch * if self.has_cards { 0.19 } else { 0.055 }
    }

    /// The number, row by row, of the cell at `pixel`.
    pub fn cell_at(&self, pixel: Pixel) -> Option<usize> {
        let mut offsets = self.size.cells().map(|cell| self.place(cell) - pixel);
        offsets.position(|offset| offset.x.abs() <= self.step.x / 2.0 && offset.y.abs() <= self.step.y / 2.0)
    }

    fn radius(&self) -> f64 {
        self.pitch * if self.has_cards { 0.1 } else { 0.14 }
    }

    fn extent(&self) -> Pixel {
        vec2(self.size.columns() as f64 * self.step.x, self.size.rows() as f64 * self.step.y)
    }
}
