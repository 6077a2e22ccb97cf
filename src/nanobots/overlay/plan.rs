//! Turns a plan's annotations into overlays.

use super::{Overlay, OverlayKind};
use crate::nanobots::planners::{Annotations, RegionEdit, WormsAnnotations};
use crate::nanobots::{Edit, Matrix, Model, Problem, Region, Voxel};
use std::cmp::Reverse;

/// Outlines are projected on the processor in every frame, so an overlay has only so many.
const MAX_OUTLINES: usize = 150;

/// Each comes with the number of things that it shows, such as boxes or hollows.
pub fn plan_overlays(problem: &Problem, annotations: &Annotations) -> Vec<(Overlay, usize)> {
    let model = if problem.target().count() > 0 { problem.target() } else { problem.source() };
    match annotations {
        Annotations::None => Vec::new(),
        Annotations::Cover(edits) => vec![(boxes(model.resolution(), edits.clone()), edits.len())],
        Annotations::Worms(annotations) => worms(model, annotations).into(),
    }
}

fn from_tones(kind: OverlayKind, resolution: i32, voxels: impl Iterator<Item = (Voxel, u8)>) -> Overlay {
    let mut model = Model::from(Matrix::empty(resolution));
    voxels.for_each(|(voxel, tone)| model.fill(voxel, tone));
    Overlay::new(kind, model)
}

fn boxes(resolution: i32, mut edits: Vec<RegionEdit>) -> Overlay {
    // Where a voxel is both voided and filled, it takes the colour of its fill.
    edits.sort_by_key(|edit| edit.edit == Edit::Fill);
    let toned = edits.iter().zip((1..=36).cycle());
    let voxels = toned.flat_map(|(edit, tone)| edit.region.voxels().map(move |voxel| (voxel, tone)));
    let mut outlines: Vec<Region> = edits.iter().map(|edit| edit.region).collect();
    outlines.sort_by_key(|region| Reverse(region.volume()));
    outlines.truncate(MAX_OUTLINES);
    Overlay { outlines, ..from_tones(OverlayKind::Boxes, resolution, voxels) }
}

fn worms(model: &Matrix, annotations: &WormsAnnotations) -> [(Overlay, usize); 5] {
    let WormsAnnotations { surface, owners, axis, hollows, yarns, wormholes, bots, .. } = annotations;
    let side = model.resolution();
    let tint = |kind, tones: &[u8]| from_tones(kind, side, model.voxels().zip(tones.iter().copied()));
    let paths = |kind, paths: &[Vec<Voxel>]| from_tones(kind, side, paths.iter().flatten().map(|&voxel| (voxel, 0)));
    let air = hollows.iter().flat_map(|hollow| {
        let depth = hollow.depth.min(255) as u8;
        hollow.rows.iter().flat_map(|row| row.voxels()).map(move |voxel| (voxel, depth))
    });
    let bounds = wormholes.iter().filter_map(|path| path.iter().copied().map(Region::at).reduce(Region::hull));
    let outlines = bounds.take(MAX_OUTLINES).collect();
    let on_axis = |y: f32| {
        let along = |index: usize| axis.centre[2 * index] + 0.5 + axis.lean[index] * (y - 0.5 - axis.centre[1]);
        [along(0), y, along(1)].map(f64::from)
    };
    let top = model.bounds().map_or(0.0, |bounds| 1.12 * (bounds.max.y + 1) as f32);
    [
        (tint(OverlayKind::Surface, surface), surface.iter().filter(|&&air| air > 0).count()),
        (from_tones(OverlayKind::Hollows, side, air), hollows.len()),
        (Overlay { axis: Some([0.0, top].map(on_axis)), ..tint(OverlayKind::Shards, owners) }, usize::from(*bots)),
        (paths(OverlayKind::Yarns, yarns), yarns.len()),
        (Overlay { outlines, ..paths(OverlayKind::Wormholes, wormholes) }, wormholes.len()),
    ]
}
