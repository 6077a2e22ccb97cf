//! The colours of a tile, from its heat: 0 for the least tile, rising towards 1.
//!
//! Heat takes a tile ever further from the board's own lightness: darker on a light board, as ink would, and
//! brighter on a dark one, as embers do. Each family has its own hues along the way.

use super::oklch::{Oklch, contrast};
use crate::render::Theme;
use crate::render::colour::Colour;
use crate::tiles::Family;

/// WCAG's least contrast for small text, which a chip's is.
const MIN_CONTRAST: f64 = 4.5;
/// Heat rises evenly for this many doublings, which is as far as most games go, and ever more slowly after them.
const EVEN_DOUBLINGS: f64 = 10.0;
const HEAT_PER_DOUBLING: f64 = 1.0 / 12.0;

/// Evenly spaced from no heat to full heat, for the light theme and the dark. There is a stop for every second doubling.
const LIGHTNESS: [[f64; 7]; 2] =
    [[0.985, 0.89, 0.765, 0.585, 0.485, 0.37, 0.19], [0.4, 0.485, 0.565, 0.715, 0.805, 0.895, 0.995]];
const CHROMA: [[f64; 7]; 2] =
    [[0.016, 0.11, 0.17, 0.21, 0.19, 0.145, 0.06], [0.035, 0.105, 0.175, 0.19, 0.17, 0.17, 0.02]];

