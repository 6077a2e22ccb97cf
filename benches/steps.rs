//! Where the planners' bot-steps go, and how well Worms chooses its crew. `scripts/bench planners` runs it.
#![allow(clippy::unwrap_used)]

#[path = "../tests/support/archives.rs"]
mod archives;
#[path = "../tests/support/mod.rs"]
mod support;

use archives::contest_problem;
use cubelab::nanobots::planners::{Plan, PlanOptions, Planner, first_plan};
use cubelab::nanobots::{Command, MAX_BOTS, Problem};

use std::path::Path;

const SHARES: [&str; 4] = ["working", "flying", "waiting", "mustering"];

fn main() {
    let Some(data) = support::reference("nanobots") else { return };
    println!("First plans of every tenth problem: the share of 40 bots' steps");
    for (planner, kind) in
        [(Planner::Best, "FA"), (Planner::Best, "FD"), (Planner::Pillars, "FA"), (Planner::Worms, "FA")]
    {
        let all: Vec<[f64; 4]> =
            sample(&data, kind, 10, 186).map(|problem| shares(&first(&problem, planner, None))).collect();
        let mean = |index: usize| {
            format!(
                "{} {:.0}%",
                SHARES[index],
                100.0 * all.iter().map(|one| one[index]).sum::<f64>() / all.len() as f64
            )
        };
        println!("{planner} on {kind}: {}", [0, 1, 2, 3].map(mean).join(", "));
    }

    let regrets: Vec<f64> = sample(&data, "FA", 3, 60).map(|problem| regret(&problem)).collect();
    let mean = (regrets.iter().map(|regret| regret.ln()).sum::<f64>() / regrets.len() as f64).exp();
    let worst = regrets.iter().copied().fold(1.0, f64::max);
    println!(
        "Worms' crew against the best of all 40, on {} models: {mean:.3} on average, {worst:.3} at worst",
        regrets.len()
    );
}

fn sample(data: &Path, kind: &str, stride: usize, last: u32) -> impl Iterator<Item = Problem> {
    (1..=last).step_by(stride).map(move |number| contest_problem(data, &format!("{kind}{number:03}")))
}

fn first(problem: &Problem, planner: Planner, crew: Option<u8>) -> Plan {
    first_plan(problem, PlanOptions { crew, ..PlanOptions::new(planner) }, &mut |_| {}).unwrap()
}

/// Mustering is splitting, fusing, and not being there.
fn shares(plan: &Plan) -> [f64; 4] {
    let (mut counts, mut offset) = ([0.0; 4], 0);
    while let Ok(command) = Command::decode(&plan.trace, &mut offset) {
        match command {
            Command::Single(..) | Command::Group { .. } => counts[0] += 1.0,
            Command::SMove(_) | Command::LMove(..) => counts[1] += 1.0,
            Command::Wait => counts[2] += 1.0,
            _ => {}
        }
    }
    let all = f64::from(plan.summary.steps) * f64::from(MAX_BOTS);
    counts[3] = all - counts.iter().sum::<f64>();
    counts.map(|count| count / all)
}

/// The energy with the crew that Worms chooses, over the least with any.
fn regret(problem: &Problem) -> f64 {
    let energy = |crew| first(problem, Planner::Worms, crew).summary.energy as f64;
    energy(None) / (1..=MAX_BOTS).map(|crew| energy(Some(crew))).fold(f64::MAX, f64::min)
}
