//! The simulator against the naive one, and its fault messages.

use crate::files::open_trace;
use crate::naive::Naive;
use crate::random_runs::{TestRng, random_run};
use crate::support::reference;
use cubelab::nanobots::{Command, Matrix, Problem, Replay, Round, Rule, check, read_mdl};
use proptest::prelude::*;

fn assert_agrees_with_naive(problem: &Problem, trace: &[u8]) {
    let verdict = check(problem, trace).map(|summary| (summary.energy, summary.steps)).map_err(|fault| fault.step);
    assert_eq!(verdict, Naive::run(problem, trace), "{trace:?}");
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn random_runs_agree_with_the_naive_simulator(seed: u64) {
        let (problem, trace) = random_run(seed);
        assert_agrees_with_naive(&problem, &trace);

        let (mut naive, mut replay) = (Naive::new(&problem), Replay::new(&problem, trace));
        while let Some(next) = replay.upcoming().map(|(_, command)| command).collect::<Option<Vec<_>>>().and_then(|commands| naive.step(&commands)) {
            naive = next;
            replay.seek(replay.state().steps + 1);
            prop_assert_eq!(replay.state().energy.total(), naive.energy);
            let seeds = |bits: u64| (0..64).filter(|seed| bits >> seed & 1 == 1).collect();
            let bots = replay.state().bots.iter().map(|bot| (bot.id, (bot.position, seeds(bot.seeds))));
            prop_assert_eq!(&naive.bots, &bots.collect());
        }
        prop_assert_eq!(naive.full, replay.matrix().voxels().collect());
    }

    #[test]
    fn commands_encode_to_the_bytes_they_came_from(bytes: [u8; 4]) {
        let (mut length, mut encoded) = (0, Vec::new());
        if let Ok(command) = Command::decode(&bytes, &mut length) {
            command.encode(&mut encoded);
            prop_assert_eq!(encoded, &bytes[..length]);
        }
    }
}

#[test]
fn mutated_rule_cases_agree_with_the_naive_simulator() {
    let Some(rules) = reference("nanobots/rules") else { return };
    let files = std::fs::read_dir(&rules).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in files.filter_map(|file| file.strip_suffix(".nbt").map(str::to_owned)) {
        let read = |suffix| std::fs::read(rules.join(format!("{name}{suffix}"))).ok();
        let model = |suffix| read(suffix).map(|bytes| read_mdl(&bytes).unwrap().matrix);
        let problem = Problem::new(model("_src.mdl"), model("_tgt.mdl")).unwrap();
        let trace = read(".nbt").unwrap();
        assert_agrees_with_naive(&problem, &trace);
        let mut rng = TestRng::new(1);
        for _ in 0..trace.len().min(60) {
            let mut mutant = trace.clone();
            mutant[rng.below(trace.len())] ^= 1 << rng.below(8);
            assert_agrees_with_naive(&problem, &mutant);
        }
    }
}

#[test]
fn a_fault_gives_its_step_byte_bots_commands_and_rule() {
    let trace = open_trace("Fission 1 0 0 0 \n Wait; SMove 0 0 1 \n Fill 1 0 0; Fill 0 0 -1").unwrap().bytes;
    let fault = check(&Problem::new(None, Some(Matrix::empty(4))).unwrap(), &trace).unwrap_err();
    let expected = "step 3, byte 5, bot 1 (Fill <1,0,0>) and bot 2 (Fill <0,0,-1>): both claim the voxel (1, 0, 0)";
    assert_eq!((fault.to_string().as_str(), fault.completed_steps()), (expected, 2));
}

