//! A game in progress: moves, new tiles, score and undo.

use super::{Board, Cell, Direction, Event, Rules, Size, slide};
use rand_pcg::{Pcg32, rand_core::Rng};

/// Pages name a game by its seed, so this stream and the order of draws must never change.
const RANDOM_STREAM: u64 = 2048;

#[derive(Clone, Debug)]
struct Position {
    board: Board,
    score: u64,
    random: Pcg32,
}

#[derive(Clone, Debug)]
pub struct Game {
    rules: &'static Rules,
    now: Position,
    history: Vec<Position>,
}

impl Game {
    pub fn new(rules: &'static Rules, size: Size, seed: u64) -> Self {
        let now = Position { board: Board::empty(size), score: 0, random: Pcg32::new(seed, RANDOM_STREAM) };
        let mut game = Self { rules, now, history: Vec::new() };
        game.deal();
        game
    }

    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    pub fn board(&self) -> &Board {
        &self.now.board
    }

    pub fn score(&self) -> u64 {
        self.now.score
    }

    pub fn is_won(&self) -> bool {
        self.board().largest_tile() >= self.rules.goal
    }

    pub fn is_over(&self) -> bool {
        let is_blocked = |direction| slide(self.board(), direction, self.rules).board == *self.board();
        Direction::ALL.into_iter().all(is_blocked)
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Makes a move and adds a tile. A move that would change nothing is not made, and gives no events.
    pub fn play(&mut self, direction: Direction) -> Vec<Event> {
        let mut moved = slide(self.board(), direction, self.rules);
        if moved.board == *self.board() {
            return Vec::new();
        }
        self.history.push(self.now.clone());
        self.now.board = moved.board;
        self.now.score += moved.points;
        moved.events.extend(self.spawn());
        moved.events
    }

    /// Starts afresh. [`Self::undo`] brings the old game back.
    pub fn restart(&mut self) -> Vec<Event> {
        self.history.push(self.now.clone());
        self.now.board = Board::empty(self.board().size());
        self.now.score = 0;
        self.deal()
    }

    /// Takes back a move with its luck, so that repeating the move brings the same new tile.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|earlier| self.now = earlier).is_some()
    }

    fn deal(&mut self) -> Vec<Event> {
        (0..self.rules.starting_tiles).filter_map(|_| self.spawn()).collect()
    }

    fn spawn(&mut self) -> Option<Event> {
        let Position { board, random, .. } = &mut self.now;
        let mut pick = |count: usize| ((u64::from(random.next_u32()) * count as u64) >> 32) as usize;
        let empty: Vec<Cell> = board.size().cells().filter(|&cell| board[cell] == 0).collect();
        let at = *empty.get(pick(empty.len()))?;
        let spawns = self.rules.spawns.iter();
        let mut tickets = spawns.flat_map(|&(value, weight)| (0..weight).map(move |_| value));
        let value = tickets.nth(pick(tickets.clone().count()))?;
        board[at] = value;
        Some(Event::Spawn { at, value })
    }
}
