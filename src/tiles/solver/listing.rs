//! Lists all that can follow some boards, or says quickly that it would be too much.

use super::layers::{Layers, explore};
use super::packing::{Key, Packing, RankOverflow};
use super::{Progress, SolveError, Stop, first_tiles};
use crate::tiles::rules::SpawnRule;
use crate::tiles::{Board, Rules, Size, Tile};

/// The most positions that are listed on a small board to foretell the number on a larger one.
const MAX_SAMPLE_POSITIONS: u64 = 1_500_000;
/// How far the foretold number must pass a limit for a game to be refused without a try.
const FORECAST_MARGIN: f64 = 1.3;
/// The bits for a cell that are tried first, and last.
const CELL_BITS: [usize; 2] = [4, 12];

/// All that follows from some boards that await their new tiles.
pub(super) struct Listing {
    pub packing: Packing,
    /// The least total of the boards, which is that of the first layer.
    pub base: Tile,
    /// Each board's layer and key.
    pub roots: Vec<(usize, Key)>,
    pub layers: Layers,
}

impl Listing {
    pub fn new(
        rules: &Rules,
        boards: &[Board],
        limit: u64,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, SolveError> {
        if rules.spawn == SpawnRule::Deck {
            return Err(SolveError::Deck(rules.to_string()));
        }
        let size = boards.first().ok_or(SolveError::Over)?.size();
        let forecast = Forecast::new(rules, size);
        let is_hopeless = forecast.positions(size) > FORECAST_MARGIN * limit as f64;
        let listing = if is_hopeless { None } else { list(rules, boards, limit, on_progress) };
        listing.ok_or_else(|| {
            let fitting = forecast.largest_within(limit, size);
            SolveError::TooLarge { game: rules.to_string(), size, limit, fitting }
        })
    }

    /// The index of the last layer that has a board.
    pub fn last_layer(&self) -> usize {
        self.layers.layers.iter().rposition(|layer| layer.least_rank <= self.layers.top_rank).unwrap_or(0)
    }

    pub fn max_total(&self) -> Tile {
        self.base + self.last_layer() as Tile * self.packing.rules.unit
    }
}

/// How many kinds of tile a game reaches is not known beforehand, so it starts again with wider cells if it must.
fn list(rules: &Rules, boards: &[Board], limit: u64, on_progress: &mut dyn FnMut(Progress)) -> Option<Listing> {
    let (size, base) = (boards.first()?.size(), boards.iter().map(Board::total).min()?);
    for bits in CELL_BITS[0]..=CELL_BITS[1].min(64 / size.cells().count()) {
        let packing = Packing::new(rules, size, bits);
        let root = |board: &Board| Ok((((board.total() - base) / rules.unit) as usize, packing.key_of(board)?));
        let Ok(roots) = boards.iter().map(root).collect::<Result<Vec<_>, RankOverflow>>() else { continue };
        match explore(&packing, &roots, limit, on_progress) {
            Ok(layers) => return Some(Listing { packing, base, roots, layers }),
            Err(Stop::TooLarge) => break,
            Err(Stop::RankOverflow) => {}
        }
    }
    None
}

/// The number of positions grows about evenly with each cell, so the two smallest boards foretell the rest.
struct Forecast {
    /// On 2×2 and 3×2. Infinite if there are too many to list quickly, and 0 if they were not needed.
    counts: [f64; 2],
}

impl Forecast {
    fn new(rules: &Rules, wanted: Size) -> Self {
        let count = |columns: usize| {
            let size = Size::new(columns, 2)
                .ok()
                .filter(|_| 2 * columns < wanted.cells().count() && wanted.rows().min(wanted.columns()) > 1)?;
            let boards = first_tiles(rules, size);
            let listing = list(rules, &boards, MAX_SAMPLE_POSITIONS, &mut |_| {});
            Some(listing.map_or(f64::INFINITY, |listing| listing.layers.positions as f64))
        };
        Self { counts: [2, 3].map(|columns| count(columns).unwrap_or(0.0)) }
    }

    fn positions(&self, size: Size) -> f64 {
        let [four, six] = self.counts;
        match size.cells().count() {
            ..=4 => four,
            cells if six > 0.0 && six.is_finite() => six * (six / four).sqrt().powi(cells as i32 - 6),
            _ => six,
        }
    }

    /// The largest of the usual boards that is smaller than `size` and should fit.
    fn largest_within(&self, limit: u64, size: Size) -> Option<Size> {
        let boards = [(4, 4), (4, 3), (5, 2), (3, 3), (4, 2), (3, 2), (2, 2)].into_iter();
        let mut smaller = boards.filter(|(columns, rows)| columns * rows < size.cells().count());
        smaller.find_map(|(columns, rows)| {
            Size::new(columns, rows).ok().filter(|&size| self.positions(size) <= limit as f64)
        })
    }
}
