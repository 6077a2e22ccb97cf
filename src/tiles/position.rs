//! A position and a move in either kind of game.

use super::{Board, Cell, Direction, Event, Merge, Rules, Setup, SlidingGame, abstract_game};
use num_bigint::BigUint;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Slide(Direction),
    /// The rest are for the abstract game. This one puts a new tile on the first empty cell.
    Add,
    /// Bit `n` stands for cell number `n`, row by row.
    Merge(u64),
    /// Goes to where the greedy strategy stands at this total.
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
            Merge::Any => Self::Abstract(Board::empty(setup.size)),
            _ => Self::Sliding(SlidingGame::deal(setup, seed)),
        }
    }

    /// `None` if the move cannot be made.
    pub fn after(&self, rules: &Rules, action: &Move) -> Option<(Self, Vec<Event<BigUint>>)> {
        let (board, events) = match (self, action) {
            (Self::Sliding(game), &Move::Slide(direction)) => {
                let mut game = game.clone();
                let events = game.play(rules, direction)?.into_iter().map(|event| event.map(BigUint::from)).collect();
                return Some((Self::Sliding(game), events));
            }
            (Self::Abstract(board), Move::Add) => abstract_game::add(board, rules)?,
            (Self::Abstract(board), &Move::Merge(chosen)) => abstract_game::merge(board, rules, chosen)?,
            (Self::Abstract(board), Move::Greedy(total)) => abstract_game::greedy_at(board, rules, total)?,
            _ => return None,
        };
        Some((Self::Abstract(board), events))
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

    /// The abstract game is played for its total.
    pub fn score(&self) -> BigUint {
        self.sliding().map_or_else(|| self.total(), |game| game.score.into())
    }

    /// The tiles that greedy change would give for the total, largest first.
    pub fn best_form(&self, rules: &Rules) -> Vec<BigUint> {
        abstract_game::best_form(rules, &self.total()).unwrap_or_default()
    }

    /// The occupied cells among those that [`Move::Merge`] would name.
    pub fn chosen(&self, chosen: u64) -> Vec<Cell> {
        abstract_game::cells_of(&self.board(), chosen).collect()
    }

    /// The total after the greedy strategy's next move, or 1 tile if this is not a position that it reaches.
    pub fn next_greedy_total(&self, rules: &Rules) -> BigUint {
        let tiles = self.board().largest_first();
        (if tiles == self.best_form(rules) { self.total() } else { BigUint::ZERO }) + rules.unit
    }

    pub fn is_over(&self, rules: &Rules) -> bool {
        match self {
            Self::Sliding(game) => game.is_over(rules),
            Self::Abstract(board) => abstract_game::is_jammed(board, rules),
        }
    }
}
