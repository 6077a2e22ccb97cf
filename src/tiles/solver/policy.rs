//! A solved game that is kept, so that it can rate every position as it is played.

use super::listing::Listing;
use super::packing::{Key, Packing};
use super::values::{Table, chance};
use super::{Outlook, Progress, Solution, SolveError};
use super::{first_tiles, legal_moves, mean_over_deals, value_roots, with_points};
use crate::tiles::{Board, Direction, Goal, Setup, Tile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExactMove {
    pub direction: Direction,
    /// The expected points to come, this move's included.
    pub points: f64,
    /// The best chance of [`Policy::target`].
    pub chance: f64,
}

/// What perfect play is the best for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Points,
    /// [`Policy::target`].
    Tile,
}

impl ExactMove {
    pub fn value(&self, aim: Aim) -> f64 {
        if aim == Aim::Tile { self.chance } else { self.points }
    }
}

/// One layer's afterstates in ascending order, at ten bytes each.
struct StoredLayer {
    /// The keys' high halves, each with the index of its first key.
    highs: Vec<(u32, u32)>,
    lows: Box<[u32]>,
    points: Box<[f32]>,
    /// Of the target, with `u16::MAX` for certainty.
    chances: Box<[u16]>,
}

impl StoredLayer {
    fn new(mut keys: Box<[Key]>, table: &Table, chance_of: impl Fn(Key, &[f64]) -> f64) -> Self {
        keys.sort_unstable();
        let mut highs: Vec<(u32, u32)> = keys.iter().map(|key| (key >> 32) as u32).zip(0..).collect();
        highs.dedup_by_key(|high| high.0);
        highs.shrink_to_fit();
        // Rounding must not make a chance certain or impossible.
        let stored = |chance: f64| match chance {
            0.0 => 0,
            1.0.. => u16::MAX,
            _ => ((chance * f64::from(u16::MAX)).round() as u16).clamp(1, u16::MAX - 1),
        };
        let rows: Vec<&[f64]> = table.rows(&keys).collect();
        Self {
            highs,
            lows: keys.iter().map(|&key| key as u32).collect(),
            points: rows.iter().map(|row| row[0] as f32).collect(),
            chances: keys.iter().zip(&rows).map(|(&key, row)| stored(chance_of(key, row))).collect(),
        }
    }

    /// The points to come, and the chance.
    fn values(&self, key: Key) -> Option<(f64, f64)> {
        let run = self.highs.binary_search_by_key(&((key >> 32) as u32), |high| high.0).ok()?;
        let (first, end) = (self.highs[run].1 as usize, self.highs.get(run + 1).map(|high| high.1 as usize));
        let index = first + self.lows[first..end.unwrap_or(self.lows.len())].binary_search(&(key as u32)).ok()?;
        Some((self.points[index].into(), f64::from(self.chances[index]) / f64::from(u16::MAX)))
    }
}

pub struct Policy {
    setup: Setup,
    /// From the setup's opening if it has one, and otherwise from the deal.
    pub solution: Solution,
    pub(super) packing: Packing,
    base: Tile,
    goal_rank: usize,
    layers: Vec<StoredLayer>,
}

impl Policy {
    /// About what a policy takes at its peak.
    pub const BYTES_PER_POSITION: u64 = 8;

    /// It takes the new tiles to be random, whatever the setup says.
    pub fn new(setup: &Setup, limit: u64, on_progress: &mut dyn FnMut(Progress)) -> Result<Self, SolveError> {
        let Setup { rules, size, opening, .. } = setup;
        let roots = match opening {
            Some(board) => legal_moves(board, rules).map(|(_, moved)| moved.board).collect(),
            None => first_tiles(rules, *size),
        };
        let listing = Listing::new(rules, &roots, limit, on_progress)?;
        let (positions, max_total, base) = (listing.layers.positions, listing.max_total(), listing.base);
        let (top_rank, goal) = (listing.layers.top_rank, Goal::of(setup).tile);
        let (goal_rank, mut layers) = (listing.packing.tiles.partition_point(|&tile| tile < goal), Vec::new());
        let store = |packing: &Packing, keys, table: &Table| {
            let chance_of = |key, row: &[f64]| chance(row, top_rank, goal_rank.max(packing.largest_rank(key) + 1));
            layers.push(StoredLayer::new(keys, table, chance_of));
        };
        let (packing, outlooks) = value_roots(listing, store, on_progress);
        layers.reverse();
        let outlook = match opening {
            Some(board) => best_of(with_points(board, rules, outlooks).map(|(_, outlook)| outlook)),
            None => mean_over_deals(rules, *size, &outlooks),
        };
        let solution = Solution { positions, max_total, outlook };
        Ok(Self { setup: setup.clone(), solution, packing, base, goal_rank, layers })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The tile whose chance is kept for `board`: the game's goal, and once that is made the next larger tile.
    pub fn target(&self, board: &Board) -> Tile {
        let tiles = &self.packing.tiles;
        let next = tiles.partition_point(|&tile| tile <= board.largest_tile());
        tiles[self.goal_rank.max(next).min(tiles.len() - 1)]
    }

    /// The legal moves. `None` if the game cannot reach this position.
    pub fn moves(&self, board: &Board) -> Option<Vec<ExactMove>> {
        let (rules, target) = (&self.setup.rules, self.target(board));
        let rated = legal_moves(board, rules).map(|(direction, moved)| {
            let layer = self.layers.get((board.total().checked_sub(self.base)? / rules.unit) as usize)?;
            let (points, chance) = layer.values(self.packing.key_of(&moved.board).ok()?)?;
            let chance = if moved.board.largest_tile() >= target { 1.0 } else { chance };
            Some(ExactMove { direction, points: points + moved.points as f64, chance })
        });
        (board.size() == self.setup.size).then(|| rated.collect())?
    }

    /// [`Self::moves`], the best first. Points decide between equal chances.
    pub fn ranked(&self, board: &Board, aim: Aim) -> Option<Vec<ExactMove>> {
        let mut moves = self.moves(board)?;
        moves.sort_by(|a, b| b.value(aim).total_cmp(&a.value(aim)).then(b.points.total_cmp(&a.points)));
        Some(moves)
    }
}

/// Each figure has its own best move.
fn best_of(outlooks: impl Iterator<Item = Outlook>) -> Outlook {
    let better = |mut best: Outlook, other: Outlook| {
        best.expected_score = best.expected_score.max(other.expected_score);
        best.chances.iter_mut().zip(other.chances).for_each(|(best, other)| best.1 = best.1.max(other.1));
        best
    };
    outlooks.reduce(better).unwrap_or(Outlook { expected_score: 0.0, chances: Vec::new() })
}
