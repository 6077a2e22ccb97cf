//! Boards packed into 64 bits, and their slides, new tiles and symmetries.
//!
//! A cell holds its tile's rank: 0 if it is empty, and otherwise the tile's place among the game's tiles, from 1.

use crate::tiles::{Board, Direction, Rules, Size, Tile, slide};
use std::array::from_fn;
use std::sync::atomic::{AtomicU64, Ordering};

/// The cells row by row, the first in the lowest bits.
pub(super) type Key = u64;

/// A line of more bits than this is slid afresh each time.
const MAX_TABLE_BITS: usize = 20;
/// Few enough that the tables of a permutation stay in the processor's first cache.
const PIECE_BITS: usize = 6;

/// A tile's rank does not fit its cell.
#[derive(Debug)]
pub(super) struct RankOverflow;

/// Rearranges a key's cells in `N` ways at once. For each few bits of a key, it has the results of all their values.
struct Permutations<const N: usize>(Vec<[[Key; N]; 1 << PIECE_BITS]>);

impl<const N: usize> Permutations<N> {
    /// `to` gives the new places of the cell with that number.
    fn new(cells: usize, bits: usize, to: impl Fn(usize) -> [usize; N]) -> Self {
        let permute = |first: usize, value: usize| {
            let ones = (first..(cells * bits).min(first + PIECE_BITS)).filter(|bit| value >> (bit - first) & 1 == 1);
            ones.fold([0; N], |keys, bit| union(keys, &to(bit / bits).map(|cell| 1 << (cell * bits + bit % bits))))
        };
        Self((0..cells * bits).step_by(PIECE_BITS).map(|first| from_fn(|value| permute(first, value))).collect())
    }

    fn apply(&self, mut key: Key) -> [Key; N] {
        self.0.iter().fold([0; N], |keys, piece| {
            let value = key & low_bits(PIECE_BITS);
            key >>= PIECE_BITS;
            union(keys, &piece[value as usize])
        })
    }
}

fn union<const N: usize>(keys: [Key; N], others: &[Key; N]) -> [Key; N] {
    from_fn(|index| keys[index] | others[index])
}

fn least(keys: [Key; 8]) -> Key {
    keys.into_iter().fold(Key::MAX, Key::min)
}

/// Where a cell lies in each mirror image and turn of a board. One that is not square has four, each given twice.
fn image_cells(size: Size, row: usize, column: usize) -> [usize; 8] {
    let (columns, rows) = (size.columns(), size.rows());
    from_fn(|image| {
        let (row, column) = if image & 4 != 0 && columns == rows { (column, row) } else { (row, column) };
        let row = if image & 2 != 0 { rows - 1 - row } else { row };
        row * columns + if image & 1 != 0 { columns - 1 - column } else { column }
    })
}

fn low_bits(count: usize) -> Key {
    Key::MAX >> (64 - count)
}

/// The board seen with lines of one length as its rows: as it is, or transposed.
struct Orientation {
    length: usize,
    lines: usize,
    /// The images of the board as it really lies.
    images: Permutations<8>,
    /// By a line's bits: its points, then its bits after a slide, and then a 1. It is 0 until first needed.
    slides: Vec<AtomicU64>,
}

impl Orientation {
    fn new(length: usize, lines: usize, bits: usize, images: impl Fn(usize, usize) -> [usize; 8]) -> Self {
        let entries = if length * bits <= MAX_TABLE_BITS { 1 << (length * bits) } else { 0 };
        Self {
            length,
            lines,
            images: Permutations::new(length * lines, bits, |cell| images(cell / length, cell % length)),
            slides: (0..entries).map(|_| AtomicU64::new(0)).collect(),
        }
    }
}

pub(super) struct Packing {
    pub rules: Rules,
    bits: usize,
    cells: usize,
    /// By rank, so the first is 0.
    pub tiles: Vec<Tile>,
    /// The rank of each new tile, how much it adds in the game's units, and its weight.
    pub spawns: Vec<(Key, usize, f64)>,
    rows: Orientation,
    columns: Orientation,
    /// The board seen so that each of the four moves is a slide to the left: two by rows, and two by columns.
    views: Permutations<4>,
    /// For each cell, the images of the board with only a rank of 1 there.
    cell_images: Vec<[Key; 8]>,
}

