//! Draws [`Overlay`]s, and gives each kind its colours.

use super::extent;
use super::palette::{ERROR, NEUTRAL};
use super::voxels::{Blend, Material, VoxelMesh};
use crate::nanobots::{Matrix, Model, Overlay, OverlayKind, Region, Replay};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, TRANSLUCENT};
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label};
use three_d::{CoreError, vec2, vec3};

/// More labels than this would hide what they point at.
const MAX_LABELS: usize = 3;
const BOX_COLOURS: [u32; 6] = [0x35cfc4, 0x4a9df5, 0x7d6cf2, 0xe07ab8, 0xffa56b, 0xffe08a];

impl OverlayKind {
    pub fn colour(self, tone: u8) -> Colour {
        match (self, tone) {
            (Self::Hollows, depth) => Colour::hex([0xffcf33, 0xff8f6b, 0xa97bf5][usize::from(depth.max(1) - 1) % 3]),
            (Self::Surface, 2..) => Self::Hollows.colour(tone - 1),
            (Self::Yarns | Self::Struts, _) => Colour::hex(0xff8a14),
            (Self::Wormholes, _) => Colour::hex(0xf531b8),
            (Self::Dropped | Self::Floating | Self::Reserved, _) => ERROR,
            (Self::Colours, _) | (_, 0) => NEUTRAL,
            (Self::Surface, _) => Colour::hex(0x45d6a8),
            (Self::Shards, _) => Colour::distinct(tone - 1),
            // The golden ratio puts boxes that follow each other far apart on the gradient.
            (Self::Boxes, _) => Colour::ramp(&BOX_COLOURS, (f32::from(tone) * 0.618_034).fract()),
        }
    }

    fn blends(self) -> &'static [Blend] {
        match self {
            Self::Hollows => &[Blend::XRay(0.42), Blend::Ghost(0.7)],
            Self::Dropped => &[Blend::XRay(0.3)],
            Self::Floating | Self::Reserved | Self::Wormholes => &[Blend::XRay(0.55)],
            _ => &[Blend::XRay(0.85)],
        }
    }

    /// A yarn is drawn faintly until it is built, and a wormhole once it is plugged.
    fn is_faint(self, is_built: bool) -> bool {
        (self == Self::Yarns && !is_built) || (self == Self::Wormholes && is_built)
    }

    fn label(self) -> Option<&'static str> {
        match self {
            Self::Wormholes => Some("wormhole"),
            Self::Floating => Some("floating"),
            Self::Reserved => Some("on the margin"),
            _ => None,
        }
    }
}

struct MeshedOverlay {
    overlay: Overlay,
    /// The renderer's generation, then the strong part and the faint one.
    mesh: Option<(u32, [VoxelMesh; 2])>,
    /// The region and the step that the mesh shows.
    mesh_key: Option<(Region, u32)>,
}

#[derive(Default)]
pub struct Overlays {
    meshed: Vec<MeshedOverlay>,
    /// Changes whenever the tint does.
    tint_revision: u32,
}

impl Overlays {
    /// Replaces any other of its kind.
    pub fn add(&mut self, overlay: Overlay) {
        self.remove(overlay.kind);
        self.meshed.push(MeshedOverlay { overlay, mesh: None, mesh_key: None });
    }

    pub fn remove(&mut self, kind: OverlayKind) {
        self.tint_revision += u32::from(kind.is_tint());
        self.meshed.retain(|meshed| meshed.overlay.kind != kind);
    }

    pub(super) fn matrices(&self) -> impl Iterator<Item = &Matrix> {
        self.meshed.iter().map(|meshed| &meshed.overlay.voxels.matrix)
    }

    pub(super) fn tint_revision(&self) -> u32 {
        self.tint_revision
    }

