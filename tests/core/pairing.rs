//! Which files are shown together, as more are opened.

use cubelab::nanobots::{FileEntry, FileName, ProblemFiles, ProblemList};

/// A reader's figure, which starts empty.
#[derive(Default)]
struct Figure {
    list: ProblemList,
    shown: ProblemFiles,
}

impl Figure {
    /// Opens loose and zipped files. Returns the names of the source, target, trace and rival on show, or the error.
    fn open(&mut self, loose: &str, zipped: &str) -> String {
        let entries = |names: &str| {
            let entry = |name: &str| FileEntry { id: 0, name: name.into(), role: FileName::parse(name).role.unwrap() };
            names.split_whitespace().map(entry).collect()
        };
        match self.list.receive(self.shown.clone(), entries(loose), entries(zipped)) {
            Ok(files) => self.shown = files,
            Err(error) => return error.to_string(),
        }
        let ProblemFiles { source, target, trace, rival } = &self.shown;
        [source, target, trace, rival].map(|file| file.as_ref().map_or("-", |file| &file.name)).join(" ")
    }

    fn listed(&self) -> Vec<&str> {
        self.list.problems().map(|(name, _)| name).collect()
    }
}

#[test]
fn the_files_of_one_problem_add_up_and_are_not_listed() {
    let mut figure = Figure::default();
    assert_eq!(figure.open("R.nbt", ""), "R.nbt needs its model; open the two together");
    assert_eq!(figure.open("R_src.mdl", ""), "R_src.mdl - - -");
    assert_eq!(figure.open("R.nbt", ""), "R_src.mdl - R.nbt -");
    assert_eq!(figure.open("R_tgt.mdl", ""), "R_src.mdl R_tgt.mdl R.nbt -");
    assert_eq!(figure.open("a.nbt b.nbt.txt", ""), "R_src.mdl R_tgt.mdl a.nbt b.nbt.txt");
    assert_eq!(figure.open("A_tgt.mdl", ""), "- A_tgt.mdl - -");
    assert_eq!(figure.open("mine.nbt B.vox", ""), "- B.vox mine.nbt -");
    assert!(figure.listed().is_empty());
}

#[test]
fn more_files_than_a_problem_takes_are_listed_and_the_first_with_a_model_is_shown() {
    let mut figure = Figure::default();
    assert_eq!(figure.open("C.nbt C_tgt.mdl A.nbt B_tgt.mdl", ""), "- B_tgt.mdl - -");
    assert_eq!(figure.listed(), ["A", "B", "C"]);
    assert_eq!(figure.list.select("C").unwrap().trace.unwrap().name, "C.nbt");
    assert!(figure.list.select("A").unwrap_err().to_string().starts_with("A has a trace but no model"));
    assert_eq!(figure.open("A_src.mdl", ""), "A_src.mdl - A.nbt -", "a model finds its listed trace");
    assert_eq!(figure.open("C.nbt.txt", ""), "- C_tgt.mdl C.nbt.txt -", "a trace finds its listed model");
}

#[test]
fn a_zip_keeps_the_problem_on_show() {
    let mut figure = Figure::default();
    assert!(figure.open("", "Z.nbt").starts_with("Z has a trace but no model"));
    assert_eq!(figure.listed(), ["Z"]);
    figure.open("B_tgt.mdl B.nbt.txt", "");
    assert_eq!(figure.open("", "A_tgt.mdl B_src.mdl B_tgt.mdl"), "B_src.mdl B_tgt.mdl B.nbt.txt -");
    assert_eq!(figure.open("", "A.nbt B.nbt"), "B_src.mdl B_tgt.mdl B.nbt -");
    assert_eq!(figure.open("L_tgt.mdl", "L.nbt M.nbt"), "- L_tgt.mdl L.nbt -");
}
