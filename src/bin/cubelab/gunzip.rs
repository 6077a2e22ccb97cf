//! Gunzips, and refuses a gzip bomb. A size limit would not do, since a trace as text may be larger than other files.

use cubelab::nanobots::MAX_FILE_BYTES;
use flate2::read::MultiGzDecoder;
use std::io::{self, Read, Take};

/// The text that `bots convert` writes packs 180-fold at most, and one line repeated packs 500- to 1,000-fold.
const MAX_EXPANSION: u64 = 250;

pub struct Gunzip<R> {
    /// The `Take` is only there to count the packed bytes.
    decoder: MultiGzDecoder<Take<R>>,
    unpacked: u64,
}

impl<R: Read> Gunzip<R> {
    pub fn new(reader: R) -> Self {
        Self { decoder: MultiGzDecoder::new(reader.take(u64::MAX)), unpacked: 0 }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked > (MAX_FILE_BYTES as u64).max(MAX_EXPANSION * packed) {
            let message = format!("it unpacks to over {MAX_EXPANSION} times its size, the limit; unpack it first");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        self.decoder.read(buffer).inspect(|&length| self.unpacked += length as u64)
    }
}
