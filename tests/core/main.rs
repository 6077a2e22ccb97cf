//! The three cores against reference data, brute force and properties.
#![allow(clippy::unwrap_used)]

mod activity;
#[path = "../support/archives.rs"]
mod archives;
mod attempt;
mod best;
mod contest;
mod expogo;
mod files;
mod hard;
#[path = "../support/hard_models.rs"]
mod hard_models;
mod models;
mod naive;
mod pairing;
mod random_models;
mod random_runs;
mod replay;
mod rules_page;
mod search;
mod simulator;
#[path = "../support/mod.rs"]
mod support;
mod theorem;
mod tiles;
mod tiles_authored;
mod tiles_game;
mod tiles_solver;
mod trace_text;
mod voxel_list;
mod worms;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2018), failure_persistence: None, ..Config::default() }
}
