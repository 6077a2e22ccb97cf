//! Recognises other programs' models. This parses nothing, so the page can do it without the importers.

use std::borrow::Cow;

pub const STL_HEADER_BYTES: usize = 84;
pub const STL_TRIANGLE_BYTES: usize = 50;
/// Comments may fill this much of a text file before its first vertex.
const SAMPLE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeFormat {
    Vox,
    BinaryStl,
    TextStl,
    Obj,
}

impl ShapeFormat {
    /// A file that was cut short is recognised too, so that its reader can say so.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"VOX ") {
            return Some(Self::Vox);
        }
        if is_binary_stl(bytes) {
            return Some(Self::BinaryStl);
        }
        let sample = decode_text(&bytes[..bytes.len().min(SAMPLE_BYTES)]).to_ascii_lowercase();
        let is_vertex = |line: &str| {
            let mut words = line.split_ascii_whitespace();
            let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
            words.next() == Some("v") && words.take_while(is_number).count() >= 3
        };
        if sample.trim_start().starts_with("solid") && (sample.contains("facet") || sample.contains("endsolid")) {
            Some(Self::TextStl)
        } else {
            sample.split(['\n', '\r']).any(is_vertex).then_some(Self::Obj)
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Vox => "a MagicaVoxel file",
            Self::BinaryStl | Self::TextStl => "an STL mesh",
            Self::Obj => "an OBJ mesh",
        }
    }
}

/// How many triangles a binary STL file says that it has.
pub fn stl_triangle_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(STL_HEADER_BYTES - 4..)?.first_chunk()?) as usize)
}

/// The format has no signature, and its header may say anything, even "solid". Its numbers give it away.
fn is_binary_stl(bytes: &[u8]) -> bool {
    // Text never has the small last byte that such a count needs.
    let Some(count) = stl_triangle_count(bytes).filter(|&count| count < 1 << 26) else { return false };
    if bytes.len() == STL_HEADER_BYTES + count * STL_TRIANGLE_BYTES {
        return true;
    }
    // With any other length it must be told from a model or a trace that was cut short.
    let records = bytes[STL_HEADER_BYTES..].chunks_exact(STL_TRIANGLE_BYTES).take(count.min(32));
    let numbers = |record: &[u8]| std::array::from_fn(|at| f32::from_le_bytes(record.as_chunks().0[at]));
    let triangles: Vec<[f32; 12]> = records.map(numbers).collect();
    let is_sane = |triangle: &[f32; 12]| {
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let normal = [0, 1, 2].map(|axis| f64::from(triangle[axis]));
        let is_square_to = |corner: usize| {
            let edge = [0, 1, 2].map(|axis| f64::from(triangle[corner + axis] - triangle[3 + axis]));
            dot(normal, edge).powi(2) <= 0.01 * dot(normal, normal) * dot(edge, edge)
        };
        // Programs write a normal of length 1, or a true one of any length, which may be 0.
        ((dot(normal, normal) - 1.0).abs() < 0.1 || (is_square_to(6) && is_square_to(9)))
            && triangle.iter().all(|part| !part.is_subnormal() && part.abs() < 1e12)
    };
    let has_three_corners = |triangle: &&[f32; 12]| {
        let [a, b, c] = [3, 6, 9].map(|at| &triangle[at..at + 3]);
        [(a, b), (b, c), (c, a)].iter().all(|(from, to)| from.iter().zip(*to).any(|(p, q)| (p - q).abs() > 1e-9))
    };
    triangles.iter().all(is_sane) && 3 * triangles.iter().filter(has_three_corners).count() > triangles.len()
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. Any other encoding keeps its ASCII.
/// encoding_rs would bring its tables into the page's module.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        char::decode_utf16(rest.as_chunks().0.iter().map(|&pair| unit(pair))).map(|c| c.unwrap_or('?')).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => Cow::Owned(wide(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => Cow::Owned(wide(rest, u16::from_be_bytes)),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}
