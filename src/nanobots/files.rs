//! The `.mdl` format, and telling one kind of file from another by its content.

use super::{MAX_RESOLUTION, Matrix, Voxel};
use std::fmt;

/// Holds the sweep of the largest rebuild problem (92 MB) with room to spare.
pub const MAX_FILE_BYTES: usize = 128 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, not a model (.mdl)")]
    OtherKind(FileKind),
    #[error("not a model (.mdl): its first byte gives the resolution as {0}, which must be 1 to {MAX_RESOLUTION}")]
    Resolution(i32),
    #[error("the model is truncated: resolution {resolution} needs {expected} bytes, but the file has {found}")]
    Truncated { resolution: i32, expected: usize, found: usize },
    #[error("too long for a model: resolution {resolution} needs {expected} bytes, but the file has {found}")]
    TooLong { resolution: i32, expected: usize, found: usize },
}

fn model_length(resolution: i32) -> usize {
    1 + (resolution as usize).pow(3).div_ceil(8)
}

pub fn read_model(bytes: &[u8]) -> Result<Matrix, ModelError> {
    let (&resolution, body) = bytes.split_first().ok_or(ModelError::Empty)?;
    let resolution = i32::from(resolution);
    let (expected, found) = (model_length(resolution), bytes.len());
    match FileKind::of(bytes) {
        Some(FileKind::Model) => {}
        Some(other) => return Err(ModelError::OtherKind(other)),
        None if !(1..=MAX_RESOLUTION).contains(&resolution) => return Err(ModelError::Resolution(resolution)),
        None if found < expected => return Err(ModelError::Truncated { resolution, expected, found }),
        None => return Err(ModelError::TooLong { resolution, expected, found }),
    }
    let mut matrix = Matrix::empty(resolution);
    for (&byte, first_bit) in body.iter().zip((0..).step_by(8)).filter(|(byte, _)| **byte != 0) {
        for index in (0..8).filter(|bit| byte >> bit & 1 == 1).map(|bit| first_bit + bit) {
            let row = index / resolution;
            let voxel = Voxel::new(row / resolution, row % resolution, index % resolution);
            // The last byte's spare bits lie outside the cube.
            if matrix.contains(voxel) {
                matrix.set(voxel, true);
            }
        }
    }
    Ok(matrix)
}

pub fn write_model(matrix: &Matrix) -> Vec<u8> {
    let resolution = matrix.resolution();
    let mut bytes = vec![0; model_length(resolution)];
    bytes[0] = resolution as u8;
    for Voxel { x, y, z } in matrix.voxels() {
        let index = ((x * resolution + y) * resolution + z) as usize;
        bytes[1 + index / 8] |= 1 << (index % 8);
    }
    bytes
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Model,
    Trace,
    /// Something that people pick by mistake, named with its article.
    Foreign(&'static str),
}

const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF8", "a GIF image"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a zip archive"),
    (b"VOX ", "a MagicaVoxel file"),
    (b"\xff\xfe", "a text file"),
];

impl FileKind {
    /// The contest's formats have no signature, so a damaged one gives `None`.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let resolution = i32::from(*bytes.first()?);
        let ends_in_halt = bytes.last() == Some(&0xff);
        let fits_model = (1..=MAX_RESOLUTION).contains(&resolution) && bytes.len() == model_length(resolution);
        if fits_model {
            Some(Self::Model)
        } else if let Some(&(_, name)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            Some(Self::Foreign(name))
        } else if ends_in_halt && opens_like_trace(bytes) {
            Some(Self::Trace)
        } else {
            text_kind(bytes).map(Self::Foreign)
        }
    }
}

/// A model cut short can end in the byte for Halt too, but its empty first slice decodes as nothing.
fn opens_like_trace(bytes: &[u8]) -> bool {
    let mut offset = 0;
    (0..16).all(|_| offset == bytes.len() || super::Command::decode(bytes, &mut offset).is_ok())
}

fn text_kind(bytes: &[u8]) -> Option<&'static str> {
    let start = bytes[..bytes.len().min(512)].utf8_chunks().next()?.valid();
    // The sample may end inside a character, and a few bytes of anything can pass for text.
    let is_text = start.len() + 3 >= bytes.len().min(512)
        && start.len() >= 8
        && start.chars().all(|c| c.is_whitespace() || !c.is_control());
    let is_markup = start.trim_start_matches('\u{feff}').trim_start().starts_with('<');
    is_text.then_some(if is_markup { "a web page" } else { "a text file" })
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Model => "a model (.mdl)",
            Self::Trace => "a trace (.nbt)",
            Self::Foreign(name) => name,
        })
    }
}
