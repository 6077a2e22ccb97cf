//! A tile's text and colours.

use super::palette::{TileColours, heat};
use crate::render::Theme;
use crate::tiles::{Family, Tile};
use num_bigint::BigUint;

/// Longer numbers would be too small to read.
const MAX_DIGITS: usize = 12;
/// A board that spans more doublings than this has the ramp stretched over it, or its large tiles would look alike.
const MOST_DOUBLINGS: f64 = 13.0;

#[derive(Clone, Debug, PartialEq)]
pub struct TileStyle {
    pub text: String,
    /// From 0 for the least tile, rising towards 1.
    pub(super) heat: f64,
    pub(super) is_largest: bool,
    /// The dots on a card of Threes: one for a 3, and one more for each doubling.
    pub(super) pips: u32,
    /// For the light theme and the dark.
    colours: [TileColours; 2],
}

impl TileStyle {
    /// `largest` is the largest tile on the board.
    pub fn of(value: &BigUint, largest: &BigUint, family: &Family, unit: Tile) -> Self {
        let plain = value / unit;
        let is_card = *family == Family::Threes;
        let [counted, most] = [value, largest].map(|value| value / unit / if is_card { 3u8 } else { 1 });
        let heat = heat(log2(&counted) * (MOST_DOUBLINGS / log2(&most)).min(1.0));
        let colours = [Theme::Light, Theme::Dark].map(|theme| match usize::try_from(&plain) {
            Ok(value @ (1 | 2)) if is_card => TileColours::starter_card(value),
            _ if is_card => TileColours::card(heat),
            _ => TileColours::of(family, theme, heat),
        });
        let pips = if is_card { counted.bits() as u32 } else { 0 };
        Self { text: shorten(value.to_string()), heat, is_largest: value == largest, pips, colours }
    }

    pub fn colours(&self, theme: Theme) -> TileColours {
        self.colours[usize::from(theme == Theme::Dark)]
    }
}

/// 0 for 0. The value may be too large for a float.
fn log2(value: &BigUint) -> f64 {
    let dropped = value.bits().saturating_sub(32);
    f64::from(u32::try_from(value >> dropped).unwrap_or(1).max(1)).log2() + dropped as f64
}

