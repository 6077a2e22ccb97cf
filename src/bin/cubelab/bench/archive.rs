//! The contest's zips: problems in, and a submission out.

use crate::failure::Failure;
use crate::files::{self, Input};
use cubelab::nanobots::{FileName, Problem, Round, entry_name, read_model};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const MAX_ENTRIES: usize = 20_000;
/// No `.mdl` file is longer, so a zip of a few megabytes cannot unpack to terabytes.
const MAX_MODEL_BYTES: usize = 2 << 20;

pub struct Archive {
    zip: ZipArchive<Cursor<std::sync::Arc<[u8]>>>,
    /// For each problem, the places in the zip of its source and its target.
    problems: BTreeMap<String, [Option<usize>; 2]>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let wrong = |cause: String| Failure::wrong(files::name(path), cause);
        let mut zip = ZipArchive::new(Cursor::new(Input::open(path)?.bytes()?.into()))
            .map_err(|cause| wrong(format!("this is not a whole zip file ({cause})")))?;
        if zip.len() > MAX_ENTRIES {
            return Err(wrong(format!("it holds over {MAX_ENTRIES} files, the limit")));
        }
        let mut problems = BTreeMap::<String, [Option<usize>; 2]>::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|cause| wrong(cause.to_string()))?;
            if let Some((name, role)) = name_and_role(&String::from_utf8_lossy(entry.name_raw()))
                && problems.entry(name.clone()).or_default()[role].replace(index).is_some()
            {
                return Err(wrong(format!("it has two models for the same part of {name}")));
            }
        }
        if problems.is_empty() {
            return Err(wrong("it has no models, which are named like FA001_tgt.mdl".to_owned()));
        }
        Ok(Self { zip, problems })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.problems.keys().map(String::as_str)
    }

    /// A problem named like LA001 has the lightning round's rules.
    pub fn problem(&self, name: &str) -> Result<Problem, String> {
        let read = |index: usize| {
            let (mut zip, mut bytes) = (self.zip.clone(), Vec::new());
            let entry = zip.by_index(index).map_err(|cause| cause.to_string())?;
            let length = entry.take(MAX_MODEL_BYTES as u64 + 1).read_to_end(&mut bytes);
            if length.map_err(|cause| cause.to_string())? > MAX_MODEL_BYTES {
                return Err(format!("a model is {}", files::too_large(MAX_MODEL_BYTES)));
            }
            read_model(&bytes).map(|model| model.matrix).map_err(|cause| cause.to_string())
        };
        let [source, target] = self.problems[name].map(|index| index.map(read).transpose());
        let is_lightning = name.strip_prefix("LA").is_some_and(|number| number.parse::<u32>().is_ok());
        let round = if is_lightning { Round::Lightning } else { Round::Full };
        Problem::new(source?, target?).and_then(|problem| problem.in_round(round)).map_err(|cause| cause.to_string())
    }
}

/// The role is 0 for a source and 1 for a target. Folders are ignored, so a name cannot lead out of the output's.
fn name_and_role(path: &str) -> Option<(String, usize)> {
    let file = entry_name(path).filter(|file| files::has_extension(Path::new(file), "mdl"))?;
    let FileName { problem, .. } = FileName::parse(file);
    Some((problem.to_owned(), usize::from(!file[problem.len()..].eq_ignore_ascii_case("_src.mdl"))))
}

/// Zips the traces of these problems, which are in `folder`.
pub fn write_submission(folder: &Path, names: &[&str]) -> Result<(), Failure> {
    files::write(&folder.join("submission.zip"), |out| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for name in names.iter().map(|name| format!("{name}.nbt")) {
            zip.start_file(&name, SimpleFileOptions::default())?;
            zip.write_all(&std::fs::read(folder.join(name))?)?;
        }
        io::copy(&mut zip.finish()?.into_inner().as_slice(), out).map(drop)
    })
}