#[test]
fn the_lightning_rules_have_twenty_bots_and_no_voiding() {
    let problem = Problem::new(None, Some(Matrix::empty(4))).unwrap().in_round(Round::Lightning).unwrap();
    let rule = |text: &str| check(&problem, &open_trace(text).unwrap().bytes).unwrap_err().rule;
    assert_eq!(rule("Fission 1 0 0 18"), Rule::OutOfCommands(1));
    assert_eq!(rule("Fission 1 0 0 19"), Rule::TooFewSeeds { needed: 20, held: 19, is_due_to_lightning: true });
    for text in ["Void 1 0 0", "GFill 1 0 0 1 0 0", "GVoid 1 0 0 1 0 0"] {
        assert_eq!(rule(text), Rule::NotInLightning);
    }
    let source = Matrix::from_fn(4, |voxel| voxel.y == 0);
    assert!(Problem::new(Some(source), None).unwrap().in_round(Round::Lightning).is_err());
}

#[test]
fn too_few_seeds_blames_the_lightning_rules_only_if_the_full_ones_allow_the_fission() {
    let full = Problem::new(None, Some(Matrix::empty(4))).unwrap();
    let lightning = full.clone().in_round(Round::Lightning).unwrap();
    for (text, is_blamed) in [
        ("Fission 1 0 0 19", true),
        ("Fission 1 0 0 38", true),
        ("Fission 1 0 0 39", false),
        ("Fission 1 0 0 18 \n Fission 0 1 0 0; Wait", true),
        ("Fission 1 0 0 3 \n Wait; Fission 0 1 0 3", false),
        ("Fission 1 0 0 3 \n FusionS 1 0 0; FusionP -1 0 0 \n Fission 0 1 0 19", true),
    ] {
        let trace = open_trace(text).unwrap().bytes;
        let [strict, lax] = [&lightning, &full].map(|problem| check(problem, &trace).unwrap_err().to_string());
        assert!(strict.contains("too few seeds") && !lax.contains("lightning"), "{strict}");
        assert_eq!(
            (strict.contains("lightning rules"), lax.contains("too few seeds")),
            (is_blamed, !is_blamed),
            "{text}"
        );
    }
}

/// The fault's message for a text trace that is run on an empty cube.
fn explained(text: &str) -> String {
    let trace = open_trace(text).unwrap();
    trace.explain(&check(&Problem::new(None, Some(Matrix::empty(6))).unwrap(), &trace.bytes).unwrap_err())
}

#[test]
fn a_fault_names_its_line_and_the_bot_that_is_really_wrong() {
    for (text, parts) in [
        ("Wait\r\n\r\n# up\rWait; Wait\nSMove -1 0 0", &["line 5, step 4,"][..]),
        (
            "Fission 1 0 0 0\nFusionP 1 0 0\nFusionS 0 0 1",
            &["line 2,", "bot 1 (FusionP <1,0,0>) and bot 2 (FusionS <0,0,1>)"],
        ),
        (
            "Fission 1 0 0 0\nGFill 0 0 1 1 0 0; GFill 0 0 1 0 0 2",
            &["and bot 2 (GFill <0,0,1> <0,0,2>)", "needs 2 bots"],
        ),
        ("Fission 1 0 0 0\nWait\nFill 0 1 0\nWait; Wait", &["line 3, step 3,", "after Fill <0,1,0> by bot 2"]),
        ("Fill 1 0 0\nFill 1 1 0\nVoid 1 0 0\nHalt", &["line 3,", "after Void <1,0,0> by bot 1"]),
        (
            "Fill 1 0 0\nFill 1 1 0\nFission 0 0 1 0\nSMove 0 2 0; Wait\nFill 1 0 0; Void 1 0 -1\nWait; Wait",
            &["Void <1,0,-1> by bot 2"],
        ),
        ("Wait\nBytes 0\nWait\nWait", &["line 2, step 2"]),
        ("Fill 1 0 0\nHalt\n# done", &["line 2, step 2", "excess"]),
        ("Flip\nFill 1 1 0\nFlip\nHalt", &["line 3,", "after Flip by bot 1"]),
        (
            "1: Fission 1 0 0 0\n2: Wait\n3: Wait; SMove 1 0 0\n4: Wait",
            &["both claim", "Line 2 has 1 command for 2 bots"],
        ),
    ] {
        let message = explained(text);
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    // A wrong number of commands after the fault is not reported as its cause.
    assert!(!explained("1: SMove -1 0 0\n2: Wait; Wait").contains("Line"));
}
