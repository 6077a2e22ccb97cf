//! MagicaVoxel's `.vox`: z is up, and a scene graph places the models.

use super::blocks::{Blocks, Transform};
use super::{ImportError, Up, counted};
use crate::nanobots::{MAX_RESOLUTION, Model, Voxel};
use dot_vox::{Color, Dict, DotVoxData, Frame, SceneNode, Size};
use std::collections::BTreeMap;
use std::fmt;

const FORMAT: &str = "MagicaVoxel";
/// Nodes can be shared, so a small scene graph can take exponentially many visits.
const MAX_VISITS: u32 = 1_000_000;
const MAX_PLACED_VOXELS: u64 = 64_000_000;
const MAX_DEPTH: u32 = 256;
/// For voxels that have no colour.
const PLAIN: [u8; 3] = [0xb9, 0xbf, 0xce];

/// What a file holds. The placed voxels are counted before any overlap, and with the hidden ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VoxCounts {
    pub models: u64,
    pub voxels: u64,
    pub placements: u64,
    pub placed_voxels: u64,
    pub hidden_placements: u64,
}

impl fmt::Display for VoxCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Read {} with {}", counted(self.models, "model"), counted(self.voxels, "voxel"))?;
        if (self.placements, self.placed_voxels) != (self.models, self.voxels) {
            write!(f, ", placed {}: {}", counted(self.placements, "time"), counted(self.placed_voxels, "voxel"))?;
        }
        match self.hidden_placements {
            0 => f.write_str("."),
            hidden => write!(f, ". Left out {}.", counted(hidden, "hidden object")),
        }
    }
}

fn damaged(detail: &str) -> ImportError {
    ImportError::Damaged { format: FORMAT, detail: detail.to_owned() }
}

/// The ids of the scene's nodes in the file's order, and the number of models. dot_vox drops the ids, and
/// silently skips chunks that it cannot read.
fn scan_chunks(bytes: &[u8]) -> Result<(Vec<u32>, usize), ImportError> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let chunk = |at: usize| {
        let (content, children) = (u64::from(number(at + 4)?), u64::from(number(at + 8)?));
        Some((at as u64 + 12 + content, children))
    };
    let (start, length) = chunk(8).unwrap_or((20, 0));
    let end = start + length;
    if end > bytes.len() as u64 {
        let detail = format!("it needs {}, but has {}", counted(end, "byte"), bytes.len());
        return Err(ImportError::Truncated { format: FORMAT, detail });
    }
    let (mut at, mut ids, mut models) = (start as usize, Vec::new(), 0);
    while at < end as usize {
        let (next, _) = chunk(at)
            .filter(|&(next, children)| next <= end && children == 0)
            .ok_or_else(|| damaged(&format!("the chunk at byte {at} has the wrong length")))?;
        match &bytes[at..at + 4] {
            b"nTRN" | b"nGRP" | b"nSHP" => ids.push(number(at + 12).unwrap_or(0)),
            b"XYZI" => models += 1,
            _ => {}
        }
        at = next as usize;
    }
    Ok((ids, models))
}

pub(super) fn read(bytes: &[u8]) -> Result<Blocks, ImportError> {
    let (ids, models) = scan_chunks(bytes)?;
    let file = dot_vox::load_bytes(bytes).map_err(|_| damaged("its chunks cannot be read"))?;
    if (file.scenes.len(), file.models.len()) != (ids.len(), models) {
        return Err(damaged("one of its models or scene nodes cannot be read"));
    }
    let voxels = file.models.iter().map(|model| model.voxels.len() as u64).sum();
    let mut walk = SceneWalk {
        file: &file,
        nodes: ids.iter().copied().zip(&file.scenes).collect(),
        placements: Vec::new(),
        counts: VoxCounts { models: models as u64, voxels, ..VoxCounts::default() },
        visits: 0,
    };
    if let Some(&root) = ids.iter().min() {
        walk.visit(root, Transform::IDENTITY, false, 0)?;
    } else {
        walk.line_up()?;
    }
    let SceneWalk { mut placements, counts, .. } = walk;

    // One upright model in a cube may be a Cubelab export, which keeps its position.
    let mut cube = None;
    if let [(model, transform)] = &mut placements[..]
        && let Size { x, y, z } = file.models[*model].size
        && x == y
        && y == z
        && x <= MAX_RESOLUTION as u32
        && transform.rows == Transform::IDENTITY.rows
    {
        (*transform, cube) = (Transform::IDENTITY, Some((x as i32, Up::Z)));
    }
    let (models, palette) = with_used_colours(&file);
    Ok(Blocks { models, placements, palette, cube, vox_counts: Some(counts) })
}

/// The voxels, with a palette of just the colours that they use.
fn with_used_colours(file: &DotVoxData) -> (Vec<Vec<[u8; 4]>>, Vec<[u8; 3]>) {
    let (mut tones, mut palette) = ([0; 256], Vec::new());
    let mut block = |&dot_vox::Voxel { x, y, z, i }: &dot_vox::Voxel| {
        let tone = &mut tones[usize::from(i)];
        if *tone == 0 {
            palette.push(file.palette.get(usize::from(i)).map_or(PLAIN, |colour| [colour.r, colour.g, colour.b]));
            *tone = palette.len() as u8;
        }
        [x, y, z, *tone]
    };
    let models = file.models.iter().map(|model| model.voxels.iter().map(&mut block).collect()).collect();
    (models, palette)
}

