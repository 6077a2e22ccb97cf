//! Makes a cover cheaper by letting its pieces overlap, as logic minimisers do: shrink each piece to what only it
//! covers, then grow it somewhere else, where it may make another one needless.

use super::cover::{shuffled_ways, stretch};
use super::recipe::{Recipe, Shapes};
use crate::nanobots::planners::chance::Chance;
use crate::nanobots::planners::grid::Grid;
use crate::nanobots::{Matrix, Region};

/// How many pieces cover each voxel. Voxels that need no cover count as covered twice over.
struct Tally<'a> {
    model: &'a Matrix,
    counts: Grid<u8>,
    /// The voxels that exactly one piece covers.
    once: Matrix,
}

/// `pieces` must lie within `model`, and cover all of it that is not `kept`.
pub fn polish(
    mut pieces: Vec<Region>,
    [model, kept]: [&Matrix; 2],
    shapes: Shapes,
    recipe: &Recipe,
    chance: &mut Chance,
) -> Vec<Region> {
    let mut tally = Tally { model, counts: Grid::new(model.resolution(), 0), once: Matrix::empty(model.resolution()) };
    kept.voxels().for_each(|voxel| tally.counts[voxel] = 2);
    pieces.iter().for_each(|&piece| tally.add(piece, 1));
    for round in 0..=recipe.polish {
        // The dearest go first, while there is most overlap for them to give up.
        pieces.sort_by_cached_key(|piece| (3 - piece.dimension(), chance.below(1 << 16)));
        pieces.retain_mut(|piece| {
            let Some(core) = tally.once.bounds_in(*piece) else {
                tally.add(*piece, -1);
                return false;
            };
            let next =
                if round < recipe.polish && shapes.allows(core) { tally.regrow(core, shapes, chance) } else { core };
            if next != *piece {
                tally.add(next, 1);
                tally.add(*piece, -1);
                *piece = next;
            }
            true
        });
        if round < recipe.polish {
            pieces = pieces.into_iter().flat_map(|piece| tally.break_up(piece, shapes, recipe, chance)).collect();
        }
    }
    pieces
}

impl Tally<'_> {
    fn add(&mut self, piece: Region, change: i8) {
        for voxel in piece.voxels() {
            let count = &mut self.counts[voxel];
            *count = count.saturating_add_signed(change);
            self.once.set(voxel, *count == 1);
        }
    }

    /// A piece around `core`, of no more dimensions, that covers much of what other pieces alone cover.
    fn regrow(&self, core: Region, shapes: Shapes, chance: &mut Chance) -> Region {
        let mut grown = || {
            shuffled_ways(chance.below(720)).iter().fold(core, |piece, &way| stretch(self.model, piece, way, shapes))
        };
        if core.dimension() < 2 {
            grown()
        } else {
            [grown(), grown()].into_iter().max_by_key(|&piece| self.once.count_in(piece)).unwrap_or(core)
        }
    }

    /// Replaces a piece by two simpler ones, where those cover its own voxels for less.
    fn break_up(&mut self, piece: Region, shapes: Shapes, recipe: &Recipe, chance: &mut Chance) -> Vec<Region> {
        let Some(core) = self.once.bounds_in(piece).filter(|&core| core.dimension() > 0 && shapes.allows(core)) else {
            return vec![piece];
        };
        let parts = |way| {
            let face = core.face(way);
            let rest = Region::between(core.face(way * -1).min, core.face(way * -1).max).hull(face.beyond(way * -1));
            (face != core).then(|| [face, rest].map(|part| self.once.bounds_in(part)))
        };
        let cost = |parts: &[Option<Region>; 2]| parts.iter().flatten().map(|&part| recipe.cost(part)).sum::<f32>();
        let cheapest =
            shuffled_ways(chance.below(720)).into_iter().filter_map(parts).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let Some(parts) = cheapest.filter(|parts| cost(parts) < recipe.cost(core)) else { return vec![piece] };
        let parts: Vec<Region> = parts.into_iter().flatten().map(|part| self.regrow(part, shapes, chance)).collect();
        parts.iter().for_each(|&part| self.add(part, 1));
        self.add(piece, -1);
        parts
    }
}
