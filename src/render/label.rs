use super::Pixel;
use super::colour::Colour;
use serde::Serialize;

/// Text centred on a point of the picture.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Label {
    text: String,
    x: f64,
    y: f64,
    size: f64,
    colour: String,
    /// The colour of a pill behind the text. Where badges overlap, the earlier one is kept.
    badge: Option<String>,
    /// The text shrinks to fit this width.
    width: Option<f64>,
}

impl Label {
    pub(super) fn plain(text: impl ToString, at: Pixel, size: f64, colour: Colour) -> Self {
        Self { text: text.to_string(), x: at.x, y: at.y, size, colour: colour.css(), badge: None, width: None }
    }

    pub(super) fn badge(text: impl ToString, at: Pixel, colour: Colour) -> Self {
        let text_colour = Colour { alpha: colour.alpha, ..colour.text_colour() };
        Self { badge: Some(colour.css()), ..Self::plain(text, at, 12.0, text_colour) }
    }

    /// Makes it a badge of this colour, and keeps the text's own.
    pub(super) fn on(self, badge: Colour) -> Self {
        Self { badge: Some(badge.css()), ..self }
    }

    pub(super) fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub(super) fn within(self, width: f64) -> Self {
        Self { width: Some(width), ..self }
    }
}
