//! A worker keeps nothing between jobs, so each call is given every file in the list.

use crate::nanobots::{FileEntry, ProblemFiles, ProblemList, ProblemRow, Shown};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
pub struct PairingRequest {
    listed: Vec<FileEntry>,
    added: Vec<FileEntry>,
    shown: Shown,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Pairing {
    entries: Vec<FileEntry>,
    is_batch: bool,
    /// The files to show, or why there are none.
    #[tsify(type = "{ Ok: ProblemFiles } | { Err: string }")]
    chosen: Result<ProblemFiles, String>,
}

#[derive(Serialize, Tsify)]
pub struct ListedProblem {
    row: ProblemRow,
    /// Why it cannot be opened.
    error: Option<String>,
}

#[wasm_bindgen(js_name = pairFiles)]
pub fn pair_files(request: Ts<PairingRequest>) -> Result<Ts<Pairing>, JsError> {
    let PairingRequest { listed, added, shown } = request.to_rust()?;
    let mut list = ProblemList { entries: listed };
    let is_batch = list.is_batch(&added);
    let chosen = list.receive(added, &shown).map_err(|error| error.to_string());
    Ok(Pairing { entries: list.entries, is_batch, chosen }.into_ts()?)
}

#[wasm_bindgen(js_name = listProblems)]
pub fn list_problems(entries: Vec<Ts<FileEntry>>) -> Result<Vec<Ts<ListedProblem>>, JsError> {
    let list = ProblemList { entries: entries.iter().map(Ts::to_rust).collect::<Result<_, _>>()? };
    let listed = |row: ProblemRow| ListedProblem { error: row.open().err().map(|error| error.to_string()), row };
    list.rows().into_iter().map(|row| Ok(listed(row).into_ts()?)).collect()
}
