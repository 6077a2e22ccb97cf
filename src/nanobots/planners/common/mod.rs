//! Data structures and algorithms that several planners use.

pub mod finished;
pub mod grid;
pub mod rng;
pub mod schedule;
pub mod shards;
pub mod sparse_grid;
pub mod support;
pub mod touching;
