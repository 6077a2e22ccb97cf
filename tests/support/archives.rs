//! Reads the contest's problems out of the reference data.

use cubelab::nanobots::{Problem, read_mdl};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use zip::ZipArchive;

pub fn unzip(archive: &Path, name: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    ZipArchive::new(File::open(archive).unwrap()).unwrap().by_name(name).ok()?.read_to_end(&mut bytes).unwrap();
    Some(bytes)
}

pub fn problem_from(read: impl Fn(&str) -> Option<Vec<u8>>) -> Problem {
    let model = |suffix| read(suffix).map(|bytes| read_mdl(&bytes).unwrap().matrix);
    Problem::new(model("_src.mdl"), model("_tgt.mdl")).unwrap()
}

pub fn contest_problem(data: &Path, name: &str) -> Problem {
    let archive = data.join(format!("problems{}.zip", &name[..1]));
    problem_from(|suffix| unzip(&archive, &format!("{name}{suffix}")))
}
