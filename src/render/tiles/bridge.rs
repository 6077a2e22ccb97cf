//! The mark between two tiles that can merge: a neck if they touch, and a trail of beads if they are apart.

use super::layout::Layout;
use super::palette::TileColours;
use super::shapes::{Rect, Shapes};
use crate::render::colour::Colour;
use crate::tiles::Cell;
use three_d::{InnerSpace, VectorSpace, vec2};

const BEADS_PER_CELL: usize = 4;

/// `cells` are in reading order, and `grown` runs from 0 to 1 as the bridge appears. Draw it after the tiles.
pub(super) fn draw(shapes: &mut Shapes, layout: &Layout, cells: [Cell; 2], colours: [TileColours; 2], grown: f64) {
    let [first, second] = cells.map(|cell| layout.tile(cell));
    let is_across = cells[0].row == cells[1].row;
    let (edge, pitch) = (layout.edge(), layout.pitch);
    let mut faces = colours.map(|colours| colours.face);
    let mut ends = if is_across {
        let reach = vec2(first.size.x / 2.0, 0.0);
        [first.centre + reach, second.centre - reach].map(|end| end - vec2(0.0, edge / 2.0))
    } else {
        let reach = vec2(0.0, first.size.y / 2.0);
        [first.centre + reach, second.centre - reach]
    };
    let cells_between = cells[1].row - cells[0].row + cells[1].column - cells[0].column - 1;
    if cells_between == 0 {
        let (waist, opacity) = (0.17 * pitch * grown, (3.0 * grown).min(1.0));
        if is_across {
            let below = ends.map(|end| end + vec2(0.0, 0.035 * pitch));
            shapes.neck(below, waist, colours.map(|colours| colours.edge.faded(opacity)));
        } else if layout.has_cards {
            faces[0] = colours[0].edge;
        } else {
            shapes.neck(ends, waist + 0.02 * pitch, [colours[0].edge, faces[1]].map(|colour| colour.faded(opacity)));
            ends[0].y -= edge;
        }
        shapes.neck(ends, waist, faces.map(|face| face.faded(opacity)));
        return;
    }
    let count = BEADS_PER_CELL * cells_between + 1;
    for bead in 0..count {
        let along = (bead as f64 + 0.5) / count as f64;
        // They are largest beside the tiles, and grow out from there.
        let depth = along.min(1.0 - along) * (ends[1] - ends[0]).magnitude() / pitch;
        let radius =
            pitch * (0.062 - 0.06 * depth).max(0.028) * (2.0 * grown - 2.0 * along.min(1.0 - along)).clamp(0.0, 1.0);
        let disc = Rect::disc(ends[0].lerp(ends[1], along), radius);
        let mix = |[a, b]: [Colour; 2]| a.mixed(b, along as f32).faded(radius.min(1.0));
        shapes.fill(disc.lowered(0.35 * radius), mix(colours.map(|colours| colours.edge)));
        shapes.fill(disc, mix(faces).mixed(Colour::WHITE, 0.12));
    }
}
