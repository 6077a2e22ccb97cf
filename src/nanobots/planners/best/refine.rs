//! Makes a cover cheaper by letting its pieces overlap, as logic minimisers do. Each piece shrinks to its "own" voxels,
//! which no other piece covers, and then grows in the way that makes most other pieces redundant.

use super::cover::{PIECES_PER_STOP_CHECK, step_out, stretch};
use super::params::{Params, PieceLimits};
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::planners::search::StopCheck;
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// How many random ways of growing a piece are compared.
const TRIALS: usize = 4;

struct Refiner<'a> {
    model: &'a Matrix,
    limits: PieceLimits,
    params: &'a Params,
    pieces: Vec<Option<Region>>,
    /// For each voxel, how many pieces cover it.
    counts: SparseGrid<u16>,
    /// For each voxel, the XOR of those pieces' indices. Where there is one piece, that is its index.
    owners: SparseGrid<u32>,
    /// The voxels that exactly one piece covers.
    covered_once: Matrix,
    /// For each piece, how many of those voxels it covers.
    own_counts: Vec<u32>,
    /// Scratch: how many of each piece's own voxels a candidate covers.
    overlaps: Vec<u32>,
    /// Scratch: the pieces whose entry in `overlaps` is not zero.
    overlapped: Vec<usize>,
}

/// `pieces` must lie within `model`, and cover all of it that is not `kept`. Pieces beyond `limits` only shrink.
pub fn refine(
    pieces: &[Region],
    [model, kept]: [&Matrix; 2],
    limits: PieceLimits,
    params: &Params,
    (rng, should_stop): (&mut Rng, StopCheck),
) -> Option<Vec<Region>> {
    let resolution = model.resolution();
    let (counts, owners, covered_once) =
        (SparseGrid::new(resolution, 0), SparseGrid::new(resolution, 0), Matrix::empty(resolution));
    let mut refiner = Refiner {
        model,
        limits,
        params,
        pieces: Vec::new(),
        counts,
        owners,
        covered_once,
        own_counts: Vec::new(),
        overlaps: Vec::new(),
        overlapped: Vec::new(),
    };
    // What is kept needs no cover, so it counts as covered twice.
    refiner.counts.paint(kept, kept.full_spans(), 2);
    pieces.iter().for_each(|&piece| refiner.add(piece));
    for round in 0..=params.refine_rounds {
        let mut order: Vec<(u32, u32, usize)> = (refiner.pieces.iter().enumerate())
            .filter_map(|(piece, region)| Some((3 - (*region)?.dimension(), rng.below(1 << 16), piece)))
            .collect();
        // The most expensive pieces go first, while they have the most overlap to give up.
        order.sort_unstable();
        for batch in order.chunks(PIECES_PER_STOP_CHECK) {
            (!should_stop(0.0)).then_some(())?;
            batch.iter().for_each(|&(.., piece)| refiner.reshape(piece, round < params.refine_rounds, rng));
        }
    }
    Some(refiner.pieces.into_iter().flatten().collect())
}

impl Refiner<'_> {
    fn add(&mut self, region: Region) {
        self.pieces.push(None);
        self.own_counts.push(0);
        self.overlaps.push(0);
        self.set(self.pieces.len() - 1, Some(region));
    }

    fn set(&mut self, piece: usize, region: Option<Region>) {
        let before = std::mem::replace(&mut self.pieces[piece], region);
        for (part, except, change) in [(region, before, 1), (before, region, -1)] {
            let voxels = part.into_iter().filter(|&part| except != Some(part)).flat_map(Region::voxels);
            for voxel in voxels.filter(|&voxel| !except.is_some_and(|except| except.contains(voxel))) {
                self.update_own_count(voxel, -1);
                self.counts[voxel] = self.counts[voxel].wrapping_add_signed(change);
                self.owners[voxel] ^= piece as u32;
                self.update_own_count(voxel, 1);
            }
        }
    }

    #[inline]
    fn update_own_count(&mut self, voxel: Voxel, change: i32) {
        if self.counts[voxel] == 1 {
            let own_counts = &mut self.own_counts[self.owners[voxel] as usize];
            *own_counts = own_counts.wrapping_add_signed(change);
            self.covered_once.set(voxel, change > 0);
        }
    }

    fn reshape(&mut self, piece: usize, may_grow: bool, rng: &mut Rng) {
        let core = self.pieces[piece].and_then(|region| self.covered_once.bounds_in(region));
        let Some(mut core) = core.filter(|&core| may_grow && self.limits.allows(core)) else {
            return self.set(piece, core);
        };
        if let Some([first, second]) = self.cheaper_halves(core) {
            self.add(second);
            core = first;
        }
        let mut best = (f32::MIN, core);
        for trial in 0..TRIALS {
            let grown = self.grow(core, trial % 2 == 1, rng);
            if trial == 0 || grown != best.1 {
                let value = self.gain(piece, grown) - self.params.cost(grown);
                best = if value > best.0 { (value, grown) } else { best };
            }
        }
        self.set(piece, Some(best.1));
    }

    /// Stretches `core` as far as possible in each direction, in random order. With `may_thicken` it can gain a
    /// dimension.
    fn grow(&self, core: Region, may_thicken: bool, rng: &mut Rng) -> Region {
        let mut directions = FACES;
        rng.shuffle(&mut directions);
        let thicker = |&direction: &Offset| {
            step_out(self.model, core, direction, self.limits).filter(|_| may_thicken && core.face(direction) == core)
        };
        let start = directions.iter().find_map(thicker).unwrap_or(core);
        directions.iter().fold(start, |piece, &direction| stretch(self.model, piece, direction, self.limits))
    }

    /// The cost of the other pieces that `region` would make redundant, plus partial credit for those it overlaps.
    fn gain(&mut self, piece: usize, region: Region) -> f32 {
        let Self { covered_once, owners, overlaps, overlapped, .. } = self;
        for voxel in covered_once.spans_of(region).flat_map(|span| covered_once.voxels_of(covered_once.full_part(span)))
        {
            let owner = owners[voxel] as usize;
            overlapped.extend((overlaps[owner] == 0).then_some(owner));
            overlaps[owner] += 1;
        }
        let gain = |other: usize| {
            let share = std::mem::take(&mut self.overlaps[other]) as f32 / self.own_counts[other] as f32;
            let cost = self.pieces[other].filter(|_| other != piece).map_or(0.0, |region| self.params.cost(region));
            cost * if share < 1.0 { self.params.partial_credit * share } else { 1.0 }
        };
        self.overlapped.drain(..).map(gain).sum()
    }

    /// Two simpler pieces that cover the core's own voxels for less than it costs.
    fn cheaper_halves(&self, core: Region) -> Option<[Region; 2]> {
        let halves = |&direction: &Offset| {
            let [face, rest] = core.cut(direction, 1)?;
            Some([self.covered_once.bounds_in(face)?, self.covered_once.bounds_in(rest)?])
        };
        FACES
            .iter()
            .filter_map(halves)
            .find(|&[first, second]| self.params.cost(first) + self.params.cost(second) < self.params.cost(core))
    }
}
