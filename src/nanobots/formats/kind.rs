//! Tells one kind of file from another by its content.

use super::model::split_model;
use super::shapes::ShapeFormat;
use super::trace_text::is_trace_text;
use crate::nanobots::Command;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Model,
    Trace,
    TraceText,
    /// Another program's model, which can be imported.
    Shape(ShapeFormat),
    /// Something that people pick by mistake, named with its article.
    Foreign(&'static str),
}

const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF8", "a GIF image"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a zip archive"),
    (b"glTF", "a glTF scene"),
    (b"\xff\xfe", "a text file"),
];

impl FileKind {
    /// The contest's formats have no signature, so a damaged one gives `None`.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let ends_in_halt = *bytes.last()? == 0xff;
        if is_trace_text(bytes) {
            Some(Self::TraceText)
        } else if split_model(bytes).is_ok() {
            Some(Self::Model)
        } else if let Some(format) = ShapeFormat::of(bytes) {
            Some(Self::Shape(format))
        } else if let Some(&(_, name)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            Some(Self::Foreign(name))
        } else if ends_in_halt && opens_like_trace(bytes) {
            Some(Self::Trace)
        } else {
            text_kind(bytes).map(Self::Foreign)
        }
    }
}

/// A model cut short can end in the byte for Halt too, but its empty first slice decodes as nothing.
pub(in crate::nanobots) fn opens_like_trace(bytes: &[u8]) -> bool {
    let mut offset = 0;
    (0..16).all(|_| offset == bytes.len() || Command::decode(bytes, &mut offset).is_ok())
}

fn text_kind(bytes: &[u8]) -> Option<&'static str> {
    let start = bytes[..bytes.len().min(512)].utf8_chunks().next()?.valid();
    // The sample may end inside a character, and a few bytes of anything can pass for text.
    let is_text = start.len() + 3 >= bytes.len().min(512)
        && start.len() >= 8
        && start.chars().all(|c| c.is_whitespace() || !c.is_control());
    let is_markup = start.trim_start_matches('\u{feff}').trim_start().starts_with('<');
    is_text.then_some(if is_markup { "a web page" } else { "a text file" })
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Model => "a model (.mdl)",
            Self::Trace => "a trace (.nbt)",
            Self::TraceText => "a trace as text",
            Self::Shape(format) => format.title(),
            Self::Foreign(name) => name,
        })
    }
}