/// In Threes, 1 and 2 merge only with each other, so they have colours outside the ramp.
const ONE_AND_TWO: [Oklch; 2] = [Oklch::new(0.78, 0.125, 236.0), Oklch::new(0.72, 0.18, 10.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileColours {
    pub face: Colour,
    /// The side that shows below the face.
    pub edge: Colour,
    pub text: Colour,
    /// For the light that the tile gives off.
    pub glow: Colour,
}

/// The hues at no heat, half heat and full heat, for the light theme and the dark.
fn hues(family: &Family) -> [[f64; 3]; 2] {
    match family {
        Family::PowersOfTwo | Family::Typed(_) => [[98.0, 26.0, -25.0], [-88.0, 38.0, 112.0]],
        Family::Threes => [[100.0, 35.0, -20.0]; 2],
        Family::Fibonacci => [[112.0, 165.0, 235.0], [255.0, 170.0, 100.0]],
        Family::MoserDeBruijn => [[205.0, 258.0, 295.0], [282.0, 250.0, 190.0]],
        Family::ThreeSmooth => [[58.0, 0.0, -50.0], [-78.0, 0.0, 70.0]],
        Family::Practical => [[102.0, 142.0, 185.0], [235.0, 148.0, 95.0]],
        Family::Primes => [[340.0, 300.0, 270.0], [262.0, 308.0, 360.0]],
        Family::Squares => [[160.0, 225.0, 275.0], [272.0, 210.0, 145.0]],
        Family::Mersenne => [[78.0, 34.0, 5.0], [-65.0, 28.0, 90.0]],
        Family::Fives => [[20.0, -20.0, -70.0], [-92.0, -20.0, 40.0]],
    }
}

/// The colours of the board and of its empty cells, each for the light theme and the dark.
pub(super) fn board(family: &Family) -> [[u32; 2]; 2] {
    match family {
        Family::Threes => [[0xc3dad7, 0x17333a], [0xb1ccc9, 0x11272d]],
        Family::PowersOfTwo | Family::Typed(_) | Family::Mersenne | Family::ThreeSmooth => {
            [[0xe2ddd2, 0x0d0f15], [0xd6d0c3, 0x1b1f2a]]
        }
        _ => [[0xdcdfe3, 0x0d0f15], [0xced2d8, 0x1b1f2a]],
    }
}

/// The heat of a tile that is 2 to the power `doublings` times the least.
pub(super) fn heat(doublings: f64) -> f64 {
    let (even, beyond) = (doublings.min(EVEN_DOUBLINGS), (doublings - EVEN_DOUBLINGS).max(0.0));
    // The curve leaves the straight part at the same slope.
    let room = 1.0 / HEAT_PER_DOUBLING - EVEN_DOUBLINGS;
    (even + room * beyond / (room + beyond)) * HEAT_PER_DOUBLING
}

fn interpolate(stops: &[f64], along: f64) -> f64 {
    let at = along * (stops.len() - 1) as f64;
    let index = (at as usize).min(stops.len() - 2);
    stops[index] + (stops[index + 1] - stops[index]) * (at - index as f64)
}

fn ramp(family: &Family, theme: Theme, heat: f64) -> Oklch {
    let theme = usize::from(theme == Theme::Dark);
    let at = |stops: &[f64]| interpolate(stops, heat);
    let hue = at(&hues(family)[theme]);
    // At the chroma that suits a red, a green or a cyan glares, and it looks lighter too.
    let greenness = (1.0 - (hue - 178.0).abs() / 90.0).max(0.0);
    let chroma = at(&CHROMA[theme]);
    Oklch::new(at(&LIGHTNESS[theme]) - 0.18 * chroma * greenness, chroma * (1.0 - 0.4 * greenness), hue)
}

/// The first that can be read on `face`, or else black.
fn readable(face: Colour, choices: &[Oklch]) -> Colour {
    let mut colours = choices.iter().map(|choice| choice.colour());
    colours.find(|&text| contrast(text, face) >= MIN_CONTRAST).unwrap_or(Colour::hex(0))
}

/// The light that a tile gives off is one of its family's vivid colours, however dark or pale the tile is.
fn glow(family: &Family, theme: Theme, heat: f64) -> Colour {
    let colour = ramp(family, theme, if theme == Theme::Light { heat.clamp(0.12, 0.3) } else { heat.clamp(0.1, 0.56) });
    Oklch { lightness: colour.lightness.max(0.62), chroma: colour.chroma + 0.03, ..colour }.colour()
}

impl TileColours {
    pub(super) fn of(family: &Family, theme: Theme, heat: f64) -> Self {
        let mut colours = Self::plain(ramp(family, theme, heat), glow(family, theme, heat));
        if theme == Theme::Light && heat >= self::heat(EVEN_DOUBLINGS - 0.1) {
            // The darkest tiles have their numbers in the family's brightest colour: 2048 is written in gold.
            colours.text = Oklch::new(0.9, 0.15, hues(family)[0][0]).colour();
        }
        colours
    }

    /// Threes' 1 or 2.
    pub(super) fn starter_card(value: usize) -> Self {
        let colour = ONE_AND_TWO[value - 1];
        Self::plain(colour, colour.colour())
    }

    /// A card of Threes from 3 up. It turns from white to gold in both themes, and its wide edge follows the ramp.
    pub(super) fn card(heat: f64) -> Self {
        let along = 0.14 + 0.86 * heat;
        let edge = ramp(&Family::Threes, Theme::Light, along);
        let face = Oklch::new(0.995 - 0.11 * heat, 0.003 + 0.17 * heat * heat.sqrt(), 97.0 - 8.0 * heat).colour();
        let ink = Oklch::new(0.3 + 0.16 * heat, 0.02 + 0.25 * heat, edge.hue.min(40.0));
        let text = readable(face, &[ink, Oklch { lightness: 0.35, ..ink }]);
        Self { face, edge: edge.colour(), text, glow: glow(&Family::Threes, Theme::Light, along) }
    }

    fn plain(mut colour: Oklch, glow: Colour) -> Self {
        // Where white numbers nearly pass, only black ones would, and they look harsh. A darker face lets white pass.
        while (4.0..MIN_CONTRAST).contains(&contrast(colour.colour(), Colour::WHITE)) {
            colour.lightness -= 0.003;
        }
        let (face, Oklch { lightness, chroma, hue }) = (colour.colour(), colour);
        let ink = |lightness| Oklch::new(lightness, 0.02 + 0.3 * chroma, hue - 15.0);
        // A darker yellow looks green, unless it turns towards orange.
        let edge_hue = if (50.0..115.0).contains(&hue) { hue - 12.0 } else { hue };
        Self {
            face,
            edge: Oklch::new((lightness - 0.1).max(0.7 * lightness).min(0.83), chroma + 0.016, edge_hue).colour(),
            text: readable(face, &[Oklch::new(1.0, 0.0, 0.0), ink(0.31), ink(0.25), ink(0.19)]),
            glow,
        }
    }
}
