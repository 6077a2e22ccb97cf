//! What is laid over a model to explain it: a plan's reasons, an import's changes, a drawing's faults.

use super::extent;
use super::palette::{NEUTRAL, WRONG};
use super::voxels::{Finish, Paint, Voxels};
use crate::nanobots::{Matrix, ModelTextError, Region, Replay, Sculpture, read_model_text, write_model_text};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, TRANSLUCENT};
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label};
use serde::{Deserialize, Serialize};
use three_d::{CoreError, vec2, vec3};

/// More names than this would hide what they point at.
const MOST_LABELS: usize = 3;
const BOX_COLOURS: [u32; 6] = [0x35cfc4, 0x4a9df5, 0x7d6cf2, 0xe07ab8, 0xffa56b, 0xffe08a];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// The model's own.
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

impl MarkKind {
    /// A tint colours the model itself, so only one can show. The others are seen through it.
    pub fn is_tint(self) -> bool {
        matches!(self, Self::Colours | Self::Surface | Self::Shards | Self::Boxes)
    }

    pub fn colour(self, tone: u8) -> Colour {
        match (self, tone) {
            (Self::Hollows, depth) => Colour::hex([0xffcf33, 0xff8f6b, 0xfff3d6][usize::from(depth.max(1) - 1) % 3]),
            (Self::Surface, 2..) => Self::Hollows.colour(tone - 1),
            (Self::Yarns | Self::Struts, _) => Colour::hex(0xff8a14),
            (Self::Wormholes, _) => Colour::hex(0xf531b8),
            (Self::Dropped | Self::Floating | Self::Reserved, _) => WRONG,
            (Self::Colours, _) | (_, 0) => NEUTRAL,
            (Self::Surface, _) => Colour::hex(0x45d6a8),
            (Self::Shards, _) => Colour::distinct(tone - 1),
            // The golden ratio puts boxes that follow each other far apart on the gradient.
            (Self::Boxes, _) => Colour::ramp(&BOX_COLOURS, (f32::from(tone) * 0.618_034).fract()),
        }
    }

    fn finishes(self) -> &'static [Finish] {
        match self {
            Self::Hollows => &[Finish::XRay(0.42), Finish::Ghost(0.7)],
            Self::Dropped => &[Finish::XRay(0.3)],
            Self::Floating | Self::Reserved => &[Finish::XRay(0.55)],
            _ => &[Finish::XRay(0.85)],
        }
    }

    /// Whether a voxel is only a faint sign of what was or will be: a yarn not yet spun, or a wormhole plugged.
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

/// A mark as it travels from a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    pub kind: MarkKind,
    /// A model as text.
    pub voxels: String,
    /// Boxes to outline, by their lowest and highest voxels.
    pub cages: Vec<[[i32; 3]; 2]>,
    pub axis: Option<[[f64; 3]; 2]>,
}

impl Mark {
    pub fn new(kind: MarkKind, voxels: &Sculpture) -> Self {
        Self { kind, voxels: write_model_text(voxels), cages: Vec::new(), axis: None }
    }

    pub fn caged(self, regions: impl Iterator<Item = Region>) -> Self {
        Self { cages: regions.map(|Region { min, max }| [min.into(), max.into()]).collect(), ..self }
    }
}

struct Sheet {
    kind: MarkKind,
    sculpture: Sculpture,
    cages: Vec<Region>,
    axis: Option<[[f64; 3]; 2]>,
    /// The renderer's generation, then the strong part and the faint one.
    mesh: Option<(u32, [Voxels; 2])>,
    /// The region and the step that the mesh shows.
    subject: Option<(Region, u32)>,
}

#[derive(Default)]
pub struct Marks {
    sheets: Vec<Sheet>,
    /// Changes whenever the tint does.
    tint_revision: u32,
}

impl Marks {
    pub fn add(&mut self, Mark { kind, voxels, cages, axis }: Mark) -> Result<(), ModelTextError> {
        let cages = cages.into_iter().map(|[min, max]| Region::between(min.into(), max.into())).collect();
        self.push(Sheet { kind, sculpture: read_model_text(&voxels)?, cages, axis, mesh: None, subject: None });
        Ok(())
    }

    /// A kind that has a name gets a frame for it.
    pub fn show(&mut self, kind: MarkKind, matrix: Matrix) {
        let cages = Vec::from_iter(kind.label().and(matrix.bounds()));
        self.push(Sheet { kind, sculpture: matrix.into(), cages, axis: None, mesh: None, subject: None });
    }

