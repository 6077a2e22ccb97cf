//! The simulator, planners and scoring, checked against the contest's own files and results.

use crate::archives::{contest_problem, problem_from, unzip};
use crate::support::reference;
use cubelab::nanobots::planners::{Budget, PlanOptions, Planner, least_steps, plan, score, search};
use cubelab::nanobots::{Matrix, Round, check, count_hollows, find_defect};
use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::Path;

fn table(path: &Path) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(path).unwrap();
    let mut rows = text.lines().map(|line| line.split(',').map(str::to_owned));
    let header = rows.next().unwrap();
    rows.map(|row| header.clone().zip(row).collect()).collect()
}

#[test]
fn every_rule_case_gets_its_verdict() {
    let Some(rules) = reference("nanobots/rules") else { return };
    let cases = table(&rules.join("expected.csv"));
    assert_eq!(cases.len(), 145);
    for case in cases {
        let name = &case["name"];
        let read = |suffix: &str| fs::read(rules.join(format!("{name}{suffix}"))).ok();
        match check(&problem_from(read), &read(".nbt").unwrap()) {
            Ok(summary) => assert_eq!(summary.energy.to_string(), case["energy"], "{name}"),
            Err(fault) => {
                assert_eq!(case["valid"], "false", "{name}: {fault}");
                assert!(["", &fault.step.to_string()].contains(&case["failing_step"].as_str()), "{name}: {fault}");
                assert_eq!(fault.organisers_accept, case["official_agrees"] == "false", "{name}");
            }
        }
    }
}

#[test]
fn team_traces_get_their_energy_and_steps() {
    let Some(data) = reference("nanobots") else { return };
    let traces = table(&data.join("teams/expected.csv"));
    assert_eq!(traces.len(), 28);
    for row in traces {
        let mut trace = fs::read(data.join("teams").join(&row["trace"])).unwrap();
        if row["trace"].ends_with(".gz") {
            let packed = std::mem::take(&mut trace);
            flate2::read::GzDecoder::new(packed.as_slice()).read_to_end(&mut trace).unwrap();
        }
        let problem = contest_problem(&data, &row["problem"]);
        let summary = check(&problem, &trace).unwrap();
        assert!(least_steps(&problem) <= summary.steps);
        assert_eq!([summary.energy.to_string(), summary.steps.to_string()], [&*row["energy"], &*row["steps"]]);
    }
}

#[test]
fn default_traces_get_their_energy_and_steps() {
    let Some(data) = reference("nanobots") else { return };
    let traces = table(&data.join("default-lightning.csv"));
    assert_eq!(traces.len(), 186);
    for row in traces {
        let trace = unzip(&data.join("dfltTracesL.zip"), &format!("{}.nbt", row["problem"])).unwrap();
        let problem = contest_problem(&data, &row["problem"]).in_round(Round::Lightning).unwrap();
        let summary = check(&problem, &trace).unwrap();
        assert_eq!([summary.energy.to_string(), summary.steps.to_string()], [&*row["energy"], &*row["steps"]]);
    }
}

#[test]
fn models_have_their_recorded_voxels_and_hollows() {
    let Some(data) = reference("nanobots") else { return };
    for row in table(&data.join("records.csv")) {
        let problem = contest_problem(&data, &row["problem"]);
        let model: &Matrix = if row["target_voxels"] == "0" { problem.source() } else { problem.target() };
        let found = [problem.source().count(), problem.target().count(), count_hollows(model) as u64];
        let expected = ["source_voxels", "target_voxels", "hollows"].map(|column| row[column].parse::<u64>().unwrap());
        assert_eq!((found, find_defect(model)), (expected, None), "{}", row["problem"]);
    }
}

#[test]
fn sweep_spends_the_default_energy() {
    let Some(data) = reference("nanobots") else { return };
    for row in table(&data.join("records.csv")).iter().step_by(7) {
        let problem = contest_problem(&data, &row["problem"]);
        let energy = plan(&problem, Planner::Sweep).unwrap().summary.energy;
        let difference = energy - row["default_energy"].parse::<i64>().unwrap();
        // After a rebuild, `sweep` always climbs over the model, which takes at most two more steps.
        let high_step = 30 * i64::from(problem.target().resolution()).pow(3) + 22;
        let allowed = if row["problem"].starts_with("FR") { 2 * high_step } else { 0 };
        assert!(difference.abs() <= allowed, "{}: {difference}", row["problem"]);
    }
}

