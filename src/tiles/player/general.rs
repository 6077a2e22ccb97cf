//! The model for any rules on any board. It uses the ordinary slide.

use super::GameModel;
use super::heuristic::line_heuristic;
use crate::tiles::board::cells_in;
use crate::tiles::rules::SpawnRule;
use crate::tiles::slide::{MergeTest, entry_cells, slide_in_place};
use crate::tiles::{Board, Direction, Rules, Tile};

/// The search takes Threes' cards to be equally likely, whichever have been drawn.
const DECK: &[(Tile, u32)] = &[(1, 1), (2, 1), (3, 1)];

pub(super) struct GeneralModel<'a> {
    pub rules: &'a Rules,
    pub preview: Option<Tile>,
}

impl GameModel for GeneralModel<'_> {
    type Board = Board;
    /// The board, and the mask of the cells where the new tile may enter.
    type Afterstate = (Board, u64);

    fn slide(&self, board: &Board, direction: Direction) -> Option<Self::Afterstate> {
        let mut after = board.clone();
        let slid = slide_in_place(&mut after, direction, self.rules, &mut MergeTest::new(self.rules), None);
        let places = (slid.moved_lines != 0).then(|| entry_cells(&after, direction, self.rules, &slid))?;
        Some((after, places))
    }

    fn spawn(&self, (board, places): &Self::Afterstate, is_next: bool, mut each: impl FnMut(&Board, f32)) {
        let shown = self.preview.filter(|_| is_next).map(|tile| [(tile, 1)]);
        let weights = match (&shown, self.rules.spawn) {
            (Some(shown), _) => shown,
            (None, SpawnRule::Weighted(weights)) => weights,
            (None, SpawnRule::Deck) => DECK,
        };
        let places = cells_in(*places);
        let total_weight = weights.iter().map(|&(_, weight)| weight).sum::<u32>() as f32 * places.len() as f32;
        let mut board = board.clone();
        for cell in places {
            for &(tile, weight) in weights {
                board.values_mut()[cell] = tile;
                each(&board, weight as f32 / total_weight);
            }
            board.values_mut()[cell] = 0;
        }
    }

    fn heuristic(&self, (board, _): &Self::Afterstate) -> f32 {
        let ranks =
            board.map(|&tile| if tile == 0 { 0.0 } else { (tile as f32 / self.rules.unit as f32).log2() + 1.0 });
        let lines = Direction::Left.lines(board.size()).chain(Direction::Up.lines(board.size()));
        let values = lines.map(|line| {
            let along: [f32; 8] = std::array::from_fn(|place| ranks.values()[line.cell(place.min(line.length - 1))]);
            line_heuristic(&along[..line.length], |a, b| {
                self.rules.merges_into(board.values()[line.cell(a)] + board.values()[line.cell(b)])
            })
        });
        // Large tiles can make the sum negative. Map such sums into (0, 1), so that they still beat a lost game.
        let sum: f32 = values.sum();
        if sum >= 1.0 { sum } else { 1.0 / (2.0 - sum) }
    }

    /// The heuristic is too rough to rule out a move.
    fn is_rival(&self, _: f32, _: f32) -> bool {
        true
    }

    fn key(&self, (board, places): &Self::Afterstate) -> u64 {
        let mix = |key: u64, value: u64| (key.rotate_left(23) ^ value).wrapping_mul(0x2545_f491_4f6c_dd1d);
        board.values().iter().copied().chain([*places]).fold(1, mix) | 1
    }
}
