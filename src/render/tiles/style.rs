//! A tile's text and colour.

use crate::render::Theme;
use crate::render::colour::Colour;
use crate::tiles::{Family, Tile};
use num_bigint::BigUint;

/// The colours of 2, 4, 8 and so on. 2048 is gold.
const DOUBLINGS: [u32; 14] = [
    0xfffdf8, 0xfdeccb, 0xfcc777, 0xf9a04f, 0xe9613d, 0xd83f5c, 0xb5389a, 0x7f47cf, 0x4d5ce0, 0x1479c4, 0xffc81f,
    0x0e8a74, 0x3b8a2e, 0x2b3247,
];
/// In Threes, 1 and 2 merge only with each other, so they have colours outside the gradient.
const ONE_AND_TWO: [u32; 2] = [0x55b8f5, 0xee5572];
/// Steps from one end of a family's gradient to the other.
const RAMP_RANKS: usize = 13;
/// Longer numbers would be too small to read.
const MAX_DIGITS: usize = 12;

fn ramp(family: &Family) -> [u32; 5] {
    match family {
        Family::PowersOfTwo | Family::Typed(_) => [0xfffdf8, 0xfcc777, 0xe9613d, 0xb5389a, 0x4d5ce0],
        Family::Threes => [0xffffff, 0xffe9a8, 0xf7b05b, 0xb96bd6, 0x4a3f9e],
        Family::Fibonacci => [0xfcfff2, 0xc6ea8c, 0x3fbf95, 0x1c7fb8, 0x4a3fb0],
        Family::MoserDeBruijn => [0xf8fbff, 0x9fd4fb, 0x5b7cf0, 0xa545c9, 0xe0446e],
        Family::ThreeSmooth => [0xfffaf7, 0xffc2ad, 0xf26d94, 0x9a4fd0, 0x2f55b8],
        Family::Practical => [0xfffef4, 0xf5e07a, 0x7cc46a, 0x1e9494, 0x2c4d9e],
        Family::Primes => [0xfdfaff, 0xdcc2fa, 0x9a6cf0, 0x3f63d9, 0x0f8f8a],
        Family::Squares => [0xf5fffd, 0x8fe6d6, 0x2aa6d9, 0x6455dd, 0xc23d9c],
        Family::Mersenne => [0xfffaf2, 0xffd08a, 0xf0803c, 0xc22f4d, 0x5e2b86],
        Family::Fives => [0xfffbfd, 0xffc4dd, 0xff8a7a, 0xf0b429, 0x2f9a62],
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileStyle {
    pub text: String,
    /// For the light theme and the dark.
    colours: Option<[Colour; 2]>,
}

impl TileStyle {
    /// An empty cell, 0, gets the default style.
    pub fn of(value: &BigUint, family: &Family, unit: Tile) -> Self {
        if *value == BigUint::ZERO {
            return Self::default();
        }
        let plain = value / unit;
        // The rank is the value's index in the family, capped by its bit length so that a dense family such as the
        // primes does not use up the gradient on small values.
        let rank = family.values().take(3 + plain.bits() as usize).take_while(|other| *other < plain).count();
        let there_and_back = RAMP_RANKS - (rank % (2 * RAMP_RANKS)).abs_diff(RAMP_RANKS);
        let is_threes = *family == Family::Threes;
        let (colour, is_pale) = match family {
            Family::Threes if rank < 2 => (Colour::hex(ONE_AND_TWO[rank]), false),
            Family::PowersOfTwo if rank < DOUBLINGS.len() => (Colour::hex(DOUBLINGS[rank]), rank < 2),
            _ => {
                // Past the far end, the gradient runs back without returning to its palest colours.
                let step = if rank > RAMP_RANKS { there_and_back.max(3) } else { rank - 2 * usize::from(is_threes) };
                (Colour::ramp(&ramp(family), step as f32 / RAMP_RANKS as f32), rank < 2)
            }
        };
        // On a dark board the smallest tiles stay dim, so that the large ones stand out.
        let dim = if rank == 0 { Colour::hex(0x4b536b) } else { Colour::hex(0x2b3247).mixed(colour, 0.42) };
        Self { text: shorten(value.to_string()), colours: Some([colour, if is_pale { dim } else { colour }]) }
    }

    pub fn colour(&self, theme: Theme) -> Colour {
        self.colours.map_or(Colour::WHITE, |colours| colours[usize::from(theme == Theme::Dark)])
    }
}

fn shorten(digits: String) -> String {
    if digits.len() <= MAX_DIGITS { digits } else { format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1) }
}
