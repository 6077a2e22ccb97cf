use crate::files::{kind_of, open_trace};
use crate::random_runs::random_run;
use cubelab::nanobots::{FileKind, write_trace_text};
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
