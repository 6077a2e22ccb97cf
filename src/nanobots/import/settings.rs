//! The choices that an import leaves to its user.

use serde::{Deserialize, Serialize};
use std::ops::Neg;

/// Which of the file's directions points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Up {
    X,
    Y,
    Z,
    MinusX,
    MinusY,
    MinusZ,
}

impl Up {
    /// From a file's right-handed frame to the cube's left-handed one. Each arm flips the handedness,
    /// so that the model is not mirrored.
    pub(super) fn turn<T: Neg<Output = T>>(self, [x, y, z]: [T; 3]) -> [T; 3] {
        match self {
            Self::X => [-y, x, -z],
            Self::Y => [x, y, -z],
            Self::Z => [x, z, y],
            Self::MinusX => [y, -x, -z],
            Self::MinusY => [-x, -y, -z],
            Self::MinusZ => [x, -z, -y],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Fill {
    #[default]
    Solid,
    Shell,
}

/// What becomes of parts that are not joined to the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Floating {
    #[default]
    Tie,
    Drop,
}

/// Whatever is `None` is chosen to suit the shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImportSettings {
    pub resolution: Option<i32>,
    pub up: Option<Up>,
    pub fill: Fill,
    pub floating: Floating,
}
