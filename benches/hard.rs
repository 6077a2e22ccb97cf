//! The command's time and memory on the hard models. `scripts/bench planners` runs it.
#![allow(clippy::unwrap_used)]

#[path = "../tests/support/hard_models.rs"]
mod hard_models;

use cubelab::nanobots::{Matrix, write_mdl};
use hard_models::Hard;
use std::fs;
use std::process::Command;

const CASES: [(Hard, i32); 9] = [
    (Hard::Snake, 60),
    (Hard::Hollows, 60),
    (Hard::Noise, 60),
    (Hard::Noise, 100),
    (Hard::Pitted, 100),
    (Hard::Spiral, 60),
    (Hard::Spiral, 150),
    (Hard::Corner, 250),
    (Hard::Cube, 250),
];

struct Run {
    steps: u64,
    seconds: f64,
    processor_seconds: f64,
    megabytes: f64,
}

fn main() {
    println!("First plans: processor seconds, peak MB and steps. A rebuild starts from the solid cube.");
    println!("| Model | R | Assemble | Take apart | Rebuild | Longest overrun of `--seconds` (s) |");
    for (kind, resolution) in CASES {
        let [model, cube] = [kind, Hard::Cube].map(|kind| kind.model(resolution));
        let mut overrun: f64 = 0.0;
        let cells = [[None, Some(&model)], [Some(&model), None], [Some(&cube), Some(&model)]].map(|models| {
            let Run { steps, seconds, processor_seconds, megabytes } = plan(models, 0.0);
            let budget = 1.5 * seconds + 1.0;
            overrun = overrun.max(plan(models, budget).seconds - budget);
            format!("{processor_seconds:.2} s, {megabytes:.0} MB, {steps}")
        });
        println!("| {kind:?} | {resolution} | {} | {overrun:.2} |", cells.join(" | "));
    }
}

/// Runs the command under GNU time.
fn plan(models: [Option<&Matrix>; 2], seconds: f64) -> Run {
    let (folder, mut command) = (tempfile::TempDir::new().unwrap(), Command::new("/usr/bin/time"));
    command.current_dir(&folder).args(["-f", "%e %U %S %M", env!("CARGO_BIN_EXE_cubelab")]);
    command.args(["bots", "plan", "--json", "-o", "out", "--seconds", &seconds.to_string()]);
    for (role, model) in ["source", "target"].into_iter().zip(models) {
        let Some(model) = model else { continue };
        fs::write(folder.path().join(role), write_mdl(model)).unwrap();
        command.args([&format!("--{role}"), role]);
    }
    let output = command.output().expect("the benchmarks need GNU time at /usr/bin/time");
    let timing = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{timing}");
    let figures: Vec<f64> = timing.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    Run {
        steps: report["steps"].as_u64().unwrap(),
        seconds: figures[0],
        processor_seconds: figures[1] + figures[2],
        megabytes: figures[3] / 1024.0,
    }
}
