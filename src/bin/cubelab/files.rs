//! Reading and writing files, however they were saved.

use crate::failure::Failure;
use cubelab::nanobots::MAX_FILE_BYTES;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

const GZIP_SIGNATURE: [u8; 3] = [0x1f, 0x8b, 0x08];

/// What to call the input in a message. `-` is standard input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Inaccessible(format!("cannot read {}: {cause}", name(path)))
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reads one byte past the limit at most, so that an endless input is refused quickly.
fn read_capped(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The file's bytes, unpacked if it is gzipped.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = open(path).and_then(read_capped).map_err(|cause| unreadable(path, &cause))?;
    if bytes.starts_with(&GZIP_SIGNATURE) && bytes.len() <= MAX_FILE_BYTES {
        bytes = read_capped(MultiGzDecoder::new(bytes.as_slice()))
            .map_err(|cause| Failure::wrong(name(path), format!("the gzip data is truncated or damaged ({cause})")))?;
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Failure::wrong(name(path), format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

/// Gives UTF-8 for UTF-8 or UTF-16, without the byte-order mark.
pub fn as_text(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(reader)
}

pub fn read_text(path: &Path) -> Result<String, Failure> {
    let mut text = Vec::new();
    as_text(read(path)?.as_slice()).read_to_end(&mut text).map_err(|cause| unreadable(path, &cause))?;
    if text.contains(&0) {
        return Err(Failure::wrong(name(path), "this is not UTF-8 text, nor UTF-16 with a byte-order mark"));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Replaces the file in one move, so that it is never left half-written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let attempt = || {
        // Renaming over a device, a pipe or a link would replace it rather than write to it.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, bytes);
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.persist(&path)?;
        Ok(())
    };
    attempt().map_err(|cause| Failure::Inaccessible(format!("cannot write {}: {cause}", path.display())))
}
