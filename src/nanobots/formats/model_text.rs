//! A model as one line of text that is safe in a URL, for links and storage. `docs/formats.md` describes it.
//!
//! It lists the model's corners: the places where an odd number of the eight voxels that meet are Full.
//! So a box of any size takes eight numbers.

use crate::nanobots::{MAX_RESOLUTION, Matrix, Model, Voxel};
use std::fmt::Write;

const PREFIX: &str = "voxels~";
const LETTERS: base64::alphabet::Alphabet = base64::alphabet::URL_SAFE;
const ROW_WORDS: usize = (MAX_RESOLUTION as usize).div_ceil(64);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelTextError {
    #[error("the model's text is cut short or damaged")]
    Damaged,
    #[error("the model's text is of version {0}, which needs a later release of Cubelab")]
    Version(u32),
}

/// A variable-length number: five bits to a base64url letter, lowest first. The sixth bit says that more follow.
fn push_number(text: &mut String, mut number: u32) {
    while number >= 32 {
        text.push(char::from(LETTERS.as_str().as_bytes()[(32 + number % 32) as usize]));
        number /= 32;
    }
    text.push(char::from(LETTERS.as_str().as_bytes()[number as usize]));
}

fn read_numbers(text: &str, side: i32) -> Option<Vec<u32>> {
    // A voxel takes three letters at most: a tone and a count of one.
    (text.len() <= 3 * side.pow(3) as usize).then_some(())?;
    let (mut numbers, mut number, mut shift) = (Vec::new(), 0, 0);
    for letter in text.bytes() {
        let value = LETTERS.as_str().bytes().position(|known| known == letter).filter(|_| shift < 30)? as u32;
        number |= (value % 32) << shift;
        shift += 5;
        if value < 32 {
            numbers.push(number);
            (number, shift) = (0, 0);
        }
    }
    (shift == 0).then_some(numbers)
}

/// The XOR of the rows at x - 1, at y - 1, and at both.
fn earlier_rows(matrix: &Matrix, Voxel { x, y, z }: Voxel) -> u64 {
    [(x - 1, y), (x, y - 1), (x - 1, y - 1)].iter().fold(0, |bits, &(x, y)| bits ^ matrix.row(Voxel::new(x, y, z)))
}

/// Where each word of up to 64 voxels along z starts, and the bits of it that are inside the cube.
fn row_words(side: i32, x: i32, y: i32) -> impl Iterator<Item = (Voxel, u64)> {
    (0..side).step_by(64).map(move |z| (Voxel::new(x, y, z), !0 >> (64 - (side - z).min(64))))
}

pub fn write_model_text(model: &Model) -> String {
    let Model { matrix, palette, .. } = model;
    let side = matrix.resolution();
    let mut text = format!("{PREFIX}1~{side}~");
    let mut last = 0;
    for (start, inside) in (0..side * side).flat_map(|row| row_words(side, row % side, row / side)) {
        let edges = |start| matrix.row(start) ^ earlier_rows(matrix, start);
        let mut corners = (edges(start) ^ edges(Voxel { z: start.z - 1, ..start })) & inside;
        while corners != 0 {
            let place = ((start.y * side + start.x) * side + start.z) as u32 + corners.trailing_zeros();
            push_number(&mut text, place - last);
            last = place;
            corners &= corners - 1;
        }
    }
    text.push('~');
    let tones: Vec<u8> = model.full_tones().collect();
    for run in tones.chunk_by(|a, b| a == b) {
        push_number(&mut text, run[0].into());
        push_number(&mut text, run.len() as u32);
    }
    text.push('~');
    for &[red, green, blue] in palette {
        let _ = write!(text, "{:06x}", u32::from_be_bytes([0, red, green, blue]));
    }
    // The count comes last, so that a link that was cut short is noticed.
    text + "~" + &matrix.count().to_string()
}

pub fn is_model_text(text: &str) -> bool {
    text.starts_with(PREFIX)
}

pub fn read_model_text(text: &str) -> Result<Model, ModelTextError> {
    let body = text.trim().strip_prefix(PREFIX).ok_or(ModelTextError::Damaged)?;
    let fields: Vec<&str> = body.splitn(6, '~').collect();
    match (fields[0].parse(), &fields[1..]) {
        (Ok(1), &[side, corners, tones, palette, count]) => read_corners(side, corners)
            .filter(|matrix| count.parse() == Ok(matrix.count()))
            .and_then(|matrix| read_tones(matrix, tones, palette))
            .ok_or(ModelTextError::Damaged),
        (Ok(version @ 2..), _) => Err(ModelTextError::Version(version)),
        _ => Err(ModelTextError::Damaged),
    }
}

fn read_corners(side: &str, corners: &str) -> Option<Matrix> {
    let side = side.parse().ok().filter(|side| (1..=MAX_RESOLUTION).contains(side))?;
    let mut matrix = Matrix::empty(side);
    let places = read_numbers(corners, side)?.into_iter().scan(0, |place, gap| {
        *place += i64::from(gap);
        Some(*place)
    });
    let mut places = places.peekable();
    for row in 0..side * side {
        let mut words = [0u64; ROW_WORDS];
        while let Some(place) = places.next_if(|&place| place < i64::from((row + 1) * side)) {
            let z = (place % i64::from(side)) as usize;
            words[z / 64] ^= !0 << (z % 64);
            words[z / 64 + 1..].iter_mut().for_each(|word| *word = !*word);
        }
        for ((start, inside), word) in row_words(side, row % side, row / side).zip(words) {
            matrix.fill_row(start, (word ^ earlier_rows(&matrix, start)) & inside);
        }
    }
    places.next().is_none().then_some(matrix)
}

fn read_tones(matrix: Matrix, tones: &str, palette: &str) -> Option<Model> {
    let mut model = Model::from(matrix.clone());
    let mut voxels = matrix.voxels();
    for run in read_numbers(tones, matrix.resolution())?.chunks(2) {
        let (tone, length) = (u8::try_from(run[0]).ok()?, *run.get(1)?);
        for _ in 0..length {
            model.fill(voxels.next()?, tone);
        }
    }
    for start in (0..palette.len()).step_by(6).take(255) {
        let [_, colour @ ..] = u32::from_str_radix(palette.get(start..start + 6)?, 16).ok()?.to_be_bytes();
        model.palette.push(colour);
    }
    Some(model)
}
