use crate::files::{kind_of, open_trace};
use crate::random_runs::random_run;
use cubelab::nanobots::{Draft, FileKind, Listing, Matrix, Problem, Voxel, is_unfinished, write_trace_text};
use proptest::prelude::*;

const VERSION_1: &str = include_str!("../fixtures/trace-text-v1.txt");

fn as_text(trace: &[u8]) -> String {
    let mut text = Vec::new();
    write_trace_text(trace, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn version_1_reads_and_writes_as_released() {
    // Worked out from the contest's table of encodings.
    let bytes = [
        0xfd, 0x75, 5, 0x14, 0x1b, 0xec, 0x33, 0x53, 0xba, 0x51, 40, 15, 50, 0xb0, 35, 35, 25, 0x3f, 0x9e, 0xfe, 0xff,
        20, 255,
    ];
    assert_eq!(open_trace(VERSION_1).unwrap().bytes, bytes);
    assert!(as_text(&bytes).lines().eq(VERSION_1.lines().filter(|line| !line.starts_with('#'))));
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_bytes_come_back_unchanged(seed: u64, tail: Vec<u8>) {
        for trace in [[random_run(seed).1, tail.clone()].concat(), tail] {
            let text = as_text(&trace);
            prop_assert_eq!(kind_of(text.as_bytes()), Some(FileKind::TraceText));
            prop_assert_eq!(open_trace(&text).unwrap().bytes, trace);
        }
    }
}

#[test]
fn text_is_read_however_it_was_typed() {
    for text in [
        "\u{feff}cubelab-trace 1\r\n1: SMove <0,-1,0>\r\n2: Halt\r\n",
        "# mine: a test\n\nsmove 0 −1 0 # down\rHALT",
        "\tSMove(+0, -1, 0);;Halt;",
    ] {
        assert_eq!(kind_of(text.as_bytes()), Some(FileKind::TraceText), "{text:?}");
        assert_eq!(open_trace(text).unwrap().bytes, [0x24, 14, 0xff], "{text:?}");
    }
}

#[test]
fn errors_name_their_line() {
    for (text, cause) in [
        ("Wait\nJump", "line 2: \"Jump\" is not a command"),
        ("Wait\rWait\r\nJump", "line 3: \"Jump\""),
        ("Wait\n\nWait; SMove <1,1,0>", "line 3: SMove takes an offset of 1 to 15 along one axis"),
        ("Fill <1,1,1>", "line 1: Fill takes a near offset"),
        ("Fill <2,0,0>", "line 1: Fill takes"),
        ("GVoid <1,0,0> <31,0,0>", "line 1: GVoid takes"),
        ("LMove <1,0,0> <0,6,0>", "line 1: LMove takes"),
        ("Fission <1,0,0> 256", "line 1: Fission takes"),
        ("SMove <99999999999,0,0>", "line 1: SMove takes"),
        ("Halt 1", "line 1: Halt takes nothing"),
        ("cubelab-trace 2", "line 1: this is version \"2\""),
        (&"Wait;".repeat(300_000), "line 1 is longer than the limit"),
    ] {
        let message = open_trace(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_part_of_a_long_listing_is_what_was_written() {
    let pair = |step: usize| format!("SMove <{},0,0>; Fission <0,1,0> {}", 1 + step % 15, step % 251);
    let cycle = |step| [pair(step), "FusionP <0,1,0>; Wait; FusionS <0,-1,0>".to_owned()];
    let mut lines = vec!["Fission <1,0,0> 9".to_owned()];
    lines.extend((0..600).flat_map(cycle));
    // The last step lacks a command.
    lines.extend(["Flip".to_owned(), format!("Bytes{}", " 244".repeat(16)), "Bytes 1 2".to_owned()]);
    let text = lines.join("\n") + "\n";
    let listing = Listing::new(open_trace(&text).unwrap().bytes);
    assert_eq!((listing.steps(), listing.line_count()), (1202, 1204));
    for start in 0..1210 {
        assert!(listing.lines(start..start + 3).eq(lines.iter().skip(start).take(3).cloned()), "{start}");
    }
    assert_eq!([listing.text(text.len() - 1), listing.text(text.len())], [None, Some(text)]);
}

#[test]
fn a_trace_is_unfinished_wherever_it_is_cut() {
    // The Fission's second byte is also Halt's.
    let trace = open_trace("Fission 1 0 0 255; GFill 0 1 0 5 0 0; SMove 0 0 3; Halt").unwrap().bytes;
    assert!((0..trace.len()).all(|length| is_unfinished(&trace[..length])));
    assert!(!is_unfinished(&trace) && !is_unfinished(&[0xff, 0xfe]) && !is_unfinished(&[0xfe, 244, 0]));
}

#[test]
fn a_draft_runs_up_to_its_first_fault_and_names_that_line() {
    let problem = Problem::new(None, Some(Matrix::from_fn(4, |voxel| voxel == Voxel::new(1, 0, 1)))).unwrap();
    assert_eq!(Draft::new("# mine\nFill 1 0 1\nHalt").check(&problem).unwrap().steps, 2);
    for (text, line, steps, cause) in [
        ("", 1, 0, "the trace is empty"),
        ("# mine\nHop", 2, 0, "line 2: \"Hop\" is not a command"),
        ("Wait\r\n\r\nWait; Fill 1 0\r\nHalt", 3, 1, "line 3: Fill takes a near offset"),
        ("Fill 1 0 1\nHalt\nx", 3, 2, "line 3: \"x\""),
        ("Wait\nFill 1 0 1\n\n# next", 2, 2, "ends without Halt"),
        ("Wait\nSMove -1 0 0\nHop", 2, 1, "line 2, step 2"),
        ("Wait\nFill 1 1 0\nWait\nHalt", 2, 2, "step 2 left matter floating"),
        ("Wait\nHalt\n", 2, 2, "missing: 1 voxel"),
        ("Fission 1 0 0 0\nWait\nFusionP 1 0 0; FusionS -1 0 0", 3, 1, "Line 2 has 1 command for 2 bots"),
    ] {
        let wrong = Draft::new(text).check(&problem).unwrap_err();
        assert_eq!((wrong.line, wrong.fault.completed_steps()), (line, steps), "{text:?}");
        assert!(wrong.message.contains(cause), "{}", wrong.message);
    }
}

#[test]
fn a_draft_s_steps_may_share_lines_or_span_them() {
    let draft = Draft::new("# mine\nWait; Fission 1 0 0 0\n\nWait\n# second bot\nWait\nWait; Wait\nWait\nHop\nWait");
    assert_eq!(draft.step_lines(), [[2, 2], [2, 2], [4, 6], [7, 7], [8, 8]]);
}