    pub(super) fn tint(&self) -> Option<Tint<'_>> {
        let tint = self.meshed.iter().map(|meshed| &meshed.overlay).rfind(|overlay| overlay.kind.is_tint())?;
        Some(Tint(tint.kind, &tint.voxels))
    }

    /// See [`VoxelMesh::mesh`].
    pub(super) fn mesh(&mut self, frame: &Frame, visible: Region, replay: Option<&Replay>, budget: &mut usize) -> bool {
        let mut meshed = self.meshed.iter_mut().filter(|meshed| !meshed.overlay.kind.is_tint());
        meshed.all(|MeshedOverlay { overlay: Overlay { kind, voxels: model, .. }, mesh, mesh_key }| {
            mesh.take_if(|(generation, _)| *generation != frame.generation());
            let replay = replay.filter(|_| kind.is_faint(true) != kind.is_faint(false));
            let now = (visible, replay.map_or(0, |replay| replay.state().steps));
            let is_stale = mesh_key.replace(now) != Some(now) || mesh.is_none();
            let blank = || VoxelMesh::new(model.matrix.resolution());
            let (_, [strong, faint]) = mesh.get_or_insert_with(|| (frame.generation(), [blank(), blank()]));
            if is_stale {
                let whole = model.matrix.within(visible);
                if let Some(unbuilt) = replay.map(|replay| whole.without(replay.matrix())) {
                    faint.show(if kind.is_faint(false) { unbuilt } else { whole.without(&unbuilt) });
                }
                strong.show(whole.without(faint.shown()));
            }
            [strong, faint].into_iter().all(|voxels| voxels.mesh(frame, &|voxel| model.tone(voxel), budget))
        })
    }

    pub(super) fn draw(&self, frame: &mut Frame, camera: &Camera, visible: Region) -> Result<(), CoreError> {
        let [mut edges, mut frames] = [(); 2].map(|()| ShapeBatch::new(frame, camera));
        let mut meshed: Vec<&MeshedOverlay> = self.meshed.iter().collect();
        meshed.sort_by_cached_key(|meshed| meshed.overlay.kind as i64);
        for &MeshedOverlay { overlay: Overlay { kind, ref outlines, axis, .. }, ref mesh, .. } in meshed {
            let colour = kind.colour(1);
            if let Some((_, [strong, faint])) = mesh {
                let passes = kind.blends().iter().map(|&blend| (strong, blend));
                for (voxels, blend) in [(faint, Blend::XRay(0.3))].into_iter().chain(passes) {
                    voxels.draw(frame, camera, &Material::plain(&|tone| kind.colour(tone), blend))?;
                }
            }
            for (index, [min, max]) in outlines.iter().filter_map(|cage| cage.overlap(visible)).map(extent).enumerate()
            {
                // An outline has a margin in pixels, so that one voxel in a large model can be found.
                let margin = vec3(1.0, 1.0, 1.0) * camera.pixel_length(min) * if kind.is_tint() { 0.7 } else { 3.0 };
                if kind.is_tint() {
                    edges.wire_box(min - margin, max + margin, 1.0, Colour::hex(0x1e2433).faded(0.55));
                } else {
                    frames.wire_box(min - margin, max + margin, 1.5, colour);
                }
                let below = camera.project(vec3((min.x + max.x) / 2.0, min.y, min.z) - margin);
                if let Some((name, below)) = kind.label().zip(below).filter(|_| index < MAX_LABELS) {
                    // Bots fly into a wormhole from below.
                    let shift = if kind == OverlayKind::Wormholes { vec2(58.0, -12.0) } else { vec2(0.0, 16.0) };
                    frame.labels.push(Label::badge(name, below + shift, colour).sized(11.0));
                }
            }
            if let Some(ends) = axis.map(|ends| ends.map(Into::into)) {
                frames.line(&ends, 4.5, frame.theme.background());
                frames.line(&ends, 2.0, frame.theme.ink());
                frame.labels.extend(
                    camera.project(ends[1]).map(|top| Label::badge("axis", top, frame.theme.ink()).sized(11.0)),
                );
            }
        }
        edges.draw(frame, TRANSLUCENT)?;
        frames.draw(frame, OVERLAY)
    }
}

/// Gives each voxel a tone, and each tone a colour.
#[derive(Clone, Copy)]
pub(super) struct Tint<'a>(pub OverlayKind, pub &'a Model);

impl Tint<'_> {
    pub fn colour(self, tone: u8) -> Colour {
        let own = self.1.colour(tone).map(|[red, green, blue]| Colour::hex(u32::from_be_bytes([0, red, green, blue])));
        own.unwrap_or_else(|| self.0.colour(tone))
    }
}
