//! The `cubelab` command, run as a user runs it.
#![allow(clippy::unwrap_used)]

mod bench;
mod bots;
mod expogo;
mod files;
mod models;
mod promises;
mod starters;
#[path = "../support/mod.rs"]
mod support;
mod tiles;

use serde_json::Value;
use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};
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

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cubelab"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    fn start(&self, arguments: &str, input: Stdio) -> Child {
        self.command(arguments).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs a line of Bash in which `cubelab` is the command, and gives all that it printed.
    fn shell(&self, line: &str) -> String {
        let script = format!("cubelab() {{ \"$0\" \"$@\"; }}; exec 2>&1; {line}");
        let bash =
            Command::new("bash").args(["-c", &script, env!("CARGO_BIN_EXE_cubelab")]).current_dir(&self.0).output();
        String::from_utf8(bash.unwrap().stdout).unwrap()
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
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
