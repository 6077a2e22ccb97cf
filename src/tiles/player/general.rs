//! The model for any rules on any board. It uses the ordinary slide.

use super::GameModel;
use super::heuristic::line_heuristic;
use crate::tiles::rules::SpawnRule;
use crate::tiles::slide::{entry_cells, slide_board};
use crate::tiles::{Board, Cell, Direction, Rules, Tile};

/// The search takes Threes' cards to be equally likely, whichever have been drawn.
const DECK: &[(Tile, u32)] = &[(1, 1), (2, 1), (3, 1)];

pub(super) struct GeneralModel<'a> {
    pub rules: &'a Rules,
    pub preview: Option<Tile>,
}

impl GameModel for GeneralModel<'_> {
    type Board = Board;
    /// The board, and the cells where the new tile may enter if the rules restrict them.
    type Afterstate = (Board, Option<Vec<Cell>>);

    fn slide(&self, board: &Board, direction: Direction) -> Option<Self::Afterstate> {
        let after = Some(slide_board(board, direction, self.rules, drop)).filter(|after| after != board)?;
        let places = (self.rules.spawn == SpawnRule::Deck).then(|| entry_cells(board, &after, direction).collect());
        Some((after, places))
    }

    fn spawn(&self, (board, places): &Self::Afterstate, is_next: bool, mut each: impl FnMut(&Board, f32)) {
        let shown = self.preview.filter(|_| is_next).map(|tile| [(tile, 1)]);
        let weights = match (&shown, self.rules.spawn) {
            (Some(shown), _) => shown,
            (None, SpawnRule::Weighted(weights)) => weights,
            (None, SpawnRule::Deck) => DECK,
        };
        let places = places.clone().unwrap_or_else(|| board.vacant().collect());
        let total_weight = weights.iter().map(|&(_, weight)| weight).sum::<u32>() as f32 * places.len() as f32;
        let mut board = board.clone();
        for cell in places {
            for &(tile, weight) in weights {
                board[cell] = tile;
                each(&board, weight as f32 / total_weight);
            }
            board[cell] = 0;
        }
    }

    fn heuristic(&self, (board, _): &Self::Afterstate) -> f32 {
        let ranks =
            board.map(|&tile| if tile == 0 { 0.0 } else { (tile as f32 / self.rules.unit as f32).log2() + 1.0 });
        let lines = Direction::Left.lines(board.size()).chain(Direction::Up.lines(board.size()));
        let values = lines.map(|line| {
            let along: [f32; 8] = std::array::from_fn(|place| ranks[line.cell(place.min(line.length - 1))]);
            line_heuristic(&along[..line.length], |a, b| {
                self.rules.merges_into(board[line.cell(a)] + board[line.cell(b)])
            })
        });
        // Large tiles can make the sum negative. Map such sums into (0, 1), so that they still beat a lost game.
        let sum: f32 = values.sum();
        if sum >= 1.0 { sum } else { 1.0 / (2.0 - sum) }
    }

    fn key(&self, (board, places): &Self::Afterstate) -> u64 {
        let places = places.iter().flatten().map(|cell| (8 * cell.row + cell.column) as u64);
        let mix = |key: u64, value: u64| (key.rotate_left(23) ^ value).wrapping_mul(0x2545_f491_4f6c_dd1d);
        board.values().iter().copied().chain(places).fold(1, mix) | 1
    }
}
