//! A trace as lines of text, a step to a line, without running it. Any part of a long trace can be listed at once.

use crate::nanobots::{Command, DecodeError};
use std::fmt::Write;
use std::ops::Range;

const STEPS_PER_MARK: usize = 256;
const BYTES_PER_LINE: usize = 16;

/// The start of a step.
#[derive(Clone, Copy)]
pub(in crate::nanobots) struct Cursor {
    offset: usize,
    bots: i32,
}

impl Cursor {
    pub const START: Self = Self { offset: 0, bots: 1 };

    /// Moves past a step, or as much of one as can be decoded, and returns how many commands that was.
    pub fn advance(&mut self, trace: &[u8], mut on_command: impl FnMut(Command)) -> usize {
        let (mut count, mut bots, mut end) = (0, self.bots, self.offset);
        while count < self.bots
            && let Ok(command) = Command::decode(trace, &mut end)
        {
            on_command(command);
            (count, bots, self.offset) = (count + 1, bots + command.bots_gained(), end);
        }
        // A wrong trace can claim any number of bots, and must still get lines of a readable length.
        self.bots = bots.clamp(1, 255);
        count as usize
    }

    /// The next step as text, or `None` after the last.
    pub fn next_line(&mut self, trace: &[u8]) -> Option<String> {
        let mut line = String::new();
        let count = self.advance(trace, |command| {
            let separator = if line.is_empty() { "" } else { "; " };
            // Writing to a string cannot fail.
            let _ = write!(line, "{separator}{command}");
        });
        (count > 0).then_some(line)
    }

    /// The lines for what follows the last step, which is no command, without the first `skipped` of them.
    pub fn byte_lines(self, trace: &[u8], skipped: usize) -> impl Iterator<Item = String> {
        let line = |bytes: &[u8]| format!("Bytes {}", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(" "));
        trace[self.offset..].chunks(BYTES_PER_LINE).skip(skipped).map(line)
    }
}

/// Line `n`, counted from 0, is step `n + 1`. Bytes that are no command follow the steps.
pub struct Listing {
    trace: Vec<u8>,
    marks: Vec<Cursor>,
    steps: usize,
    end: Cursor,
}

impl Listing {
    pub fn new(trace: Vec<u8>) -> Self {
        let (mut end, mut marks, mut steps) = (Cursor::START, vec![Cursor::START], 0usize);
        while end.advance(&trace, drop) > 0 {
            steps += 1;
            if steps.is_multiple_of(STEPS_PER_MARK) {
                marks.push(end);
            }
        }
        Self { trace, marks, steps, end }
    }

    /// It counts those after a fault too.
    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn line_count(&self) -> usize {
        self.steps + (self.trace.len() - self.end.offset).div_ceil(BYTES_PER_LINE)
    }

    pub fn lines(&self, range: Range<usize>) -> impl Iterator<Item = String> {
        let first = range.start.min(self.steps);
        let mut cursor = self.marks[first / STEPS_PER_MARK];
        for _ in 0..first % STEPS_PER_MARK {
            cursor.advance(&self.trace, drop);
        }
        let steps = std::iter::from_fn(move || cursor.next_line(&self.trace));
        steps.chain(self.end.byte_lines(&self.trace, range.start - first)).take(range.len())
    }

    /// All the lines, or `None` if they have more than `limit` characters.
    pub fn text(&self, limit: usize) -> Option<String> {
        self.lines(0..usize::MAX)
            .try_fold(String::new(), |text, line| Some(text + &line + "\n").filter(|text: &String| text.len() <= limit))
    }
}

/// Whether the trace stops before its Halt, as a file does while it is being written. Other damage does not count.
pub fn is_unfinished(trace: &[u8]) -> bool {
    let mut offset = 0;
    loop {
        match Command::decode(trace, &mut offset) {
            Ok(Command::Halt) => return false,
            Ok(_) => {}
            Err(error) => return error == DecodeError::Truncated,
        }
    }
}