fn shorten(digits: String) -> String {
    if digits.len() <= MAX_DIGITS { digits } else { format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::colour::Colour;

    const THEMES: [Theme; 2] = [Theme::Light, Theme::Dark];

    fn linear(colour: Colour) -> [f64; 3] {
        let [red, green, blue, _] = colour.bytes().map(|byte| f64::from(byte) / 255.0);
        [red, green, blue].map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
    }

    /// CIELAB, which is not the space that the colours are made in.
    fn lab(colour: Colour) -> [f64; 3] {
        let [r, g, b] = linear(colour);
        let [x, y, z] = [(0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8727)]
            .map(|(p, q, s)| p * r + q * g + s * b)
            .map(|part| if part > 0.008856 { part.cbrt() } else { 7.787 * part + 16.0 / 116.0 });
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    fn families() -> impl Iterator<Item = Family> {
        Family::NAMED.into_iter().map(|(.., family)| family).chain([Family::Typed(vec![1, 2, 5, 10, 20, 50, 100, 200])])
    }

    /// The colour that shows each value's heat, for the family's values up to `limit`. Threes' 1 and 2 have none.
    fn ramp(family: &Family, theme: Theme, limit: u32) -> Vec<(f64, Colour)> {
        let is_card = *family == Family::Threes;
        let values = family.values().map_while(|value| u32::try_from(value).ok().filter(|&value| value <= limit));
        let shade = |value: u32| {
            let colours = TileStyle::of(&value.into(), &BigUint::ZERO, family, 1).colours(theme);
            (f64::from(value), if is_card { colours.edge } else { colours.face })
        };
        values.skip(if is_card { 2 } else { 0 }).map(shade).collect()
    }

    #[test]
    fn lightness_goes_one_way_from_the_least_tile_to_the_largest() {
        for (family, theme) in families().flat_map(|family| THEMES.map(|theme| (family.clone(), theme))) {
            let sign = if theme == Theme::Dark && family != Family::Threes { 1.0 } else { -1.0 };
            let ramp: Vec<_> =
                ramp(&family, theme, 1 << 17).iter().map(|&(value, c)| (value, sign * lab(c)[0])).collect();
            let mut hottest = f64::MIN;
            for &(value, heat) in &ramp {
                // Close values in a dense family differ by less than the rounding to bytes.
                assert!(heat > hottest - 0.6, "{family} {theme:?}: {value} is cooler than a smaller tile");
                hottest = hottest.max(heat);
                if let Some((double, next)) = ramp.iter().find(|other| value < 1000.0 && other.0 >= 2.0 * value) {
                    let step = (next - heat) / (double / value).log2();
                    assert!((3.0..15.0).contains(&step), "{family} {theme:?}: {step} from {value} to {double}");
                }
            }
        }
    }

    #[test]
    fn the_hue_never_turns_back_or_goes_round_the_rainbow() {
        for (family, theme) in families().flat_map(|family| THEMES.map(|theme| (family.clone(), theme))) {
            let ramp = ramp(&family, theme, 1 << 17);
            let doublings = (0..=17).filter_map(|bits| ramp.iter().find(|(value, _)| *value >= f64::from(1 << bits)));
            let hues: Vec<_> = doublings.map(|&(value, c)| (value, lab(c)[2].atan2(lab(c)[1]).to_degrees())).collect();
            let turns = |from: f64| {
                let pairs = hues.windows(2).filter(move |pair| pair[0].0 >= from);
                pairs.map(|pair| (pair[1].1 - pair[0].1 + 540.0) % 360.0 - 180.0)
            };
            let (net, travelled) = (turns(0.0).sum::<f64>().abs(), turns(0.0).map(f64::abs).sum::<f64>());
            assert!(travelled < net + 20.0 && net < 200.0, "{family} {theme:?}: {hues:?}");
            assert!(turns(32.0).map(f64::abs).sum::<f64>() < 100.0, "{family} {theme:?}: {hues:?}");
        }
    }

    #[test]
    fn every_number_has_the_contrast_that_small_text_needs() {
        let luminance = |colour| linear(colour).iter().zip([0.2126, 0.7152, 0.0722]).map(|(c, w)| c * w).sum::<f64>();
        for family in families() {
            let huge = (12..200).step_by(5).map(|bits| BigUint::from(3u8) << bits);
            for value in family.values().take(300).chain(huge) {
                for TileColours { face, text, .. } in TileStyle::of(&value, &BigUint::ZERO, &family, 1).colours {
                    let [a, b] = [face, text].map(|colour| luminance(colour) + 0.05);
                    assert!(a.max(b) / a.min(b) >= 4.5, "{family} {value}: {} on {}", text.css(), face.css());
                }
            }
        }
    }

    #[test]
    fn on_a_board_of_huge_tiles_the_heat_still_rises_to_the_largest() {
        for (bits, theme) in [20, 32, 64].into_iter().flat_map(|bits| THEMES.map(|theme| (bits, theme))) {
            let tile = |eighths: usize| BigUint::from(1u8) << (bits * eighths / 8);
            let style = |eighths| TileStyle::of(&tile(eighths), &tile(8), &Family::PowersOfTwo, 1);
            let lightness: Vec<f64> = (0..=8).map(|eighths| lab(style(eighths).colours(theme).face)[0]).collect();
            assert!(lightness.windows(2).all(|pair| (pair[0] - pair[1]).abs() > 2.0), "2^{bits}: {lightness:?}");
        }
    }

    #[test]
    fn neighbouring_tiles_of_2048_can_be_told_apart() {
        for theme in THEMES {
            for pair in ramp(&Family::PowersOfTwo, theme, 2048 / 2).windows(2) {
                let [a, b] = [lab(pair[0].1), lab(pair[1].1)];
                let distance = a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
                assert!(distance > 9.0, "{theme:?}: {distance} after {}", 2.0 * pair[0].0);
            }
        }
    }
}
