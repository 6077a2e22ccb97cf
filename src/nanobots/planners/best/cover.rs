//! Covers a model with as few and as simple lines, planes and boxes as it can.

use super::recipe::{MAX_SIDE, Recipe, Shapes};
use crate::nanobots::{Matrix, Offset, Region, Voxel};
use std::collections::BinaryHeap;

const BACKWARD: [Offset; 3] = [Offset::new(-1, 0, 0), Offset::new(0, -1, 0), Offset::new(0, 0, -1)];

/// Pieces that do not overlap, always taking next the one with most voxels for its cost.
pub fn partition(wanted: &Matrix, shapes: Shapes, recipe: &Recipe) -> Vec<Region> {
    let mut left = wanted.clone();
    // A piece's lowest corner is on an edge of what is left, or can be grown back from one.
    let is_anchor = |left: &Matrix, voxel: Voxel| {
        left.is_full(voxel) && BACKWARD.iter().filter(|&&way| left.is_full(voxel + way)).count() <= 1
    };
    // The bits of a positive float sort as it does.
    let entry =
        |worth: f32, Voxel { x, y, z }: Voxel| (worth.to_bits(), std::cmp::Reverse([y as u8, x as u8, z as u8]));
    let appraise = |left: &Matrix, voxel: Voxel| entry(best_piece(left, voxel, shapes, recipe).0, voxel);
    let anchors = wanted.voxels().filter(|&voxel| is_anchor(wanted, voxel));
    let mut queue: BinaryHeap<_> = anchors.map(|voxel| appraise(wanted, voxel)).collect();
    let mut pieces = Vec::new();
    while let Some((_, std::cmp::Reverse([y, x, z]))) = queue.pop() {
        let anchor = Voxel::new(x.into(), y.into(), z.into());
        if !left.is_full(anchor) {
            continue;
        }
        let (worth, piece) = best_piece(&left, anchor, shapes, recipe);
        if queue.peek().is_some_and(|next| next.0 > worth.to_bits()) {
            queue.push(entry(worth, anchor));
            continue;
        }
        left.set_all(piece, false);
        pieces.push(piece);
        for way in BACKWARD {
            let bared = piece.beyond(way * -1).voxels().filter(|&voxel| is_anchor(&left, voxel));
            queue.extend(bared.map(|voxel| appraise(&left, voxel)));
        }
    }
    pieces
}

/// The piece of `left` around `anchor` that has most voxels for its cost, with that ratio.
fn best_piece(left: &Matrix, anchor: Voxel, shapes: Shapes, recipe: &Recipe) -> (f32, Region) {
    let [widest, tallest, longest] = shapes.sides;
    let mut best = (0.0, Offset::ZERO);
    // For each width, the length along z that all rows so far have.
    let (mut lengths, mut width) = ([longest; MAX_SIDE as usize], widest);
    for y in 0..tallest {
        let mut length = longest;
        for x in 0..width {
            length =
                length.min(lengths[x as usize]).min(left.row(anchor + Offset::new(x, y, 0)).trailing_ones() as i32);
            if length == 0 {
                width = x;
                break;
            }
            lengths[x as usize] = length;
            for z in [length - 1, 0] {
                let dimension = u32::from(x > 0) + u32::from(y > 0) + u32::from(z > 0);
                let worth = ((x + 1) * (y + 1) * (z + 1)) as f32 / recipe.costs[dimension as usize];
                if worth > best.0 && dimension <= shapes.dimensions {
                    best = (worth, Offset::new(x, y, z));
                }
            }
        }
        if width == 0 {
            break;
        }
    }
    let piece =
        BACKWARD.iter().fold(Region::between(anchor, anchor + best.1), |piece, &way| stretch(left, piece, way, shapes));
    (piece.volume() as f32 / recipe.cost(piece), piece)
}

/// Lengthens `piece` along `way` as far as `room` is Full, unless it is flat that way.
pub fn stretch(room: &Matrix, mut piece: Region, way: Offset, shapes: Shapes) -> Region {
    if piece.face(way) == piece {
        return piece;
    }
    while let Some(longer) = step_out(room, piece, way, shapes) {
        piece = longer;
    }
    piece
}

/// `piece` with one more slice along `way`, if `room` has all of that slice.
pub fn step_out(room: &Matrix, piece: Region, way: Offset, shapes: Shapes) -> Option<Region> {
    let slice = piece.beyond(way);
    let longer = piece.hull(slice);
    (shapes.allows(longer) && room.is_full(slice.min) && room.is_full(slice.max) && room.has_all(slice))
        .then_some(longer)
}
