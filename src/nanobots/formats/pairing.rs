//! Pairs files into problems by their contest names, and chooses which to show when more are opened.

use super::{FileName, Role};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A file, known only by its name. `id` is the caller's way to find it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FileEntry {
    pub id: usize,
    pub name: String,
    pub role: Role,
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

    fn slot(&mut self, role: Role) -> &mut Option<FileEntry> {
        match role {
            Role::Source => &mut self.source,
            Role::Target => &mut self.target,
            Role::Trace => &mut self.trace,
        }
    }

    /// `None` if there are more files than one problem takes.
    fn from_entries(entries: &[FileEntry]) -> Option<Self> {
        let mut files = Self::default();
        for entry in entries {
            let is_rival = entry.role == Role::Trace && files.trace.is_some();
            let slot = if is_rival { &mut files.rival } else { files.slot(entry.role) };
            slot.replace(entry.clone()).is_none().then_some(())?;
        }
        Some(files)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PairingError {
    #[error("{0} has a trace but no model; open the problems as well")]
    ListedWithoutModel(String),
    #[error("{0} needs its model; open the two together")]
    TraceWithoutModel(String),
}

/// The problems that zips and large sets of loose files have brought, in order of name.
#[derive(Default)]
pub struct ProblemList(BTreeMap<String, ProblemFiles>);

impl FromIterator<FileEntry> for ProblemList {
    fn from_iter<Entries: IntoIterator<Item = FileEntry>>(entries: Entries) -> Self {
        let mut list = Self::default();
        for entry in entries {
            list.insert(entry);
        }
        list
    }
}

impl ProblemList {
    /// Returns the file that had the same role in the same problem, which this one replaces.
    pub fn insert(&mut self, entry: FileEntry) -> Option<FileEntry> {
        self.0.entry(entry.problem().to_owned()).or_default().slot(entry.role).replace(entry)
    }

    pub fn problems(&self) -> impl Iterator<Item = (&str, &ProblemFiles)> {
        self.0.iter().map(|(name, files)| (name.as_str(), files))
    }

    pub fn select(&self, name: &str) -> Result<ProblemFiles, PairingError> {
        let files = self.0.get(name).filter(|files| files.model().is_some());
        files.cloned().ok_or_else(|| PairingError::ListedWithoutModel(name.to_owned()))
    }

    /// Whether [`Self::receive`] would add these files to the list.
    pub fn would_list(loose: &[FileEntry], zipped: &[FileEntry]) -> bool {
        !zipped.is_empty() || ProblemFiles::from_entries(loose).is_none()
    }

    /// Takes newly opened files, and returns the files to show in place of `shown`.
    /// The files of a single problem are not listed. Any others are, even if the result is an error.
    pub fn receive(
        &mut self,
        shown: ProblemFiles,
        loose: Vec<FileEntry>,
        zipped: Vec<FileEntry>,
    ) -> Result<ProblemFiles, PairingError> {
        if let Some(added) = ProblemFiles::from_entries(&loose).filter(|_| zipped.is_empty()) {
            return self.complete(added, shown);
        }
        let mut names = Vec::new();
        for entry in loose.into_iter().chain(zipped) {
            names.push(entry.problem().to_owned());
            self.insert(entry);
        }
        let shown_name = shown.model().map_or("", FileEntry::problem);
        if names.iter().any(|name| name == shown_name) {
            // A zip of models alone must not cost the reader the trace that they are working on.
            let trace = self.trace_of(shown_name).or(shown.trace.clone());
            return Ok(ProblemFiles { trace, ..self.select(shown_name).unwrap_or(shown) });
        }
        let first_with_model = names.iter().min_by_key(|&name| (self.select(name).is_err(), name));
        self.select(first_with_model.map_or("", String::as_str))
    }

    /// A model keeps those shown files that belong to its problem.
    /// A trace alone takes its models from the list, or else the shown ones.
    fn complete(&self, added: ProblemFiles, shown: ProblemFiles) -> Result<ProblemFiles, PairingError> {
        let Some(name) = added.model().map(|model| model.problem().to_owned()) else {
            let trace = added.trace.as_ref();
            let models = self.select(trace.map_or("", FileEntry::problem)).unwrap_or(shown);
            if models.model().is_none() {
                return Err(PairingError::TraceWithoutModel(trace.map_or("A trace", |trace| &trace.name).to_owned()));
            }
            return Ok(ProblemFiles { source: models.source, target: models.target, ..added });
        };
        let kept = |file: Option<FileEntry>| file.filter(|file| file.problem() == name);
        Ok(ProblemFiles {
            source: added.source.or(kept(shown.source)),
            target: added.target.or(kept(shown.target)),
            trace: added.trace.or(kept(shown.trace)).or(self.trace_of(&name)),
            rival: added.rival,
        })
    }

    fn trace_of(&self, name: &str) -> Option<FileEntry> {
        self.0.get(name)?.trace.clone()
    }
}
