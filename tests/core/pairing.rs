//! Which files are shown together, as more are opened.

use cubelab::nanobots::{FileEntry, FileName, ProblemFiles, ProblemList, Role, Shown};
use proptest::prelude::*;

const PROBLEMS: &str = "p/A_tgt.mdl p/B_tgt.mdl p/C_src.mdl p/C_tgt.mdl";

#[derive(Default)]
struct Figure {
    list: ProblemList,
    shown: Shown,
}

impl Figure {
    /// Shows a model that is not in the list, as one from the gallery is.
    fn on_pagoda() -> Self {
        let files = ProblemFiles { target: Some(entry(usize::MAX, "pagoda")), ..ProblemFiles::default() };
        Self { shown: Shown { files, is_trace_valid: false }, ..Self::default() }
    }

    /// A path with a folder is in a zip. Returns the paths of the files on show, or the error.
    fn open(&mut self, paths: &str) -> String {
        let added = (self.list.entries.len()..).zip(paths.split_whitespace()).map(|(id, path)| entry(id, path));
        match self.list.receive(added.collect(), &self.shown) {
            Ok(files) => self.shown.files = files,
            Err(error) => return error.to_string(),
        }
        describe(&self.shown.files)
    }

    fn rows(&self) -> Vec<String> {
        self.list.rows().iter().map(|row| describe(&row.files)).collect()
    }
}

fn entry(id: usize, path: &str) -> FileEntry {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let role = FileName::parse(name).role.unwrap_or(Role::Target);
    FileEntry { id, name: name.into(), role, folder: folder.into(), opened_with: None }
}

fn describe(ProblemFiles { source, target, trace, rival }: &ProblemFiles) -> String {
    let paths =
        [source, target, trace, rival].into_iter().flatten().map(|file| format!("{}{}", file.folder, file.name));
    paths.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_files_of_one_problem_add_up() {
    let mut figure = Figure::default();
    assert_eq!(figure.open("R.nbt"), "R.nbt needs its model; open the two together");
    assert_eq!(figure.open("R_src.mdl"), "R_src.mdl R.nbt");
    assert_eq!(figure.open("R_tgt.mdl"), "R_src.mdl R_tgt.mdl R.nbt");
    assert_eq!(figure.open("a.nbt b.nbt.txt"), "R_src.mdl R_tgt.mdl a.nbt b.nbt.txt");
    assert_eq!(figure.open("A_tgt.mdl"), "A_tgt.mdl");
    assert_eq!(figure.open("mine.nbt B.vox"), "B.vox mine.nbt");
    assert_eq!(figure.rows()[..3], ["A_tgt.mdl", "B.vox mine.nbt", "R_src.mdl R_tgt.mdl R.nbt"]);
}

#[test]
fn of_several_problems_the_first_with_a_trace_is_shown() {
    let mut figure = Figure::default();
    assert_eq!(figure.open("C.nbt C_tgt.mdl A.nbt B_tgt.mdl"), "C_tgt.mdl C.nbt");
    assert_eq!(figure.rows(), ["A.nbt", "B_tgt.mdl", "C_tgt.mdl C.nbt"]);
    assert!(figure.list.rows()[0].open().unwrap_err().to_string().starts_with("A has a trace but no model"));
    assert_eq!(figure.open("A_src.mdl"), "A_src.mdl A.nbt", "a model finds its listed trace");
    assert_eq!(figure.open("C.nbt.txt"), "C_tgt.mdl C.nbt.txt", "a trace finds its listed model");
}

#[test]
fn a_zip_keeps_the_problem_on_show() {
    let mut figure = Figure::default();
    assert!(figure.open("z/Z.nbt").starts_with("Z has a trace but no model"));
    figure.open("C_tgt.mdl C.nbt.txt");
    assert_eq!(figure.open(PROBLEMS), "p/C_src.mdl C_tgt.mdl C.nbt.txt");
    assert_eq!(figure.open("t/A.nbt t/C.nbt"), "p/C_src.mdl C_tgt.mdl t/C.nbt");
    assert_eq!(figure.open("L_tgt.mdl l/L.nbt l/M.nbt"), "L_tgt.mdl l/L.nbt");
}

#[test]
fn a_trace_and_its_model_are_shown_together_whichever_comes_first() {
    for (models, trace, expected) in [
        (PROBLEMS, "B.nbt", "p/B_tgt.mdl B.nbt"),
        (PROBLEMS, "t/B.nbt t/C.nbt", "p/B_tgt.mdl t/B.nbt"),
        ("thing.mdl", "mine.nbt", "thing.mdl mine.nbt"),
    ] {
        for order in [vec![models, trace], vec![trace, models], vec![&format!("{models} {trace}")]] {
            let mut figure = Figure::on_pagoda();
            let shown: Vec<String> = order.iter().map(|paths| figure.open(paths)).collect();
            assert_eq!(shown.last().unwrap(), expected, "{order:?}");
            assert!(figure.rows().contains(&expected.to_owned()), "its row has the trace too");
        }
    }
}

#[test]
fn a_trace_that_works_stays_with_its_model() {
    let mut figure = Figure::on_pagoda();
    figure.open("mine.nbt");
    figure.shown.is_trace_valid = true;
    assert_eq!(figure.open("thing.mdl"), "thing.mdl");
}

#[test]
fn only_traces_of_the_same_problem_are_raced() {
    let mut figure = Figure::default();
    figure.open(PROBLEMS);
    assert_eq!(figure.open("C.nbt B.nbt"), "p/B_tgt.mdl B.nbt");
    assert_eq!(figure.rows()[2], "p/C_src.mdl p/C_tgt.mdl C.nbt");
    assert_eq!(figure.open("A.nbt A.nbt.txt"), "p/A_tgt.mdl A.nbt A.nbt.txt");
}

#[test]
fn files_of_the_same_name_each_get_a_row() {
    let mut figure = Figure::default();
    figure.open("F.stl F.obj F.vox");
    figure.open("p/A_tgt.mdl t/old/A.nbt t/new/A.nbt");
    assert_eq!(figure.rows(), ["p/A_tgt.mdl t/new/A.nbt", "p/A_tgt.mdl t/old/A.nbt", "F.obj", "F.stl", "F.vox"]);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn every_file_has_a_row_and_the_order_makes_no_difference(
        batches in Just(vec![PROBLEMS, "A.nbt", "B.nbt C.nbt", "t/A.nbt t/x/A.nbt", "C_src.mdl", "F.stl F.obj"]).prop_shuffle()
    ) {
        let [mut in_turn, mut at_once] = [(); 2].map(|()| Figure::on_pagoda());
        for paths in &batches {
            in_turn.open(paths);
        }
        at_once.open(&batches.join(" "));
        prop_assert_eq!(in_turn.rows(), at_once.rows());
        let rows = in_turn.rows().join(" ");
        prop_assert!(batches.join(" ").split(' ').all(|path| rows.split(' ').any(|listed| listed == path)));
    }
}
