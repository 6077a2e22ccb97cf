//! The ways of colouring voxels.

use crate::nanobots::{TraceIndex, Voxel};
use crate::render::colour::Colour;
use serde::Deserialize;

const BY_HEIGHT: [u32; 5] = [0x6a63f0, 0x3f9af5, 0x35cfc4, 0xb4e681, 0xffe08a];
const BY_TIME: [u32; 5] = [0x5a4fd8, 0xa659d8, 0xf06aa0, 0xffa56b, 0xffe98f];
/// Matter that no bot filled, and the rest of the model when a fault is on show.
pub(super) const NEUTRAL: Colour = Colour::hex(0xb9bfce);
pub(super) const BOT: Colour = Colour::hex(0xf7f8fc);
pub(super) const VALID: Colour = Colour::hex(0x14c25a);
pub(super) const ERROR: Colour = Colour::hex(0xff2d3d);
pub(super) const MISSING: Colour = Colour::hex(0xffb000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Colouring {
    Height,
    Bot,
    Time,
}

impl Colouring {
    /// Tone 0 is for the source model's own voxels. Height needs no tone: the shader works it out.
    pub(super) fn tone(self, index: &TraceIndex, voxel: Voxel, steps: u32) -> u8 {
        let fill = || index.last_fill(voxel, steps);
        match self {
            Self::Height => 0,
            Self::Bot => fill().map_or(0, |fill| fill.bot),
            Self::Time => fill().map_or(0, |fill| 1 + (254 * u64::from(fill.step) / u64::from(index.steps())) as u8),
        }
    }

    pub fn colour(self, tone: u8) -> Colour {
        match (self, tone) {
            (Self::Height, _) => Colour::ramp(&BY_HEIGHT, f32::from(tone) / 255.0),
            (_, 0) => NEUTRAL,
            (Self::Bot, id) => Colour::distinct(id - 1),
            (Self::Time, _) => Colour::ramp(&BY_TIME, f32::from(tone - 1) / 254.0),
        }
    }
}
