//! Identifies a file by its content.

use super::mdl::split_mdl;
use super::voxel_list::is_voxel_list;
use super::{ImportFormat, is_model_text};
use crate::nanobots::Command;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Mdl,
    ModelText,
    VoxelList,
    Trace,
    TraceText,
    Importable(ImportFormat),
    Archive,
    /// Something that people pick by mistake, named with its article.
    Other(&'static str),
}

pub(super) const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const SIGNATURES: [(&[u8], FileKind); 6] = [
    (b"\x89PNG", FileKind::Other("a PNG image")),
    (b"\xff\xd8\xff", FileKind::Other("a JPEG image")),
    (b"GIF8", FileKind::Other("a GIF image")),
    (b"%PDF", FileKind::Other("a PDF document")),
    (b"glTF", FileKind::Other("a glTF scene")),
    (ZIP_SIGNATURE, FileKind::Archive),
];

impl FileKind {
    /// For any file but a trace as text. `sample` is the start of the file, decoded as text.
    /// The contest's formats have no signature, so a damaged one gives `None`.
    pub(super) fn of(bytes: &[u8], sample: &str) -> Option<Self> {
        if is_model_text(sample) {
            Some(Self::ModelText)
        } else if is_voxel_list(sample) {
            Some(Self::VoxelList)
        } else if split_mdl(bytes).is_ok() {
            Some(Self::Mdl)
        } else if let Some(format) = ImportFormat::of(bytes, sample) {
            Some(Self::Importable(format))
        } else if let Some(&(_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            Some(kind)
        } else if is_binary_trace(bytes) {
            Some(Self::Trace)
        } else {
            // Wait and then Halt reads as a byte-order mark, and whatever follows as UTF-16.
            text_kind(sample).filter(|_| !bytes.starts_with(&[WAIT, HALT])).map(Self::Other)
        }
    }
}

const WAIT: u8 = 0xfe;
const HALT: u8 = 0xff;

/// A truncated model can end in the byte for Halt too, but its empty first slice is no command.
pub(super) fn is_binary_trace(bytes: &[u8]) -> bool {
    bytes.last() == Some(&HALT) && starts_like_trace(bytes)
}

pub(super) fn starts_like_trace(bytes: &[u8]) -> bool {
    let mut offset = 0;
    (0..16).all(|_| offset == bytes.len() || Command::decode(bytes, &mut offset).is_ok())
}

fn text_kind(sample: &str) -> Option<&'static str> {
    let is_printable = |c: char| c != char::REPLACEMENT_CHARACTER && (c.is_whitespace() || !c.is_control());
    // A few bytes of anything can pass for text.
    let is_text = sample.len() >= 8 && sample.chars().take(512).all(is_printable);
    is_text.then_some(if sample.trim_start().starts_with('<') { "a web page" } else { "a text file" })
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mdl => "a model (.mdl)",
            Self::ModelText => "a model as text",
            Self::VoxelList => "a model as a list of voxels (.xyz)",
            Self::Trace => "a trace (.nbt)",
            Self::TraceText => "a trace as text",
            Self::Importable(ImportFormat::Vox) => "a MagicaVoxel file",
            Self::Importable(ImportFormat::BinaryStl | ImportFormat::TextStl) => "an STL mesh",
            Self::Importable(ImportFormat::Obj) => "an OBJ mesh",
            Self::Archive => "a zip archive",
            Self::Other(name) => name,
        })
    }
}
