//! Chooses the matter that a rebuild leaves standing.

use crate::nanobots::distance::moves_between;
use crate::nanobots::flood::flood_with;
use crate::nanobots::geometry::FACES;
use crate::nanobots::matrix::Span;
use crate::nanobots::{Matrix, Offset, Region, Voxel, floating_part};

/// With more hollows to open than this, it is quicker to start from nothing.
const MAX_SHAFTS: usize = 200;

/// The grounded matter that both models have, less a shaft to each hollow in which something must change. Returns
/// `None` unless that is over a quarter of the target.
pub fn keepable(source: &Matrix, target: &Matrix) -> Option<Matrix> {
    let is_enough = |kept: &Matrix| 4 * kept.count() > target.count();
    let grounded = |matter: Matrix| matter.without(&floating_part(&matter));
    let mut kept = grounded(Some(source.shared_with(target)).filter(is_enough)?);
    let hollows = kept.hollows();
    let work = hollows.shared_with(&source.joined_with(target));
    let (mut opened, mut shafts) = (Matrix::empty(kept.resolution()), 0);
    for Span { word, bits } in work.full_spans() {
        while let sealed @ 1.. = bits & !opened.words[word] {
            let mut runs = Vec::new();
            let mut start = vec![Span { word, bits: 1 << sealed.trailing_zeros() }];
            flood_with(&hollows, &mut opened, &mut start, |span| runs.push(hollows.region_of(span)));
            let ends = runs.iter().flat_map(|run| [run.min, run.max]);
            let shaft = |&direction: &Offset| {
                let along = |voxel: &Voxel| direction.x * voxel.x + direction.y * voxel.y + direction.z * voxel.z;
                Some(shaft_from(ends.clone().max_by_key(along)?, direction, &kept, &hollows))
            };
            // Each voxel is voided, entered, left and filled, and the mouth is flown to and from.
            let steps = |shaft: &Region| {
                let mouth = shaft.corners().find(|&end| !hollows.is_full(end)).unwrap_or(shaft.min);
                4 * shaft.volume() + 2 * moves_between(Voxel::ORIGIN, mouth)
            };
            // No shaft can go down, since bots cannot get under the floor.
            kept.set_all(FACES[1..].iter().filter_map(shaft).min_by_key(steps)?, false);
            shafts += 1;
            (shafts <= MAX_SHAFTS).then_some(())?;
        }
    }
    Some(if shafts == 0 { kept } else { grounded(kept) }).filter(is_enough)
}

/// The line from `start` to the last voxel before the outside air.
fn shaft_from(start: Voxel, direction: Offset, kept: &Matrix, hollows: &Matrix) -> Region {
    let line = std::iter::successors(Some(start), |&voxel| Some(voxel + direction));
    Region::between(
        start,
        line.take_while(|&voxel| kept.is_full(voxel) || hollows.is_full(voxel)).last().unwrap_or(start),
    )
}
