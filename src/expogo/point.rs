//! A cell of the infinite plane, and how people write one.

use num_bigint::BigInt;
use std::{fmt, str::FromStr};

/// Explaining a path is quadratic in the digits, so a limit keeps every answer instant.
pub const MAX_DIGITS: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: BigInt,
    pub y: BigInt,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PointError {
    #[error("expected two whole numbers, such as 2,3, but found {0}")]
    Count(usize),
    #[error("\"{0}\" is not a whole number")]
    NotAnInteger(String),
    #[error("a number has {0} digits; the limit is {MAX_DIGITS}")]
    TooLong(usize),
}

impl Point {
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The displacement from `other` to `self`.
    pub fn minus(&self, other: &Self) -> Self {
        Self { x: &self.x - &other.x, y: &self.y - &other.y }
    }

    /// In cells `2^times` wide, rounding down.
    pub fn halved(&self, times: usize) -> Self {
        Self { x: &self.x >> times, y: &self.y >> times }
    }

    pub fn is_origin(&self) -> bool {
        self.x == BigInt::ZERO && self.y == BigInt::ZERO
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Reads `2,3`, `2 3`, `(2, −3)` and the like.
impl FromStr for Point {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Self, PointError> {
        let mut words = fields(text);
        match (words.next(), words.next(), words.next()) {
            (Some(x), Some(y), None) => Ok(Self { x: integer(x)?, y: integer(y)? }),
            _ => {
                fields(text).try_for_each(|word| integer(word).map(drop))?;
                Err(PointError::Count(fields(text).count()))
            }
        }
    }
}

/// U+FEFF counts as a separator because pasted text, which no decoder sees, can start with a byte-order mark.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;()\"\u{feff}".contains(c)).filter(|word| !word.is_empty())
}

pub(super) fn integer(word: &str) -> Result<BigInt, PointError> {
    // Word processors turn a hyphen into a minus sign or an en dash.
    let negated = word.strip_prefix(['-', '−', '–']);
    let digits = negated.or(word.strip_prefix('+')).unwrap_or(word);
    let not_an_integer = || PointError::NotAnInteger(word.chars().take(40).collect());
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(not_an_integer());
    }
    if digits.len() > MAX_DIGITS {
        return Err(PointError::TooLong(digits.len()));
    }
    // Most numbers fit a `u64`, which parses several times faster.
    let magnitude =
        digits.parse::<u64>().map(BigInt::from).or_else(|_| digits.parse()).map_err(|_| not_an_integer())?;
    Ok(if negated.is_some() { -magnitude } else { magnitude })
}
