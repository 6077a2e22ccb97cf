//! `.mdl`, and `.xmdl`, which adds four bytes for each bot.

use crate::nanobots::model::{bot_from_record, bot_record};
use crate::nanobots::{Bot, MAX_BOTS, MAX_RESOLUTION, Matrix, Model, Voxel};

/// The most bits that one read of eight bytes yields at any alignment.
const BITS_PER_READ: i32 = 56;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MdlError {
    #[error("the file is empty")]
    Empty,
    #[error("not a model (.mdl): its first byte gives the resolution as {0}, which must be 1 to {MAX_RESOLUTION}")]
    Resolution(i32),
    #[error("the model is truncated: resolution {resolution} needs {expected} bytes, but the file has {found}")]
    Truncated { resolution: i32, expected: usize, found: usize },
    #[error(
        "too long for a model: resolution {resolution} needs {expected} bytes, but the file has {found}, and the rest is not a list of bots"
    )]
    TooLong { resolution: i32, expected: usize, found: usize },
}

fn mdl_length(resolution: i32) -> usize {
    1 + (resolution as usize).pow(3).div_ceil(8)
}

/// Splits a file into the resolution, the voxels' bytes and the bots.
pub(super) fn split_mdl(bytes: &[u8]) -> Result<(i32, &[u8], Vec<Bot>), MdlError> {
    let resolution = i32::from(*bytes.first().ok_or(MdlError::Empty)?);
    if !(1..=MAX_RESOLUTION).contains(&resolution) {
        return Err(MdlError::Resolution(resolution));
    }
    let (expected, found) = (mdl_length(resolution), bytes.len());
    let (model, rest) = bytes.split_at_checked(expected).ok_or(MdlError::Truncated { resolution, expected, found })?;
    let read_bot = |record: &[u8]| {
        let bot = bot_from_record(record.try_into().ok()?);
        ((1..=MAX_BOTS).contains(&bot.id) && bot.position.is_in_cube(resolution)).then_some(bot)
    };
    let bots = (rest.len() <= 4 * usize::from(MAX_BOTS)).then(|| rest.chunks(4).map(read_bot).collect()).flatten();
    let mut bots: Vec<Bot> = bots.ok_or(MdlError::TooLong { resolution, expected, found })?;
    bots.sort_by_cached_key(|bot| i64::from(bot.id));
    Ok((resolution, &model[1..], bots))
}

/// Also reads `.xmdl`.
pub fn read_mdl(bytes: &[u8]) -> Result<Model, MdlError> {
    let (resolution, body, bots) = split_mdl(bytes)?;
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
    let mut model = Model::from(matrix);
    model.bots = bots;
    Ok(model)
}

pub fn write_mdl(matrix: &Matrix) -> Vec<u8> {
    let mut bytes = vec![0; mdl_length(matrix.resolution())];
    bytes[0] = matrix.resolution() as u8;
    for index in matrix.voxels().map(|voxel| bit_index(voxel, matrix.resolution())) {
        bytes[1 + index / 8] |= 1 << (index % 8);
    }
    bytes
}

pub fn write_xmdl(matrix: &Matrix, bots: &[Bot]) -> Vec<u8> {
    write_mdl(matrix).into_iter().chain(bots.iter().flat_map(bot_record)).collect()
}

fn bit_index(Voxel { x, y, z }: Voxel, resolution: i32) -> usize {
    ((x * resolution + y) * resolution + z) as usize
}
