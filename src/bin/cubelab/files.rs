//! Reads files and standard input, gzipped or not, and writes files atomically.

use crate::failure::Failure;
use crate::gunzip::Gunzip;
use atomic_write_file::AtomicWriteFile;
use cubelab::nanobots::{self, Content, FileKind, OpenError, Role, gallery, peek, read_up_to};
use cubelab::text;
use flate2::{Compression, write::GzEncoder};
use std::fmt::Display;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

const GZIP_SIGNATURE: [u8; 3] = [0x1f, 0x8b, 0x08];
/// The temporary file's name is 8 bytes longer, and file systems allow 255. A longer name takes a second rename.
const LONGEST_DIRECT_NAME: usize = 247;

/// What to call the input in a message. `-` is standard input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Usage(format!("cannot read {}: {cause}", name(path)))
}

pub fn invalid(path: &Path, cause: impl Display) -> Failure {
    Failure::wrong(name(path), cause)
}

/// The outer error is a failure to read the file, and the inner one is about its content.
type Outcome<T> = Result<Result<T, OpenError>, Failure>;

/// Passes the file to `read`, gunzipped if need be.
fn read_with<T>(path: &Path, read: impl FnOnce(&mut dyn Read) -> Result<T, OpenError>) -> Outcome<T> {
    let file: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|cause| unreadable(path, &cause))?),
    };
    let (start, mut reader) = peek(file).map_err(|cause| unreadable(path, &cause))?;
    let is_gzip = start.starts_with(&GZIP_SIGNATURE);
    match if is_gzip { read(&mut Gunzip::new(reader)) } else { read(&mut reader) } {
        Err(OpenError::Unreadable(cause)) if cause.kind() == io::ErrorKind::FileTooLarge => Err(invalid(path, cause)),
        Err(OpenError::Unreadable(cause)) if is_gzip => {
            Err(invalid(path, format!("the gzip data is truncated or damaged ({cause})")))
        }
        Err(OpenError::Unreadable(cause)) => Err(unreadable(path, &cause)),
        outcome => Ok(outcome),
    }
}

/// A model may also be named from the gallery.
pub fn open(path: &Path, role: Role) -> Outcome<Content> {
    if role != Role::Trace
        && let Some(entry) = gallery_entry(path)?
    {
        return Ok(Ok(Content::Model { model: entry.model_at(entry.resolution), kind: FileKind::Mdl }));
    }
    open_file(path, Some(role))
}

pub fn open_file(path: &Path, role: Option<Role>) -> Outcome<Content> {
    read_with(path, |reader| nanobots::open(reader, role))
}

/// The gallery model of that name, unless a file has it. A bare word that is neither is refused with the gallery's names.
pub fn gallery_entry(path: &Path) -> Result<Option<&'static gallery::Entry>, Failure> {
    let is_word = |name: &&str| *name != "-" && !name.contains(|c| c == '.' || std::path::is_separator(c));
    let Some(name) = path.to_str().filter(is_word) else { return Ok(None) };
    match (gallery::find(name), path.symlink_metadata()) {
        (None, Err(cause)) if cause.kind() == io::ErrorKind::NotFound => {
            let names: Vec<&str> = gallery::ENTRIES.iter().map(|entry| entry.name).collect();
            let cause = format!("there is no such file, nor such a model in the gallery: {}", names.join(", "));
            Err(unreadable(path, &io::Error::other(cause)))
        }
        (entry, file) => Ok(entry.filter(|_| file.is_err() || path.is_dir())),
    }
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    read_with(path, |reader| read_up_to(reader, limit))?.map_err(|cause| invalid(path, cause))
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, Failure> {
    let text = text::decode_all(&read_bytes(path, limit)?);
    if text.contains('\0') {
        return Err(invalid(path, "this is not UTF-8 text, nor UTF-16 with a byte-order mark"));
    }
    Ok(text)
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}

/// Replaces the file atomically, so that it is never left half-written. A name that ends in `.gz` gets gzip.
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
            let temporary = AtomicWriteFile::open(path)?;
            fill(temporary.as_file())?;
            temporary.commit()
        };
        if path.file_name().is_none_or(|name| name.len() <= LONGEST_DIRECT_NAME) {
            return replace(&path);
        }
        let short_path = path.with_file_name(format!(".{:x}", RandomState::new().hash_one(&path)));
        replace(&short_path)?;
        fs::rename(&short_path, path).inspect_err(|_| drop(fs::remove_file(&short_path)))
    };
    attempt().map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(cause),
        _ => unwritable(path, &cause),
    })
}

/// Fails as [`write`] would for want of a folder or of permission, but changes nothing.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let outcome = match real_path.metadata() {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // Opening a pipe would wait for its reader, and closing it would end that reader's input.
        Ok(found) if !found.is_file() => Ok(()),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        _ if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
            Err(io::ErrorKind::IsADirectory.into())
        }
        _ => AtomicWriteFile::open(real_path.with_file_name("probe")).and_then(AtomicWriteFile::discard),
    };
    outcome.map_err(|cause| unwritable(path, &cause))
}

fn unwritable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Usage(format!("cannot write {}: {cause}", path.display()))
}
