//! Björn Ottosson's Oklab in polar form, where equal steps look equal and a hue keeps its look at any lightness.

use crate::render::colour::Colour;
use three_d::{Vec3, vec3};

#[derive(Clone, Copy)]
pub(super) struct Oklch {
    /// From 0 to 1.
    pub lightness: f64,
    pub chroma: f64,
    /// In degrees: about 25 is red, 100 yellow, 145 green and 260 blue.
    pub hue: f64,
}

impl Oklch {
    pub const fn new(lightness: f64, chroma: f64, hue: f64) -> Self {
        Self { lightness, chroma, hue }
    }

    /// Gives up as much chroma as sRGB cannot show.
    pub fn colour(self) -> Colour {
        let fitting = (0..=100).rev().map(|percent| self.linear(self.chroma * f64::from(percent) / 100.0));
        let is_shown = |rgb: &[f64; 3]| rgb.iter().all(|channel| (0.0..=1.0).contains(channel));
        let rgb = { fitting }.find(is_shown).unwrap_or([1.0; 3]);
        // Rounded as on the screen, so that a contrast worked out from it is the one seen.
        let encode = |linear: f64| {
            let encoded = if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
            (encoded * 255.0).round() as f32 / 255.0
        };
        Colour { rgb: Vec3::from(rgb.map(encode)), alpha: 1.0 }
    }

    fn linear(self, chroma: f64) -> [f64; 3] {
        let (sin, cos) = self.hue.to_radians().sin_cos();
        let [l, m, s] = [(0.396_338, 0.215_804), (-0.105_561, -0.063_854), (-0.089_484, -1.291_486)]
            .map(|(a, b)| (self.lightness + chroma * (a * cos + b * sin)).powi(3));
        [(4.076_742, -3.307_712, 0.230_970), (-1.268_438, 2.609_757, -0.341_319), (-0.004_196, -0.703_419, 1.707_615)]
            .map(|(x, y, z)| x * l + y * m + z * s)
    }
}

/// WCAG's contrast ratio, from 1 to 21.
pub(super) fn contrast(a: Colour, b: Colour) -> f64 {
    let luminance = |colour: Colour| {
        let decode = |c: f64| if c < 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        three_d::dot(colour.rgb.map(f64::from).map(decode), vec3(0.2126, 0.7152, 0.0722)) + 0.05
    };
    let ratio = luminance(a) / luminance(b);
    ratio.max(1.0 / ratio)
}
