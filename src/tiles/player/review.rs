//! Grades the moves of a game that has been played.

use super::evaluate;
use crate::tiles::solver::Policy;
use crate::tiles::{Direction, History, Move, SlidingGame};

/// The shares of the best move's value that a move must give up to be a mistake, and a blunder.
const MISTAKE: f64 = 0.02;
const BLUNDER: f64 = 0.1;
/// Values that are closer than this share are equal but for rounding.
const TIE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    Good,
    Mistake,
    Blunder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub played: Direction,
    pub best: Direction,
    pub verdict: Verdict,
    /// The share of the best move's value that the move gave up.
    pub loss: f64,
    /// Before the move.
    pub score: u64,
    /// In a solved game, the final score to expect with the best play from before the move.
    pub expected_score: Option<f64>,
    /// Of the game up to this move: the mean place of a move between the worst, 0, and the best, 1. Moves that left no
    /// real choice do not count.
    pub accuracy: f64,
}

/// Grades the current game's moves in their order: by `policy` where it knows the position, and otherwise by a search
/// of `budget` on `clock` for each.
pub fn review<'a>(
    history: &'a History,
    policy: Option<&'a Policy>,
    budget: f64,
    clock: &'a dyn Fn() -> f64,
) -> impl Iterator<Item = Grade> + 'a {
    let (setup, (seed, moves)) = (history.setup(), history.played());
    let (mut game, mut places, mut choices) = (SlidingGame::deal(setup, seed), 0.0, 0);
    moves.iter().map_while(move |action| {
        let &Move::Slide(played) = action else { return None };
        let exact = policy.and_then(|policy| policy.moves(&game.board));
        let values: Vec<(Direction, f64)> = match &exact {
            Some(moves) => moves.iter().map(|rated| (rated.direction, rated.points)).collect(),
            None => evaluate(&game.board, game.preview, &setup.rules, budget, clock).legal().collect(),
        };
        let &(_, value) = values.iter().find(|rated| rated.0 == played)?;
        let &(best, most) = values.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let range = most - values.iter().map(|rated| rated.1).fold(most, f64::min);
        if range > TIE * most {
            places += 1.0 - (most - value) / range;
            choices += 1;
        }
        let loss = if most > 0.0 { 1.0 - value / most } else { 0.0 };
        let verdict = match loss {
            ..TIE => Verdict::Best,
            ..MISTAKE => Verdict::Good,
            ..BLUNDER => Verdict::Mistake,
            _ => Verdict::Blunder,
        };
        let (score, accuracy) = (game.score, if choices > 0 { places / f64::from(choices) } else { 1.0 });
        let best = if verdict == Verdict::Best { played } else { best };
        game.play(setup, played)?;
        Some(Grade { played, best, verdict, loss, score, expected_score: exact.map(|_| score as f64 + most), accuracy })
    })
}
