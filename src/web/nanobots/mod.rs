//! The page's module has what a picture needs, and the workers' module has the slow jobs.

#[cfg(feature = "nanobots")]
mod facts;
#[cfg(feature = "nanobots")]
mod files;
#[cfg(feature = "solver")]
mod imports;
#[cfg(feature = "nanobots")]
mod planning;
#[cfg(feature = "solver")]
mod plans;
#[cfg(feature = "nanobots")]
mod scene;
#[cfg(feature = "solver")]
mod traces;
#[cfg(feature = "nanobots")]
mod workbench;

use crate::nanobots::{Problem, Round, read_model};
use wasm_bindgen::JsError;

/// The models' bytes, as every call that takes a problem has them.
fn problem(source: Option<Vec<u8>>, target: Option<Vec<u8>>, is_lightning: bool) -> Result<Problem, JsError> {
    let [source, target] = [source, target].map(|bytes| bytes.map(|bytes| read_model(&bytes)).transpose());
    let problem = Problem::new(source?.map(|model| model.matrix), target?.map(|model| model.matrix))?;
    Ok(problem.in_round(if is_lightning { Round::Lightning } else { Round::Full })?)
}
