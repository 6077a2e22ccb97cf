//! The games played on one board, with undo and redo through their moves and restarts.

use super::slide::MergeTest;
use super::{Event, Move, Position, Setup};
use num_bigint::BigUint;

/// How many games are kept, the current one included.
pub(super) const MAX_GAMES: usize = 3;
/// The number of moves between stored positions. The others are replayed from the last stored one.
const CHECKPOINT_INTERVAL: usize = 64;

/// One game's seed and moves. The moves after the first `done` have been undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameRecord {
    pub seed: u64,
    pub moves: Vec<Move>,
    pub done: usize,
    checkpoints: Vec<Position>,
}

impl GameRecord {
    /// Adds a move that led to `position`.
    fn record(&mut self, action: Move, position: &Position) {
        self.moves.push(action);
        self.done += 1;
        self.checkpoints.extend(self.done.is_multiple_of(CHECKPOINT_INTERVAL).then(|| position.clone()));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    pub(super) setup: Setup,
    pub(super) games: Vec<GameRecord>,
    pub(super) current: usize,
    pub(super) best: BigUint,
    position: Position,
}

impl History {
    pub fn new(setup: Setup, seed: u64) -> Self {
        let mut history = Self::without_games(setup);
        history.start_game(seed);
        history
    }

    /// Of no use until `start_game` has replaced its position.
    pub(super) fn without_games(setup: Setup) -> Self {
        let position = Position::start(&setup, 0);
        Self { setup, games: Vec::new(), current: 0, best: BigUint::ZERO, position }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The highest score reached on this board.
    pub fn best(&self) -> &BigUint {
        &self.best
    }

    /// The current game's number of moves: without those that were undone, and with them.
    pub fn progress(&self) -> (usize, usize) {
        (self.games[self.current].done, self.games[self.current].moves.len())
    }

    /// Makes the move, drops whatever could have been redone, and returns the events. `None` if it is illegal.
    pub fn play(&mut self, action: Move) -> Option<Vec<Event<BigUint>>> {
        let (position, events) = self.position.after(&self.setup, &action)?;
        self.games.truncate(self.current + 1);
        let game = &mut self.games[self.current];
        // Consecutive greedy moves are recorded as one.
        let continues_run =
            matches!((game.moves[..game.done].last(), &action), (Some(Move::Greedy(_)), Move::Greedy(_)));
        game.done -= usize::from(continues_run);
        game.moves.truncate(game.done);
        game.checkpoints.truncate(game.done / CHECKPOINT_INTERVAL + 1);
        game.record(action, &position);
        self.position = position;
        self.note_score();
        Some(events)
    }

    /// Plays a new game's moves. `None` if one is illegal.
    pub(super) fn play_all(&mut self, moves: impl IntoIterator<Item = Move>) -> Option<()> {
        let setup = self.setup.clone();
        let mut merges = MergeTest::remembering(&setup.rules);
        for action in moves {
            if let Move::Greedy(_) = action {
                // No other move can lower the score.
                self.note_score();
                self.play(action)?;
            } else {
                self.position.advance(&setup, &action, &mut merges)?;
                self.games[self.current].record(action, &self.position);
            }
        }
        self.note_score();
        Some(())
    }

    fn note_score(&mut self) {
        self.best = self.position.score().max(self.best.clone());
    }

    /// The current game's seed, and its moves up to the current position.
    pub fn played(&self) -> (u64, &[Move]) {
        let GameRecord { seed, moves, done, .. } = &self.games[self.current];
        (*seed, &moves[..*done])
    }

    /// The new game's seed follows from the old one's, so that a seeded figure stays repeatable.
    pub fn restart(&mut self) {
        self.start_game(self.games[self.current].seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1));
    }

    /// Starts the current game of `other`, which must have the same setup. Undo leads back to this one.
    pub fn continue_with(&mut self, other: &Self) {
        let (seed, moves) = other.played();
        self.start_game(seed);
        self.play_all(moves.iter().cloned());
    }

    pub(super) fn start_game(&mut self, seed: u64) {
        self.position = Position::start(&self.setup, seed);
        self.games.truncate(self.current + 1);
        // To make room, drop a game with no moves if there is one, or else the oldest.
        let is_full = self.games.len() == MAX_GAMES;
        let spare = self.games.iter().position(|game| game.moves.is_empty()).unwrap_or(0);
        is_full.then(|| self.games.remove(spare));
        self.games.push(GameRecord { seed, moves: Vec::new(), done: 0, checkpoints: vec![self.position.clone()] });
        self.current = self.games.len() - 1;
        // In Threes the opening tiles score.
        self.note_score();
    }

    pub fn can_undo(&self) -> bool {
        self.progress().0 > 0 || self.current > 0
    }

    pub fn can_redo(&self) -> bool {
        self.progress().0 < self.progress().1 || self.current + 1 < self.games.len()
    }

    /// Takes back a move, random draws included, or a restart. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let can_undo = self.can_undo();
        match self.progress() {
            (0, _) => self.switch_to(self.current.saturating_sub(1)),
            (done, _) => drop(self.seek(done - 1)),
        }
        can_undo
    }

    /// Returns the events of the redone move, or `None` if there is nothing to redo.
    pub fn redo(&mut self) -> Option<Vec<Event<BigUint>>> {
        let (done, length) = self.progress();
        self.can_redo().then(|| {
            if done == length {
                self.switch_to(self.current + 1);
                return Vec::new();
            }
            self.seek(done + 1)
        })
    }

    pub(super) fn switch_to(&mut self, game: usize) {
        self.current = game;
        self.seek(self.games[game].done);
    }

    /// Goes to the position after this many of the current game's moves, and returns the last one's events.
    pub fn seek(&mut self, moves: usize) -> Vec<Event<BigUint>> {
        let game = &mut self.games[self.current];
        game.done = moves.min(game.moves.len());
        let checkpoint = game.done.saturating_sub(1) / CHECKPOINT_INTERVAL;
        let start = (game.checkpoints[checkpoint].clone(), Vec::new());
        let replay = |now: (Position, _), action| now.0.after(&self.setup, action).unwrap_or(now);
        let events;
        (self.position, events) = game.moves[checkpoint * CHECKPOINT_INTERVAL..game.done].iter().fold(start, replay);
        events
    }
}
