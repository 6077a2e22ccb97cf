//! Data structures and algorithms that several planners use.

pub mod chance;
pub mod footing;
pub mod grid;
pub mod shards;
pub mod site;
