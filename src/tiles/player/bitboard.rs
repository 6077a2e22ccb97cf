//! Standard 2048 in one `u64`: four bits for each tile's rank, which is its logarithm, and a table of every row's slides.

use crate::tiles::slide::slide_board;
use crate::tiles::{Board, Cell, Direction, Rules, Setup};
use std::sync::LazyLock;

/// The largest rank that four bits hold. A board that could make a larger tile uses the general model.
pub const TOP_RANK: u32 = 15;

static STANDARD: LazyLock<Option<Setup>> = LazyLock::new(|| Setup::parse("2048", None, None).ok());

/// By a row's 16 bits, the row after a move left and after a move right. It is computed with the ordinary slide, so
/// that the two cannot disagree.
static SLIDES: LazyLock<Vec<[u16; 2]>> = LazyLock::new(|| {
    let Some(Setup { rules, size, .. }) = &*STANDARD else { return Vec::new() };
    let row = |bits: u16| {
        let mut board = Board::empty(*size);
        (0..4).for_each(|column| board[Cell { row: 0, column }] = (1 << (bits >> (4 * column) & 15)) & !1);
        [Direction::Left, Direction::Right].map(|direction| pack(slide_board(&board, direction, rules).values()) as u16)
    };
    (0..=u16::MAX).map(row).collect()
});

fn pack(tiles: &[u64]) -> u64 {
    tiles.iter().rev().fold(0, |bits, tile| bits << 4 | u64::from(tile.checked_ilog2().unwrap_or(0).min(TOP_RANK)))
}

/// Swaps the off-diagonal cells of each 2×2 block, and then the off-diagonal blocks.
#[inline]
fn transpose(board: u64) -> u64 {
    let swap = |bits: u64, mask: u64, distance: u32| {
        let differing = (bits ^ bits >> distance) & mask;
        bits ^ differing ^ differing << distance
    };
    swap(swap(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

/// The cells row by row, the first in the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// `None` unless this is standard 2048 and its tiles fit.
    pub fn encode(board: &Board, rules: &Rules) -> Option<Self> {
        let is_standard =
            STANDARD.as_ref().is_some_and(|standard| (&standard.rules, standard.size) == (rules, board.size()));
        (is_standard && board.values().iter().sum::<u64>() < 2 << TOP_RANK).then(|| Self(pack(board.values())))
    }

    /// With 0 for an empty cell.
    #[inline]
    pub fn ranks(self) -> [u8; 16] {
        std::array::from_fn(|cell| (self.0 >> (4 * cell) & 15) as u8)
    }

    /// `None` if nothing moves.
    #[inline]
    pub fn slide(self, direction: Direction) -> Option<Self> {
        let (slides, side) = (&SLIDES[..1 << 16], usize::from(matches!(direction, Direction::Right | Direction::Down)));
        let slide_rows = |board: u64| {
            let row = |shift: u32| u64::from(slides[usize::from((board >> shift) as u16)][side]) << shift;
            row(0) | row(16) | row(32) | row(48)
        };
        let slid = match direction {
            Direction::Left | Direction::Right => slide_rows(self.0),
            Direction::Up | Direction::Down => transpose(slide_rows(transpose(self.0))),
        };
        (slid != self.0).then_some(Self(slid))
    }

    /// For each empty cell, the boards with a new 2 there and with a new 4.
    #[inline]
    pub fn spawns(self) -> impl ExactSizeIterator<Item = [Self; 2]> {
        let mut empty = !(self.0 | self.0 >> 1 | self.0 >> 2 | self.0 >> 3) & 0x1111_1111_1111_1111;
        (0..empty.count_ones()).map(move |_| {
            let two = empty & empty.wrapping_neg();
            empty ^= two;
            [Self(self.0 | two), Self(self.0 | two << 1)]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::SlidingGame;

    #[test]
    fn slides_as_the_ordinary_board_does() {
        let setup = STANDARD.as_ref().unwrap();
        let encode = |board: &Board| Bitboard::encode(board, &setup.rules).unwrap();
        for seed in 0..20 {
            let mut game = SlidingGame::deal(setup, seed);
            for direction in Direction::ALL.into_iter().cycle().take(300) {
                let (before, slid) = (encode(&game.board), encode(&slide_board(&game.board, direction, &setup.rules)));
                assert_eq!(before.slide(direction), game.play(setup, direction).map(|_| slid));
                assert!(slid == before || slid.spawns().flatten().any(|next| next == encode(&game.board)));
            }
        }
    }
}
