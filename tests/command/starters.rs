//! The starter solvers that the site's page of rules shows. These tests need `python3` and `node`.

use crate::Folder;

const PAGE: &str = include_str!("../../www/site/pages/rules.html");

fn folder() -> Folder {
    Folder::with(&[
        ("solver.py", include_bytes!("../../www/site/pages/examples/solver.py")),
        ("solver.mjs", include_bytes!("../../www/site/pages/examples/solver.mjs")),
        ("gate.xyz", include_bytes!("../../www/site/pages/examples/rules/gate.xyz")),
    ])
}

#[test]
fn both_solvers_build_gallery_models() {
    let folder = folder();
    // Overhangs, hanging parts, sealed hollows, and flights longer than one SMove.
    for name in ["arch", "chandelier", "shells", "knot"] {
        folder.run(&format!("bots convert {name} model.xyz"));
        for solver in ["python3 solver.py", "node solver.mjs"] {
            let verdict = folder.shell(&format!("{solver} <model.xyz | cubelab bots check --target {name} -"));
            assert!(verdict.starts_with("valid\n"), "{solver} on {name}: {verdict}");
        }
    }
}

#[test]
fn the_page_s_figure_plays_what_both_solvers_print() {
    for solver in ["python3 solver.py", "node solver.mjs"] {
        let printed = folder().shell(&format!("{solver} <gate.xyz"));
        assert_eq!(printed, include_str!("../../www/site/pages/examples/rules/starter.txt"));
    }
}

#[test]
fn the_page_s_session_prints_what_it_shows() {
    let session = PAGE.split_once("<code id=\"session\">").unwrap().1.split_once("</code>").unwrap().0;
    let session = session.replace("&lt;", "<").replace("&gt;", ">");
    let (calls, shown): (Vec<&str>, Vec<&str>) = session.lines().partition(|line| line.starts_with("$ "));
    let script: Vec<&str> = calls.iter().map(|call| &call[2..]).collect();
    assert_eq!(folder().shell(&script.join(" && ")).trim_end(), shown.join("\n"));
}
