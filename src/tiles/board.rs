//! A rectangle of tiles.

use super::{MAX_TILE, Rules, Tile};
use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};
use std::str::FromStr;

const MIN_SIDE: usize = 2;
const MAX_SIDE: usize = 8;
const SIDES: RangeInclusive<usize> = MIN_SIDE..=MAX_SIDE;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("\"{0}\" is not a board size; give one side, such as 4, or columns and rows, such as 5x3")]
    NotASize(String),
    #[error("a board has 2 to 8 cells on each side, not {columns}×{rows}")]
    OutOfRange { columns: usize, rows: usize },
    #[error("a board has 1 to 8 rows and columns and at least 2 cells, not {columns}×{rows}")]
    WrongShape { columns: usize, rows: usize },
    #[error("\"{0}\" is not a tile; give rows of whole numbers with 0 for an empty cell, such as 2,2,0/0,4,0")]
    NotANumber(String),
    #[error("row {row} has {found} cells, but row 1 has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("{value} is not a tile in {game}")]
    NotATile { value: Tile, game: String },
    #[error("the tile {0} is over the limit of {MAX_TILE}")]
    TooLarge(Tile),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    columns: usize,
    rows: usize,
}

impl Size {
    pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

    pub fn new(columns: usize, rows: usize) -> Result<Self, BoardError> {
        if SIDES.contains(&columns) && SIDES.contains(&rows) {
            Ok(Self { columns, rows })
        } else {
            Err(BoardError::OutOfRange { columns, rows })
        }
    }

    /// Unlike a board that is dealt, one that is given may be a single row or column.
    fn of_given_board(columns: usize, rows: usize) -> Result<Self, BoardError> {
        let is_allowed = columns.max(rows) <= MAX_SIDE && columns * rows >= 2;
        is_allowed.then_some(Self { columns, rows }).ok_or(BoardError::WrongShape { columns, rows })
    }

    /// A board that is about square and has at least `cells` cells. `None` above [`Self::MAX_CELLS`].
    pub fn holding(cells: usize) -> Option<Self> {
        let columns = SIDES.into_iter().find(|side| side * side >= cells)?;
        Some(Self { columns, rows: cells.div_ceil(columns).max(MIN_SIDE) })
    }

    pub fn columns(self) -> usize {
        self.columns
    }

    pub fn rows(self) -> usize {
        self.rows
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell { row, column }))
    }

    /// The inverse of [`Self::index_of`].
    pub fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.columns, column: index % self.columns }
    }

    /// The cell's position in [`Self::cells`].
    pub fn index_of(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }
}

impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| BoardError::NotASize(text.to_owned()));
        Self::new(side(columns)?, side(rows)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<Value = Tile> {
    size: Size,
    tiles: Vec<Value>,
}

impl<Value: Clone + Default + PartialEq> Board<Value> {
    pub fn empty(size: Size) -> Self {
        Self { size, tiles: vec![Value::default(); size.columns * size.rows] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Row by row, empty cells included.
    pub fn values(&self) -> &[Value] {
        &self.tiles
    }

    pub(super) fn values_mut(&mut self) -> &mut [Value] {
        &mut self.tiles
    }

    pub fn rows(&self) -> Vec<Vec<Value>> {
        self.tiles.chunks(self.size.columns).map(<[Value]>::to_vec).collect()
    }

    pub fn occupied(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self[cell] != Value::default())
    }

    pub fn vacant(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self[cell] == Value::default())
    }

    /// The tiles, without the empty cells.
    pub fn largest_first(&self) -> Vec<Value>
    where
        Value: Ord,
    {
        let mut tiles: Vec<Value> = self.occupied().map(|cell| self[cell].clone()).collect();
        tiles.sort_unstable_by(|a, b| b.cmp(a));
        tiles
    }

    pub fn map<Other>(&self, convert: impl Fn(&Value) -> Other) -> Board<Other> {
        Board { size: self.size, tiles: self.tiles.iter().map(convert).collect() }
    }
}

impl Board {
    pub fn from_rows(rows: &[Vec<Tile>], rules: &Rules) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != expected) {
            return Err(BoardError::Ragged { row: row + 1, found: rows[row].len(), expected });
        }
        let size = Size::of_given_board(expected, rows.len())?;
        let tiles = rows.concat();
        tiles.iter().filter(|&&value| value != 0).try_for_each(|&value| check_tile(value, rules))?;
        Ok(Self { size, tiles })
    }

    /// Reads rows from the top, such as `2,2,0/0,4,0`, also as JSON, a spreadsheet or a text file has them.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, BoardError> {
        let row_ends: &[char] = &['/', '\n', '\r', ']'];
        let lines = text.split(row_ends).filter(|line| line.contains(|c: char| !c.is_whitespace() && c != '['));
        // In JSON, a comma and a bracket come between two rows.
        let lines: Vec<&str> =
            lines.map(|line| line.rsplit('[').next().unwrap_or(line)).filter(|line| line.trim() != ",").collect();
        // On one line, as in 2 2; 0 4, semicolons end rows. On several they part cells.
        let lines = if let [line] = lines[..] { line.split_terminator(';').collect() } else { lines };
        Self::from_rows(&lines.into_iter().map(parse_row).collect::<Result<Vec<_>, _>>()?, rules)
    }

    /// Bit `n` is set if cell number `n` is empty.
    pub(super) fn vacant_mask(&self) -> u64 {
        self.tiles.iter().rev().fold(0, |mask, &tile| mask << 1 | u64::from(tile == 0))
    }

    pub fn total(&self) -> Tile {
        self.tiles.iter().sum()
    }

    pub fn largest_tile(&self) -> Tile {
        self.tiles.iter().copied().max().unwrap_or(0)
    }
}

/// The numbers of the cells in a mask, in ascending order.
pub(super) fn cells_in(mut mask: u64) -> impl ExactSizeIterator<Item = usize> {
    (0..mask.count_ones()).map(move |_| {
        let cell = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        cell
    })
}

/// A dot, a dash, or nothing between two separators is an empty cell.
fn parse_row(line: &str) -> Result<Vec<Tile>, BoardError> {
    let cell = |word: &str| match word.trim_matches('"') {
        "" | "." | "·" | "-" | "_" | "null" => Ok(0),
        number => number.parse().map_err(|_| BoardError::NotANumber(word.to_owned())),
    };
    let parts = line.split([',', ';', '\t']).map(str::trim);
    parts.flat_map(|part| part.split_whitespace().chain(part.is_empty().then_some(part))).map(cell).collect()
}

pub(super) fn check_tile(value: Tile, rules: &Rules) -> Result<(), BoardError> {
    if value > MAX_TILE {
        Err(BoardError::TooLarge(value))
    } else if value == 0 || !rules.is_tile(value) {
        Err(BoardError::NotATile { value, game: rules.to_string() })
    } else {
        Ok(())
    }
}

/// The text that [`Board::parse`] reads.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.cells().try_for_each(|cell| {
            let separator = match cell {
                Cell { row: 0, column: 0 } => "",
                Cell { column: 0, .. } => "/",
                _ => ",",
            };
            write!(f, "{separator}{}", self[cell])
        })
    }
}

impl<Value> Index<Cell> for Board<Value> {
    type Output = Value;

    fn index(&self, cell: Cell) -> &Value {
        &self.tiles[self.size.index_of(cell)]
    }
}

impl<Value> IndexMut<Cell> for Board<Value> {
    fn index_mut(&mut self, cell: Cell) -> &mut Value {
        &mut self.tiles[self.size.index_of(cell)]
    }
}
