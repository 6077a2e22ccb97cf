//! The cube of Full and Void voxels, as a bitset.
//!
//! Bits run along z, rows along x and layers along y. A border of Void one voxel thick surrounds the
//! cube, so coordinates from -1 to R can be read and neighbours need no bounds checks.

use super::{Region, Voxel};

pub const MAX_RESOLUTION: i32 = 250;

/// Up to 64 voxels of one row: some bits of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub word: usize,
    pub bits: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    resolution: i32,
    row_words: usize,
    layer_words: usize,
    pub(super) words: Vec<u64>,
}

impl Matrix {
    /// # Panics
    /// If `resolution` is not between 1 and [`MAX_RESOLUTION`].
    pub fn empty(resolution: i32) -> Self {
        assert!((1..=MAX_RESOLUTION).contains(&resolution));
        let side = resolution as usize + 2;
        let row_words = side.div_ceil(64);
        let layer_words = row_words * side;
        Self { resolution, row_words, layer_words, words: vec![0; layer_words * side] }
    }

    pub fn from_fn(resolution: i32, mut is_full: impl FnMut(Voxel) -> bool) -> Self {
        let mut matrix = Self::empty(resolution);
        matrix.cube().voxels().for_each(|voxel| matrix.set(voxel, is_full(voxel)));
        matrix
    }

    pub fn resolution(&self) -> i32 {
        self.resolution
    }

    pub fn cube(&self) -> Region {
        let last = self.resolution - 1;
        Region { min: Voxel::ORIGIN, max: Voxel::new(last, last, last) }
    }

    #[inline]
    pub fn contains(&self, voxel: Voxel) -> bool {
        voxel.is_in_cube(self.resolution)
    }

    #[inline]
    pub fn is_full(&self, voxel: Voxel) -> bool {
        self.full_part(self.span(voxel)).bits != 0
    }

    pub fn set(&mut self, voxel: Voxel, is_full: bool) {
        assert!(self.contains(voxel));
        let Span { word, bits } = self.span(voxel);
        self.words[word] = if is_full { self.words[word] | bits } else { self.words[word] & !bits };
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The Full voxels, lowest layer first.
    pub fn voxels(&self) -> impl Iterator<Item = Voxel> {
        self.full_spans().flat_map(|span| self.voxels_of(span))
    }

    /// The smallest region that holds every Full voxel.
    pub fn bounds(&self) -> Option<Region> {
        self.runs().reduce(Region::hull)
    }

    /// The voxels that are Full here and Void in `other`.
    pub fn without(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(ours, theirs)| ours & !theirs);
        Self { words: words.collect(), ..*self }
    }

