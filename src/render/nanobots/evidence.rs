//! Points at what went wrong.

use super::extent;
use super::palette::{MISSING, WRONG};
use super::voxels::{Finish, Paint, Voxels};
use crate::nanobots::{Fault, Matrix, Region, Rule, floating_part};
use crate::render::colour::Colour;
use crate::render::gpu::OVERLAY;
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label};
use serde::{Deserialize, Serialize};
use three_d::{CoreError, vec2, vec3};

/// The part of a [`Fault`] that can be drawn, small enough to send from a worker.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Clue {
    pub(super) culprits: Vec<u8>,
    /// The lowest and the highest corner.
    place: Option<[[i32; 3]; 2]>,
    floats: bool,
    differs: bool,
}

impl From<&Fault> for Clue {
    fn from(fault: &Fault) -> Self {
        Self {
            culprits: fault.culprits.iter().map(|&(id, _)| id).collect(),
            place: fault.rule.place().map(|place| [place.min.into(), place.max.into()]),
            floats: matches!(fault.rule, Rule::Floating { .. }),
            differs: matches!(fault.rule, Rule::Mismatch { .. }),
        }
    }
}

struct Finding {
    name: &'static str,
    colour: Colour,
    place: Region,
    voxels: Option<Voxels>,
}

pub(super) struct Evidence(Vec<Finding>);

impl Evidence {
    /// `built` is the matrix at the fault.
    pub fn gather(clue: &Clue, built: &Matrix, target: &Matrix) -> Self {
        let mut findings = Vec::new();
        let mut add = |name, colour, matrix: Matrix| {
            if let Some(place) = matrix.bounds() {
                let mut voxels = Voxels::new(matrix.resolution());
                voxels.show(matrix);
                findings.push(Finding { name, colour, place, voxels: Some(voxels) });
            }
        };
        if clue.floats {
            add("floating", WRONG, floating_part(built));
        }
        if clue.differs {
            add("missing", MISSING, target.without(built));
            add("excess", WRONG, built.without(target));
        }
        let place = clue.place.map(|[min, max]| Region::between(min.into(), max.into()));
        findings.extend(place.map(|place| Finding { name: "here", colour: WRONG, place, voxels: None }));
        Self(findings)
    }

    pub fn bounds(&self) -> Option<Region> {
        self.0.iter().map(|finding| finding.place).reduce(Region::hull)
    }

    /// See [`Voxels::mesh`].
    pub fn mesh(&mut self, frame: &Frame, budget: &mut usize) -> bool {
        self.0.iter_mut().filter_map(|finding| finding.voxels.as_mut()).all(|voxels| voxels.mesh(frame, &|_| 0, budget))
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera) -> Result<(), CoreError> {
        let mut batch = ShapeBatch::new(frame, camera);
        for &Finding { name, colour, place, ref voxels } in &self.0 {
            let [min, max] = extent(place);
            if let Some(voxels) = voxels {
                for finish in [Finish::XRay(0.4), Finish::Solid] {
                    let paint = Paint { palette: &|_| colour, height: None, cuts: vec3(-1.0, -1.0, -1.0), finish };
                    voxels.draw(frame, camera, &paint)?;
                }
            } else {
                batch.block(min, max, colour.faded(0.8));
            }
            // The frame keeps a size on screen, so that one voxel in a large model can be found.
            let margin = vec3(1.0, 1.0, 1.0) * (4.0 * camera.pixel_length(min));
            batch.wire_box(min - margin, max + margin, 2.0, colour);
            if let Some(below) = camera.project(vec3((min.x + max.x) / 2.0, min.y, min.z) - margin) {
                frame.labels.push(Label::badge(name, below + vec2(0.0, 18.0), colour));
            }
        }
        batch.draw(frame, OVERLAY)
    }
}