impl Packing {
    /// `bits` for each cell must fit a key. A game with a deck gets no new tiles.
    pub fn new(rules: &Rules, size: Size, bits: usize) -> Self {
        let (columns, rows) = (size.columns(), size.rows());
        let tiles: Vec<Tile> = [0].into_iter().chain(rules.tiles()).take(1 << bits).collect();
        let spawn = |&(tile, weight): &(Tile, u32)| {
            (tiles.partition_point(|&other| other < tile) as Key, (tile / rules.unit) as usize, weight.into())
        };
        Self {
            rules: rules.clone(),
            bits,
            cells: columns * rows,
            spawns: rules.new_tiles().iter().map(spawn).collect(),
            tiles,
            rows: Orientation::new(columns, rows, bits, |row, column| image_cells(size, row, column)),
            columns: Orientation::new(rows, columns, bits, |column, row| image_cells(size, row, column)),
            views: Permutations::new(columns * rows, bits, |cell| {
                let (row, column) = (cell / columns, cell % columns);
                [cell, row * columns + columns - 1 - column, column * rows + row, column * rows + rows - 1 - row]
            }),
            cell_images: size
                .cells()
                .map(|at| image_cells(size, at.row, at.column).map(|cell| 1 << (cell * bits)))
                .collect(),
        }
    }

    fn pack(&self, tiles: &[Tile]) -> Result<Key, RankOverflow> {
        let add = |key: Key, tile| Ok(key << self.bits | self.tiles.binary_search(tile).or(Err(RankOverflow))? as Key);
        tiles.iter().rev().try_fold(0, add)
    }

    /// The board's canonical key: the least of those of its mirror images and turns.
    pub fn key_of(&self, board: &Board) -> Result<Key, RankOverflow> {
        Ok(least(self.rows.images.apply(self.pack(board.values())?)))
    }

    fn ranks(&self, key: Key) -> impl Iterator<Item = usize> {
        (0..self.cells).map(move |cell| (key >> (cell * self.bits) & low_bits(self.bits)) as usize)
    }

    pub fn largest_rank(&self, key: Key) -> usize {
        self.ranks(key).max().unwrap_or(0)
    }

    /// Calls `each` with the canonical board that a new tile of this rank makes, for each empty cell.
    pub fn with_tile(&self, key: Key, rank: Key, mut each: impl FnMut(Key)) {
        let images = self.rows.images.apply(key);
        for (_, cell) in self.ranks(key).zip(&self.cell_images).filter(|&(rank, _)| rank == 0) {
            each(least(union(images, &cell.map(|one| one * rank))));
        }
    }

    /// Calls `each` with the canonical board after each legal move, and the move's points.
    pub fn slides(&self, key: Key, mut each: impl FnMut(Key, u64)) -> Result<(), RankOverflow> {
        // The result need not be mirrored back, since only its canonical form is wanted.
        for (before, orientation) in
            self.views.apply(key).into_iter().zip([&self.rows, &self.rows, &self.columns, &self.columns])
        {
            let (after, points) = self.slide_left(before, orientation)?;
            if after != before {
                each(least(orientation.images.apply(after)), points);
            }
        }
        Ok(())
    }

    fn slide_left(&self, key: Key, orientation: &Orientation) -> Result<(Key, u64), RankOverflow> {
        let width = orientation.length * self.bits;
        (0..orientation.lines).try_fold((0, 0), |(after, total), index| {
            let line = key >> (index * width) & low_bits(width);
            let entry = orientation.slides.get(line as usize);
            let (slid, points) = match entry.map_or(0, |entry| entry.load(Ordering::Relaxed)) {
                0 => self.slide_line(line, orientation.length, entry)?,
                known => (known >> 1 & low_bits(MAX_TABLE_BITS), known >> (MAX_TABLE_BITS + 1)),
            };
            Ok((after | slid << (index * width), total + points))
        })
    }

    /// Uses the ordinary slide, so that the two cannot disagree, and notes the result in `entry`.
    #[cold]
    fn slide_line(&self, line: Key, length: usize, entry: Option<&AtomicU64>) -> Result<(Key, u64), RankOverflow> {
        let tiles: Vec<Tile> = self.ranks(line).take(length).map(|rank| self.tiles[rank]).collect();
        // A line of one cell is no board, and cannot move.
        let moved = Board::from_rows(&[tiles], &self.rules).map(|board| slide(&board, Direction::Left, &self.rules));
        let (slid, points) = match moved {
            Ok(moved) => (self.pack(moved.board.values())?, moved.points),
            Err(_) => (line, 0),
        };
        if let Some(entry) = entry.filter(|_| points.leading_zeros() as usize > MAX_TABLE_BITS) {
            entry.store((points << MAX_TABLE_BITS | slid) << 1 | 1, Ordering::Relaxed);
        }
        Ok((slid, points))
    }
}