    fn push(&mut self, sheet: Sheet) {
        self.remove(sheet.kind);
        self.sheets.push(sheet);
    }

    pub fn remove(&mut self, kind: MarkKind) {
        self.tint_revision += u32::from(kind.is_tint());
        self.sheets.retain(|sheet| sheet.kind != kind);
    }

    pub fn bounds(&self) -> Option<Region> {
        self.sheets.iter().filter_map(|sheet| sheet.sculpture.matrix.bounds()).reduce(Region::hull)
    }

    pub(super) fn tint_revision(&self) -> u32 {
        self.tint_revision
    }

    pub(super) fn tint(&self) -> Option<Tint<'_>> {
        self.sheets.iter().rfind(|sheet| sheet.kind.is_tint()).map(|sheet| Tint(sheet.kind, &sheet.sculpture))
    }

    /// See [`Voxels::mesh`].
    pub(super) fn mesh(&mut self, frame: &Frame, visible: Region, replay: Option<&Replay>, budget: &mut usize) -> bool {
        let mut sheets = self.sheets.iter_mut().filter(|sheet| !sheet.kind.is_tint());
        sheets.all(|Sheet { kind, sculpture, mesh, subject, .. }| {
            mesh.take_if(|(generation, _)| *generation != frame.generation());
            let replay = replay.filter(|_| kind.is_faint(true) != kind.is_faint(false));
            let now = (visible, replay.map_or(0, |replay| replay.state().steps));
            let is_stale = subject.replace(now) != Some(now) || mesh.is_none();
            let blank = || Voxels::new(sculpture.matrix.resolution());
            let (_, [strong, faint]) = mesh.get_or_insert_with(|| (frame.generation(), [blank(), blank()]));
            if is_stale {
                let whole = sculpture.matrix.within(visible);
                if let Some(unbuilt) = replay.map(|replay| whole.without(replay.matrix())) {
                    faint.show(if kind.is_faint(false) { unbuilt } else { whole.without(&unbuilt) });
                }
                strong.show(whole.without(faint.shown()));
            }
            [strong, faint].into_iter().all(|voxels| voxels.mesh(frame, &|voxel| sculpture.tone(voxel), budget))
        })
    }

    pub(super) fn draw(&self, frame: &mut Frame, camera: &Camera, visible: Region) -> Result<(), CoreError> {
        let [mut edges, mut frames] = [(); 2].map(|()| ShapeBatch::new(frame, camera));
        let mut sheets: Vec<&Sheet> = self.sheets.iter().collect();
        sheets.sort_by_key(|sheet| sheet.kind as u8);
        for &Sheet { kind, ref cages, axis, ref mesh, .. } in sheets {
            let colour = kind.colour(1);
            if let Some((_, [strong, faint])) = mesh {
                let passes = kind.finishes().iter().map(|&finish| (strong, finish));
                for (voxels, finish) in [(faint, Finish::XRay(0.3))].into_iter().chain(passes) {
                    let palette = |tone| kind.colour(tone);
                    voxels.draw(
                        frame,
                        camera,
                        &Paint { palette: &palette, height: None, cuts: vec3(-1.0, -1.0, -1.0), finish },
                    )?;
                }
            }
            for (index, [min, max]) in cages.iter().filter_map(|cage| cage.overlap(visible)).map(extent).enumerate() {
                // A frame keeps a size on screen, so that one voxel in a large model can be found.
                let margin = vec3(1.0, 1.0, 1.0) * camera.pixel_length(min) * if kind.is_tint() { 0.7 } else { 3.0 };
                if kind.is_tint() {
                    edges.wire_box(min - margin, max + margin, 1.0, Colour::hex(0x1e2433).faded(0.55));
                } else {
                    frames.wire_box(min - margin, max + margin, 1.5, colour);
                }
                let below = camera.project(vec3((min.x + max.x) / 2.0, min.y, min.z) - margin);
                if let Some((name, below)) = kind.label().zip(below).filter(|_| index < MOST_LABELS) {
                    frame.labels.push(Label::badge(name, below + vec2(0.0, 16.0), colour).sized(11.0));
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
pub(super) struct Tint<'a>(pub MarkKind, pub &'a Sculpture);

impl Tint<'_> {
    pub fn colour(self, tone: u8) -> Colour {
        let own = self.1.colour(tone).map(|[red, green, blue]| Colour::hex(u32::from_be_bytes([0, red, green, blue])));
        own.unwrap_or_else(|| self.0.colour(tone))
    }
}
