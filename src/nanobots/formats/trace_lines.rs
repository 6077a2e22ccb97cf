//! Where a trace's commands stood in its text, so that a fault can name its line.

use crate::nanobots::{Command, Fault};
use serde::{Deserialize, Serialize};

/// An ordinary text needs a run for each change in the number of bots.
const MAX_RUNS: usize = 1 << 20;

/// A numbered line that does not have one command for each bot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct Miscount {
    line: u64,
    commands: u32,
    bots: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TraceLines {
    /// The commands on each line, run-length encoded as (lines, commands on each).
    runs: Vec<(u64, u32)>,
    lines: u64,
    /// The number of bots after the lines so far.
    bots: u32,
    miscount: Option<Miscount>,
    /// The length of the trace so far, in bytes.
    length: usize,
    /// The first line with bytes that are no command, and where in the trace it begins.
    garbled: Option<(u64, usize)>,
}

impl Default for TraceLines {
    fn default() -> Self {
        Self { runs: Vec::new(), lines: 0, bots: 1, miscount: None, length: 0, garbled: None }
    }
}

impl TraceLines {
    /// Records the next line, given as its encoded commands.
    pub(super) fn push(&mut self, bytes: &[u8], is_numbered: bool) {
        let (mut offset, mut commands, bots) = (0, 0, self.bots);
        self.lines += 1;
        while offset < bytes.len() {
            let Ok(command) = Command::decode(bytes, &mut offset) else {
                self.garbled.get_or_insert((self.lines, self.length));
                break;
            };
            commands += 1;
            self.bots = self.bots.saturating_add_signed(command.bots_gained());
        }
        self.length += bytes.len();
        if is_numbered && commands > 0 && commands != bots {
            self.miscount.get_or_insert(Miscount { line: self.lines, commands, bots });
        }
        let is_full = self.runs.len() >= MAX_RUNS;
        match self.runs.last_mut() {
            _ if is_full => {}
            Some((lines, each)) if *each == commands => *lines += 1,
            _ => self.runs.push((1, commands)),
        }
    }

    pub(in crate::nanobots) fn count(&self) -> u64 {
        self.lines
    }

    pub(in crate::nanobots) fn bots(&self) -> u32 {
        self.bots
    }

    /// The line of each command.
    pub(in crate::nanobots) fn of_commands(&self) -> impl Iterator<Item = u64> {
        let counts = self.runs.iter().flat_map(|&(lines, each)| (0..lines).map(move |_| each as usize));
        (1..).zip(counts).flat_map(|(line, commands)| std::iter::repeat_n(line, commands))
    }

    /// The fault's message, with its line. It also names an earlier line with the wrong number of commands,
    /// since that shifts all later commands to other bots.
    pub(super) fn explain(&self, fault: &Fault, trace: &[u8]) -> String {
        let line = self.line_of(trace, fault.cause_offset());
        let place = line.map_or_else(String::new, |line| format!("line {line}, "));
        let miscount = self.miscount.filter(|miscount| line.is_none_or(|line| miscount.line <= line));
        let hint = miscount.map_or_else(String::new, |Miscount { line, commands, bots }| {
            let plural = |count| if count == 1 { "" } else { "s" };
            format!(". Line {line} has {commands} command{} for {bots} bot{}", plural(commands), plural(bots))
        });
        format!("{place}{fault}{hint}")
    }

    pub(in crate::nanobots) fn line_of(&self, trace: &[u8], offset: usize) -> Option<u64> {
        if let Some((line, _)) = self.garbled.filter(|&(_, start)| start <= offset) {
            return Some(line);
        }
        let (mut at, mut before, mut line) = (0, 0, 1);
        while at < offset {
            Command::decode(trace, &mut at).ok()?;
            before += 1;
        }
        for &(lines, each) in &self.runs {
            if before < lines * u64::from(each) {
                return Some(line + before / u64::from(each));
            }
            (before, line) = (before - lines * u64::from(each), line + lines);
        }
        None
    }
}
