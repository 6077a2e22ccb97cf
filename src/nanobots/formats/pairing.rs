//! Pairs files into problems by their contest names, and chooses which to show when more are opened.
//!
//! The list depends only on which files there are, and not on the order in which they came.

use super::{FileName, Role};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// A file, known only by its name and place. `id` is the caller's way to find it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FileEntry {
    pub id: usize,
    pub name: String,
    pub role: Role,
    /// The zip and the folders in it, or empty for a loose file.
    pub folder: String,
    /// For a file that was opened with a model of another name, that model's problem.
    pub opened_with: Option<String>,
}

impl FileEntry {
    pub fn problem(&self) -> &str {
        FileName::parse(&self.name).problem
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProblemFiles {
    pub source: Option<FileEntry>,
    pub target: Option<FileEntry>,
    pub trace: Option<FileEntry>,
    /// A second trace, to race against the first.
    pub rival: Option<FileEntry>,
}

impl ProblemFiles {
    fn model(&self) -> Option<&FileEntry> {
        self.target.as_ref().or(self.source.as_ref())
    }

    fn entries(&self) -> impl Iterator<Item = &FileEntry> {
        [&self.source, &self.target, &self.trace, &self.rival].into_iter().flatten()
    }

    /// `None` if there are more files than one problem takes.
    fn from_entries(entries: &[FileEntry]) -> Option<Self> {
        let mut files = Self::default();
        for entry in entries {
            let slot = match entry.role {
                Role::Source => &mut files.source,
                Role::Target => &mut files.target,
                Role::Trace if files.trace.is_none() => &mut files.trace,
                Role::Trace => &mut files.rival,
            };
            slot.replace(entry.clone()).is_none().then_some(())?;
        }
        Some(files)
    }
}

/// One way to show a problem. A problem has a row for each of its models, and for each of their traces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProblemRow {
    pub name: String,
    pub files: ProblemFiles,
}

impl ProblemRow {
    pub fn open(&self) -> Result<ProblemFiles, PairingError> {
        let files = self.files.model().map(|_| self.files.clone());
        files.ok_or_else(|| PairingError::ListedWithoutModel(self.name.clone()))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PairingError {
    #[error("{0} has a trace but no model; open the problems as well")]
    ListedWithoutModel(String),
    #[error("{0} needs its model; open the two together")]
    TraceWithoutModel(String),
}

/// What is on show when more files are opened. Its files need not be in the list.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    pub files: ProblemFiles,
    pub is_trace_valid: bool,
}

/// Every file that has been opened.
#[derive(Default)]
pub struct ProblemList {
    pub entries: Vec<FileEntry>,
}

impl ProblemList {
    /// In order of name.
    pub fn rows(&self) -> Vec<ProblemRow> {
        let mut problems: BTreeMap<&str, Vec<&FileEntry>> = BTreeMap::new();
        for model in self.entries.iter().filter(|entry| entry.role != Role::Trace) {
            problems.entry(model.opened_with.as_deref().unwrap_or(model.problem())).or_default().push(model);
        }
        for trace in self.entries.iter().filter(|entry| entry.role == Role::Trace) {
            let has_own_model = problems.get(trace.problem()).is_some_and(|files| files[0].role != Role::Trace);
            let name = trace.opened_with.as_deref().filter(|_| !has_own_model).unwrap_or(trace.problem());
            problems.entry(name).or_default().push(trace);
        }
        let rows = |(name, entries): (&str, _)| {
            let name = name.to_owned();
            combinations(entries).into_iter().map(move |files| ProblemRow { name: name.clone(), files })
        };
        problems.into_iter().flat_map(rows).collect()
    }

    /// Whether these files, opened together, are more than one problem's.
    pub fn is_batch(&self, added: &[FileEntry]) -> bool {
        let Some(files) = ProblemFiles::from_entries(added) else { return true };
        let has_model = |trace: &&FileEntry| {
            added
                .iter()
                .chain(&self.entries)
                .any(|entry| entry.role != Role::Trace && entry.problem() == trace.problem())
        };
        let mut problems: Vec<&str> =
            files.trace.iter().chain(&files.rival).filter(has_model).map(FileEntry::problem).collect();
        problems.extend(files.model().map(FileEntry::problem));
        problems.windows(2).any(|pair| pair[0] != pair[1]) || added.iter().any(|entry| !entry.folder.is_empty())
    }

    /// Lists newly opened files, even if the result is an error, and returns the files to show.
    pub fn receive(&mut self, mut added: Vec<FileEntry>, shown: &Shown) -> Result<ProblemFiles, PairingError> {
        added.sort_by(|a, b| a.name.cmp(&b.name));
        let one_problem = ProblemFiles::from_entries(&added).filter(|_| !self.is_batch(&added));
        self.entries.extend(added.iter().cloned());
        let Some(files) = one_problem else { return self.choose_row(&added, &shown.files) };
        let files = self.complete(files, shown)?;
        if let Some(name) = files.model().filter(|model| self.has(model)).map(FileEntry::problem) {
            for entry in self.entries.iter_mut().filter(|entry| files.entries().any(|file| file.id == entry.id)) {
                entry.opened_with = (entry.problem() != name).then(|| name.to_owned());
            }
        }
        Ok(files)
    }

