//! Any rules on any board, through the game's own slide.

use super::Model;
use super::rating::rate_line;
use crate::tiles::rules::Spawn;
use crate::tiles::slide::{entrances, slide_quietly};
use crate::tiles::{Board, Cell, Direction, Rules, Tile};

/// The search does not count cards.
const DECK: &[(Tile, u32)] = &[(1, 1), (2, 1), (3, 1)];

pub(super) struct General<'a> {
    pub rules: &'a Rules,
    pub preview: Option<Tile>,
}

impl Model for General<'_> {
    type Board = Board;
    /// With the cells where the new tile must enter, if the rules say.
    type Slid = (Board, Option<Vec<Cell>>);

    fn slide(&self, board: &Board, direction: Direction) -> Option<Self::Slid> {
        let after = Some(slide_quietly(board, direction, self.rules, drop)).filter(|after| after != board)?;
        let places = (self.rules.spawn == Spawn::Deck).then(|| entrances(board, &after, direction).collect());
        Some((after, places))
    }

    fn spawn(&self, (board, places): &Self::Slid, is_next: bool, mut each: impl FnMut(&Board, f32)) {
        let shown = self.preview.filter(|_| is_next).map(|tile| [(tile, 1)]);
        let weights = match (&shown, self.rules.spawn) {
            (Some(shown), _) => shown,
            (None, Spawn::Weighted(weights)) => weights,
            (None, Spawn::Deck) => DECK,
        };
        let places = places.clone().unwrap_or_else(|| board.vacant().collect());
        let tickets = weights.iter().map(|&(_, weight)| weight).sum::<u32>() as f32 * places.len() as f32;
        let mut board = board.clone();
        for cell in places {
            for &(tile, weight) in weights {
                board[cell] = tile;
                each(&board, weight as f32 / tickets);
            }
            board[cell] = 0;
        }
    }

    fn rate(&self, (board, _): &Self::Slid) -> f32 {
        let ranks =
            board.map(|&tile| if tile == 0 { 0.0 } else { (tile as f32 / self.rules.unit as f32).log2() + 1.0 });
        let lines = Direction::Left.lines(board.size()).chain(Direction::Up.lines(board.size()));
        let ratings = lines.map(|line| {
            let along: [f32; 8] = std::array::from_fn(|place| ranks[line.cell(place.min(line.length - 1))]);
            rate_line(&along[..line.length], |a, b| self.rules.merges_into(board[line.cell(a)] + board[line.cell(b)]))
        });
        // Large tiles on a large board can outweigh the rest, but any living game beats a lost one.
        let rating: f32 = ratings.sum();
        if rating >= 1.0 { rating } else { 1.0 / (2.0 - rating) }
    }

    fn key(&self, (board, places): &Self::Slid) -> u64 {
        let places = places.iter().flatten().map(|cell| (8 * cell.row + cell.column) as u64);
        let mix = |key: u64, value: u64| (key.rotate_left(23) ^ value).wrapping_mul(0x2545_f491_4f6c_dd1d);
        board.values().iter().copied().chain(places).fold(1, mix) | 1
    }
}
