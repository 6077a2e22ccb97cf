//! One tile as it is drawn in one frame.

use super::TileStyle;
use super::layout::Layout;
use super::shapes::{Rect, Shapes};
use crate::render::colour::Colour;
use crate::render::{Label, Pixel, Theme};
use crate::tiles::Cell;
use three_d::vec2;

/// The largest tile glows once it has this much heat.
const GLOW_FROM: f64 = 0.4;

pub(super) struct Sprite<'a> {
    pub style: &'a TileStyle,
    /// The outline before `scale`.
    pub rect: Rect,
    pub scale: Pixel,
    /// How far it is lit up, from 0 to 1.
    pub flash: f64,
    pub opacity: f64,
    /// Labels are drawn over the whole picture, so a tile that slides under another must fade its label.
    pub label_opacity: f64,
}

impl<'a> Sprite<'a> {
    pub fn resting(style: &'a TileStyle, cell: Cell, layout: &Layout) -> Self {
        Self { style, rect: layout.tile(cell), scale: vec2(1.0, 1.0), flash: 0.0, opacity: 1.0, label_opacity: 1.0 }
    }

    /// The shadow and the glow, which go under every tile.
    pub fn draw_underlay(&self, shapes: &mut Shapes, layout: &Layout, theme: Theme) {
        let (body, pitch) = (self.body(), layout.pitch);
        let shadow = theme.pick(0x3a2c1c, 0x000000).faded(self.opacity * if theme == Theme::Light { 0.2 } else { 0.4 });
        shapes.blur(body.grown(-0.015 * pitch).lowered(0.03 * pitch), 0.055 * pitch, shadow);
        let glow = (self.style.heat - GLOW_FROM) / (1.0 - GLOW_FROM);
        if self.style.is_largest && glow > 0.0 {
            let colour = self.style.colours(theme).glow.faded(self.opacity * (1.2 * glow).min(0.8));
            shapes.blur(body.grown(0.01 * pitch), (0.08 + 0.07 * glow) * pitch, colour);
        }
    }

    /// Returns its number, for the page to draw.
    pub fn draw(&self, shapes: &mut Shapes, layout: &Layout, theme: Theme) -> Label {
        let (body, colours, edge) = (self.body(), self.style.colours(theme), layout.edge() * self.scale.y);
        let lit = |colour: Colour| colour.mixed(Colour::WHITE, self.flash as f32).faded(self.opacity);
        // The edge starts below the top, where it would otherwise show round the face as a dark fringe.
        let part = |side: f64| Rect {
            centre: body.point(vec2(0.0, side * edge / 2.0)),
            size: body.size - vec2(0.0, edge),
            ..body
        };
        let face = part(-1.0);
        shapes.fill(part(1.0), lit(colours.edge));
        shapes.fill(face, lit(colours.face));
        let pips = f64::from(self.style.pips);
        let spacing = body.size.x * (0.76 / pips).min(0.11);
        let pip_colour = if self.style.heat < 0.2 { colours.edge.mixed(colours.text, 0.55) } else { colours.face };
        for pip in 0..self.style.pips {
            let offset = vec2((f64::from(pip) - (pips - 1.0) / 2.0) * spacing, (body.size.y - edge) / 2.0);
            shapes.fill(Rect::disc(body.point(offset), 0.29 * spacing), lit(pip_colour));
        }
        let width = self.rect.size.x * (self.scale.x + self.scale.y) / 2.0;
        let size = width * if layout.has_cards { 0.52 } else { 0.45 };
        let colour = colours.text.faded(self.opacity * self.label_opacity);
        Label::plain(&self.style.text, face.centre, size, colour).within(0.76 * width)
    }

    fn body(&self) -> Rect {
        let size = self.rect.size.zip(self.scale, |side, scale| side * scale);
        Rect { size, radius: self.rect.radius * self.scale.x.min(self.scale.y), ..self.rect }
    }
}
