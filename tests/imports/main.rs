//! Importing, mending, drawing and exporting models.
#![allow(clippy::unwrap_used)]

mod blocks;
#[cfg(feature = "cli")]
mod convert;
mod drawing;
mod meshes;
#[path = "../support/mod.rs"]
mod support;

use cubelab::nanobots::import::{ImportError, Imported, Settings, Shape};
use cubelab::nanobots::{Matrix, Region, Voxel, find_defect};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

fn at(resolution: i32) -> Settings {
    Settings { resolution: Some(resolution), ..Settings::default() }
}

/// Whatever comes out must be well-formed.
fn try_import(bytes: &[u8], settings: Settings) -> Result<Imported, ImportError> {
    let imported = Shape::read(bytes, &mut |_, _| {})?.import(&settings, &mut |_, _| {})?;
    assert_eq!(find_defect(&imported.sculpture.matrix), None);
    Ok(imported)
}

fn import(bytes: &[u8], settings: Settings) -> Matrix {
    try_import(bytes, settings).unwrap().sculpture.matrix
}

fn refusal(bytes: &[u8]) -> String {
    try_import(bytes, Settings::default()).err().expect("a refusal").to_string()
}

fn region(min: [i32; 3], max: [i32; 3]) -> Region {
    Region::between(min.into(), max.into())
}

/// A few boxes anywhere in a cube of one of these sides.
fn boxes(sides: std::ops::Range<i32>) -> impl Strategy<Value = Matrix> {
    sides.prop_flat_map(|side| {
        let corners = ([0..side, 0..side, 0..side], [0..side, 0..side, 0..side]);
        prop::collection::vec(corners, 1..6).prop_map(move |boxes| {
            Matrix::from_fn(side, |voxel: Voxel| {
                boxes.iter().filter(|(a, b)| region(*a, *b).contains(voxel)).count() % 2 == 1
            })
        })
    })
}
