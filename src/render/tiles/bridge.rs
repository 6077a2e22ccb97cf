//! The mark between two tiles that can merge: a neck if they touch, and a trail of beads if they are apart.

use super::layout::Layout;
use super::palette::TileColours;
use super::shapes::{Rect, Shapes};
use crate::render::Pixel;
use crate::render::colour::Colour;
use crate::tiles::Cell;
use three_d::{InnerSpace, VectorSpace, vec2};

const BEADS_PER_CELL: usize = 4;
/// The narrowest part of a neck, as a share of the pitch.
const WAIST: f64 = 0.17;

pub(super) struct Bridge {
    /// In reading order.
    pub cells: [Cell; 2],
    pub colours: [TileColours; 2],
    /// From 0 to 1 as it appears.
    pub grown: f64,
}

impl Bridge {
    /// The part that goes under the tiles: the beads, or the neck's edge.
    pub fn draw_underlay(&self, shapes: &mut Shapes, layout: &Layout) {
        if self.cells_between() > 0 {
            self.draw_beads(shapes, layout);
        } else if !layout.has_cards {
            let drop = if self.is_across() { 0.8 * layout.edge() } else { 0.0 };
            let ends = self.ends(layout).map(|end| end + vec2(0.0, drop));
            self.draw_neck(shapes, layout, ends, self.colours.map(|colours| colours.edge));
        }
    }

    /// The neck's face, which runs into those of the tiles.
    pub fn draw(&self, shapes: &mut Shapes, layout: &Layout) {
        if self.cells_between() > 0 {
            return;
        }
        let (mut ends, mut faces) = (self.ends(layout), self.colours.map(|colours| colours.face));
        // Downwards, the neck crosses the upper tile's edge. A card's edge is too wide for that, and has its pips.
        match (self.is_across(), layout.has_cards) {
            (true, _) => {}
            (false, true) => faces[0] = self.colours[0].edge,
            (false, false) => ends[0].y -= layout.edge(),
        }
        self.draw_neck(shapes, layout, ends, faces);
    }

    fn draw_neck(&self, shapes: &mut Shapes, layout: &Layout, ends: [Pixel; 2], colours: [Colour; 2]) {
        let colours = colours.map(|colour| colour.faded((3.0 * self.grown).min(1.0)));
        shapes.neck(ends, WAIST * layout.pitch * self.grown, colours);
    }

    fn draw_beads(&self, shapes: &mut Shapes, layout: &Layout) {
        let ([from, to], [first, second]) = (self.ends(layout), self.colours);
        let count = BEADS_PER_CELL * self.cells_between() + 1;
        for bead in 0..count {
            let along = (bead as f64 + 0.5) / count as f64;
            // They are largest beside the tiles, and grow out from there.
            let inward = along.min(1.0 - along);
            let full = (0.062 * layout.pitch - 0.06 * inward * (to - from).magnitude()).max(0.028 * layout.pitch);
            let radius = full * (2.0 * (self.grown - inward)).clamp(0.0, 1.0);
            let disc = Rect::disc(from.lerp(to, along), radius);
            let mix = |a: Colour, b: Colour| a.mixed(b, along as f32).faded(radius.min(1.0));
            shapes.fill(disc.lowered(0.35 * radius), mix(first.edge, second.edge));
            shapes.fill(disc, mix(first.face, second.face).mixed(Colour::WHITE, 0.12));
        }
    }

    fn is_across(&self) -> bool {
        self.cells[0].row == self.cells[1].row
    }

    fn cells_between(&self) -> usize {
        let [first, second] = self.cells;
        second.row - first.row + second.column - first.column - 1
    }

    /// The middles of the two sides that face each other.
    fn ends(&self, layout: &Layout) -> [Pixel; 2] {
        let [first, second] = self.cells.map(|cell| layout.tile(cell));
        let (reach, rise) =
            if self.is_across() { (vec2(first.size.x, 0.0), layout.edge()) } else { (vec2(0.0, first.size.y), 0.0) };
        [first.centre + reach / 2.0, second.centre - reach / 2.0].map(|end| end - vec2(0.0, rise / 2.0))
    }
}
