//! The ring and the sparks that spread from a merge.

use super::TileStyle;
use super::layout::Layout;
use super::shapes::{Rect, Shapes};
use crate::render::{Theme, ease_out};
use crate::tiles::Cell;
use std::f64::consts::TAU;
use three_d::vec2;

const BURST_MS: f64 = 480.0;
const SPARKS: u8 = 14;

/// It outlasts the move that made it, so that merges still show in fast play.
#[derive(Clone)]
pub(super) struct Burst {
    pub cell: Cell,
    pub style: TileStyle,
    /// Only the merge that makes a new largest tile has sparks.
    pub has_sparks: bool,
    /// Set by the first frame that shows it.
    pub start: Option<f64>,
}

impl Burst {
    /// Returns false once it is over.
    pub fn draw(&mut self, shapes: &mut Shapes, layout: &Layout, theme: Theme, now: f64) -> bool {
        let t = (now - *self.start.get_or_insert(now)) / BURST_MS;
        // An export has a clock of its own, so time can also go back.
        if !(0.0..1.0).contains(&t) {
            return false;
        }
        let (tile, pitch, heat) = (layout.tile(self.cell), layout.pitch, self.style.heat);
        let (colour, spread, left) = (self.style.colours(theme).glow, ease_out(t), 1.0 - t);
        let ring = tile.grown((0.05 + (0.13 + 0.14 * heat) * spread) * pitch);
        shapes.outline(ring, 0.06 * pitch * left, colour.faded((0.55 + 0.45 * heat) * left.powi(3)));
        for spark in (0..SPARKS).filter(|_| self.has_sparks) {
            let (sin, cos) = (TAU * (f64::from(spark) + 0.3) / f64::from(SPARKS)).sin_cos();
            let (reach, size) = if spark % 2 == 0 { (0.46, 0.034) } else { (0.28, 0.024) };
            let centre = tile.centre + vec2(cos, sin) * (0.6 + reach * spread) * pitch;
            let radius = size * pitch * (1.0 - t * t);
            let streak =
                Rect { centre, size: vec2(2.0 + 4.0 * (1.0 - spread), 2.0) * radius, radius, axis: vec2(cos, sin) };
            shapes.fill(streak, colour.faded((3.0 * left).min(1.0)));
        }
        true
    }
}
