//! Makes a cover cheaper by letting its pieces overlap, as logic minimisers do: shrink each piece to what only it
//! covers, then grow it to wherever it does most to make others needless.

use super::cover::{step_out, stretch};
use super::recipe::{Recipe, Shapes};
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// How many ways of growing a piece are weighed.
const TRIALS: usize = 4;

struct Polisher<'a> {
    model: &'a Matrix,
    shapes: Shapes,
    recipe: &'a Recipe,
    pieces: Vec<Option<Region>>,
    /// For each voxel, how many pieces cover it.
    counts: Grid<u16>,
    /// Their numbers joined by exclusive or, which for a single piece is its number.
    owners: Grid<u32>,
    /// The voxels that exactly one piece covers.
    once: Matrix,
    /// For each piece, how many of those are its own.
    own: Vec<u32>,
    /// Scratch space: how many of each piece's own voxels a candidate has, and the pieces for which that is any.
    shares: Vec<u32>,
    met: Vec<usize>,
}

/// `pieces` must lie within `model`, and cover all of it that is not `kept`. Those that `shapes` forbids only shrink.
pub fn polish(
    pieces: &[Region],
    [model, kept]: [&Matrix; 2],
    shapes: Shapes,
    recipe: &Recipe,
    chance: &mut Chance,
) -> Vec<Region> {
    let resolution = model.resolution();
    let (counts, owners, once) = (Grid::new(resolution, 0), Grid::new(resolution, 0), Matrix::empty(resolution));
    let mut polisher = Polisher {
        model,
        shapes,
        recipe,
        pieces: Vec::new(),
        counts,
        owners,
        once,
        own: Vec::new(),
        shares: Vec::new(),
        met: Vec::new(),
    };
    // What is kept needs no cover, so it counts as covered twice.
    kept.voxels().for_each(|voxel| polisher.counts[voxel] = 2);
    pieces.iter().for_each(|&piece| polisher.add(piece));
    for round in 0..=recipe.polish {
        let mut order: Vec<(u32, u32, usize)> = (polisher.pieces.iter().enumerate())
            .filter_map(|(piece, region)| Some((3 - (*region)?.dimension(), chance.below(1 << 16), piece)))
            .collect();
        // The dearest go first, while there is most overlap for them to give up.
        order.sort_unstable();
        order.into_iter().for_each(|(.., piece)| polisher.rework(piece, round < recipe.polish, chance));
    }
    polisher.pieces.into_iter().flatten().collect()
}

impl Polisher<'_> {
    fn add(&mut self, region: Region) {
        self.pieces.push(None);
        self.own.push(0);
        self.shares.push(0);
        self.set(self.pieces.len() - 1, Some(region));
    }

    fn set(&mut self, piece: usize, region: Option<Region>) {
        let before = std::mem::replace(&mut self.pieces[piece], region);
        for (part, except, change) in [(region, before, 1), (before, region, -1)] {
            let voxels = part.into_iter().filter(|&part| except != Some(part)).flat_map(Region::voxels);
            for voxel in voxels.filter(|&voxel| !except.is_some_and(|except| except.contains(voxel))) {
                self.count_own(voxel, -1);
                self.counts[voxel] = self.counts[voxel].wrapping_add_signed(change);
                self.owners[voxel] ^= piece as u32;
                self.count_own(voxel, 1);
            }
        }
    }

    #[inline]
    fn count_own(&mut self, voxel: Voxel, change: i32) {
        if self.counts[voxel] == 1 {
            let own = &mut self.own[self.owners[voxel] as usize];
            *own = own.wrapping_add_signed(change);
            self.once.set(voxel, change > 0);
        }
    }

    fn rework(&mut self, piece: usize, may_grow: bool, chance: &mut Chance) {
        let core = self.pieces[piece].and_then(|region| self.once.bounds_in(region));
        let Some(mut core) = core.filter(|&core| may_grow && self.shapes.allows(core)) else {
            return self.set(piece, core);
        };
        if let Some([first, second]) = self.cheaper_halves(core) {
            self.add(second);
            core = first;
        }
        let mut best = (f32::MIN, core);
        for trial in 0..TRIALS {
            let grown = self.grow(core, trial % 2 == 1, chance);
            if trial == 0 || grown != best.1 {
                let worth = self.gain(piece, grown) - self.recipe.cost(grown);
                best = if worth > best.0 { (worth, grown) } else { best };
            }
        }
        self.set(piece, Some(best.1));
    }

    /// As far as it will go each way, in a random order, and perhaps with one more dimension.
    fn grow(&self, core: Region, may_thicken: bool, chance: &mut Chance) -> Region {
        let mut ways = FACES;
        (1..6).for_each(|index| ways.swap(index, chance.below(index as u32 + 1) as usize));
        let thicker = |&way: &Offset| {
            step_out(self.model, core, way, self.shapes).filter(|_| may_thicken && core.face(way) == core)
        };
        let start = ways.iter().find_map(thicker).unwrap_or(core);
        ways.iter().fold(start, |piece, &way| stretch(self.model, piece, way, self.shapes))
    }

    /// The cost of the other pieces that `region` would make needless, and a little for those it would nearly.
    fn gain(&mut self, piece: usize, region: Region) -> f32 {
        let Self { once, owners, shares, met, .. } = self;
        for voxel in once.spans_of(region).flat_map(|span| once.voxels_of(once.full_part(span))) {
            let owner = owners[voxel] as usize;
            met.extend((shares[owner] == 0).then_some(owner));
            shares[owner] += 1;
        }
        let gain = |other: usize| {
            let share = std::mem::take(&mut self.shares[other]) as f32 / self.own[other] as f32;
            let cost = self.pieces[other].filter(|_| other != piece).map_or(0.0, |region| self.recipe.cost(region));
            cost * if share < 1.0 { self.recipe.promise * share } else { 1.0 }
        };
        self.met.drain(..).map(gain).sum()
    }

    /// Two simpler pieces that cover the core's own voxels for less than it costs.
    fn cheaper_halves(&self, core: Region) -> Option<[Region; 2]> {
        let halves = |&way: &Offset| {
            let [face, rest] = core.cut(way, 1)?;
            Some([self.once.bounds_in(face)?, self.once.bounds_in(rest)?])
        };
        FACES
            .iter()
            .filter_map(halves)
            .find(|&[first, second]| self.recipe.cost(first) + self.recipe.cost(second) < self.recipe.cost(core))
    }
}
