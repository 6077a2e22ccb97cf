//! An author's list of moves.

use super::{Direction, Event, History, Move, UnknownDirection};

/// Far more than a post would hold, and few enough to check at once.
const MAX_MOVES: usize = 10_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptError {
    #[error(transparent)]
    Unreadable(#[from] UnknownDirection),
    #[error("there are more moves than the limit of {MAX_MOVES}")]
    TooLong,
    #[error("the abstract game has no slides")]
    Abstract,
    #[error("move {0} ({1}) moves nothing")]
    MovesNothing(usize, &'static str),
    #[error("after move {0}, the cell for its new tile is full")]
    CellIsFull(usize),
}

/// Reads names such as `left up`, or their first letters, as in `LU`.
fn parse_moves(text: &str) -> Result<Vec<Direction>, UnknownDirection> {
    let by_letter = |letter: u8| {
        Direction::ALL.into_iter().find(|direction| direction.name().as_bytes()[0] == letter.to_ascii_lowercase())
    };
    let mut moves = Vec::new();
    for word in text.split([',', ';']).flat_map(str::split_whitespace) {
        match word.bytes().map(by_letter).collect::<Option<Vec<_>>>() {
            Some(letters) => moves.extend(letters),
            None => moves.push(word.parse()?),
        }
    }
    Ok(moves)
}

impl History {
    /// Plays the moves from the start of a game. Each must move a tile, and leave room for one that is placed.
    pub fn play_script(&mut self, text: &str) -> Result<(), ScriptError> {
        let moves = parse_moves(text)?;
        if moves.len() > MAX_MOVES {
            return Err(ScriptError::TooLong);
        }
        if self.setup.rules.is_abstract() {
            return Err(ScriptError::Abstract);
        }
        for (index, direction) in moves.into_iter().enumerate() {
            let events =
                self.play(Move::Slide(direction)).ok_or(ScriptError::MovesNothing(index + 1, direction.name()))?;
            let has_spawned = matches!(events.last(), Some(Event::Spawn { .. }));
            if self.setup.spawns.placed_after(index).is_some() && !has_spawned {
                return Err(ScriptError::CellIsFull(index + 1));
            }
        }
        Ok(())
    }
}
