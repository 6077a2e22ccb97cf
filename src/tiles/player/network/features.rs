//! Which of the network's weights a board uses: one for what it holds in each group of cells, in each of its eight
//! mirror images and turns.

use crate::tiles::player::bitboard::Bitboard;

const IMAGES: usize = 8;
pub const FEATURES: usize = IMAGES * 7;

/// The indices of the weights, by group and then by image.
pub type Features = [[u32; IMAGES]; FEATURES / IMAGES];

/// A group of six cells tells this many codes apart, and takes any higher one for the last.
const COARSE: u32 = 11;
const FINE: u32 = 16;
const SIX_CELLS: u32 = COARSE.pow(6);
const FOUR_CELLS: u32 = FINE.pow(4);
pub const WEIGHTS: usize = (4 * SIX_CELLS + 3 * FOUR_CELLS) as usize;

/// The ranks below this, that of 256, are their own codes.
const FIRST_LARGE_RANK: usize = 8;

/// By the set of large ranks that a board has, the code of each rank. Of the missing large ranks only the least takes
/// up a code. The tiles above it just stand in the way for now, so what is learned with some holds for others.
static CODES: [[u8; 16]; 1 << (16 - FIRST_LARGE_RANK)] = {
    let mut all = [[0; 16]; _];
    let mut present = 0;
    while present < all.len() {
        let (mut rank, mut code) = (0, 0);
        while rank < 16 {
            all[present][rank] = code;
            let is_before_gap = rank <= FIRST_LARGE_RANK + present.trailing_ones() as usize;
            code += (is_before_gap || present << FIRST_LARGE_RANK >> rank & 1 == 1) as u8;
            rank += 1;
        }
        present += 1;
    }
    all
};

/// For each cell, where it lies in each image.
const IMAGE_CELLS: [[usize; IMAGES]; 16] = {
    let mut cells = [[0; IMAGES]; 16];
    let mut index = 0;
    while index < 16 * IMAGES {
        let (cell, image) = (index / IMAGES, index % IMAGES);
        let turned = if image & 4 == 0 { cell } else { cell % 4 * 4 + cell / 4 };
        cells[cell][image] = turned ^ (6 * (image & 2)) ^ (3 * (image & 1));
        index += 1;
    }
    cells
};

#[inline(always)]
fn group<const N: usize>(codes: &[u32; 16], cells: [usize; N], base: u32, first: u32) -> [u32; IMAGES] {
    let mut indices = [0; IMAGES];
    for cell in cells {
        for (index, place) in indices.iter_mut().zip(IMAGE_CELLS[cell]) {
            *index = *index * base + codes[place].min(base - 1);
        }
    }
    indices.map(|index| first + index)
}

/// The groups of six are those of Yeh and others.
#[inline]
pub fn features(board: Bitboard) -> Features {
    let ranks = board.ranks();
    let present = ranks.iter().fold(0u16, |present, rank| present | 1 << rank) >> FIRST_LARGE_RANK;
    let codes = &std::array::from_fn(|cell| u32::from(CODES[usize::from(present)][usize::from(ranks[cell])]));
    [
        group(codes, [0, 1, 2, 3, 4, 5], COARSE, 0),
        group(codes, [4, 5, 6, 7, 8, 9], COARSE, SIX_CELLS),
        group(codes, [0, 1, 2, 4, 5, 6], COARSE, 2 * SIX_CELLS),
        group(codes, [4, 5, 6, 8, 9, 10], COARSE, 3 * SIX_CELLS),
        group(codes, [0, 1, 2, 3], FINE, 4 * SIX_CELLS),
        group(codes, [4, 5, 6, 7], FINE, 4 * SIX_CELLS + FOUR_CELLS),
        group(codes, [1, 2, 5, 6], FINE, 4 * SIX_CELLS + 2 * FOUR_CELLS),
    ]
}
