use crate::{Folder, MODEL, TRACE, gzip, utf16};
use serde_json::json;
use std::fs;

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
    for (models, least_steps) in [("--target m", 2), ("--source m", 2), ("--source m --target m", 1)] {
        for options in ["", "--planner sweep --bots 1 --seconds 0.5 --seed 3 "] {
            let mut planned = folder.run(&format!("bots plan {models} {options}-o out.nbt --json")).json();
            assert_eq!(planned.as_object_mut().unwrap().remove("least_steps"), Some(json!(least_steps)));
            assert_eq!(planned["valid"], true);
            assert_eq!(planned, folder.run(&format!("bots check {models} out.nbt --json")).json());
        }
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2, "no temporary file is left behind");
}

#[test]
fn a_seed_and_a_fixed_amount_of_work_give_the_same_trace_on_any_number_of_cores() {
    let model = cubelab::nanobots::write_mdl(&cubelab::nanobots::gallery::find("umbrella").unwrap().generate());
    let folder = Folder::with(&[("m", &model)]);
    for (planner, work) in
        [("worms", "attempts 9"), ("pillars", "attempts 9"), ("best", "attempts 9"), ("best", "seconds 0")]
    {
        let [one, five] = ["1", "5"].map(|cores| {
            let call = format!("bots plan --target m --planner {planner} --bots 7 --{work} --seed 4 -o t");
            assert!(folder.command(&call).env("RAYON_NUM_THREADS", cores).output().unwrap().status.success());
            fs::read(folder.0.path().join("t")).unwrap()
        });
        assert_eq!(one, five);
        assert!((2..=7).contains(&folder.run("bots check --target m t --json").json()["max_bots"].as_u64().unwrap()));
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_planning() {
    // The model floats, so planning would fail with another status.
    let folder = Folder::with(&[("m", &[3, 0, 0b10_0000, 0, 0])]);
    folder.run("bots plan --target m -o out").assert_fails(1, "not well-formed");
    for output in ["missing/out", ".", "m/out", "new/", &"x".repeat(300)] {
        folder.run(&format!("bots plan --target m -o {output}")).assert_fails(2, "cannot write");
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_the_search_and_the_best_plan_is_written() {
    for (signal, budget) in [("INT", "--seconds 3000"), ("TERM", "--attempts 4000000")] {
        let folder = Folder::with(&[]);
        let child =
            folder.start(&format!("bots plan --target pagoda {budget} -o t --json"), std::process::Stdio::null());
        // The command catches SIGTERM, which is signal 15, from the moment that it has a plan.
        let is_listening = || {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(caught.trim(), 16).unwrap() >> 14 & 1 == 1
        };
        assert!((0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            is_listening()
        }));
        folder.shell(&format!("kill -{signal} {}", child.id()));
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Interrupted"));
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(folder.run("bots check --target pagoda t --json").json()["energy"], report["energy"]);
    }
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
fn bots_check_says_when_the_names_do_not_match() {
    let files: [(&str, &[u8]); 4] =
        [("FR001_tgt.mdl", &MODEL), ("FR001.nbt", &TRACE), ("FA002.nbt", &[0xff]), ("FA003.nbt", &TRACE)];
    let check = |trace: &str| Folder::with(&files).run(&format!("bots check --target FR001_tgt.mdl {trace}"));
    check("FR001.nbt").assert_fails(0, "was run without FR001_src.mdl");
    check("FA002.nbt").assert_fails(1, "FA002.nbt is named for FA002, but was run on FR001_tgt.mdl");
    assert_eq!(check("FA003.nbt").error, "");
}

#[test]
fn bots_check_says_where_the_time_went() {
    // The voxel that step 3 fills floats until step 5 voids it.
    let trace = b"Flip\nFission 1 0 0 0\nFill 0 1 1; Wait\nWait; SMove 1 0 0\nVoid 0 1 1; SMove -1 0 0
        FusionP 1 0 0; FusionS -1 0 0\nFlip\nFill 1 0 1\nHalt";
    let folder = Folder::with(&[("m", &MODEL), ("t", trace), ("corner", &[3, 2, 0, 0, 0]), ("u", b"Fill 0 0 1; Halt")]);
    let mut report = folder.run("bots check --target m t --profile --json").json();
    let profile = report.as_object_mut().unwrap().remove("profile").unwrap();
    assert_eq!(report, folder.run("bots check --target m t --json").json());
    assert_eq!(profile["bot_steps"], json!({ "working": 3, "flying": 2, "waiting": 5, "mustering": 3 }));
    assert_eq!(profile["bots"][1], json!({ "id": 2, "working": 0, "flying": 2, "waiting": 1, "mustering": 1 }));
    let high = json!({ "needed": 2, "needless": 4, "needless_energy": 4 * 27 * 27, "needed_steps": [[4, 5]] });
    assert_eq!(profile["high"], high);
    let planned = folder.run("bots plan --target m --seconds 0 -o out --json").json();
    assert_eq!(profile["planner"]["energy"], planned["energy"]);
    let ratio = report["energy"].as_f64().unwrap() / planned["energy"].as_f64().unwrap();
    assert!((profile["planner"]["ratio"].as_f64().unwrap() - ratio).abs() < 1e-9);

    let text = folder.run("bots check --target m t --profile").out;
    assert!(text.starts_with(&folder.run("bots check --target m t").out));
    assert!(text.contains("step    1       9\nbot 1   .+#.#+.#.\nbot 2     .--+\nHigh     hhHHhh\n"), "{text}");
    assert!(text.contains("floating matter: 2 (4-5)"), "{text}");

    assert!(folder.run("bots check --target corner u --profile").out.contains("no plan to compare it with"));
    folder.run("bots check --source m t --profile").assert_fails(1, "excess");
}
