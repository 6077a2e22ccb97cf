//! Flood fills on a [`Matrix`] that process a word of 64 voxels at a time.

use super::matrix::{Matrix, Span};

/// Extends each bit of `seeds` to the whole run of ones in `open` that contains it.
#[inline]
pub(super) fn extend_along_row(seeds: u64, open: u64) -> u64 {
    // Adding a seed to its run of ones carries through the rest of that run.
    let upward = |seeds: u64, open: u64| ((open.wrapping_add(seeds) ^ open) & open) | seeds;
    let seeds = seeds & open;
    if seeds == open || seeds == 0 {
        return seeds;
    }
    upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}

/// Adds to `reached` all of `open` that is connected to the spans in `frontier`, and empties `frontier`. The fill does
/// not pass through voxels that `reached` already holds.
pub(super) fn flood(open: &Matrix, reached: &mut Matrix, frontier: &mut Vec<Span>) {
    flood_with(open, reached, frontier, |_| {});
}

/// The same, calling `visit` with what it adds.
#[inline]
pub(super) fn flood_with(open: &Matrix, reached: &mut Matrix, frontier: &mut Vec<Span>, mut visit: impl FnMut(Span)) {
    while let Some(Span { word, bits }) = frontier.pop() {
        let bits = extend_along_row(bits, open.words[word] & !reached.words[word]);
        if bits == 0 {
            continue;
        }
        reached.words[word] |= bits;
        visit(Span { word, bits });
        for next in open.neighbours(Span { word, bits }) {
            if next.bits & open.words[next.word] & !reached.words[next.word] != 0 {
                frontier.push(next);
            }
        }
    }
}

/// The Full voxels that no chain of Full voxels joins to the floor.
pub fn floating_part(matrix: &Matrix) -> Matrix {
    let mut grounded = Matrix::empty(matrix.resolution());
    let mut floor = matrix.full_spans().take_while(|&span| matrix.is_on_floor(span)).collect();
    flood(matrix, &mut grounded, &mut floor);
    matrix.without(&grounded)
}
