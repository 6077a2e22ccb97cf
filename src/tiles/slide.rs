//! One move, without the new tile that follows it.

use super::{Board, Cell, Rules, Size, Tile};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a move; use left, right, up or down")]
pub struct UnknownDirection(String);

impl FromStr for Direction {
    type Err = UnknownDirection;

    fn from_str(text: &str) -> Result<Self, UnknownDirection> {
        match text.trim().to_ascii_lowercase().as_str() {
            "left" => Ok(Self::Left),
            "right" => Ok(Self::Right),
            "up" => Ok(Self::Up),
            "down" => Ok(Self::Down),
            _ => Err(UnknownDirection(text.to_owned())),
        }
    }
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The rows or columns that tiles slide along, each listed from the wall that they slide to.
    fn lines(self, size: Size) -> Vec<Vec<Cell>> {
        let is_horizontal = matches!(self, Self::Left | Self::Right);
        let mut lines = vec![Vec::new(); if is_horizontal { size.rows() } else { size.columns() }];
        for cell in size.cells() {
            lines[if is_horizontal { cell.row } else { cell.column }].push(cell);
        }
        if matches!(self, Self::Right | Self::Down) {
            lines.iter_mut().for_each(|line| line.reverse());
        }
        lines
    }
}

/// What happened to the tiles, in enough detail to animate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Every tile on the board gets one; `to` equals `from` for a tile that stays.
    Slide {
        from: Cell,
        to: Cell,
        value: Tile,
    },
    /// The tiles that slid to `at` become one.
    Merge {
        at: Cell,
        value: Tile,
    },
    Spawn {
        at: Cell,
        value: Tile,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    pub board: Board,
    pub points: u64,
    pub events: Vec<Event>,
}

/// Slides every tile to the wall. The pair nearest the wall merges first, and no tile merges twice.
pub fn slide(board: &Board, direction: Direction, rules: &Rules) -> Moved {
    let mut moved = Moved { board: Board::empty(board.size()), points: 0, events: Vec::new() };
    for line in direction.lines(board.size()) {
        let mut tiles = line.iter().copied().filter(|&cell| board[cell] != 0).peekable();
        for &to in &line {
            let Some(from) = tiles.next() else { break };
            moved.board[to] = board[from];
            moved.events.push(Event::Slide { from, to, value: board[from] });
            if let Some(&partner) = tiles.peek()
                && let Some(value) = rules.merge(board[from], board[partner])
            {
                tiles.next();
                moved.board[to] = value;
                moved.points += value;
                moved.events.push(Event::Slide { from: partner, to, value: board[partner] });
                moved.events.push(Event::Merge { at: to, value });
            }
        }
    }
    moved
}
