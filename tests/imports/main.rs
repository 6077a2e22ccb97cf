//! Importing, mending, drawing and exporting models.
#![allow(clippy::unwrap_used)]

mod blocks;
#[cfg(feature = "cli")]
mod convert;
mod drawing;
mod meshes;
#[path = "../support/mod.rs"]
mod support;

use cubelab::nanobots::import::{ImportError, ImportSettings, Imported, Shape};
use cubelab::nanobots::{Matrix, Region, Role, Voxel, find_defect, open};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

fn at(resolution: i32) -> ImportSettings {
    ImportSettings { resolution: Some(resolution), ..ImportSettings::default() }
}

fn read(bytes: &[u8]) -> Result<Shape, ImportError> {
    Shape::read(open(bytes, Some(Role::Target))?, &mut |_, _| {})
}

/// Whatever comes out must be well-formed.
fn try_import(bytes: &[u8], settings: ImportSettings) -> Result<Imported, ImportError> {
    let imported = read(bytes)?.import(&settings, &mut |_, _| {})?;
    assert_eq!(find_defect(&imported.model.matrix), None);
    Ok(imported)
}

fn import(bytes: &[u8], settings: ImportSettings) -> Matrix {
    try_import(bytes, settings).unwrap().model.matrix
}

fn refusal(bytes: &[u8]) -> String {
    try_import(bytes, ImportSettings::default()).err().expect("a refusal").to_string()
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
