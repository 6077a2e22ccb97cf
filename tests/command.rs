//! The `cubelab` command, run as a user runs it.
#![allow(clippy::unwrap_used)]

mod support;

use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use support::reference;
use tempfile::TempDir;

/// R = 3, with the voxel (1, 0, 1).
const MODEL: [u8; 5] = [3, 0, 0b100, 0, 0];
/// Fill <1,0,1>, then Halt.
const TRACE: [u8; 2] = [23 << 3 | 0b011, 0xff];

struct Folder(TempDir);

struct Outcome {
    status: i32,
    out: String,
    error: String,
}

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    fn start(&self, arguments: &str, input: Stdio) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cubelab"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// The file called `stdin`, if there is one, is the standard input.
    fn run(&self, arguments: &str) -> Outcome {
        let input = fs::File::open(self.0.path().join("stdin")).map_or(Stdio::null(), Stdio::from);
        let output = self.start(arguments, input).wait_with_output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, error }
    }
}

impl Outcome {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.error.contains(cause), "{}: {}", self.status, self.error);
    }
}

fn pipe(arguments: &str, input: &[u8]) -> Outcome {
    Folder::with(&[("stdin", input)]).run(arguments)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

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
fn tiles_move_matches_the_original_game() {
    let Some(data) = reference("tiles") else { return };
    let moves = fs::read_to_string(data.join("moves-2048.jsonl")).unwrap();
    let answers = pipe("tiles move --game 2048", moves.as_bytes()).out;
    assert_eq!(answers.lines().count(), 2000);
    for (line, answer) in moves.lines().zip(answers.lines()) {
        let expected: Value = serde_json::from_str(line).unwrap();
        assert_eq!(answer, json!({ "after": expected["after"], "points": expected["points"] }).to_string());
    }
}

#[test]
fn tiles_max_and_change_give_the_theorem_s_figures() {
    let json = |call: &str| Folder::with(&[]).run(&format!("tiles {call} --json")).json();
    assert_eq!(json("max --family moser-de-bruijn --cells 9"), json!({ "max_total": "58249" }));
    assert_eq!(json("max --family 1,5,10,25 --cells 6"), json!({ "max_total": "19" }));
    let bound = json("max --family primes --cells 5");
    assert!(bound["max_total"].is_null() && bound["at_least"].is_string());
    assert_eq!(
        json("change --family moser-de-bruijn 13"),
        json!({ "greedy": ["10", "2", "1"], "optimal": ["8", "5"] })
    );
    assert_eq!(json("change --family squares 1,000,001"), json!({ "greedy": ["1000000", "1"], "optimal": null }));
    assert!(json("change --family 1,2 99999999")["error"].as_str().unwrap().contains("more than 10000 coins"));
}

#[test]
fn tiles_autoplay_plays_every_kind_of_game_to_its_end() {
    for game in ["2048", "threes", "987", "moser-de-bruijn --merge group", "1,2,3,4 --size 3x2"] {
        let run = || {
            Folder::with(&[]).run(&format!("tiles autoplay --game {game} --games 2 --seed 5 --move-ms 0 --json")).json()
        };
        let games = run()["games"].as_array().unwrap().clone();
        assert_eq!((games.len(), &run()["games"]), (2, &json!(games)));
        assert!(
            games.iter().all(|game| ["score", "max_tile", "moves"].iter().all(|key| game[key].as_u64().unwrap() > 3))
        );
    }
}

#[test]
fn text_is_read_however_it_was_saved() {
    let calls = [
        ("expogo", "2\r\n2 3\r\n\r\n-1 -1", "Case #1: SEN\nCase #2: IMPOSSIBLE\n"),
        (
            "tiles move",
            "\r\n{\"before\":[[2,2],[0,4]],\"move\":\"left\"}\r\n",
            "{\"after\":[[4,0],[4,0]],\"points\":4}\n",
        ),
    ];
    for (call, text, answer) in calls {
        for input in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16(text)] {
            assert_eq!(pipe(call, &input).out, answer);
        }
    }
}

