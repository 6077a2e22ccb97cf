//! A trace as text that is being edited, and so may not parse. It runs as far as its first line that does not.

use super::listing::Cursor;
use crate::nanobots::{Fault, Problem, Rule, Summary, Trace, TraceLines, TraceTextError, check};

pub struct Draft {
    /// The commands before any syntax error.
    pub bytes: Vec<u8>,
    lines: TraceLines,
    syntax_error: Option<TraceTextError>,
}

/// The first thing that is wrong with a draft.
#[derive(Debug)]
pub struct DraftFault {
    /// Counted from 1.
    pub line: u64,
    pub message: String,
    /// Where the run stops.
    pub fault: Box<Fault>,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        let (mut bytes, mut lines) = (Vec::new(), TraceLines::default());
        // Whoever parts commands with semicolons gives each step of several bots a line, numbered or not.
        let has_step_lines = text.contains(';');
        let syntax_error = text.lines().flat_map(|line| line.split('\r')).find_map(|line| {
            let is_step = has_step_lines && lines.bots() > 1;
            lines.read(line, is_step, &mut bytes).err()
        });
        Self { bytes, lines, syntax_error }
    }

    /// For each step, the first and the last line that has a command of it.
    pub fn step_lines(&self) -> Vec<[u64; 2]> {
        let (mut cursor, mut lines) = (Cursor::START, self.lines.of_commands());
        std::iter::from_fn(|| {
            let mut own = lines.by_ref().take(cursor.advance(&self.bytes, drop));
            let first = own.next()?;
            Some([first, own.last().unwrap_or(first)])
        })
        .collect()
    }

    pub fn check(self, problem: &Problem) -> Result<Summary, DraftFault> {
        let Self { bytes, lines, syntax_error } = self;
        let at_syntax_error =
            |error: TraceTextError, fault| DraftFault { line: lines.count() + 1, message: error.to_string(), fault };
        match (check(problem, &bytes), syntax_error) {
            (Ok(summary), None) => Ok(summary),
            (Ok(Summary { steps, .. }), Some(error)) => {
                let (offset, rule) = (bytes.len(), Rule::AfterHalt(0));
                let fault = Fault { step: steps, offset, culprits: Vec::new(), rule, organisers_accept: false };
                Err(at_syntax_error(error, Box::new(fault)))
            }
            (Err(fault), Some(error)) if matches!(fault.rule, Rule::Empty | Rule::OutOfCommands(_)) => {
                Err(at_syntax_error(error, fault))
            }
            (Err(fault), _) => {
                let line = lines.line_of(&bytes, fault.cause_offset()).or_else(|| lines.of_commands().last());
                let message = Trace { bytes, lines: Some(lines) }.explain(&fault);
                Err(DraftFault { line: line.unwrap_or(1), message, fault })
            }
        }
    }
}
