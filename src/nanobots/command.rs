//! The commands of a trace, and their binary encoding (`.nbt`).

use super::{Offset, Region, Voxel};
use std::fmt;

/// The longest SMove.
pub(super) const LONG_REACH: i32 = 15;
/// The longest leg of an LMove.
pub(super) const SHORT_REACH: i32 = 5;
/// The most that a group command's far offset may be along each axis.
pub(super) const FAR_REACH: i32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Edit {
    Fill,
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Halt,
    Wait,
    Flip,
    SMove(Offset),
    LMove(Offset, Offset),
    /// The child appears at `near` and takes `seeds` seeds besides its id.
    Fission {
        near: Offset,
        seeds: u8,
    },
    FusionP(Offset),
    FusionS(Offset),
    /// Fill or Void.
    Single(Edit, Offset),
    /// GFill or GVoid: the region runs from this bot's corner at `near` to the corner `far` beyond it.
    Group {
        edit: Edit,
        near: Offset,
        far: Offset,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the trace is truncated: it ends inside a command")]
    Truncated,
    #[error("the byte {0:#04x} begins no command")]
    Unknown(u8),
    #[error("a move names no axis")]
    Axis,
    #[error("a move has length {length}; it must be 1 to {reach}")]
    Length { length: i32, reach: i32 },
    #[error("the top three bits of an SMove's second byte must be zero")]
    SpareBits,
    #[error("{0} is not the code of a near offset")]
    Near(u8),
    #[error("{0} is not a far offset: each part must be within ±{FAR_REACH}, and not all zero")]
    Far(Offset),
}

impl Command {
    /// Reads the command at `offset` and moves `offset` past it.
    pub fn decode(trace: &[u8], offset: &mut usize) -> Result<Self, DecodeError> {
        Self::decode_with(trace, offset, false)
    }

    #[inline(always)]
    pub(super) fn decode_with(trace: &[u8], offset: &mut usize, ignores_spare_bits: bool) -> Result<Self, DecodeError> {
        let mut next = || {
            let byte = trace.get(*offset).copied().ok_or(DecodeError::Truncated)?;
            *offset += 1;
            Ok(byte)
        };
        let first = next()?;
        let edit = if first & 1 == 1 { Edit::Fill } else { Edit::Void };
        Ok(match first & 0b111 {
            0b100 if first & 0b1000 != 0 => {
                let lengths = next()?;
                Self::LMove(
                    decode_line(first >> 4 & 0b11, lengths & 0b1111, SHORT_REACH)?,
                    decode_line(first >> 6, lengths >> 4, SHORT_REACH)?,
                )
            }
            0b100 if first >> 6 != 0 => return Err(DecodeError::Unknown(first)),
            0b100 => {
                let length = next()?;
                if length >> 5 != 0 && !ignores_spare_bits {
                    return Err(DecodeError::SpareBits);
                }
                Self::SMove(decode_line(first >> 4, length & 0b1_1111, LONG_REACH)?)
            }
            0b010 | 0b011 => Self::Single(edit, decode_near(first)?),
            0b111 if first == 0xff => Self::Halt,
            0b110 if first == 0xfe => Self::Wait,
            0b101 if first == 0xfd => Self::Flip,
            0b111 => Self::FusionP(decode_near(first)?),
            0b110 => Self::FusionS(decode_near(first)?),
            0b101 => Self::Fission { near: decode_near(first)?, seeds: next()? },
            _ => Self::Group { edit, near: decode_near(first)?, far: decode_far([next()?, next()?, next()?])? },
        })
    }

    /// Whether every offset is within the contest's ranges, which [`Self::encode`] requires.
    pub fn is_well_formed(self) -> bool {
        let is_line = |line: Offset, reach| line.signum().length() == 1 && line.length() <= reach;
        let is_near = |near: Offset| near == near.signum() && matches!(near.length(), 1 | 2);
        let is_far =
            |far: Offset| far != Offset::ZERO && [far.x, far.y, far.z].iter().all(|part| part.abs() <= FAR_REACH);
        match self {
            Self::Halt | Self::Wait | Self::Flip => true,
            Self::SMove(line) => is_line(line, LONG_REACH),
            Self::LMove(first, second) => is_line(first, SHORT_REACH) && is_line(second, SHORT_REACH),
            Self::Fission { near, .. } | Self::FusionP(near) | Self::FusionS(near) | Self::Single(_, near) => {
                is_near(near)
            }
            Self::Group { near, far, .. } => is_near(near) && is_far(far),
        }
    }

    /// The voxels that it fills or voids for a bot at `position`.
    pub fn work(self, position: Voxel) -> Option<(Edit, Region)> {
        match self {
            Self::Single(edit, near) => Some((edit, Region::at(position + near))),
            Self::Group { edit, near, far } => Some((edit, Region::between(position + near, position + near + far))),
            _ => None,
        }
    }

    /// The path of a bot at `position`: its start, bend and end.
    pub fn route(self, position: Voxel) -> [Voxel; 3] {
        match self {
            Self::SMove(line) => [position, position, position + line],
            Self::LMove(first, second) => [position, position + first, position + first + second],
            _ => [position; 3],
        }
    }

    /// The change in the number of bots.
    pub fn bots_gained(self) -> i32 {
        match self {
            Self::Fission { .. } => 1,
            Self::FusionS(_) => -1,
            _ => 0,
        }
    }

    /// Appends the command's bytes. It must be well-formed.
    pub fn encode(self, trace: &mut Vec<u8>) {
        let near = |Offset { x, y, z }| ((9 * (x + 1) + 3 * (y + 1) + z + 1) as u8) << 3;
        let axis = |line: Offset| u8::from(line.x != 0) + 2 * u8::from(line.y != 0) + 3 * u8::from(line.z != 0);
        let length = |line: Offset, reach: i32| (line.x + line.y + line.z + reach) as u8;
        match self {
            Self::Halt => trace.push(0xff),
            Self::Wait => trace.push(0xfe),
            Self::Flip => trace.push(0xfd),
            Self::SMove(line) => trace.extend([axis(line) << 4 | 0b0100, length(line, LONG_REACH)]),
            Self::LMove(first, second) => trace.extend([
                axis(second) << 6 | axis(first) << 4 | 0b1100,
                length(second, SHORT_REACH) << 4 | length(first, SHORT_REACH),
            ]),
            Self::Fission { near: offset, seeds } => trace.extend([near(offset) | 0b101, seeds]),
            Self::FusionP(offset) => trace.push(near(offset) | 0b111),
            Self::FusionS(offset) => trace.push(near(offset) | 0b110),
            Self::Single(edit, offset) => trace.push(near(offset) | 0b010 | u8::from(edit == Edit::Fill)),
            Self::Group { edit, near: offset, far } => {
                trace.push(near(offset) | u8::from(edit == Edit::Fill));
                trace.extend([far.x, far.y, far.z].map(|part| (part + FAR_REACH) as u8));
            }
        }
    }
}

#[inline(always)]
fn decode_line(axis: u8, code: u8, reach: i32) -> Result<Offset, DecodeError> {
    let length = i32::from(code) - reach;
    if axis == 0 {
        return Err(DecodeError::Axis);
    }
    if length == 0 || length > reach {
        return Err(DecodeError::Length { length, reach });
    }
    let on = |wanted| if axis == wanted { length } else { 0 };
    Ok(Offset::new(on(1), on(2), on(3)))
}

#[inline(always)]
fn decode_near(byte: u8) -> Result<Offset, DecodeError> {
    let code = i32::from(byte >> 3);
    let near = Offset::new(code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1);
    if code < 27 && matches!(near.length(), 1 | 2) { Ok(near) } else { Err(DecodeError::Near(byte >> 3)) }
}

fn decode_far(bytes: [u8; 3]) -> Result<Offset, DecodeError> {
    let [x, y, z] = bytes.map(|byte| i32::from(byte) - FAR_REACH);
    let far = Offset::new(x, y, z);
    if far != Offset::ZERO && x.max(y).max(z) <= FAR_REACH { Ok(far) } else { Err(DecodeError::Far(far)) }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Fill { "Fill" } else { "Void" })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Halt => f.write_str("Halt"),
            Self::Wait => f.write_str("Wait"),
            Self::Flip => f.write_str("Flip"),
            Self::SMove(line) => write!(f, "SMove {line}"),
            Self::LMove(first, second) => write!(f, "LMove {first} {second}"),
            Self::Fission { near, seeds } => write!(f, "Fission {near} {seeds}"),
            Self::FusionP(near) => write!(f, "FusionP {near}"),
            Self::FusionS(near) => write!(f, "FusionS {near}"),
            Self::Single(edit, near) => write!(f, "{edit} {near}"),
            Self::Group { edit, near, far } => write!(f, "G{edit} {near} {far}"),
        }
    }
}