#[test]
fn tiles_move_answers_each_line_before_the_next_arrives() {
    let folder = Folder::with(&[]);
    let mut child = folder.start("tiles move", Stdio::piped());
    let mut answer = String::new();
    writeln!(child.stdin.as_ref().unwrap(), r#"{{"before":[[2,0],[2,0]],"move":"down"}}"#).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "{\"after\":[[0,0],[4,0]],\"points\":4}\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn wrong_text_names_its_line() {
    pipe("expogo", b"1\n2 x").assert_fails(1, "standard input: line 2: \"x\" is not a whole number");
    for (line, cause) in [
        (r#"{"before":[[2,3],[0,0]],"move":"up"}"#, "line 2: 3 is not a tile in 2048"),
        (r#"{"before":[[2,2],[0]],"move":"up"}"#, "row 2 has 1 cells"),
        (r#"{"before":[],"move":"up"}"#, "2 to 8 cells"),
        (r#"{"before":[[2,9223372036854775808],[0,0]],"move":"up"}"#, "over the limit"),
        (r#"{"before":[[2,2],[0,0]],"move":"north"}"#, "\"north\" is not a move"),
        (r#"{"before":[[2,2],[0,0]]}"#, "missing field `move` at column"),
    ] {
        pipe("tiles move", format!("\n{line}\n").as_bytes()).assert_fails(1, cause);
    }
}

#[test]
fn bots_check_gives_the_cost_or_the_fault() {
    let folder = Folder::with(&[("m", &MODEL), ("t", &TRACE), ("m.gz", &gzip(&MODEL)), ("t.gz", &gzip(&TRACE))]);
    // Two steps of 3·27 + 20, and 12 for the Fill.
    let valid = json!({ "valid": true, "energy": 214, "steps": 2, "high_steps": 0, "max_bots": 1 });
    assert_eq!(folder.run("bots check --target m t --json").json(), valid);
    assert_eq!(folder.run("bots check --target m.gz t.gz --json").json(), valid);
    assert!(folder.run("bots check --target m t").out.contains("energy  214"));

    let wrong = folder.run("bots check --source m t --json");
    wrong.assert_fails(1, "excess: 1 voxel, at (1, 0, 1)");
    assert_eq!((&wrong.json()["valid"], &wrong.json()["step"]), (&json!(false), &json!(2)));
    assert!(wrong.error.contains(wrong.json()["error"].as_str().unwrap()));
}

#[test]
fn bots_plan_writes_a_trace_that_checks() {
    let folder = Folder::with(&[("m", &MODEL)]);
    for models in ["--target m", "--source m", "--source m --target m"] {
        for options in ["", "--planner sweep --bots 1 --seconds 0.5 --seed 3 "] {
            let planned = folder.run(&format!("bots plan {models} {options}-o out.nbt --json")).json();
            assert_eq!(planned["valid"], true);
            assert_eq!(planned, folder.run(&format!("bots check {models} out.nbt --json")).json());
        }
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2, "no draft is left behind");
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_seed_and_a_fixed_amount_of_work_give_the_same_trace_on_any_number_of_cores() {
    let model = cubelab::nanobots::write_model(&cubelab::nanobots::gallery::find("umbrella").unwrap().generate());
    let folder = Folder::with(&[("m", &model)]);
    for planner in ["worms", "pillars", "best"] {
        let [one, five] = ["1", "5"].map(|cores| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_cubelab"));
            command.args(
                format!("bots plan --target m --planner {planner} --bots 7 --attempts 9 --seed 4 -o t").split(' '),
            );
            assert!(command.env("RAYON_NUM_THREADS", cores).current_dir(&folder.0).output().unwrap().status.success());
            fs::read(folder.0.path().join("t")).unwrap()
        });
        assert_eq!(one, five);
        assert!((2..=7).contains(&folder.run("bots check --target m t --json").json()["max_bots"].as_u64().unwrap()));
    }
}

#[test]
fn bots_bench_scores_a_zip_and_resumes() {
    let problems =
        zip(&[("set/FA001_tgt.mdl", &MODEL), ("FD001_SRC.MDL", &MODEL), ("__MACOSX/._FA001_tgt.mdl", b"junk")]);
    // One fill or void and Halt take 2 × (81 + 20) ± 12.
    let records = "problem,default_energy,record_energy\nFA001,1214,428\nFD001,1190,190\n";
    let standings = "problem,first,second\nFA001,428,714\nFD001,190,\n";
    let saved_by_a_spreadsheet = utf16(
        &format!("sep=;\nProblems, 2018\n{records}")
            .replace("record_energy", "Record Energy")
            .replace("428", "428.0")
            .replace(',', ";")
            .replace('\n', "\r\n;;\r\n"),
    );
    let files: [(&str, &[u8]); 4] = [
        ("p.zip", &problems),
        ("r.csv", records.as_bytes()),
        ("x.csv", &saved_by_a_spreadsheet),
        ("s.csv", standings.as_bytes()),
    ];
    let folder = Folder::with(&files);
    let bench = |more: &str| folder.run(&format!("bots bench p.zip --attempts 20 --standings s.csv -o out {more}"));
    let report = bench("--records r.csv --json").json();
    assert_eq!([&report["problems"][0]["energy"], &report["problems"][1]["energy"]], [214, 190]);
    assert_eq!([&report["score"], &report["rank"], &report["records_beaten"]], [2000, 1, 1]);
    assert!((report["means"]["all"].as_f64().unwrap() - 0.5f64.sqrt()).abs() < 1e-9);

    fs::write(folder.0.path().join("out/FD001.nbt"), [0xff]).unwrap();
    fs::write(folder.0.path().join("out/bench.txt"), include_bytes!("fixtures/bench-v1.txt")).unwrap();
    let again = bench("--records x.csv --json").json();
    assert!(again["problems"][0]["seconds"].is_null() && again["problems"][1]["seconds"].is_f64());
    assert_eq!(again["means"], report["means"]);
    let mut submission =
        zip::ZipArchive::new(fs::File::open(folder.0.path().join("out/submission.zip")).unwrap()).unwrap();
    let mut trace = Vec::new();
    std::io::copy(&mut submission.by_name("FA001.nbt").unwrap(), &mut trace).unwrap();
    assert_eq!((submission.len(), trace), (2, TRACE.to_vec()));

    assert!(bench("--records r.csv --only fa").out.contains("1000 (the best other team has 786)"));
    bench("--planner worms").assert_fails(2, "a run with other settings (--planner best");
    bench("--only FR").assert_fails(2, "no problem called FR");
    bench("--records s.csv").assert_fails(1, "no column \"record_energy\"");
    folder.run("bots bench r.csv").assert_fails(1, "not a whole zip file");
}

#[test]
fn bots_bench_goes_on_past_a_bad_model() {
    let folder = Folder::with(&[("p.zip", &zip(&[("../a_tgt.mdl", &MODEL), ("b_tgt.mdl", &MODEL[..3])]))]);
    let outcome = folder.run("bots bench p.zip --planner worms -o out");
    outcome.assert_fails(1, "1 of 2 problems could not be planned");
    assert!(outcome.out.contains("truncated") && folder.0.path().join("out/a.nbt").exists());
}

#[test]
fn bots_convert_turns_a_trace_into_text_and_back() {
    let typed = utf16("# by hand\r\nfill 1 0 1\r\n\r\nHalt");
    let with_bot = [&MODEL[..], &[1, 0, 0, 0]].concat();
    let folder = Folder::with(&[
        ("m.xmdl", &with_bot),
        ("t.nbt", &TRACE),
        ("typed", &typed),
        ("bad", b"Wait\n\nSMove <0,0,16>\n"),
    ]);
    for call in ["t.nbt t.txt", "t.txt t.txt.gz", "t.txt.gz back.nbt", "typed other", "m.xmdl m.mdl"] {
        assert_eq!(folder.run(&format!("bots convert {call}")).status, 0, "{call}");
    }
    let read = |name| fs::read(folder.0.path().join(name)).unwrap();
    assert_eq!(read("t.txt"), b"cubelab-trace 1\n1: Fill <1,0,1>\n2: Halt\n");
    assert_eq!([read("back.nbt"), read("other"), read("m.mdl")], [&TRACE[..], &TRACE, &MODEL]);
    assert_eq!(folder.run("bots check --target m.xmdl typed --lightning --json").json()["energy"], 214);
    folder.run("bots convert bad back.nbt").assert_fails(1, "bad: line 3: SMove takes an offset of 1 to 15");
    assert_eq!(read("back.nbt"), TRACE);
}

#[test]
fn bots_inspect_describes_a_model() {
    let folder = Folder::with(&[("m", &MODEL), ("corner", &[3, 1, 0, 0, 0])]);
    let expected = json!({ "resolution": 3, "voxels": 1, "well_formed": true, "hollows": 0 });
    assert_eq!(folder.run("bots inspect m --json").json(), expected);
    assert_eq!(folder.run("bots inspect corner --json").json()["well_formed"], false);
    assert!(folder.run("bots inspect corner").out.contains("no: it touches a side"));
}

#[test]
fn the_status_tells_wrong_input_from_bad_usage() {
    let endless = gzip(&[0; 1 << 20]).repeat(257);
    let files =
        [("m", &MODEL[..]), ("cut", &MODEL[..3]), ("corner", &[3, 1, 0, 0, 0]), ("r2", &[2, 0]), ("old", b"kept")];
    let packed = gzip(&MODEL);
    let folder = Folder::with(&[&files[..], &[("cut.gz", &packed[..12]), ("huge.gz", &endless)]].concat());
    for (call, status, cause) in [
        ("bots inspect cut", 1, "cut: the model is truncated"),
        ("bots inspect cut.gz", 1, "gzip data is truncated"),
        ("bots inspect huge.gz", 1, "larger than the limit of 256 MiB"),
        ("bots plan --target corner -o old", 1, "the target model is not well-formed"),
        ("bots plan --source r2 --target m -o old", 1, "resolution 2 and the target 3"),
        ("bots check --source m --lightning m", 1, "assembly only"),
        ("bots convert m out.txt", 1, "a model (.mdl), not a trace"),
        ("bots convert m out.stl", 2, "models are written as .mdl"),
        ("bots inspect absent", 2, "cannot read absent"),
        ("bots plan --target m -o absent/out", 2, "cannot write absent/out"),
        ("bots plan --target m --planner magic -o old", 2, "the planners are: sweep"),
        ("bots plan --target m --bots 41 -o old", 2, "1..=40"),
        ("bots check m", 2, "--target"),
        ("tiles move --game chess", 2, "or one of: 2048, threes, 987"),
    ] {
        folder.run(call).assert_fails(status, cause);
    }
    assert_eq!(fs::read(folder.0.path().join("old")).unwrap(), b"kept");
    assert!(folder.run("bots inspect cut --json").json()["error"].is_string());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::with(&[("cases", "2 3\n".repeat(50_000).as_bytes())]);
    let mut child = folder.start("expogo cases", Stdio::null());
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn every_command_has_help_and_a_version() {
    let folder = Folder::with(&[]);
    for call in [
        "",
        "expogo ",
        "tiles move ",
        "tiles max ",
        "tiles change ",
        "tiles autoplay ",
        "bots check ",
        "bots plan ",
        "bots inspect ",
        "bots convert ",
    ] {
        assert!(folder.run(&format!("{call}--help")).out.contains(&format!("Usage: cubelab {call}")));
        assert!(folder.run(&format!("{call}--version")).out.trim().ends_with(env!("CARGO_PKG_VERSION")));
    }
}
