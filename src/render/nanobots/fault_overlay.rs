//! Highlights the voxels at which a trace fails.

use super::extent;
use super::palette::{ERROR, MISSING};
use super::voxels::{Blend, Material, VoxelMesh};
use crate::nanobots::{FaultLocation, Matrix, Region, floating_part};
use crate::render::colour::Colour;
use crate::render::gpu::OVERLAY;
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label};
use three_d::{CoreError, vec2, vec3};

struct Highlight {
    name: &'static str,
    colour: Colour,
    place: Region,
    voxels: Option<VoxelMesh>,
}

pub(super) struct FaultOverlay(Vec<Highlight>);

impl FaultOverlay {
    /// `built` is the matrix at the fault.
    pub fn new(fault: &FaultLocation, built: &Matrix, target: &Matrix) -> Self {
        let mut highlights = Vec::new();
        let mut add = |name, colour, matrix: Matrix| {
            if let Some(place) = matrix.bounds() {
                let mut voxels = VoxelMesh::new(matrix.resolution());
                voxels.show(matrix);
                highlights.push(Highlight { name, colour, place, voxels: Some(voxels) });
            }
        };
        if fault.is_floating {
            add("floating", ERROR, floating_part(built));
        }
        if fault.is_mismatch {
            add("missing", MISSING, target.without(built));
            add("excess", ERROR, built.without(target));
        }
        let place = fault.region.map(|[min, max]| Region::between(min.into(), max.into()));
        highlights.extend(place.map(|place| Highlight { name: "here", colour: ERROR, place, voxels: None }));
        Self(highlights)
    }

    pub fn bounds(&self) -> Option<Region> {
        self.0.iter().map(|highlight| highlight.place).reduce(Region::hull)
    }

    /// See [`VoxelMesh::mesh`].
    pub fn mesh(&mut self, frame: &Frame, budget: &mut usize) -> bool {
        self.0
            .iter_mut()
            .filter_map(|highlight| highlight.voxels.as_mut())
            .all(|voxels| voxels.mesh(frame, &|_| 0, budget))
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera) -> Result<(), CoreError> {
        let mut batch = ShapeBatch::new(frame, camera);
        for &Highlight { name, colour, place, ref voxels } in &self.0 {
            let [min, max] = extent(place);
            if let Some(voxels) = voxels {
                for blend in [Blend::XRay(0.4), Blend::Solid] {
                    voxels.draw(frame, camera, &Material::plain(&|_| colour, blend))?;
                }
            } else {
                batch.block(min, max, colour.faded(0.8));
            }
            // The outline has a margin in pixels, so that one voxel in a large model can be found.
            let margin = vec3(1.0, 1.0, 1.0) * (4.0 * camera.pixel_length(min));
            batch.wire_box(min - margin, max + margin, 2.0, colour);
            if let Some(below) = camera.project(vec3((min.x + max.x) / 2.0, min.y, min.z) - margin) {
                frame.labels.push(Label::badge(name, below + vec2(0.0, 18.0), colour));
            }
        }
        batch.draw(frame, OVERLAY)
    }
}
