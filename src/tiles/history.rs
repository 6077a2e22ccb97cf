//! The games played on one board, with undo and redo through their moves and restarts.

use super::{Event, Move, Position, Setup};
use num_bigint::BigUint;

/// A restart forgets games older than this many.
pub(super) const MAX_GAMES: usize = 3;
/// A position is kept after every so many moves, and those between are replayed.
const STRIDE: usize = 64;

/// A seed and the moves made from it, of which `done` have not been undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Game {
    pub seed: u64,
    pub moves: Vec<Move>,
    pub done: usize,
    milestones: Vec<Position>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    pub(super) setup: Setup,
    pub(super) games: Vec<Game>,
    pub(super) current: usize,
    pub(super) best: BigUint,
    position: Position,
}

impl History {
    pub fn new(setup: Setup, seed: u64) -> Self {
        let position = Position::start(&setup, seed);
        let mut history = Self { setup, games: Vec::new(), current: 0, best: position.score(), position };
        history.begin(seed);
        history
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

    /// The current game's moves that stand, and all of them, counting those undone.
    pub fn progress(&self) -> (usize, usize) {
        (self.games[self.current].done, self.games[self.current].moves.len())
    }

    /// `None` if the move cannot be made. Otherwise it replaces whatever could have been redone.
    pub fn play(&mut self, action: Move) -> Option<Vec<Event<BigUint>>> {
        let (position, events) = self.position.after(&self.setup.rules, &action)?;
        self.games.truncate(self.current + 1);
        let game = &mut self.games[self.current];
        // A run of the greedy strategy is one move, however many totals it passes.
        let continues_run =
            matches!((game.moves[..game.done].last(), &action), (Some(Move::Greedy(_)), Move::Greedy(_)));
        game.done -= usize::from(continues_run);
        game.moves.truncate(game.done);
        game.milestones.truncate(game.done / STRIDE + 1);
        game.moves.push(action);
        game.done += 1;
        game.milestones.extend(game.done.is_multiple_of(STRIDE).then(|| position.clone()));
        self.best = position.score().max(self.best.clone());
        self.position = position;
        Some(events)
    }

    /// The new game's seed follows from the old one's, so that a seeded figure stays repeatable.
    pub fn restart(&mut self) {
        self.begin(self.games[self.current].seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1));
    }

    pub(super) fn begin(&mut self, seed: u64) {
        self.position = Position::start(&self.setup, seed);
        self.games.truncate(self.current + 1);
        // A game with no moves is not worth pushing a played one out for.
        let is_full = self.games.len() == MAX_GAMES;
        let spare = self.games.iter().position(|game| game.moves.is_empty()).unwrap_or(0);
        is_full.then(|| self.games.remove(spare));
        self.games.push(Game { seed, moves: Vec::new(), done: 0, milestones: vec![self.position.clone()] });
        self.current = self.games.len() - 1;
    }

    pub fn can_undo(&self) -> bool {
        self.progress().0 > 0 || self.current > 0
    }

    pub fn can_redo(&self) -> bool {
        self.progress().0 < self.progress().1 || self.current + 1 < self.games.len()
    }

    /// Takes back a move with its luck, or a restart.
    pub fn undo(&mut self) -> bool {
        let can_undo = self.can_undo();
        match self.progress() {
            (0, _) => self.visit(self.current.saturating_sub(1)),
            (done, _) => drop(self.seek(done - 1)),
        }
        can_undo
    }

    /// Gives the events of the move made again.
    pub fn redo(&mut self) -> Option<Vec<Event<BigUint>>> {
        let (done, length) = self.progress();
        self.can_redo().then(|| {
            if done == length {
                self.visit(self.current + 1);
                return Vec::new();
            }
            self.seek(done + 1)
        })
    }

    pub(super) fn visit(&mut self, game: usize) {
        self.current = game;
        self.seek(self.games[game].done);
    }

    /// Goes to the position after this many of the current game's moves, and gives the last one's events.
    pub fn seek(&mut self, moves: usize) -> Vec<Event<BigUint>> {
        let game = &mut self.games[self.current];
        game.done = moves.min(game.moves.len());
        let milestone = game.done.saturating_sub(1) / STRIDE;
        let start = (game.milestones[milestone].clone(), Vec::new());
        let replay = |now: (Position, _), action| now.0.after(&self.setup.rules, action).unwrap_or(now);
        let events;
        (self.position, events) = game.moves[milestone * STRIDE..game.done].iter().fold(start, replay);
        events
    }
}
