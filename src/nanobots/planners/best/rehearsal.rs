//! Peels a cover without bots, to find which pieces lie buried for good and which wait longest on others.
//!
//! In a thick solid, boxes hide each other's corners. Such a box either gets a shaft down one edge, or is sliced.

use super::recipe::Recipe;
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::site::Airspace;
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// A piece with the round in which it can first be reached.
#[derive(Clone, Copy)]
pub struct Layered {
    pub region: Region,
    pub round: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    /// What is left of a piece that is being sliced.
    Offcut,
}

/// How many pieces cover each voxel, plus one if it is kept.
pub fn count_covers(pieces: impl Iterator<Item = Region>, kept: &Matrix) -> Grid<u16> {
    let mut counts = Grid::new(kept.resolution(), 0u16);
    kept.voxels().for_each(|voxel| counts[voxel] = 1);
    let layout = counts.layout;
    pieces
        .flat_map(|piece| layout.rows(piece))
        .for_each(|row| counts.cells[row].iter_mut().for_each(|count| *count += 1));
    counts
}

/// Gives the cover with the cuts that it needs. `air` holds the model.
pub fn rehearse(cover: &[Region], mut air: Airspace, kept: &Matrix, recipe: &Recipe) -> Vec<Layered> {
    let mut counts = count_covers(cover.iter().copied(), kept);
    // Each with the corner that was last found buried.
    let mut left: Vec<(Region, Kind, Voxel)> = cover.iter().map(|&region| (region, Kind::Whole, region.min)).collect();
    let mut peeled: Vec<Layered> = Vec::new();
    for round in 0.. {
        let first = peeled.len();
        left.retain_mut(|(region, kind, buried)| {
            if air.stands(*region, *buried).next().is_some() {
                match buried_corners(&air, *region).next() {
                    Some(corner) => *buried = corner,
                    None => {
                        peeled.push(Layered { region: *region, round });
                        return false;
                    }
                }
            }
            if *kind == Kind::Offcut
                && let Some([slab, rest]) = exposed_slab(&air, *region)
            {
                peeled.push(Layered { region: slab, round });
                (*region, *buried) = (rest, rest.min);
            }
            true
        });
        for piece in &peeled[first..] {
            air.clear(piece.region, 0, |cell| {
                counts.cells[cell] -= 1;
                counts.cells[cell] > 0
            });
        }
        if peeled.len() == first && !cut_some(&mut left, &air, recipe) {
            // What no simple cut frees is left for the scheduler to deal with.
            peeled.extend(left.iter().map(|&(region, ..)| Layered { region, round }));
            break;
        }
    }
    peeled
}

fn buried_corners(air: &Airspace, region: Region) -> impl Iterator<Item = Voxel> {
    region.corners().filter(move |&corner| air.stands(region, corner).next().is_none())
}

/// Marks the pieces that are quickest to free, for their size. Gives whether there were any.
fn cut_some(left: &mut Vec<(Region, Kind, Voxel)>, air: &Airspace, recipe: &Recipe) -> bool {
    let slices = |index: usize| {
        let (region, kind, _) = left[index];
        let [slab, _] = exposed_slab(air, region).filter(|_| kind == Kind::Whole)?;
        Some((region.volume().div_ceil(slab.volume()), index))
    };
    let mut options: Vec<(u32, usize)> = (0..left.len()).filter_map(slices).collect();
    options.sort_by_key(|&(slices, index)| {
        (slices.max(recipe.thin) * 1000 / left[index].0.volume().ilog2().max(1), index)
    });
    let mut served: Vec<Voxel> = Vec::new();
    for &(slices, index) in &options {
        let (region, corners) = (left[index].0, buried_corners(air, left[index].0).collect::<Vec<_>>());
        // Pieces that meet at a corner bare it for each other.
        if served.len() >= recipe.cuts
            || corners.iter().any(|&corner| served.iter().any(|&other| (other - corner).length() <= 3))
        {
            continue;
        }
        served.extend(&corners);
        match corners.iter().find_map(|&corner| sink_shaft(air, region, corner)).filter(|_| slices > recipe.thin) {
            Some([edge, face, rest]) => {
                left[index] = (edge, Kind::Offcut, edge.min);
                left.extend([face, rest].map(|part| (part, Kind::Whole, part.min)));
            }
            None => left[index].1 = Kind::Offcut,
        }
    }
    !options.is_empty()
}

/// Parts a box into its shortest edge that leads from the air to `corner`, the rest of a face, and the rest.
fn sink_shaft(air: &Airspace, region: Region, corner: Voxel) -> Option<[Region; 3]> {
    let outward: Vec<Offset> = FACES.into_iter().filter(|&way| region.face(way).contains(corner)).collect();
    let &[a, b, c] = outward.as_slice() else { return None };
    let parts = |[first, second]: [Offset; 2]| {
        let [face, rest] = region.cut(first, 1)?;
        let [edge, face] = face.cut(second, 1)?;
        edge.corners().any(|end| end != corner && air.is_exposed(Region::at(end))).then_some([edge, face, rest])
    };
    [[a, b], [b, c], [c, a]].into_iter().filter_map(parts).min_by_key(|[edge, ..]| edge.volume())
}

/// The largest slab of a buried piece whose corners can all be reached, and the rest.
pub fn exposed_slab(air: &Airspace, region: Region) -> Option<[Region; 2]> {
    let slab =
        |way: Offset| (1..).map_while(|depth| region.cut(way, depth).filter(|&[slab, _]| air.is_exposed(slab))).last();
    FACES.into_iter().filter_map(slab).max_by_key(|[slab, _]| slab.volume())
}
