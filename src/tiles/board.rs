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
        let size = Size::new(expected, rows.len())?;
        let tiles = rows.concat();
        for &value in &tiles {
            if value > MAX_TILE {
                return Err(BoardError::TooLarge(value));
            }
            if value != 0 && !rules.is_tile(value) {
                return Err(BoardError::NotATile { value, game: rules.to_string() });
            }
        }
        Ok(Self { size, tiles })
    }

    pub fn largest_tile(&self) -> Tile {
        self.tiles.iter().copied().max().unwrap_or(0)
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
