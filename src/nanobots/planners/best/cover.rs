//! Greedily covers a model with lines, planes and boxes, each of which one group command can fill or void. `refine`
//! then improves the result.

use super::params::{COSTS, MAX_SIDE, Params, PieceLimits};
use crate::nanobots::planners::search::StopCheck;
use crate::nanobots::{Matrix, Offset, Region, Voxel};
use std::collections::BinaryHeap;

pub const PIECES_PER_STOP_CHECK: usize = 64;
const BACKWARD: [Offset; 3] = [Offset::new(-1, 0, 0), Offset::new(0, -1, 0), Offset::new(0, 0, -1)];

/// Returns pieces that do not overlap. Each is the one with the most voxels for its cost when it is chosen.
pub fn partition(wanted: &Matrix, limits: PieceLimits, params: &Params, should_stop: StopCheck) -> Option<Vec<Region>> {
    let mut uncovered = wanted.clone();
    // Pieces start only from voxels on a low edge of what is uncovered. `best_piece_at` stretches them backwards.
    let is_anchor = |uncovered: &Matrix, voxel: Voxel| {
        uncovered.is_full(voxel)
            && BACKWARD.iter().filter(|&&direction| uncovered.is_full(voxel + direction)).count() <= 1
    };
    // Positive floats sort in the same order as their bits.
    let entry =
        |value: f32, Voxel { x, y, z }: Voxel| (value.to_bits(), std::cmp::Reverse([y as u8, x as u8, z as u8]));
    let evaluate = |uncovered: &Matrix, voxel: Voxel| entry(best_piece_at(uncovered, voxel, limits, params).0, voxel);
    let anchors = wanted.voxels().filter(|&voxel| is_anchor(wanted, voxel));
    let mut queue: BinaryHeap<_> = anchors.map(|voxel| evaluate(wanted, voxel)).collect();
    let mut pieces = Vec::new();
    while let Some((_, std::cmp::Reverse([y, x, z]))) = queue.pop() {
        let anchor = Voxel::new(x.into(), y.into(), z.into());
        if !uncovered.is_full(anchor) {
            continue;
        }
        let (value, piece) = best_piece_at(&uncovered, anchor, limits, params);
        if queue.peek().is_some_and(|next| next.0 > value.to_bits()) {
            queue.push(entry(value, anchor));
            continue;
        }
        uncovered.set_all(piece, false);
        pieces.push(piece);
        (!pieces.len().is_multiple_of(PIECES_PER_STOP_CHECK) || !should_stop(0.0)).then_some(())?;
        for direction in BACKWARD {
            let exposed = piece.beyond(direction * -1).voxels().filter(|&voxel| is_anchor(&uncovered, voxel));
            queue.extend(exposed.map(|voxel| evaluate(&uncovered, voxel)));
        }
    }
    Some(pieces)
}

/// The piece of `uncovered` around `anchor` that has the most voxels for its cost, with that ratio.
fn best_piece_at(uncovered: &Matrix, anchor: Voxel, limits: PieceLimits, params: &Params) -> (f32, Region) {
    let [widest, tallest, longest] = limits.sides;
    let mut best = (0.0, Offset::ZERO);
    // For each width, the length along z that all rows so far have.
    let (mut lengths, mut width) = ([longest; MAX_SIDE as usize], widest);
    for y in 0..tallest {
        let mut length = longest;
        for x in 0..width {
            length = length
                .min(lengths[x as usize])
                .min(uncovered.row(anchor + Offset::new(x, y, 0)).trailing_ones() as i32);
            if length == 0 {
                width = x;
                break;
            }
            lengths[x as usize] = length;
            for z in [length - 1, 0] {
                let dimension = u32::from(x > 0) + u32::from(y > 0) + u32::from(z > 0);
                let value = ((x + 1) * (y + 1) * (z + 1)) as f32 / params.costs[dimension as usize];
                if value > best.0 && dimension <= limits.dimensions {
                    best = (value, Offset::new(x, y, z));
                }
            }
        }
        if width == 0 {
            break;
        }
    }
    let piece = BACKWARD.iter().fold(Region::between(anchor, anchor + best.1), |piece, &direction| {
        stretch(uncovered, piece, direction, limits)
    });
    (piece.volume() as f32 / params.cost(piece), piece)
}

/// Lengthens `piece` in `direction` as far as `room` is Full, unless it is one voxel thick along that axis.
pub fn stretch(room: &Matrix, mut piece: Region, direction: Offset, limits: PieceLimits) -> Region {
    if piece.face(direction) == piece {
        return piece;
    }
    while let Some(longer) = step_out(room, piece, direction, limits) {
        piece = longer;
    }
    piece
}

/// `piece` with one more slice in `direction`, if `room` has all of that slice and `limits` allow it.
pub fn step_out(room: &Matrix, piece: Region, direction: Offset, limits: PieceLimits) -> Option<Region> {
    let slice = piece.beyond(direction);
    let longer = piece.hull(slice);
    (limits.allows(longer) && room.is_full(slice.min) && room.is_full(slice.max) && room.has_all(slice))
        .then_some(longer)
}

/// Roughly the bot-steps that it takes to fill or void exactly this matter.
pub fn work_to_cover(matter: &Matrix, limits: PieceLimits, should_stop: StopCheck) -> Option<f32> {
    let pieces = partition(matter, limits, &Params::default(), should_stop)?;
    Some(pieces.iter().map(|piece| COSTS[piece.dimension() as usize]).sum())
}
