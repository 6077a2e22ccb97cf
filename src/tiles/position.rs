//! A position and a move in either kind of game.

use super::slide::MergeTest;
use super::{Board, Direction, Event, MergeRule, Rules, Setup, SlidingGame, abstract_game};
use num_bigint::BigUint;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Slide(Direction),
    /// In the abstract game, puts a new tile on the first empty cell.
    Add,
    /// In the abstract game, puts a new tile on the empty cell of this number, row by row.
    AddAt(usize),
    /// In the abstract game, merges the tiles in a mask, whose bit `n` stands for cell number `n`, row by row.
    Merge(u64),
    /// In the abstract game, jumps to the greedy strategy's board at this total.
    Greedy(BigUint),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    Sliding(SlidingGame),
    Abstract(Board<BigUint>),
}

impl Position {
    pub(super) fn start(setup: &Setup, seed: u64) -> Self {
        match setup.rules.merge {
            MergeRule::Any => Self::Abstract(match &setup.opening {
                Some(board) => board.map(|&value| value.into()),
                None => Board::empty(setup.size),
            }),
            _ => Self::Sliding(SlidingGame::deal(setup, seed)),
        }
    }

    /// The next position and the move's events. `None` if the move is illegal.
    pub fn after(&self, setup: &Setup, action: &Move) -> Option<(Self, Vec<Event<BigUint>>)> {
        let rules = &setup.rules;
        let (board, events) = match (self, action) {
            (Self::Sliding(game), &Move::Slide(direction)) => {
                let mut game = game.clone();
                let events = game.play(setup, direction)?.into_iter().map(|event| event.map(BigUint::from)).collect();
                return Some((Self::Sliding(game), events));
            }
            (Self::Abstract(board), Move::Add) => abstract_game::add(board, rules, abstract_game::first_empty(board)?)?,
            (Self::Abstract(board), &Move::AddAt(cell)) => abstract_game::add(board, rules, cell)?,
            (Self::Abstract(board), &Move::Merge(mask)) => abstract_game::merge(board, rules, mask)?,
            (Self::Abstract(board), Move::Greedy(total)) => abstract_game::greedy_at(board, rules, total)?,
            _ => return None,
        };
        Some((Self::Abstract(board), events))
    }

    /// [`Self::after`] in place, and much quicker for having no events. It does not make greedy moves.
    pub(super) fn advance(&mut self, setup: &Setup, action: &Move, merges: &mut MergeTest) -> Option<()> {
        let rules = &setup.rules;
        match (self, action) {
            (Self::Sliding(game), &Move::Slide(direction)) => game.advance(setup, direction, merges, None),
            (Self::Abstract(board), Move::Add) => {
                abstract_game::first_empty(board).and_then(|cell| abstract_game::add_in_place(board, rules, cell))
            }
            (Self::Abstract(board), &Move::AddAt(cell)) => abstract_game::add_in_place(board, rules, cell),
            (Self::Abstract(board), &Move::Merge(mask)) => abstract_game::merge_in_place(board, rules, mask).map(drop),
            _ => None,
        }
    }

    pub fn board(&self) -> Board<BigUint> {
        match self {
            Self::Sliding(game) => game.board.map(|&value| value.into()),
            Self::Abstract(board) => board.clone(),
        }
    }

    pub fn sliding(&self) -> Option<&SlidingGame> {
        if let Self::Sliding(game) = self { Some(game) } else { None }
    }

    pub fn total(&self) -> BigUint {
        self.board().values().iter().sum()
    }

    /// The abstract game's score is its total.
    pub fn score(&self) -> BigUint {
        self.sliding().map_or_else(|| self.total(), |game| game.score.into())
    }

    /// The tiles that greedy change would give for the total, largest first.
    pub fn greedy_form(&self, rules: &Rules) -> Vec<BigUint> {
        abstract_game::greedy_form(rules, &self.total()).unwrap_or_default()
    }

    /// Every tile value up to the greedy form's largest, from that one down, as the places of a numeral. Empty if
    /// there are more than `limit`.
    pub fn place_values(&self, rules: &Rules, limit: usize) -> Vec<BigUint> {
        let at_most = |bound: BigUint| rules.family.floor(&bound).ok().filter(|value| *value != BigUint::ZERO);
        let values = std::iter::successors(at_most(self.total() / rules.unit), |value| at_most(value - 1u8));
        // 2048 has no tile 1, but its numeral still needs that place.
        let ones = (rules.unit > 1).then(|| 1u8.into());
        let places: Vec<BigUint> = values.take(limit + 1).map(|value| value * rules.unit).chain(ones).collect();
        if places.len() > limit { Vec::new() } else { places }
    }

    /// The total after the greedy strategy's next move. If the board is not in greedy form, the strategy starts
    /// again from one tile.
    pub fn next_greedy_total(&self, rules: &Rules) -> BigUint {
        let tiles = self.board().largest_first();
        (if tiles == self.greedy_form(rules) { self.total() } else { BigUint::ZERO }) + rules.unit
    }

    pub fn is_over(&self, rules: &Rules) -> bool {
        match self {
            Self::Sliding(game) => game.is_over(rules),
            Self::Abstract(board) => abstract_game::is_jammed(board, rules),
        }
    }
}
