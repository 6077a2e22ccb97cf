//! Reads gzip. A trace as text is streamed past the limit on files, so a small file must not go on for gigabytes.

use cubelab::nanobots::MAX_FILE_BYTES;
use flate2::read::MultiGzDecoder;
use std::io::{self, Read, Take};

/// The text that `bots convert` writes packs 180-fold at most, and one line repeated packs 500- to 1,000-fold.
const MAX_EXPANSION: u64 = 250;

pub struct Unpacker<R> {
    /// What is left of the `Take`'s allowance tells how much has been read.
    decoder: MultiGzDecoder<Take<R>>,
    unpacked: u64,
}

impl<R: Read> Unpacker<R> {
    pub fn new(reader: R) -> Self {
        Self { decoder: MultiGzDecoder::new(reader.take(u64::MAX)), unpacked: 0 }
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked > (MAX_FILE_BYTES as u64).max(MAX_EXPANSION * packed) {
            let message = format!("it unpacks to over {MAX_EXPANSION} times its size, the limit; unpack it first");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        self.decoder.read(buffer).inspect(|&length| self.unpacked += length as u64)
    }
}
