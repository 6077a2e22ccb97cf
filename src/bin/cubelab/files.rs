//! Reading and writing files, however they were saved.

use crate::failure::Failure;
use crate::unpacker::Unpacker;
use atomic_write_file::AtomicWriteFile;
use cubelab::nanobots::{FileKind, MAX_FILE_BYTES, TraceLines, TraceTextError, read_trace_lines};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

const GZIP_SIGNATURE: [u8; 3] = [0x1f, 0x8b, 0x08];
/// A draft's name is 8 bytes longer than its file's, and file systems allow 255. Longer names go by way of a short one.
const LONGEST_DRAFTED_NAME: usize = 247;

/// What to call the input in a message. `-` is standard input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Usage(format!("cannot read {}: {cause}", name(path)))
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reads far enough to tell what `reader` holds, and gives that opening and a reader of the whole.
fn peek(mut reader: Box<dyn Read>) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let mut opening = Vec::new();
    reader.by_ref().take(1 << 16).read_to_end(&mut opening)?;
    Ok((opening.clone(), Box::new(io::Cursor::new(opening).chain(reader))))
}

/// A file that is open, and being unpacked if it is gzipped.
pub struct Input<'a> {
    path: &'a Path,
    is_packed: bool,
    opening: Vec<u8>,
    reader: Box<dyn Read>,
}

impl<'a> Input<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Failure> {
        let (opening, reader) = open(path).and_then(peek).map_err(|cause| unreadable(path, &cause))?;
        if !opening.starts_with(&GZIP_SIGNATURE) {
            return Ok(Self { path, is_packed: false, opening, reader });
        }
        let (opening, reader) =
            peek(Box::new(Unpacker::new(reader))).map_err(|cause| broken_off(path, true, &cause))?;
        Ok(Self { path, is_packed: true, opening, reader })
    }

    fn is_trace_text(&self) -> bool {
        let mut text = Vec::new();
        as_text(self.opening.as_slice()).read_to_end(&mut text).is_ok()
            && FileKind::of(&text) == Some(FileKind::TraceText)
    }

    pub fn bytes(self) -> Result<Vec<u8>, Failure> {
        self.bytes_up_to(MAX_FILE_BYTES)
    }

    /// Reads one byte past the limit at most, so that an endless input is refused quickly.
    fn bytes_up_to(self, limit: usize) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let outcome = self.reader.take(limit as u64 + 1).read_to_end(&mut bytes);
        if outcome.map_err(|cause| broken_off(self.path, self.is_packed, &cause))? > limit {
            return Err(Failure::wrong(name(self.path), too_large(limit)));
        }
        Ok(bytes)
    }

    /// The bytes of a trace that is in either form, with its lines if it was text.
    pub fn trace(self) -> Result<(Vec<u8>, Option<TraceLines>), Failure> {
        if !self.is_trace_text() {
            return Ok((self.bytes()?, None));
        }
        let read = read_trace_lines(BufReader::new(as_text(self.reader)));
        read.map(|(trace, lines)| (trace, Some(lines))).map_err(|error| match error {
            TraceTextError::Unreadable(cause) => broken_off(self.path, self.is_packed, &cause),
            other => Failure::wrong(name(self.path), other),
        })
    }
}

pub fn too_large(limit: usize) -> String {
    format!("larger than the limit of {} MiB", limit >> 20)
}

fn broken_off(path: &Path, is_packed: bool, cause: &io::Error) -> Failure {
    if cause.kind() == io::ErrorKind::FileTooLarge {
        Failure::wrong(name(path), cause)
    } else if is_packed {
        Failure::wrong(name(path), format!("the gzip data is truncated or damaged ({cause})"))
    } else {
        unreadable(path, cause)
    }
}

/// Gives UTF-8 for UTF-8 or UTF-16, without the byte-order mark.
pub fn as_text(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(reader)
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, Failure> {
    let (bytes, mut text) = (Input::open(path)?.bytes_up_to(limit)?, Vec::new());
    as_text(bytes.as_slice()).read_to_end(&mut text).map_err(|cause| unreadable(path, &cause))?;
    if text.contains(&0) {
        return Err(Failure::wrong(name(path), "this is not UTF-8 text, nor UTF-16 with a byte-order mark"));
    }
    Ok(String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// Replaces the file in one move, so that it is never left half-written. A name that ends in `.gz` gets gzip.
pub fn write(path: &Path, content: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let fill = |file: &File| {
        if has_extension(path, "gz") {
            let mut out = BufWriter::new(GzEncoder::new(file, Compression::default()));
            content(&mut out)?;
            out.into_inner().map_err(io::IntoInnerError::into_error)?.try_finish()
        } else {
            let mut out = BufWriter::new(file);
            content(&mut out)?;
            out.flush()
        }
    };
    let attempt = || {
        // Renaming over a device, a pipe or a link would replace it rather than write to it.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return fill(&File::create(path)?);
        }
        let replace = |path: &Path| {
            let draft = AtomicWriteFile::open(path)?;
            fill(draft.as_file())?;
            draft.commit()
        };
        if path.file_name().is_none_or(|name| name.len() <= LONGEST_DRAFTED_NAME) {
            return replace(&path);
        }
        let stopover = path.with_file_name(format!(".{:x}", RandomState::new().hash_one(&path)));
        replace(&stopover)?;
        fs::rename(&stopover, path).inspect_err(|_| drop(fs::remove_file(&stopover)))
    };
    attempt().map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(cause),
        _ => Failure::Usage(format!("cannot write {}: {cause}", path.display())),
    })
}
