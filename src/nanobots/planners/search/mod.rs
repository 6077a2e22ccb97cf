//! Runs planners. `strategy` is the trait that they implement, `searcher` checks their output with the simulator,
//! and `driver` is the anytime loop that the command and the page share.

mod annotations;
mod driver;
mod options;
mod searcher;
mod strategy;

pub use annotations::{Annotations, HollowAnnotation, RegionEdit, WormsAnnotations};
pub use driver::{Budget, SearchEvent, first_plan, plan, search};
pub use options::PlanOptions;
pub use searcher::{Plan, Searcher};
pub use strategy::{Candidate, StopCheck, Strategy, Used};