    fn has(&self, file: &FileEntry) -> bool {
        self.entries.iter().any(|entry| entry.id == file.id)
    }

    /// Of the rows that the new files are in, the one that the reader most likely wants.
    fn choose_row(&self, added: &[FileEntry], shown: &ProblemFiles) -> Result<ProblemFiles, PairingError> {
        let ids: BTreeSet<usize> = added.iter().map(|entry| entry.id).collect();
        let is_new = |entry: &FileEntry| ids.contains(&entry.id);
        let shown_name = shown.model().map(FileEntry::problem);
        let rank = |row: &ProblemRow| {
            let has_trace = |test: &dyn Fn(&FileEntry) -> bool| row.files.trace.as_ref().is_some_and(test);
            let reasons = [
                row.files.model().is_some(),
                has_trace(&|trace| is_new(trace) && trace.folder.is_empty()),
                has_trace(&|trace| shown.trace.as_ref().is_some_and(|shown| shown.id == trace.id)),
                shown_name == Some(&row.name),
                has_trace(&is_new),
                row.files.trace.is_some(),
            ];
            Reverse(reasons)
        };
        let rows = self.rows().into_iter().filter(|row| row.files.entries().any(is_new));
        let row = rows.min_by_key(rank).ok_or_else(|| PairingError::TraceWithoutModel("A trace".to_owned()))?;
        let files = row.open()?;
        // A zip of models alone must not cost the reader the trace that they are working on.
        let kept = shown.trace.clone().filter(|_| shown_name == Some(&row.name));
        Ok(ProblemFiles { trace: files.trace.or(kept), ..files })
    }

    /// Adds to one problem's files whatever is missing: from those on show, or else from the list.
    fn complete(&self, added: ProblemFiles, shown: &Shown) -> Result<ProblemFiles, PairingError> {
        let rows = self.rows();
        let listed = |name: &str| rows.iter().find(|row| row.name == name).and_then(|row| row.open().ok());
        let Some(name) = added.model().map(FileEntry::problem) else {
            let shown_name = shown.files.model().map(FileEntry::problem);
            let names = added.entries().map(FileEntry::problem).filter(|&name| Some(name) != shown_name);
            let models = names.filter_map(listed).next().unwrap_or_else(|| shown.files.clone());
            if models.model().is_none() {
                return Err(PairingError::TraceWithoutModel(
                    added.trace.map_or("A trace".to_owned(), |trace| trace.name),
                ));
            }
            return Ok(ProblemFiles { source: models.source, target: models.target, ..added });
        };
        let listed = listed(name).unwrap_or_default();
        let kept = |file: &Option<FileEntry>| file.clone().filter(|file| file.problem() == name);
        // A trace that failed for want of a model was opened for this one.
        let waiting = shown.files.trace.clone().filter(|trace| {
            let is_in_row = |row: &&ProblemRow| row.files.trace.as_ref().is_some_and(|other| other.id == trace.id);
            !shown.is_trace_valid && rows.iter().find(is_in_row).is_some_and(|row| row.files.model().is_none())
        });
        Ok(ProblemFiles {
            source: added.source.clone().or(kept(&shown.files.source)).or(listed.source),
            target: added.target.clone().or(kept(&shown.files.target)).or(listed.target),
            trace: added.trace.clone().or(kept(&shown.files.trace)).or(listed.trace).or(waiting),
            rival: added.rival.clone(),
        })
    }
}

/// The rows of one problem. Where there is a choice, a file goes with those in its own folder.
fn combinations(mut entries: Vec<&FileEntry>) -> Vec<ProblemFiles> {
    entries.sort_by_key(|entry| (&entry.folder, &entry.name));
    let [sources, targets, traces] = [Role::Source, Role::Target, Role::Trace]
        .map(|role| entries.iter().copied().filter(|entry| entry.role == role).collect::<Vec<_>>());
    let partner = |model: &FileEntry, others: &[&FileEntry]| {
        others.iter().find(|other| other.folder == model.folder).or(others.first()).map(|&other| other.clone())
    };
    let models = |source, target| ProblemFiles { source, target, trace: None, rival: None };
    let mut pairs: Vec<ProblemFiles> =
        targets.iter().map(|&target| models(partner(target, &sources), Some(target.clone()))).collect();
    for source in sources {
        if pairs.iter().all(|pair| pair.source.as_ref() != Some(source)) {
            pairs.push(models(Some(source.clone()), partner(source, &targets)));
        }
    }
    if pairs.is_empty() {
        pairs.push(ProblemFiles::default());
    }
    let is_beside = |trace: &FileEntry, pair: &ProblemFiles| pair.entries().any(|model| model.folder == trace.folder);
    let rows_of = |pair: &ProblemFiles| {
        let suits = |trace: &&&FileEntry| is_beside(trace, pair) || !pairs.iter().any(|other| is_beside(trace, other));
        let with_trace = |&trace: &&FileEntry| ProblemFiles { trace: Some(trace.clone()), ..pair.clone() };
        let rows: Vec<ProblemFiles> = traces.iter().filter(suits).map(with_trace).collect();
        if rows.is_empty() { vec![pair.clone()] } else { rows }
    };
    pairs.iter().flat_map(rows_of).collect()
}
