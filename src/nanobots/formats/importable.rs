//! Other programs' model files. They are recognised here, and parsed in `import`.

pub const STL_HEADER_BYTES: usize = 84;
pub const STL_TRIANGLE_BYTES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportFormat {
    Vox,
    BinaryStl,
    TextStl,
    Obj,
}

pub enum Importable {
    Vox(Vec<u8>),
    BinaryStl(Vec<u8>),
    TextStl(String),
    Obj(String),
}

impl Importable {
    pub fn format(&self) -> ImportFormat {
        match self {
            Self::Vox(_) => ImportFormat::Vox,
            Self::BinaryStl(_) => ImportFormat::BinaryStl,
            Self::TextStl(_) => ImportFormat::TextStl,
            Self::Obj(_) => ImportFormat::Obj,
        }
    }
}

impl ImportFormat {
    /// A truncated file is recognised too, so that its parser can say so. `sample` is its start, as text.
    pub(super) fn of(bytes: &[u8], sample: &str) -> Option<Self> {
        if bytes.starts_with(b"VOX ") {
            return Some(Self::Vox);
        }
        if is_binary_stl(bytes) {
            return Some(Self::BinaryStl);
        }
        let sample = sample.to_ascii_lowercase();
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
}

/// How many triangles a binary STL file says that it has.
pub fn stl_triangle_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(STL_HEADER_BYTES - 4..)?.first_chunk()?) as usize)
}

/// The format has no signature, and its header may say anything, even "solid". So this tests whether its numbers make sense.
fn is_binary_stl(bytes: &[u8]) -> bool {
    // Four bytes of text would give a far larger count.
    let Some(count) = stl_triangle_count(bytes).filter(|&count| count < 1 << 26) else { return false };
    if bytes.len() == STL_HEADER_BYTES + count * STL_TRIANGLE_BYTES {
        return true;
    }
    // With any other length it could also be a truncated model or trace.
    let records = bytes[STL_HEADER_BYTES..].chunks_exact(STL_TRIANGLE_BYTES).take(count.min(32));
    let numbers = |record: &[u8]| std::array::from_fn(|at| f32::from_le_bytes(record.as_chunks().0[at]));
    let triangles: Vec<[f32; 12]> = records.map(numbers).collect();
    let is_plausible = |triangle: &[f32; 12]| {
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let normal = [0, 1, 2].map(|axis| f64::from(triangle[axis]));
        let is_perpendicular_to = |corner: usize| {
            let edge = [0, 1, 2].map(|axis| f64::from(triangle[corner + axis] - triangle[3 + axis]));
            dot(normal, edge).powi(2) <= 0.01 * dot(normal, normal) * dot(edge, edge)
        };
        // Programs write a unit normal, or a perpendicular of any length, which may be 0.
        ((dot(normal, normal) - 1.0).abs() < 0.1 || (is_perpendicular_to(6) && is_perpendicular_to(9)))
            && triangle.iter().all(|part| !part.is_subnormal() && part.abs() < 1e12)
    };
    let has_three_corners = |triangle: &&[f32; 12]| {
        let [a, b, c] = [3, 6, 9].map(|at| &triangle[at..at + 3]);
        [(a, b), (b, c), (c, a)].iter().all(|(from, to)| from.iter().zip(*to).any(|(p, q)| (p - q).abs() > 1e-9))
    };
    triangles.iter().all(is_plausible) && 3 * triangles.iter().filter(has_three_corners).count() > triangles.len()
}
