//! A worker keeps nothing between jobs, so each call is given the whole list of problems.

use crate::nanobots::{FileEntry, ProblemFiles, ProblemList};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
pub struct PairingRequest {
    listed: Vec<FileEntry>,
    shown: ProblemFiles,
    loose: Vec<FileEntry>,
    zipped: Vec<FileEntry>,
}

#[derive(Serialize, Tsify)]
pub struct Pairing {
    /// The new list, if files were added to it.
    list: Option<Vec<(String, ProblemFiles)>>,
    /// The files to show, or why there are none.
    #[tsify(type = "{ Ok: ProblemFiles } | { Err: string }")]
    chosen: Result<ProblemFiles, String>,
}

#[wasm_bindgen(js_name = pairFiles)]
pub fn pair_files(request: Ts<PairingRequest>) -> Result<Ts<Pairing>, JsError> {
    let PairingRequest { listed, shown, loose, zipped } = request.to_rust()?;
    let (mut list, grows) = (ProblemList::from_iter(listed), ProblemList::would_list(&loose, &zipped));
    let chosen = list.receive(shown, loose, zipped).map_err(|error| error.to_string());
    let list = grows.then(|| list.problems().map(|(name, files)| (name.to_owned(), files.clone())).collect());
    Ok(Pairing { list, chosen }.into_ts()?)
}

#[wasm_bindgen(js_name = selectProblem)]
pub fn select_problem(listed: Vec<Ts<FileEntry>>, name: &str) -> Result<Ts<ProblemFiles>, JsError> {
    let list: ProblemList = listed.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
    Ok(list.select(name)?.into_ts()?)
}