struct SceneWalk<'a> {
    file: &'a DotVoxData,
    nodes: BTreeMap<u32, &'a SceneNode>,
    placements: Vec<(usize, Transform)>,
    counts: VoxCounts,
    visits: u32,
}

impl SceneWalk<'_> {
    fn visit(&mut self, id: u32, outer: Transform, is_hidden: bool, depth: u32) -> Result<(), ImportError> {
        self.visits += 1;
        if depth > MAX_DEPTH {
            return Err(damaged(&format!("its scene contains itself, or is nested over {MAX_DEPTH} deep")));
        }
        if self.visits > MAX_VISITS {
            return Err(ImportError::TooLarge(format!("the scene has over {}", counted(MAX_VISITS.into(), "node"))));
        }
        let hides = |attributes: &Dict| attributes.get("_hidden").is_some_and(|value| value == "1");
        match *self.nodes.get(&id).ok_or_else(|| damaged("its scene names a node that is missing"))? {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let inner = frames.first().map_or(Ok(Transform::IDENTITY), read_transform)?;
                let layer = self.file.layers.get(*layer_id as usize);
                let is_hidden = is_hidden || hides(attributes) || layer.is_some_and(|layer| hides(&layer.attributes));
                self.visit(*child, outer.after(&inner), is_hidden, depth + 1)
            }
            SceneNode::Group { attributes, children } => children
                .iter()
                .try_for_each(|&child| self.visit(child, outer, is_hidden || hides(attributes), depth + 1)),
            // Any further models are the later frames of an animation.
            SceneNode::Shape { models, .. } => {
                models.first().map_or(Ok(()), |shape| self.place(shape.model_id as usize, outer, is_hidden))
            }
        }
    }

    /// Without a scene graph the models have no positions, so they are put in a row.
    fn line_up(&mut self) -> Result<(), ImportError> {
        let mut left = 0;
        for (index, dot_vox::Model { size, .. }) in self.file.models.iter().enumerate() {
            let shift = [left + i64::from(size.x / 2), 0, i64::from(size.z / 2)];
            self.place(index, Transform { shift, ..Transform::IDENTITY }, false)?;
            left += i64::from(size.x) + 1;
        }
        Ok(())
    }

    fn place(&mut self, index: usize, transform: Transform, is_hidden: bool) -> Result<(), ImportError> {
        let dot_vox::Model { size, voxels } =
            self.file.models.get(index).ok_or_else(|| damaged("its scene names a model that is missing"))?;
        self.counts.placements += 1;
        self.counts.placed_voxels += voxels.len() as u64;
        if self.counts.placed_voxels > MAX_PLACED_VOXELS {
            return Err(ImportError::TooLarge(format!(
                "the scene places over {}",
                counted(MAX_PLACED_VOXELS, "voxel")
            )));
        }
        if is_hidden {
            self.counts.hidden_placements += 1;
        } else {
            // A model's pivot is its centre, rounded down.
            let shift = [size.x, size.y, size.z].map(|length| -i64::from(length / 2));
            self.placements.push((index, transform.after(&Transform { shift, ..Transform::IDENTITY })));
        }
        Ok(())
    }
}

/// The rotation is read here because dot_vox panics on a wrong one.
fn read_transform(frame: &Frame) -> Result<Transform, ImportError> {
    let code = frame.attributes.get("_r").map_or(Ok(0b100), |text| text.trim().parse::<usize>()).unwrap_or(0);
    let (first, second) = (code & 3, code >> 2 & 3);
    if first == second || first.max(second) == 3 {
        return Err(damaged("one of its rotations is impossible"));
    }
    let columns = [first, second, 3 - first - second];
    let rows = std::array::from_fn(|row| (columns[row], if code >> (4 + row) & 1 == 0 { 1 } else { -1 }));
    Ok(Transform { rows, shift: frame.position().map_or([0; 3], |at| [at.x, at.y, at.z].map(i64::from)) })
}

/// One model as large as the cube, so that importing it puts every voxel back in its place.
pub fn write_vox(model: &Model) -> Vec<u8> {
    let side = model.matrix.resolution() as u32;
    let plain = model.palette.len().min(254) as u8;
    let block = |voxel: Voxel| {
        let i = model.tone(voxel).checked_sub(1).unwrap_or(plain);
        dot_vox::Voxel { x: voxel.x as u8, y: voxel.z as u8, z: voxel.y as u8, i }
    };
    let colours = model.palette.iter().copied().chain(std::iter::repeat(PLAIN)).take(256);
    let file = DotVoxData {
        version: 150,
        index_map: Vec::new(),
        models: vec![dot_vox::Model {
            size: Size { x: side, y: side, z: side },
            voxels: model.matrix.voxels().map(block).collect(),
        }],
        palette: colours.map(|[r, g, b]| Color { r, g, b, a: 255 }).collect(),
        materials: Vec::new(),
        scenes: Vec::new(),
        layers: Vec::new(),
    };
    let mut bytes = Vec::new();
    file.write_vox(&mut bytes).expect("writing to memory cannot fail");
    bytes
}
