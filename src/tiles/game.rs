//! A game in progress, as a player sees it: its history, its goal, and the tiles selected for a merge.

use super::maximum::Maximum;
use super::{Cell, Direction, Event, Goal, History, Move, Position, Rules, abstract_game};
use num_bigint::BigUint;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a seed; give a whole number from 0 to {max}", max = u64::MAX)]
pub struct InvalidSeed(String);

pub fn parse_seed(text: &str) -> Result<u64, InvalidSeed> {
    text.trim().parse().map_err(|_| InvalidSeed(text.to_owned()))
}

/// Each method that makes a move returns false, and changes nothing, if the move is illegal.
#[derive(Debug)]
pub struct Game {
    history: History,
    // These two depend only on the setup, and are slow to compute.
    maximum: Maximum,
    goal: Goal,
    /// A mask of cells, as in [`Move::Merge`]. Any change of position clears it.
    selection: u64,
    last_events: Vec<Event<BigUint>>,
}

impl Game {
    pub fn new(history: History) -> Self {
        let (maximum, goal) = (history.setup().maximum(), Goal::of(history.setup()));
        Self { history, maximum, goal, selection: 0, last_events: Vec::new() }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn position(&self) -> &Position {
        self.history.position()
    }

    pub fn rules(&self) -> &Rules {
        &self.history.setup().rules
    }

    pub fn maximum(&self) -> &Maximum {
        &self.maximum
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the board has a tile at least as large as the goal. The abstract game cannot be won.
    pub fn is_won(&self) -> bool {
        self.position().sliding().is_some_and(|game| game.board.largest_tile() >= self.goal.tile)
    }

    /// The events of the move that led here. Empty after anything else, such as an undo or a jump.
    pub fn last_events(&self) -> &[Event<BigUint>] {
        &self.last_events
    }

    pub fn selected_cells(&self) -> Vec<Cell> {
        abstract_game::occupied_in(&self.position().board(), self.selection).collect()
    }

    pub fn selected_sum(&self) -> BigUint {
        let board = self.position().board();
        self.selected_cells().into_iter().map(|cell| &board[cell]).sum()
    }

    pub fn can_add(&self) -> bool {
        self.position().after(self.history.setup(), &Move::Add).is_some()
    }

    pub fn can_merge(&self) -> bool {
        self.position().after(self.history.setup(), &Move::Merge(self.selection)).is_some()
    }

    pub fn slide(&mut self, direction: Direction) -> bool {
        self.play(Move::Slide(direction))
    }

    pub fn add(&mut self) -> bool {
        self.play(Move::Add)
    }

    /// Merges the selected tiles.
    pub fn merge(&mut self) -> bool {
        self.play(Move::Merge(self.selection))
    }

    /// In the abstract game, selects or deselects the tile in cell number `cell`, which is not a move. If that
    /// cell is empty, it adds a tile there.
    pub fn tap(&mut self, cell: usize) -> bool {
        let Position::Abstract(board) = self.position() else { return false };
        match board.values().get(cell) {
            // Version 1 of the saves can hold this move.
            _ if abstract_game::first_empty(board) == Some(cell) => self.add(),
            Some(value) if *value == BigUint::ZERO => self.play(Move::AddAt(cell)),
            Some(_) => {
                self.selection ^= 1 << cell;
                false
            }
            None => false,
        }
    }

    /// Makes the greedy strategy's next move, or jumps ahead if that would lag behind `progress`, which runs from
    /// 0 to 1 (the maximum total). Progress is measured in the total's bits, so that its digits grow evenly.
    pub fn play_greedily(&mut self, progress: f64) -> bool {
        let (rules, end) = (self.rules(), &self.greedy_end());
        let target = end >> (end.bits() as f64 * (1.0 - progress)) as u64;
        let total = self.position().next_greedy_total(rules).max(target / rules.unit * rules.unit);
        total <= *end && self.play(Move::Greedy(total))
    }

    /// Whether greedy play has gone as far as is known, on a board where the maximum is only a lower bound.
    pub fn is_past_known_play(&self) -> bool {
        !self.maximum.is_exact() && self.position().total() >= self.greedy_end()
    }

    fn greedy_end(&self) -> BigUint {
        let total = self.maximum.total.clone();
        self.rules().family.limit().into_iter().fold(total, |total, limit| total.min(limit.into()))
    }

    pub fn restart(&mut self) {
        self.history.restart();
        self.note_change(Vec::new());
    }

    /// See [`History::continue_with`].
    pub fn continue_with(&mut self, other: &Self) {
        self.history.continue_with(&other.history);
        self.note_change(Vec::new());
    }

    /// Clears the selection even if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        self.note_change(Vec::new());
        self.history.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo().map(|events| self.note_change(events)).is_some()
    }

    /// Goes to the position after this many moves. Only one step forward has events.
    pub fn seek(&mut self, moves: usize) {
        let is_next = moves == self.history.progress().0 + 1;
        let events = self.history.seek(moves);
        self.note_change(if is_next { events } else { Vec::new() });
    }

    fn play(&mut self, action: Move) -> bool {
        self.history.play(action).map(|events| self.note_change(events)).is_some()
    }

    fn note_change(&mut self, events: Vec<Event<BigUint>>) {
        self.selection = 0;
        self.last_events = events;
    }
}
