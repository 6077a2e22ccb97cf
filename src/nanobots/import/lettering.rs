//! A word in standing capitals, drawn with a round pen.

use super::blocks::{Blocks, Transform};
use super::{ImportError, Sampled, Up};
use crate::nanobots::MAX_RESOLUTION;

const MAX_LETTERS: usize = 24;
pub(super) const MARKS: &str = ". , ! ? ' - + = : / # & ♥";
/// In the units of [`GLYPHS`]. At over √½, even a diagonal's voxels join face to face.
const PEN_RADIUS: f64 = 0.72;
const GAP: f64 = 2.5;
const DEPTH: f64 = 2.2;
const TALLEST: f64 = 9.0;
/// Voxels to a unit, unless a resolution is given.
const DEFAULT_SCALE: f64 = 2.0;
const COLOURS: [[u8; 3]; 6] =
    [[255, 107, 107], [255, 169, 77], [250, 214, 80], [81, 207, 142], [77, 171, 247], [151, 117, 250]];

/// Strokes between commas, each a run of points. A point is the digits of x and y, and capitals are 6 high.
#[rustfmt::skip]
const GLYPHS: [(char, &str); 52] = [
    ('A', "00 04 26 44 40,02 42"), ('B', "03 33 44 45 36 06 00 30 41 42 33"), ('C', "45 36 16 05 01 10 30 41"),
    ('D', "00 06 26 44 42 20 00"), ('E', "46 06 00 40,03 33"), ('F', "46 06 00,03 33"),
    ('G', "45 36 16 05 01 10 30 41 43 23"), ('H', "00 06,40 46,03 43"), ('I', "00 20,06 26,10 16"),
    ('J', "26 46 41 30 10 01"), ('K', "00 06,46 13 40,03 13"), ('L', "06 00 40"), ('M', "00 06 33 66 60"),
    ('N', "00 06 50 56"), ('O', "10 01 05 16 36 45 41 30 10"), ('P', "00 06 36 45 44 33 03"),
    ('Q', "10 01 05 16 36 45 41 30 10,32 50"), ('R', "00 06 36 45 44 33 03,23 41 40"),
    ('S', "45 36 16 05 04 13 33 42 41 30 10 01"), ('T', "06 46,26 20"), ('U', "06 01 10 30 41 46"),
    ('V', "06 03 20 43 46"), ('W', "06 00 33 60 66"), ('X', "00 01 45 46,06 05 41 40"), ('Y', "06 05 23 45 46,23 20"),
    ('Z', "06 46 45 01 00 40"), ('0', "10 01 05 16 26 35 31 20 10"), ('1', "05 16 10,00 20"),
    ('2', "05 16 36 45 44 01 00 40"), ('3', "05 16 36 45 44 33 42 41 30 10 01,23 33"), ('4', "30 36 03 02 42"),
    ('5', "46 06 04 34 43 41 30 10 01"), ('6', "36 26 04 01 10 30 41 42 33 03"), ('7', "06 46 45 22 20"),
    ('8', "13 04 05 16 36 45 44 33 13 02 01 10 30 41 42 33"), ('9', "10 20 42 45 36 16 05 04 13 43"),
    ('.', "00"), (',', "11 00"), ('!', "06 03,00"), ('?', "05 16 36 45 44 23,20"), ('\'', "06 05"), ('’', "06 05"),
    ('-', "03 33"), ('+', "03 43,21 25"), ('=', "01 41,04 44"), (':', "01,04"), ('/', "00 36"),
    ('#', "10 16,40 46,01 51,04 54"), ('&', "50 14 15 26 35 34 02 01 10 30 52"),
    ('♥', "30 03 05 16 26 35 46 56 65 63 30,15 13 31 53 55,25 22,45 42,35 30"), ('Ø', "10 01 05 16 36 45 41 30 10,00 46"), (' ', ""),
];

/// Accented capitals, the plain ones under them, and the accent's polylines.
const ACCENTS: [(&str, &str, &str); 7] = [
    ("ÁÉÍÓÚÝĆŃŚŹ", "AEIOUYCNSZ", "28 39"),
    ("ÀÈÌÒÙ", "AEIOU", "28 19"),
    ("ÂÊÎÔÛ", "AEIOU", "18 29 38"),
    ("ÄËÏÖÜ", "AEIOU", "08,38"),
    ("ÃÑÕ", "ANO", "08 19 38 49"),
    ("ČĚŇŘŠŽ", "CENRSZ", "19 28 39"),
    ("ÅŮŻ", "AUZ", "28"),
];

