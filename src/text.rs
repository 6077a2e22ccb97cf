//! The one place where bytes become text.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, to valid UTF-8 without the mark.
/// Malformed bytes become U+FFFD, so a file in any other encoding keeps its ASCII.
/// Read it through a buffer: a read of under four bytes can lose part of the last character.
pub fn decode(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(reader)
}

/// [`decode`] for bytes in memory.
pub fn decode_all(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
