//! The baseline for `tiles solve`: 2048's expected score alone, by recursion over one hash map, on one core.
//! It shares no code with Cubelab. `scripts/bench solver` runs it, with the board's columns and rows.
#![allow(clippy::unwrap_used)]

use std::collections::HashMap;

/// The exponents of up to nine tiles, row by row.
type Board = [u8; 9];

struct Solver {
    /// For each direction, the cells of each line from the wall.
    lines: [Vec<Vec<usize>>; 4],
    /// For each mirror image and turn, where each cell comes from.
    images: Vec<Vec<usize>>,
    values: HashMap<Board, f64>,
}

impl Solver {
    fn new(columns: usize, rows: usize) -> Self {
        let across: Vec<Vec<_>> = (0..rows).map(|row| (0..columns).map(|at| row * columns + at).collect()).collect();
        let down: Vec<Vec<_>> = (0..columns).map(|at| across.iter().map(|row| row[at]).collect()).collect();
        let back = |lines: &[Vec<usize>]| lines.iter().map(|line| line.iter().rev().copied().collect()).collect();
        let lines: [Vec<Vec<usize>>; 4] = [across.clone(), back(&across), down.clone(), back(&down)];
        let readings = lines.iter().take(if columns == rows { 4 } else { 2 });
        let images = readings.flat_map(|lines| [lines.concat(), lines.iter().rev().flatten().copied().collect()]);
        Self { images: images.collect(), lines, values: HashMap::new() }
    }

    fn slide(&self, board: &Board, direction: usize) -> (Board, f64) {
        let (mut after, mut points) = ([0; 9], 0.0);
        for line in &self.lines[direction] {
            let (mut filled, mut can_merge) = (0, false);
            for tile in line.iter().map(|&cell| board[cell]).filter(|&tile| tile > 0) {
                if can_merge && after[line[filled - 1]] == tile {
                    after[line[filled - 1]] += 1;
                    (points, can_merge) = (points + f64::from(2 << tile), false);
                } else {
                    after[line[filled]] = tile;
                    (filled, can_merge) = (filled + 1, true);
                }
            }
        }
        (after, points)
    }

    fn mean_over_new_tiles(&mut self, board: Board, value: fn(&mut Self, Board) -> f64) -> f64 {
        let (mut total, mut cells) = (0.0, 0.0);
        for cell in (0..self.images[0].len()).filter(|&cell| board[cell] == 0) {
            for (tile, chance) in [(1, 0.9), (2, 0.1)] {
                let mut next = board;
                next[cell] = tile;
                total += chance * value(self, next);
            }
            cells += 1.0;
        }
        total / cells
    }

    fn value(&mut self, board: Board) -> f64 {
        let image = |cells: &Vec<usize>| std::array::from_fn(|at| cells.get(at).map_or(0, |&from| board[from]));
        let board: Board = self.images.iter().map(image).min().unwrap();
        if let Some(&value) = self.values.get(&board) {
            return value;
        }
        let mut best = 0.0f64;
        for direction in 0..4 {
            let (after, points) = self.slide(&board, direction);
            if after != board {
                best = best.max(points + self.mean_over_new_tiles(after, Self::value));
            }
        }
        self.values.insert(board, best);
        best
    }
}

fn main() {
    let sides: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let [columns, rows] = sides[..].try_into().unwrap_or([3, 2]);
    let mut solver = Solver::new(columns, rows);
    let score = solver.mean_over_new_tiles([0; 9], |solver, board| solver.mean_over_new_tiles(board, Solver::value));
    println!("{{\"positions\":{},\"expected_score\":{score}}}", solver.values.len());
}
