//! Planners turn a problem into a trace. `docs/planners.md` explains the algorithms.
//!
//! Callers use `plan`, `first_plan` or `search`, which run any planner in `registry` and return only traces that
//! the simulator has accepted. The page's WebAssembly module does no planning, so it compiles only the first five
//! modules here.

mod activity;
mod bound;
mod limits;
mod registry;
mod validation;

pub use activity::{Activity, ActivityLog, Stretch, Topic};
pub use bound::least_steps;
pub use limits::{default_seconds, search_memory};
pub use registry::{Planner, UnknownPlanner};
pub use validation::{PlanError, validate_problem};

#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
mod best;
#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
mod common;
#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
mod optimiser;
#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
pub mod score;
#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
mod search;
#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
mod sweep;
#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
mod worms;

#[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
pub use {
    common::shards::{ShardAxis, Sharding},
    search::{
        Annotations, Budget, HollowAnnotation, Plan, PlanOptions, RegionEdit, SearchEvent, Searcher, WormsAnnotations,
        first_plan, plan, search,
    },
};
