//! Where new tiles come from: the game's own chance, or an author's list.

use super::board::check_tile;
use super::{BoardError, Cell, Rules, Size, Tile};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Spawns {
    #[default]
    Random,
    /// The tile that follows each move, if any. None comes after the end of the list.
    Placed(Vec<Option<(Cell, Tile)>>),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpawnsError {
    #[error("\"{0}\" is not a new tile; use random, none, or for each move a tile, row and column, such as 2@1,4;none")]
    Unreadable(String),
    #[error("the new tile {0} is off the board; rows and columns count from 1")]
    OffTheBoard(String),
    #[error(transparent)]
    Tile(#[from] BoardError),
}

impl Spawns {
    /// Reads `random`, or a list such as `2@1,4;none;4@2,2`, whose rows and columns count from 1.
    pub fn parse(text: &str, rules: &Rules, size: Size) -> Result<Self, SpawnsError> {
        if text.trim().eq_ignore_ascii_case("random") {
            return Ok(Self::Random);
        }
        let item = |item: &str| {
            if item.eq_ignore_ascii_case("none") {
                return Ok(None);
            }
            let (tile, row, column) = read_placement(item).ok_or_else(|| SpawnsError::Unreadable(item.to_owned()))?;
            let cell = size.cells().find(|cell| (cell.row + 1, cell.column + 1) == (row, column));
            check_tile(tile, rules)?;
            Ok(Some((cell.ok_or_else(|| SpawnsError::OffTheBoard(item.to_owned()))?, tile)))
        };
        let items = text.split(';').map(str::trim).filter(|item| !item.is_empty());
        items.map(item).collect::<Result<_, _>>().map(Self::Placed)
    }

    /// The tile that is placed after the move with this index, counted from 0.
    pub(super) fn placed_after(&self, index: usize) -> Option<(Cell, Tile)> {
        if let Self::Placed(tiles) = self { *tiles.get(index)? } else { None }
    }
}

fn read_placement(text: &str) -> Option<(Tile, usize, usize)> {
    let (tile, cell) = text.split_once('@')?;
    let (row, column) = cell.split_once(',')?;
    Some((tile.trim().parse().ok()?, row.trim().parse().ok()?, column.trim().parse().ok()?))
}

impl fmt::Display for Spawns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Placed(tiles) = self else { return f.write_str("random") };
        tiles.iter().enumerate().try_for_each(|(index, tile)| {
            f.write_str(if index > 0 { ";" } else { "" })?;
            match tile {
                Some((cell, tile)) => write!(f, "{tile}@{},{}", cell.row + 1, cell.column + 1),
                None => f.write_str("none"),
            }
        })
    }
}
