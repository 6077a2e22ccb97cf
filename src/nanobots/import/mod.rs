//! Turns other programs' models, and words, into models that the bots can build.
//!
//! A [`Shape`] is read, turned upright and sampled onto a grid that just holds it. The grid is then set on the
//! floor of the cube, and whatever floats is tied down or dropped.

mod blocks;
mod grid;
mod lettering;
mod mesh;
mod obj;
mod settings;
mod stl;
mod struts;
mod vox;
mod voxelize;

pub use settings::{Fill, Floating, MIN_RESOLUTION, Settings, Up};
pub use vox::{Census, write_vox};

use super::formats::shapes::{ShapeFormat, decode_text};
use super::{
    FileKind, MAX_RESOLUTION, MODEL_TEXT_PREFIX, Matrix, ModelError, ModelTextError, Sculpture, Voxel, floating_part,
    read_model, read_model_text,
};
use blocks::Blocks;
use grid::Grid;
use lettering::Word;
use mesh::Mesh;

/// Hears what is being done, and how far that has come, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(&'static str, f32);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Text(#[from] ModelTextError),
    #[error("this is {0}, not a model (.mdl, .vox, .stl or .obj)")]
    OtherKind(FileKind),
    #[error("the {format} file is truncated: {detail}")]
    Truncated { format: &'static str, detail: String },
    #[error("the {format} file is damaged: {detail}")]
    Damaged { format: &'static str, detail: String },
    #[error("there is nothing to build: {0}")]
    Nothing(&'static str),
    #[error("too large: {0}")]
    TooLarge(String),
    #[error("the resolution must be {least} to {MAX_RESOLUTION} for this model, not {found}")]
    Resolution { least: i32, found: i32 },
    #[error("there is no letter for \"{0}\"; use Latin letters, digits and {marks}", marks = lettering::MARKS)]
    NoLetter(char),
}

enum Form {
    Mesh(Mesh),
    Blocks(Blocks),
    Word(Word),
}

/// A model as its file has it.
pub struct Shape {
    form: Form,
    usual_up: Up,
}

/// A shape on a grid, before it has been made well-formed.
struct Sampled {
    /// Each cell's tone, and 0 for Void.
    grid: Grid<u8>,
    resolution: i32,
    /// Without a palette, a cell is just Full or not.
    palette: Vec<[u8; 3]>,
    /// Set for a model that has its place in the cube already.
    corner: Option<Voxel>,
    notes: Vec<String>,
    warnings: Vec<String>,
}

/// A well-formed model, and what it took to make it so.
pub struct Imported {
    pub sculpture: Sculpture,
    pub up: Up,
    /// Part of the model.
    pub struts: Matrix,
    /// No longer part of it.
    pub dropped: Matrix,
    /// Whole sentences.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Shape {
    /// Goes by the content alone.
    pub fn read(bytes: &[u8], progress: Progress) -> Result<Self, ImportError> {
        if decode_text(&bytes[..bytes.len().min(32)]).starts_with(MODEL_TEXT_PREFIX) {
            return Ok(Self::from(&read_model_text(&decode_text(bytes))?));
        }
        let (form, usual_up) = match FileKind::of(bytes) {
            Some(FileKind::Shape(ShapeFormat::Vox)) => (Form::Blocks(vox::read(bytes)?), Up::Z),
            Some(FileKind::Shape(ShapeFormat::BinaryStl)) => (Form::Mesh(stl::read_binary(bytes, progress)?), Up::Z),
            Some(FileKind::Shape(ShapeFormat::TextStl)) => (Form::Mesh(stl::read_text(bytes, progress)?), Up::Z),
            Some(FileKind::Shape(ShapeFormat::Obj)) => (Form::Mesh(obj::read(bytes, progress)?), Up::Y),
            Some(FileKind::Model) | None => return Ok(Self::from(&Sculpture::from(read_model(bytes)?.matrix))),
            Some(other) => return Err(ImportError::OtherKind(other)),
        };
        Ok(Self { form, usual_up })
    }

    pub fn word(text: &str) -> Result<Self, ImportError> {
        Ok(Self { form: Form::Word(Word::new(text)?), usual_up: Up::Y })
    }

    /// What a MagicaVoxel file holds.
    pub fn census(&self) -> Option<Census> {
        if let Form::Blocks(blocks) = &self.form { blocks.census } else { None }
    }

    pub fn least_resolution(&self) -> i32 {
        if let Form::Word(word) = &self.form { word.least_resolution() } else { MIN_RESOLUTION }
    }

    pub fn import(&self, settings: &Settings, progress: Progress) -> Result<Imported, ImportError> {
        let (least, up) = (self.least_resolution(), settings.up.unwrap_or(self.usual_up));
        if let Some(found) = settings.resolution.filter(|found| !(least..=MAX_RESOLUTION).contains(found)) {
            return Err(ImportError::Resolution { least, found });
        }
        let mut sampled = match &self.form {
            Form::Mesh(mesh) => voxelize::sample(mesh, up, settings, progress)?,
            Form::Blocks(blocks) => blocks.sample(up, settings.resolution)?,
            Form::Word(word) => word.sample(up, settings.resolution)?,
        };
        if settings.fill == Fill::Shell {
            sampled.grid.hollow_out();
        }
        progress("Grounding", 0.0);
        sampled.settle(up, settings.floating)
    }
}

impl From<&Sculpture> for Shape {
    fn from(sculpture: &Sculpture) -> Self {
        Self { form: Form::Blocks(Blocks::from(sculpture)), usual_up: Up::Y }
    }
}

impl Sampled {
    fn settle(self, up: Up, floating: Floating) -> Result<Imported, ImportError> {
        let Self { grid, resolution, palette, corner, mut notes, warnings } = self;
        let lowest =
            grid.full_cells().next().ok_or(ImportError::Nothing("the model is too thin to leave a voxel"))?.0[1];
        let [width, height, depth] = grid.size();
        let origin = corner.unwrap_or(Voxel::new((resolution - width) / 2, -lowest, (resolution - depth) / 2));
        let mut sculpture = Sculpture::from(Matrix::empty(resolution));
        for ([x, y, z], tone) in grid.full_cells() {
            let tone = if palette.is_empty() { 0 } else { tone };
            sculpture.fill(Voxel::new(origin.x + x, origin.y + y, origin.z + z), tone);
        }
        sculpture.palette = palette;
        if corner.is_none() {
            notes.push(format!(
                "Set on the floor, clear of the margins: {width} × {} × {depth} in a cube of {resolution}.",
                height - lowest
            ));
        }

        let (mut struts, mut dropped) = (Matrix::empty(resolution), Matrix::empty(resolution));
        let loose = floating_part(&sculpture.matrix);
        if loose.count() > 0 && floating == Floating::Drop {
            notes.push(format!("Dropped {} that floated.", counted(loose.count(), "voxel")));
            sculpture.matrix = sculpture.matrix.without(&loose);
            dropped = loose;
        } else if loose.count() > 0 {
            let parts;
            (struts, parts) = struts::tie_down(&sculpture.matrix, &loose);
            struts.voxels().for_each(|voxel| sculpture.fill(voxel, 0));
            let (parts, voxels) = (counted(parts, "floating part"), counted(struts.count(), "voxel"));
            notes.push(format!("Tied down {parts} with {voxels} of struts."));
        }
        Ok(Imported { sculpture, up, struts, dropped, notes, warnings })
    }
}

/// "1 voxel", "12,452 voxels".
fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for place in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(place, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The most that fits along x, y and z: the sides and the top stay free.
fn room(resolution: i32) -> [i32; 3] {
    [resolution - 2, resolution - 1, resolution - 2]
}

/// The largest scale at which `extent` fits the room.
fn fitting_scale(extent: [f64; 3], resolution: i32) -> f64 {
    room(resolution).into_iter().zip(extent).map(|(room, extent)| f64::from(room) / extent).fold(f64::MAX, f64::min)
}
