use crate::{Folder, MODEL, TRACE, utf16};
use std::fs;
use std::io::Write;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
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
            .replace("1214", "1,214")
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
    fs::write(folder.0.path().join("out/bench.txt"), include_bytes!("../fixtures/bench-v1.txt")).unwrap();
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
fn bots_bench_reads_standings_with_a_row_for_each_team() {
    let standings = "publicID,timestamp,probNum,energy,score\n07,1,FA001,428,9\n07,1,total,428,9\n12,1,FA001,714,5\n";
    let twice = format!("{standings}12,2,FA001,700,5\n");
    let problems = zip(&[("FA001_tgt.mdl", &MODEL)]);
    let folder = Folder::with(&[("p.zip", &problems), ("s.csv", standings.as_bytes()), ("t.csv", twice.as_bytes())]);
    assert_eq!(folder.run("bots bench p.zip --standings s.csv --json").json()["means"]["all"], 0.5);
    assert!(folder.run("bots bench p.zip --standings s.csv").out.contains("1 of 3"));
    folder.run("bots bench p.zip --standings t.csv").assert_fails(1, "line 5: FA001 is listed twice");
}

#[test]
fn the_organisers_standings_give_the_same_report_as_a_table_of_them() {
    let Some(data) = crate::support::reference("nanobots") else { return };
    let [theirs, table] = ["full_standings_final.csv.gz", "standings-full.csv"].map(|name| {
        let mut command = Folder::with(&[]).command("bots bench --only FA001,FD020,FR001 --planner worms --json");
        let output = command.current_dir(&data).args(["problemsF.zip", "--standings", name]).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        ["means", "score", "rank"].map(|key| report[key].clone())
    });
    assert!(theirs == table && theirs[2].is_u64(), "{theirs:?} {table:?}");
}

#[test]
fn bots_bench_goes_on_past_a_bad_model() {
    let folder = Folder::with(&[("p.zip", &zip(&[("../a_tgt.mdl", &MODEL), ("b_tgt.mdl", &MODEL[..3])]))]);
    let outcome = folder.run("bots bench p.zip --planner worms -o out");
    outcome.assert_fails(1, "1 of 2 problems could not be planned");
    assert!(outcome.out.contains("truncated") && folder.0.path().join("out/a.nbt").exists());
}

#[test]
fn bots_bench_refuses_what_would_unpack_without_end() {
    let names: Vec<String> = (0..20_001).map(|number| format!("{number}.txt")).collect();
    let mut crowd = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    names.iter().for_each(|name| crowd.start_file(name, stored).unwrap());
    let folder = Folder::with(&[
        ("crowd.zip", &crowd.finish().unwrap().into_inner()),
        ("large.zip", &zip(&[("a.mdl", &vec![0; 3 << 20])])),
        ("long.csv", &vec![b'\n'; 17 << 20]),
    ]);
    folder.run("bots bench crowd.zip").assert_fails(1, "over 20000 files");
    assert!(folder.run("bots bench large.zip").out.contains("larger than the limit of 2 MiB"));
    folder.run("bots bench large.zip --records long.csv").assert_fails(1, "larger than the limit of 16 MiB");
}