#[test]
fn the_planners_meet_their_targets_on_a_sample() {
    let Some(data) = reference("nanobots") else { return };
    let records = table(&data.join("records.csv"));
    // The limits are mean energies relative to the records: the winner's for `best`, which needs only its first plans
    // to meet them, and the best lightning team's for Worms under the lightning rules.
    for (kind, planner, target) in [
        ("FA", Planner::Best, 1.019),
        ("FD", Planner::Best, 1.249),
        ("FR", Planner::Best, 1.084),
        ("FA", Planner::Worms, 4.0),
        ("LA", Planner::Worms, 1.97),
    ] {
        let rows = records.iter().filter(|row| row["problem"].starts_with(kind)).step_by(10);
        let ratio = |row: &HashMap<String, String>| {
            let round = if kind == "LA" { Round::Lightning } else { Round::Full };
            let problem = contest_problem(&data, &row["problem"]).in_round(round).unwrap();
            plan(&problem, planner).unwrap().summary.energy as f64 / row["record_energy"].parse::<f64>().unwrap()
        };
        let logs: Vec<f64> = rows.take_while(|row| row["resolution"].len() < 3).map(|row| ratio(row).ln()).collect();
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        assert!(mean < target, "{planner} on {kind}: {mean}");
    }
}

/// Each problem's energy relative to its record, after this many attempts by `best`.
fn ratios_to_records(data: &Path, names: &[&str], attempts: u32) -> Vec<f64> {
    let ratio = |row: &HashMap<String, String>| {
        let (problem, budget) = (contest_problem(data, &row["problem"]), Budget::attempts(attempts));
        let plan = search(&problem, PlanOptions::new(Planner::Best), budget, &mut |_| {}).unwrap();
        plan.summary.energy as f64 / row["record_energy"].parse::<f64>().unwrap()
    };
    table(&data.join("records.csv")).iter().filter(|row| names.contains(&row["problem"].as_str())).map(ratio).collect()
}

#[test]
fn best_keeps_its_level_of_energy() {
    let Some(data) = reference("nanobots") else { return };
    // Each limit is about 5% over today's geometric mean, to allow for the luck of the random choices.
    for (names, limit) in [
        (["FA010", "FA030", "FA050", "FA070", "FA090"], 0.42),
        (["FD050", "FD070", "FD090", "FD110", "FD130"], 0.42),
        (["FR010", "FR020", "FR030", "FR040", "FR050"], 0.30),
    ] {
        let mean = ratios_to_records(&data, &names, 20).iter().product::<f64>().powf(1.0 / names.len() as f64);
        assert!(mean < limit, "{names:?}: {mean}");
    }
}

#[test]
fn one_team_at_a_box_is_as_cheap_as_the_record() {
    let Some(data) = reference("nanobots") else { return };
    let ratios = ratios_to_records(&data, &["FA020", "FD027", "FD031", "FR012", "FR019"], 12);
    assert!(ratios.iter().all(|&ratio| ratio <= 1.0), "{ratios:?}");
}

#[test]
fn matter_is_not_kept_where_working_around_it_takes_longer() {
    let Some(data) = reference("nanobots") else { return };
    assert!(ratios_to_records(&data, &["FR031"], 0)[0] < 1.0);
}

#[test]
fn scores_put_the_teams_in_the_contest_s_order() {
    let Some(data) = reference("nanobots") else { return };
    let records = table(&data.join("records.csv"));
    for round in ["full", "lightning"] {
        let text = fs::read_to_string(data.join(format!("standings-{round}.csv"))).unwrap();
        let mut totals = Vec::new();
        for (name, energies) in text.lines().skip(1).map(|line| line.split_once(',').unwrap()) {
            let row = records.iter().find(|row| row["problem"] == name).unwrap();
            let energies: Vec<i64> = energies.split(',').map(|energy| energy.parse().unwrap()).collect();
            let points =
                score::points(row["resolution"].parse().unwrap(), row["default_energy"].parse().unwrap(), &energies);
            totals.resize(points.len(), 0);
            totals.iter_mut().zip(points).for_each(|(total, points)| *total += points);
        }
        assert!(totals.is_sorted_by(|a, b| a >= b) && totals[0] > totals[1], "{round}");
    }
}
