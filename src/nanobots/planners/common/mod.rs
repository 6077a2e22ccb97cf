//! Data structures and algorithms that several planners use.

pub mod grid;
pub mod rng;
pub mod schedule;
pub mod shards;
pub mod support;
