//! `.mdl`, and `.xmdl`, which adds four bytes for each bot.

use super::FileKind;
use crate::nanobots::{Bot, MAX_BOTS, MAX_RESOLUTION, Matrix, Voxel};

/// The most bits that one read of eight bytes yields at any alignment.
const BITS_PER_READ: i32 = 56;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    pub matrix: Matrix,
    /// In order of id, and without seeds, which the file does not hold.
    pub bots: Vec<Bot>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, not a model (.mdl)")]
    OtherKind(FileKind),
    #[error("this is no model that Cubelab reads (.mdl, .vox, .stl or .obj), or too damaged to tell")]
    Unknown,
    #[error("not a model (.mdl): its first byte gives the resolution as {0}, which must be 1 to {MAX_RESOLUTION}")]
    Resolution(i32),
    #[error("the model is truncated: resolution {resolution} needs {expected} bytes, but the file has {found}")]
    Truncated { resolution: i32, expected: usize, found: usize },
    #[error(
        "too long for a model: resolution {resolution} needs {expected} bytes, but the file has {found}, and the rest is not a list of bots"
    )]
    TooLong { resolution: i32, expected: usize, found: usize },
}

fn model_length(resolution: i32) -> usize {
    1 + (resolution as usize).pow(3).div_ceil(8)
}

/// The resolution, the voxels' bytes and the bots.
pub(super) fn split_model(bytes: &[u8]) -> Result<(i32, &[u8], Vec<Bot>), ModelError> {
    let resolution = i32::from(*bytes.first().ok_or(ModelError::Empty)?);
    if !(1..=MAX_RESOLUTION).contains(&resolution) {
        return Err(ModelError::Resolution(resolution));
    }
    let (expected, found) = (model_length(resolution), bytes.len());
    let (model, rest) =
        bytes.split_at_checked(expected).ok_or(ModelError::Truncated { resolution, expected, found })?;
    let read_bot = |record: &[u8]| {
        let [id, x, y, z] = record.try_into().ok()?;
        let is_sound = (1..=MAX_BOTS).contains(&id) && i32::from(x.max(y).max(z)) < resolution;
        is_sound.then(|| Bot { id, position: Voxel::new(x.into(), y.into(), z.into()), seeds: 0 })
    };
    let bots = (rest.len() <= 4 * usize::from(MAX_BOTS)).then(|| rest.chunks(4).map(read_bot).collect()).flatten();
    let mut bots: Vec<Bot> = bots.ok_or(ModelError::TooLong { resolution, expected, found })?;
    bots.sort_unstable_by_key(|bot| bot.id);
    Ok((resolution, &model[1..], bots))
}

pub fn read_model(bytes: &[u8]) -> Result<Model, ModelError> {
    let (resolution, body, bots) = split_model(bytes).map_err(|error| match (FileKind::of(bytes), bytes) {
        (Some(kind), _) => ModelError::OtherKind(kind),
        // A model's voxels begin with its empty margin, so any other file has no resolution to speak of.
        (None, [8..=255, 1..=255, ..]) => ModelError::Unknown,
        (None, _) => error,
    })?;
    let mut matrix = Matrix::empty(resolution);
    for (x, y) in (0..resolution).flat_map(|x| (0..resolution).map(move |y| (x, y))) {
        for z in (0..resolution).step_by(BITS_PER_READ as usize) {
            let first = bit_index(Voxel::new(x, y, z), resolution);
            let rest = &body[first / 8..];
            let window = rest
                .first_chunk()
                .copied()
                .unwrap_or_else(|| std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)));
            let wanted = (1 << (resolution - z).min(BITS_PER_READ)) - 1;
            matrix.fill_row(Voxel::new(x, y, z), u64::from_le_bytes(window) >> (first % 8) & wanted);
        }
    }
    Ok(Model { matrix, bots })
}

pub fn write_model(matrix: &Matrix) -> Vec<u8> {
    let mut bytes = vec![0; model_length(matrix.resolution())];
    bytes[0] = matrix.resolution() as u8;
    for index in matrix.voxels().map(|voxel| bit_index(voxel, matrix.resolution())) {
        bytes[1 + index / 8] |= 1 << (index % 8);
    }
    bytes
}

/// An `.xmdl` file.
pub fn write_snapshot(matrix: &Matrix, bots: &[Bot]) -> Vec<u8> {
    let record = |&Bot { id, position: Voxel { x, y, z }, .. }| [id, x as u8, y as u8, z as u8];
    write_model(matrix).into_iter().chain(bots.iter().flat_map(record)).collect()
}

fn bit_index(Voxel { x, y, z }: Voxel, resolution: i32) -> usize {
    ((x * resolution + y) * resolution + z) as usize
}
