//! What the site's page of rules says and shows, against the simulator.

use crate::files::open_trace;
use crate::naive::Naive;
use cubelab::nanobots::{Content, Matrix, Problem, Replay, Role, Round, check, open, read_mdl};
use std::fs;

const PAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/site/pages");

fn read(path: &str) -> String {
    fs::read_to_string(format!("{PAGES}/{path}")).unwrap()
}

/// What lies between each `start` in `text` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn number(text: &str) -> i64 {
    text.replace('−', "-").replace([',', ' '], "").parse().unwrap()
}

fn empty(resolution: i32) -> Problem {
    Problem::new(None, Some(Matrix::empty(resolution))).unwrap()
}

/// For each step that can be played: what the field, the bots and the commands cost.
fn costs(problem: &Problem, trace: &[u8]) -> Vec<[i64; 3]> {
    let mut replay = Replay::new(problem, trace.to_vec());
    while replay.index_more() {}
    let cost = |step| {
        let (before, bots) = (replay.state().energy, 20 * replay.state().bots.len() as i64);
        replay.seek(step);
        let after = replay.state().energy;
        let field = after.low_field + after.high_field - before.low_field - before.high_field;
        [field, bots, after.total() - before.total() - field - bots]
    };
    let steps = check(problem, trace).map_or_else(|fault| fault.completed_steps(), |summary| summary.steps);
    (1..=steps).map(cost).collect()
}

#[test]
fn every_figure_ends_as_the_page_says_and_each_step_costs_what_its_row_says() {
    let page = read("rules.html");
    let sections = between(&page, "<section", "</section>");
    assert_eq!(sections.len(), page.matches("<cubelab-nanobots").count());
    for section in sections {
        let attribute = |name| between(section, &format!(" {name}=\""), "\"").first().copied();
        let model = |name| {
            let content = open(read(attribute(name)?).as_bytes(), Some(Role::Target));
            Some(content.and_then(Content::into_model).unwrap().matrix)
        };
        let round = if attribute("rules") == Some("lightning") { Round::Lightning } else { Round::Full };
        let problem = Problem::new(model("source"), model("model")).unwrap().in_round(round).unwrap();
        let name = attribute("trace").unwrap();
        let (text, trace) = (read(name), open_trace(read(name)).unwrap().bytes);
        match (check(&problem, &trace), attribute("data-fault")) {
            (Ok(summary), None) => assert_eq!(Naive::run(&problem, &trace), Ok((summary.energy, summary.steps))),
            (Err(fault), Some(message)) => assert!(fault.to_string().contains(message), "{name}: {fault}"),
            (verdict, _) => panic!("{name}: {verdict:?}"),
        }
        assert_eq!(section.contains("Wrong"), attribute("data-fault").is_some(), "{name}");

        let Some(listed) = attribute("data-trace") else { continue };
        let stated = between(&text, "# ", "\n").into_iter().map(|sum| {
            let terms: Vec<i64> = sum.replace('−', "+ −").split('+').map(number).collect();
            [terms[0], terms[1], terms[2..].iter().sum()]
        });
        assert_eq!((listed, stated.collect()), (name, costs(&problem, &trace)));
    }
}

#[test]
fn every_stated_cost_and_range_is_the_simulator_s() {
    let last = |resolution, text: &str| *costs(&empty(resolution), &open_trace(text).unwrap().bytes).last().unwrap();
    let cost = |text: &str| last(10, text)[2];
    let runs = |problem: &Problem, text: String| open_trace(text).is_ok_and(|it| !costs(problem, &it.bytes).is_empty());
    let greatest = |holds: &dyn Fn(i64) -> bool| (1..=255).filter(|&number| holds(number)).max().unwrap();
    let most_bots = |problem: Problem| 2 + greatest(&|seeds| runs(&problem, format!("Fission 1 0 0 {seeds}")));
    let is_command = |text: String| open_trace(text).is_ok();
    let fact = |name| match name {
        "resolution" => greatest(&|side| {
            read_mdl(&[vec![side as u8], vec![0; (side as usize).pow(3).div_ceil(8)]].concat()).is_ok()
        }),
        "near" => (0..125)
            .filter(|n| is_command(format!("Fill {} {} {}", n / 25 - 2, n / 5 % 5 - 2, n % 5 - 2)))
            .count() as i64,
        "short" => greatest(&|length| is_command(format!("LMove {length} 0 0 0 -{length} 0"))),
        "long" => greatest(&|length| is_command(format!("SMove 0 0 {length}"))),
        "far" => greatest(&|length| is_command(format!("GFill 1 0 0 {length} -{length} {length}"))),
        "bots" => most_bots(empty(3)),
        "lightning-bots" => most_bots(empty(3).in_round(Round::Lightning).unwrap()),
        "low" => last(10, "Wait")[0] / 1000,
        "high" => last(10, "Flip; Wait")[0] / 1000,
        "field-100" => last(100, "Wait")[0],
        "bot" => check(&empty(10), &[0xff]).unwrap().energy - last(10, "Halt")[0],
        "free" => ["Wait", "Flip", "Halt"].map(|text| cost(text).abs()).iter().sum(),
        "move" => cost("SMove 7 0 0") / 7,
        "leg" => cost("LMove 2 0 0 0 1 0") - cost("LMove 1 0 0 0 1 0"),
        "turn" => 2 * cost("LMove 1 0 0 0 1 0") - cost("LMove 2 0 0 0 2 0"),
        "fill" => cost("Fill 1 0 0"),
        "refill" => cost("Fill 1 0 0; Fill 1 0 0"),
        "void" => cost("Fill 1 0 0; Void 1 0 0"),
        "revoid" => cost("Void 1 0 0"),
        "fission" => cost("Fission 1 0 0 0"),
        "fusion" => cost("Fission 1 0 0 0; FusionP 1 0 0; FusionS -1 0 0"),
        _ => panic!("nothing checks the fact {name}"),
    };
    let page = read("rules.html");
    let stated = between(&page, "data-fact=\"", "</b");
    assert!(stated.len() > 30);
    for (name, value) in stated.iter().map(|text| text.split_once('"').unwrap()) {
        assert_eq!(number(value.trim_start().trim_start_matches('>')), fact(name), "{name}");
    }
}

#[test]
fn each_example_has_the_bytes_that_are_shown_and_they_fit_its_layout() {
    let page = read("rules.html");
    let rows: Vec<&str> = between(&page, "<tr>", "</tr>").into_iter().filter(|row| row.contains("data-bits")).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let [command, layout, bits] =
            ["<code>", "data-layout>", "data-bits>"].map(|start| between(row, start, "</code")[0]);
        let bytes = open_trace(command.replace("&lt;", "<").replace("&gt;", ">")).unwrap().bytes;
        assert_eq!(bytes.iter().map(|byte| format!("{byte:08b}")).collect::<Vec<_>>().join(" "), bits);
        let fits = |(wanted, bit): (char, char)| wanted == bit || wanted.is_alphabetic();
        assert!(layout.len() == bits.len() && layout.chars().zip(bits.chars()).all(fits), "{command}");
    }
}
