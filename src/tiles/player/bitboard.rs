//! Standard 2048 in one `u64`: four bits for each tile's logarithm, and tables for every possible row.

use super::GameModel;
use super::heuristic::line_heuristic;
use crate::tiles::slide::slide_board;
use crate::tiles::{Board, Cell, Direction, Rules, Setup};
use std::sync::LazyLock;

/// The largest logarithm that four bits hold. A board that could make a larger tile uses the general model.
const TOP_RANK: u32 = 15;

#[derive(Clone, Copy)]
struct Row {
    /// After a move left, and after a move right.
    slid: [u16; 2],
    heuristic: f32,
}

static STANDARD: LazyLock<Option<Setup>> = LazyLock::new(|| Setup::parse("2048", None, None).ok());

/// Indexed by a row's 16 bits. It is computed with the ordinary slide, so that the two cannot disagree.
static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let Some(Setup { rules, size, .. }) = &*STANDARD else { return Vec::new() };
    let row = |bits: u16| {
        let ranks = [0, 4, 8, 12].map(|shift| bits >> shift & 15);
        let mut board = Board::empty(*size);
        (0..4).for_each(|column| board[Cell { row: 0, column }] = (1 << ranks[column]) & !1);
        let slid = [Direction::Left, Direction::Right]
            .map(|direction| pack(&slide_board(&board, direction, rules, drop).values()[..4]) as u16);
        Row { slid, heuristic: line_heuristic(&ranks.map(f32::from), |a, b| ranks[a] == ranks[b]) }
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

pub(super) struct BitboardModel(&'static [Row]);

impl BitboardModel {
    pub fn new() -> Self {
        Self(&ROWS)
    }

    /// `None` unless this is standard 2048 and its tiles fit.
    pub fn encode(board: &Board, rules: &Rules) -> Option<u64> {
        let is_standard =
            STANDARD.as_ref().is_some_and(|standard| (&standard.rules, standard.size) == (rules, board.size()));
        (is_standard && board.values().iter().sum::<u64>() < 2 << TOP_RANK).then(|| pack(board.values()))
    }

    #[inline]
    fn row(&self, board: u64, index: u32) -> Row {
        self.0[usize::from((board >> (16 * index)) as u16)]
    }
}

impl GameModel for BitboardModel {
    type Board = u64;
    type Afterstate = u64;

    #[inline]
    fn slide(&self, &board: &u64, direction: Direction) -> Option<u64> {
        let side = usize::from(matches!(direction, Direction::Right | Direction::Down));
        let slide_rows =
            |board| (0..4).fold(0, |slid, index| slid | u64::from(self.row(board, index).slid[side]) << (16 * index));
        let slid = match direction {
            Direction::Left | Direction::Right => slide_rows(board),
            Direction::Up | Direction::Down => transpose(slide_rows(transpose(board))),
        };
        (slid != board).then_some(slid)
    }

    #[inline]
    fn spawn(&self, &slid: &u64, _: bool, mut each: impl FnMut(&u64, f32)) {
        let mut empty = !(slid | slid >> 1 | slid >> 2 | slid >> 3) & 0x1111_1111_1111_1111;
        let share = 1.0 / empty.count_ones() as f32;
        while empty != 0 {
            let two = empty & empty.wrapping_neg();
            each(&(slid | two), 0.9 * share);
            each(&(slid | two << 1), 0.1 * share);
            empty ^= two;
        }
    }

    #[inline]
    fn heuristic(&self, &slid: &u64) -> f32 {
        let columns = transpose(slid);
        (0..4).map(|index| self.row(slid, index).heuristic + self.row(columns, index).heuristic).sum::<f32>().max(1.0)
    }

    #[inline]
    fn key(&self, &slid: &u64) -> u64 {
        slid
    }
}

#[cfg(test)]
mod tests {
    use super::super::general::GeneralModel;
    use super::*;
    use crate::tiles::SlidingGame;

    #[test]
    fn agrees_with_the_general_model() {
        let setup = STANDARD.as_ref().unwrap();
        let (fast, general) = (BitboardModel::new(), GeneralModel { rules: &setup.rules, preview: None });
        for seed in 0..20 {
            let mut game = SlidingGame::deal(setup, seed);
            for direction in Direction::ALL.into_iter().cycle().take(300) {
                let (packed, slid) =
                    (fast.slide(&pack(game.board.values()), direction), general.slide(&game.board, direction));
                assert_eq!(packed, slid.as_ref().map(|(board, _)| pack(board.values())));
                assert!(
                    packed
                        .zip(slid)
                        .is_none_or(|(packed, slid)| (fast.heuristic(&packed) - general.heuristic(&slid)).abs() < 1.0)
                );
                game.play(setup, direction);
            }
        }
    }
}
