//! What is drawn over a model to explain it: a plan's structure, an import's changes, a drawing's defects.

#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
mod plan;

#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
pub use plan::plan_overlays;

use super::{Fault, Matrix, Model, Region, Rule};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum OverlayKind {
    /// The model's own colours.
    Colours,
    Surface,
    Shards,
    Boxes,
    Hollows,
    Yarns,
    Wormholes,
    Struts,
    Dropped,
    Floating,
    Reserved,
}

impl OverlayKind {
    /// A tint colours the model itself, so only one can show at a time. The other kinds show through the model.
    pub fn is_tint(self) -> bool {
        matches!(self, Self::Colours | Self::Surface | Self::Shards | Self::Boxes)
    }
}

pub struct Overlay {
    pub kind: OverlayKind,
    /// The kind decides what a tone means.
    pub voxels: Model,
    /// Boxes to draw the edges of.
    pub outlines: Vec<Region>,
    /// The two ends of the line that shards are cut around.
    pub axis: Option<[[f64; 3]; 2]>,
}

impl Overlay {
    pub fn new(kind: OverlayKind, voxels: impl Into<Model>) -> Self {
        Self { kind, voxels: voxels.into(), outlines: Vec::new(), axis: None }
    }

    /// How deeply its hollows are nested, if it is of that kind.
    pub fn depth(&self) -> Option<u8> {
        if self.kind == OverlayKind::Hollows { self.voxels.full_tones().max() } else { None }
    }

    /// With one outline around all the voxels, so that a single one can be found in a large model.
    pub fn outlined(kind: OverlayKind, voxels: Matrix) -> Self {
        Self { outlines: Vec::from_iter(voxels.bounds()), ..Self::new(kind, voxels) }
    }
}

/// The part of a [`Fault`] that can be drawn, small enough to send from a worker.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FaultLocation {
    /// The ids of the bots whose commands break the rule. For floating matter that command was in the step before.
    pub culprits: Vec<u8>,
    /// The lowest and the highest corner.
    pub region: Option<[[i32; 3]; 2]>,
    pub is_floating: bool,
    pub is_mismatch: bool,
}

impl From<&Fault> for FaultLocation {
    fn from(fault: &Fault) -> Self {
        let cause = if let Rule::Floating { cause, .. } = fault.rule { cause } else { None };
        Self {
            culprits: fault.culprits.iter().map(|&(id, _)| id).chain(cause.map(|cause| cause.bot)).collect(),
            region: fault.rule.place().map(|region| [region.min.into(), region.max.into()]),
            is_floating: matches!(fault.rule, Rule::Floating { .. }),
            is_mismatch: matches!(fault.rule, Rule::Mismatch { .. }),
        }
    }
}
