//! Removes a cover in rounds, without bots, to find which pieces stay buried and which wait longest for others. The
//! result sets the jobs' priorities and the cover's estimate.
//!
//! In a thick solid, boxes hide each other's corners. Such a box either gets a shaft down one edge, or is sliced.

use super::params::Params;
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::schedule::Occupancy;
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::planners::search::StopCheck;
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// A piece with the round in which it can first be reached.
#[derive(Clone, Copy)]
pub struct OrderedPiece {
    pub region: Region,
    pub round: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    /// What is left of a piece that is being sliced.
    Remainder,
}

/// How many pieces cover each voxel, plus one if it is kept.
pub fn count_covers(pieces: impl Iterator<Item = Region>, kept: &Matrix) -> SparseGrid<u16> {
    let mut counts = SparseGrid::new(kept.resolution(), 0u16);
    counts.paint(kept, kept.full_spans(), 1);
    pieces.for_each(|piece| counts.update(piece, |_, count| *count += 1));
    counts
}

/// Returns the cover's pieces, cut where needed, sorted by round. `occupancy` must hold the model.
pub fn dry_run(
    cover: &[Region],
    mut occupancy: Occupancy,
    kept: &Matrix,
    params: &Params,
    should_stop: StopCheck,
) -> Option<Vec<OrderedPiece>> {
    let mut counts = count_covers(cover.iter().copied(), kept);
    // Each piece comes with the corner that was last found buried, which is checked first.
    let mut remaining: Vec<(Region, Kind, Voxel)> =
        cover.iter().map(|&region| (region, Kind::Whole, region.min)).collect();
    let mut removed: Vec<OrderedPiece> = Vec::new();
    for round in 0.. {
        (!should_stop(0.0)).then_some(())?;
        let first = removed.len();
        remaining.retain_mut(|(region, kind, buried)| {
            if occupancy.work_positions(*region, *buried).next().is_some() {
                match buried_corners(&occupancy, *region).next() {
                    Some(corner) => *buried = corner,
                    None => {
                        removed.push(OrderedPiece { region: *region, round });
                        return false;
                    }
                }
            }
            if *kind == Kind::Remainder
                && let Some([slab, rest]) = exposed_slab(&occupancy, *region)
            {
                removed.push(OrderedPiece { region: slab, round });
                (*region, *buried) = (rest, rest.min);
            }
            true
        });
        for piece in &removed[first..] {
            occupancy.clear(piece.region, 0, |cell| {
                counts[cell] -= 1;
                counts[cell] > 0
            });
        }
        if removed.len() == first && !choose_cuts(&mut remaining, &occupancy, params) {
            // The scheduler deals with whatever no simple cut frees.
            removed.extend(remaining.iter().map(|&(region, ..)| OrderedPiece { region, round }));
            break;
        }
    }
    Some(removed)
}

fn buried_corners(occupancy: &Occupancy, region: Region) -> impl Iterator<Item = Voxel> {
    region.corners().filter(move |&corner| occupancy.work_positions(region, corner).next().is_none())
}

/// Starts cutting the buried pieces that are quickest to free for their size. Returns false if none can be cut.
fn choose_cuts(remaining: &mut Vec<(Region, Kind, Voxel)>, occupancy: &Occupancy, params: &Params) -> bool {
    let slices = |index: usize| {
        let (region, kind, _) = remaining[index];
        let [slab, _] = exposed_slab(occupancy, region).filter(|_| kind == Kind::Whole)?;
        Some((region.volume().div_ceil(slab.volume()), index))
    };
    let mut options: Vec<(u32, usize)> = (0..remaining.len()).filter_map(slices).collect();
    options.sort_by_key(|&(slices, index)| {
        (slices.max(params.max_slices) * 1000 / remaining[index].0.volume().ilog2().max(1), index)
    });
    let mut freed_corners: Vec<Voxel> = Vec::new();
    for &(slices, index) in &options {
        let (region, corners) = (remaining[index].0, buried_corners(occupancy, remaining[index].0).collect::<Vec<_>>());
        // Freeing one piece's corner also exposes the corners that meet it.
        if freed_corners.len() >= params.parallel_cuts
            || corners.iter().any(|&corner| freed_corners.iter().any(|&other| (other - corner).length() <= 3))
        {
            continue;
        }
        freed_corners.extend(&corners);
        match corners
            .iter()
            .find_map(|&corner| split_off_shaft(occupancy, region, corner))
            .filter(|_| slices > params.max_slices)
        {
            Some([edge, face, rest]) => {
                remaining[index] = (edge, Kind::Remainder, edge.min);
                remaining.extend([face, rest].map(|part| (part, Kind::Whole, part.min)));
            }
            None => remaining[index].1 = Kind::Remainder,
        }
    }
    !options.is_empty()
}

/// Splits a box into its shortest edge from the air to `corner`, the rest of a face with that edge, and the rest.
fn split_off_shaft(occupancy: &Occupancy, region: Region, corner: Voxel) -> Option<[Region; 3]> {
    let outward: Vec<Offset> = FACES.into_iter().filter(|&direction| region.face(direction).contains(corner)).collect();
    let &[a, b, c] = outward.as_slice() else { return None };
    let parts = |[first, second]: [Offset; 2]| {
        let [face, rest] = region.cut(first, 1)?;
        let [edge, face] = face.cut(second, 1)?;
        edge.corners().any(|end| end != corner && occupancy.is_exposed(Region::at(end))).then_some([edge, face, rest])
    };
    [[a, b], [b, c], [c, a]].into_iter().filter_map(parts).min_by_key(|[edge, ..]| edge.volume())
}

/// The largest slab of a buried piece whose corners can all be reached, and the rest.
pub fn exposed_slab(occupancy: &Occupancy, region: Region) -> Option<[Region; 2]> {
    // Every slab has one of these corners.
    [region.min, region.max].into_iter().find_map(|corner| occupancy.work_positions(region, corner).next())?;
    let slab = |direction: Offset| {
        (1..).map_while(|depth| region.cut(direction, depth).filter(|&[slab, _]| occupancy.is_exposed(slab))).last()
    };
    FACES.into_iter().filter_map(slab).max_by_key(|[slab, _]| slab.volume())
}
