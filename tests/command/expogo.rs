use crate::Folder;
use crate::support::reference;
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
