//! STL, binary and text. stl_io is given normalised batches, because it would take any header that begins with "solid" for
//! text, and it is stricter about text than the programs that write it.

use super::mesh::{Mesh, Triangle, check_triangle_count};
use super::{ImportError, Progress, counted};
use crate::nanobots::formats::{STL_HEADER_BYTES, STL_TRIANGLE_BYTES, stl_triangle_count};
use std::io::{self, Cursor};

const FORMAT: &str = "STL";
const BATCH_BYTES: usize = 20_000 * STL_TRIANGLE_BYTES;

fn read_batch(batch: &[u8], triangles: &mut Vec<Triangle>) -> Result<(), ImportError> {
    let mut read = || {
        for triangle in stl_io::create_stl_reader(&mut Cursor::new(batch))? {
            triangles.push(triangle?.vertices.map(|vertex| vertex.0));
        }
        io::Result::Ok(())
    };
    read().map_err(|cause| {
        let cause: String = cause.to_string().chars().take(120).collect();
        ImportError::Damaged {
            format: FORMAT,
            detail: format!("facet {} cannot be read ({cause})", triangles.len() + 1),
        }
    })?;
    check_triangle_count(triangles.len())
}

pub(super) fn read_binary(bytes: &[u8], progress: Progress) -> Result<Mesh, ImportError> {
    let count = stl_triangle_count(bytes).unwrap_or(0);
    let body = bytes.get(STL_HEADER_BYTES..).unwrap_or_default();
    let body = body.get(..count * STL_TRIANGLE_BYTES).ok_or_else(|| ImportError::Truncated {
        format: FORMAT,
        detail: format!(
            "it promises {}, but has {}",
            counted(count as u64, "triangle"),
            body.len() / STL_TRIANGLE_BYTES
        ),
    })?;
    check_triangle_count(count)?;
    let mut triangles = Vec::with_capacity(count);
    for batch in body.chunks(BATCH_BYTES) {
        progress("Reading", triangles.len() as f32 / count as f32);
        let length = (batch.len() / STL_TRIANGLE_BYTES) as u32;
        read_batch(&[&[0; STL_HEADER_BYTES - 4][..], &length.to_le_bytes(), batch].concat(), &mut triangles)?;
    }
    Mesh::new(triangles, FORMAT)
}

pub(super) fn read_text(text: &str, progress: Progress) -> Result<Mesh, ImportError> {
    const BATCH_HEADER: &str = "solid batch\n";
    let begins = |line: &str, word: &str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let last_word =
        lines().rev().find(|line| ["endsolid", "end solid", "facet", "solid"].iter().any(|word| begins(line, word)));
    if !last_word.is_some_and(|line| begins(line, "end")) {
        return Err(ImportError::Truncated { format: FORMAT, detail: "it stops before \"endsolid\"".to_owned() });
    }
    let (mut triangles, mut batch, mut is_in_solid) = (Vec::new(), BATCH_HEADER.to_owned(), false);
    let mut flush = |batch: &mut String| {
        batch.make_ascii_lowercase();
        read_batch((std::mem::replace(batch, BATCH_HEADER.to_owned()) + "endsolid\n").as_bytes(), &mut triangles)
    };
    for line in lines() {
        if begins(line, "solid") || begins(line, "endsolid") || begins(line, "end solid") {
            is_in_solid = begins(line, "solid");
        } else if begins(line, "facet") {
            if batch.len() > BATCH_BYTES {
                progress("Reading", (line.as_ptr().addr() - text.as_ptr().addr()) as f32 / text.len() as f32);
                flush(&mut batch)?;
            }
            // Normals are not needed, and some programs write them as "nan".
            batch.push_str("facet normal 0 0 0\n");
        } else if is_in_solid && !begins(line, "color") {
            batch.extend([line, "\n"]);
        }
    }
    flush(&mut batch)?;
    Mesh::new(triangles, FORMAT)
}
