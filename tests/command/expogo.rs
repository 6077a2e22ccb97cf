use crate::Folder;
use crate::support::reference;
use serde_json::json;
use std::fs;

#[test]
fn expogo_answers_every_code_jam_case() {
    let Some(data) = reference("expogo") else { return };
    let mut cases = 0;
    for set in ["sample", "set1", "set2", "set3"] {
        let input = fs::read(data.join(format!("{set}.in"))).unwrap();
        let expected = fs::read_to_string(data.join(format!("{set}.ans"))).unwrap();
        assert_eq!(Folder::with(&[("cases", &input)]).run("expogo cases").out, expected);
        cases += expected.lines().count();
    }
    assert_eq!(cases, 284);
}

#[test]
fn expogo_solves_and_explains_one_point() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("expogo --to -2,-3").out, "NWS\n");
    let steps = folder.run("expogo --to 2,3 --explain").out;
    for part in [
        "SEN\nReachable in 3 jumps",
        "1. S  The target is at (2, 3)",
        "leaves (1, 1), an even sum",
        "two ones",
        "x 010\n        y 100",
    ] {
        assert!(steps.contains(part), "{part} in {steps}");
    }
    assert!(folder.run("expogo --to 1,1 --explain").out.starts_with("IMPOSSIBLE\nOut of reach: x + y is even"));
    folder.run("expogo --to 1.5,2").assert_fails(2, "\"1.5\" is not a whole number");
}

#[test]
fn expogo_gives_json_for_a_point_for_cases_and_for_an_error() {
    let folder = Folder::with(&[("cases", b"3\n2 3\n1 1\n0 0\n"), ("wrong", b"2 x\n")]);
    assert_eq!(folder.run("expogo --to 2,3 --json").out, "{\"path\":\"SEN\"}\n");
    assert_eq!(folder.run("expogo --to 1,1 --json").json(), json!({ "path": null }));
    let cases = json!({ "cases": [{ "path": "SEN" }, { "path": null }, { "path": "" }] });
    assert_eq!(folder.run("expogo cases --json").json(), cases);
    let explained = folder.run("expogo --to 2,3 --explain --json").json();
    assert_eq!(["halving", "bits"].map(|method| explained[method].as_array().unwrap().len()), [3, 3]);
    let wrong = folder.run("expogo wrong --json");
    wrong.assert_fails(1, wrong.json()["error"].as_str().unwrap());
}