    /// The voxels that are Full in both.
    pub fn shared_with(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(ours, theirs)| ours & theirs);
        Self { words: words.collect(), ..*self }
    }

    /// The voxels that are Full in either.
    pub fn joined_with(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(ours, theirs)| ours | theirs);
        Self { words: words.collect(), ..*self }
    }

    pub fn set_all(&mut self, region: Region, is_full: bool) {
        for Span { word, bits } in self.spans_of(region) {
            self.words[word] = if is_full { self.words[word] | bits } else { self.words[word] & !bits };
        }
    }

    pub fn has_all(&self, region: Region) -> bool {
        self.spans_of(region).all(|span| self.full_part(span) == span)
    }

    /// The smallest region that holds every Full voxel of `region`.
    pub fn bounds_in(&self, region: Region) -> Option<Region> {
        let spans = self.spans_of(region).map(|span| self.full_part(span)).filter(|span| span.bits != 0);
        spans.map(|span| self.region_of(span)).reduce(Region::hull)
    }

    /// Short runs along z that together hold every voxel that differs from `other`.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Region> {
        self.differing_spans(other).map(|span| self.region_of(span))
    }

    /// The Full voxels inside `region`.
    pub fn within(&self, region: Region) -> Self {
        let region = region.overlap(self.cube());
        if region == Some(self.cube()) {
            return self.clone();
        }
        let mut part = Self::empty(self.resolution);
        if let Some(region) = region {
            self.spans_of(region).for_each(|span| part.words[span.word] = self.full_part(span).bits);
        }
        part
    }

    /// Whether every voxel that is Full in `other` is Full here.
    pub fn includes(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(ours, theirs)| theirs & !ours == 0)
    }

    /// Short runs along z that together hold every Full voxel. Each begins and ends with one.
    pub fn runs(&self) -> impl Iterator<Item = Region> {
        self.full_spans().map(|span| self.region_of(span))
    }

    /// Fills the voxels from `start` along z that `bits` picks. They must be inside the cube.
    pub(super) fn fill_row(&mut self, start: Voxel, bits: u64) {
        let (word, shift) = (self.span(start).word, (start.z + 1) % 64);
        self.words[word] |= bits << shift;
        self.words[word + 1] |= bits >> 1 >> (63 - shift);
    }

    /// `start` and the 63 voxels after it along z, lowest bit first. Past the border they are Void.
    #[inline]
    pub fn row(&self, start: Voxel) -> u64 {
        let word = self.span(start).word;
        let (column, shift) = ((start.z + 1) as usize / 64, (start.z + 1) % 64);
        let next = if column + 1 < self.row_words { self.words[word + 1] } else { 0 };
        (self.words[word] >> shift) | (next << 1 << (63 - shift))
    }

    #[inline]
    pub(super) fn span(&self, Voxel { x, y, z }: Voxel) -> Span {
        let bit = (z + 1) as usize;
        let word = (y + 1) as usize * self.layer_words + (x + 1) as usize * self.row_words + bit / 64;
        Span { word, bits: 1 << (bit % 64) }
    }

    #[inline]
    pub(super) fn full_part(&self, span: Span) -> Span {
        Span { bits: span.bits & self.words[span.word], ..span }
    }

    /// The spans that make up `region`, whatever they hold.
    pub(super) fn spans_of(&self, Region { min, max }: Region) -> impl Iterator<Item = Span> + use<> {
        let (first, last) = (self.span(min), self.span(Voxel { z: max.z, ..min }));
        let (row_words, layer_words) = (self.row_words, self.layer_words);
        let size = max - min;
        (first.word..=last.word).flat_map(move |word| {
            let from_first = if word == first.word { !(first.bits - 1) } else { !0 };
            let up_to_last = if word == last.word { last.bits | (last.bits - 1) } else { !0 };
            let bits = from_first & up_to_last;
            (0..=size.y as usize).flat_map(move |y| {
                (0..=size.x as usize).map(move |x| Span { word: word + y * layer_words + x * row_words, bits })
            })
        })
    }

    pub(super) fn full_spans(&self) -> impl Iterator<Item = Span> {
        let spans = self.words.iter().enumerate().map(|(word, &bits)| Span { word, bits });
        spans.filter(|span| span.bits != 0)
    }

    pub(super) fn differing_spans(&self, other: &Self) -> impl Iterator<Item = Span> {
        let pairs = self.words.iter().zip(&other.words).enumerate();
        pairs.filter(|(_, (a, b))| a != b).map(|(word, (a, b))| Span { word, bits: a ^ b })
    }

    /// Every voxel that shares a face with one in `span`.
    #[inline]
    pub(super) fn neighbours(&self, Span { word, bits }: Span) -> [Span; 7] {
        [
            Span { word: word - self.layer_words, bits },
            Span { word, bits: (bits << 1) | (bits >> 1) },
            Span { word: word - 1, bits: bits << 63 },
            Span { word: word + 1, bits: bits >> 63 },
            Span { word: word - self.row_words, bits },
            Span { word: word + self.row_words, bits },
            Span { word: word + self.layer_words, bits },
        ]
    }

    #[inline]
    pub(super) fn is_on_floor(&self, span: Span) -> bool {
        span.word < 2 * self.layer_words
    }

    pub(super) fn layer_of(&self, span: Span) -> usize {
        span.word / self.layer_words - 1
    }

    pub(super) fn voxels_of(&self, span: Span) -> impl Iterator<Item = Voxel> + use<> {
        let start = self.first_voxel(span.word);
        let mut bits = span.bits;
        std::iter::from_fn(move || {
            let z = start.z + bits.trailing_zeros() as i32;
            bits &= bits.checked_sub(1)?;
            Some(Voxel { z, ..start })
        })
    }

    pub(super) fn region_of(&self, span: Span) -> Region {
        let start = self.first_voxel(span.word);
        let along = |bit: u32| Voxel { z: start.z + bit as i32, ..start };
        Region { min: along(span.bits.trailing_zeros()), max: along(span.bits.ilog2()) }
    }

    pub(super) fn first_voxel(&self, word: usize) -> Voxel {
        let (y, rest) = (word / self.layer_words, word % self.layer_words);
        let (x, column) = (rest / self.row_words, rest % self.row_words);
        Voxel::new(x as i32 - 1, y as i32 - 1, 64 * column as i32 - 1)
    }
}
