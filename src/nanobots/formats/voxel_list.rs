//! A model as plain text, with `x y z` on a line for each Full voxel. `docs/models.md` describes it.
//!
//! The version and the resolution are comments, so that a program that skips `#` lines sees only numbers.

use crate::nanobots::{MAX_RESOLUTION, MIN_RESOLUTION, Matrix, Model, Voxel};
use std::io::{self, Write};

const SIGNATURE: &str = "cubelab-voxels";
const VERSION: &str = "1";
const RESOLUTION: &str = "resolution";
/// A list is recognised by one of this many lines, so that a title above it gets an error with its line.
const SAMPLE_LINES: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VoxelListError {
    #[error("line {line}: expected three numbers, x y z, but found \"{text}\"; a comment begins with #")]
    NotAVoxel { line: usize, text: String },
    #[error("line {line}: \"{word}\" is not a whole number from 0 to {}", MAX_RESOLUTION - 1)]
    Coordinate { line: usize, word: String },
    #[error("line {line}: the resolution must be a whole number from 1 to {MAX_RESOLUTION}, not \"{word}\"")]
    Resolution { line: usize, word: String },
    #[error("line {line}: the resolution was given as {earlier} already")]
    SecondResolution { line: usize, earlier: i32 },
    #[error("line {line}: {voxel} is outside the cube, since at resolution {resolution} a coordinate is at most {}", resolution - 1)]
    Outside { line: usize, voxel: Voxel, resolution: i32 },
    #[error("line {line}: this is version \"{found}\" of the voxel list, and this Cubelab reads version {VERSION}")]
    Version { line: usize, found: String },
    #[error("the list has no voxels and no resolution")]
    Empty,
}

enum Line<'a> {
    Blank,
    Version(&'a str),
    Resolution(&'a str),
    /// The column titles of a spreadsheet.
    Titles,
    Voxel([&'a str; 3]),
    Other,
}

impl<'a> Line<'a> {
    fn parse(text: &'a str) -> Self {
        let (content, comment) = text.split_once('#').unwrap_or((text, ""));
        let is_comment = words(content).next().is_none();
        let mut words = words(if is_comment { comment } else { content });
        let is = |word: &str, name| word.trim_end_matches(':').eq_ignore_ascii_case(name);
        match std::array::from_fn(|_| words.next()) {
            [Some(name), Some(version), None, _] if is(name, SIGNATURE) => Self::Version(version),
            [Some(name), Some(side), None, _] if is(name, RESOLUTION) => Self::Resolution(side),
            _ if is_comment => Self::Blank,
            [Some(x), Some(y), Some(z), None] if is(x, "x") && is(y, "y") && is(z, "z") => Self::Titles,
            [Some(x), Some(y), Some(z), None] if is_numeric(x) => Self::Voxel([x, y, z]),
            _ => Self::Other,
        }
    }
}

/// With any line ending.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '=' | '"' | '(' | ')' | '[' | ']');
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_numeric(word: &str) -> bool {
    word.trim_start_matches(['+', '-', '−']).starts_with(|c: char| c.is_ascii_digit())
}

/// NumPy and spreadsheets write whole numbers as `3.0` or `3.000e+00`.
fn whole_number(word: &str, least: i32, most: i32) -> Option<i32> {
    let number: f64 = word.parse().ok()?;
    ((least.into()..=most.into()).contains(&number) && number.fract() == 0.0).then_some(number as i32)
}

fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}

/// `sample` is the start of the file.
pub(super) fn is_voxel_list(sample: &str) -> bool {
    let content = lines(sample).map(|text| (text, Line::parse(text))).filter(|(_, line)| !matches!(line, Line::Blank));
    let is_telling = |(text, line): (&str, Line)| {
        matches!(line, Line::Version(_) | Line::Titles) || words(text).take_while(|word| is_numeric(word)).count() >= 3
    };
    !sample.contains('\0') && content.take(SAMPLE_LINES).any(is_telling)
}

/// Without a resolution, the cube is the smallest that leaves its far side, its right side and its top free.
pub fn read_voxel_list(text: &str) -> Result<Model, VoxelListError> {
    let mut full = Matrix::empty(MAX_RESOLUTION);
    let mut resolution = None;
    // The greatest coordinate, with its voxel and its line.
    let mut furthest: Option<(i32, Voxel, usize)> = None;
    for (line, text) in (1..).zip(lines(text)) {
        match Line::parse(text) {
            Line::Blank | Line::Titles | Line::Version(VERSION) => {}
            Line::Version(found) => return Err(VoxelListError::Version { line, found: excerpt(found) }),
            Line::Resolution(word) => {
                let side = whole_number(word, 1, MAX_RESOLUTION);
                let side = side.ok_or_else(|| VoxelListError::Resolution { line, word: excerpt(word) })?;
                if let Some(earlier) = resolution.replace(side).filter(|&earlier| earlier != side) {
                    return Err(VoxelListError::SecondResolution { line, earlier });
                }
            }
            Line::Voxel(words) => {
                let [x, y, z] = words.map(|word| {
                    whole_number(word, 0, MAX_RESOLUTION - 1)
                        .ok_or_else(|| VoxelListError::Coordinate { line, word: excerpt(word) })
                });
                let voxel = Voxel::new(x?, y?, z?);
                full.set(voxel, true);
                let reach = voxel.x.max(voxel.y).max(voxel.z);
                furthest = furthest.filter(|&(most, ..)| most >= reach).or(Some((reach, voxel, line)));
            }
            Line::Other => return Err(VoxelListError::NotAVoxel { line, text: excerpt(text) }),
        }
    }
    let resolution = match (resolution, furthest) {
        (Some(resolution), Some((reach, voxel, line))) if reach >= resolution => {
            return Err(VoxelListError::Outside { line, voxel, resolution });
        }
        (Some(resolution), _) => resolution,
        (None, Some((reach, ..))) => (reach + 2).clamp(MIN_RESOLUTION, MAX_RESOLUTION),
        (None, None) => return Err(VoxelListError::Empty),
    };
    let mut matrix = Matrix::empty(resolution);
    full.voxels().for_each(|voxel| matrix.set(voxel, true));
    Ok(matrix.into())
}

/// The lowest layer comes first.
pub fn write_voxel_list(matrix: &Matrix, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "# {SIGNATURE} {VERSION}\n# {RESOLUTION} {}", matrix.resolution())?;
    matrix.voxels().try_for_each(|Voxel { x, y, z }| writeln!(out, "{x} {y} {z}"))
}