type Point = [f64; 2];

struct Letter {
    segments: Vec<[Point; 2]>,
    width: f64,
}

impl Letter {
    fn new(capital: char) -> Result<Self, ImportError> {
        let accented = ACCENTS.iter().find_map(|(accented, plain, accent)| {
            accented.chars().zip(plain.chars()).find(|pair| pair.0 == capital).map(|(_, plain)| (plain, *accent))
        });
        let (plain, accent) = accented.unwrap_or((if capital == '❤' { '♥' } else { capital }, ""));
        let (_, polylines) = GLYPHS.iter().find(|glyph| glyph.0 == plain).ok_or(ImportError::NoLetter(capital))?;
        let mut segments = Vec::new();
        for polyline in polylines.split(',').chain(accent.split(',')) {
            let points = polyline.split_whitespace().map(|pair| [0, 1].map(|at| f64::from(pair.as_bytes()[at] - b'0')));
            // The first segment has no length, which draws a dot.
            segments.extend(points.clone().take(1).chain(points.clone()).zip(points).map(<[Point; 2]>::from));
        }
        Ok(Self { width: segments.iter().map(|[_, to]| to[0]).fold(0.0, f64::max), segments })
    }

    fn covers(&self, [x, y]: Point) -> bool {
        self.segments.iter().any(|&[from, to]| {
            let (along, off) = ([to[0] - from[0], to[1] - from[1]], [x - from[0], y - from[1]]);
            let share = (off[0] * along[0] + off[1] * along[1]) / (along[0].powi(2) + along[1].powi(2)).max(1.0);
            let [dx, dy] = [0, 1].map(|axis| off[axis] - along[axis] * share.clamp(0.0, 1.0));
            dx.hypot(dy) < PEN_RADIUS
        })
    }
}

pub(super) struct Word(Vec<Letter>);

impl Word {
    pub fn new(text: &str) -> Result<Self, ImportError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        // The selector follows a heart that was typed as an emoji.
        let capitals = words.join(" ").replace('\u{fe0f}', "").to_uppercase();
        match capitals.chars().count() {
            0 => Err(ImportError::Nothing("the word is empty")),
            1..=MAX_LETTERS => capitals.chars().map(Letter::new).collect::<Result<_, _>>().map(Self),
            _ => Err(ImportError::TooLarge(format!("a word may have {MAX_LETTERS} letters"))),
        }
    }

    /// The side of a square that holds the word, in units.
    fn span(&self) -> f64 {
        (self.0.iter().map(|letter| letter.width + GAP).sum::<f64>() - GAP).max(TALLEST) + 2.0 * PEN_RADIUS
    }

    fn resolution_at(&self, scale: f64) -> i32 {
        ((self.span() * scale).ceil() as i32 + 3).min(MAX_RESOLUTION)
    }

    pub fn min_resolution(&self) -> i32 {
        self.resolution_at(1.0)
    }

    pub fn sample(&self, up: Up, resolution: Option<i32>) -> Result<Sampled, ImportError> {
        let resolution = resolution.unwrap_or(self.resolution_at(DEFAULT_SCALE));
        let scale = f64::from(resolution - 3) / self.span();
        let (reach, depth) = ((PEN_RADIUS * scale) as i32, (DEPTH * scale).round() as u8);
        let (mut voxels, mut left) = (Vec::new(), 0.0);
        for (letter, tone) in self.0.iter().zip((1..=COLOURS.len() as u8).cycle()) {
            // Each letter starts on a whole voxel, so that equal letters come out equal.
            let start = f64::round(left * scale) as i32 + reach;
            let cells = |length: f64| -reach..=((length + PEN_RADIUS) * scale) as i32;
            for (x, y) in cells(letter.width).flat_map(|x| cells(TALLEST).map(move |y| (x, y))) {
                if letter.covers([x, y].map(|at| f64::from(at) / scale)) {
                    voxels.extend((0..depth).map(|z| [(start + x) as u8, (reach + y) as u8, z, tone]));
                }
            }
            left += letter.width + GAP;
        }
        let placements = vec![(0, Transform::IDENTITY)];
        Blocks { models: vec![voxels], placements, palette: COLOURS.to_vec(), ..Blocks::default() }
            .sample(up, Some(resolution))
    }
}
