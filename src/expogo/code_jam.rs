//! Code Jam's input: a count of cases, then one `X Y` line for each.

use super::point::{Point, PointError, fields, integer};
use num_bigint::BigInt;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("the input is empty; expected a count of cases, then one \"X Y\" line for each")]
    Empty,
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: PointError },
    #[error("line {line} gives the number of cases as {promised}, but the input holds {found}")]
    Count { line: usize, promised: BigInt, found: usize },
}

/// Reads the targets. The count may be left out, and blank lines are skipped.
pub fn parse(text: &str) -> Result<Vec<Point>, InputError> {
    read(text, |_, target| target)
}

/// Checks the input just as [`parse`] does, and gives each case's line as it was written.
pub fn case_lines(text: &str) -> Result<Vec<&str>, InputError> {
    read(text, |line, _| line)
}

fn read<'a, Case>(text: &'a str, keep: impl Fn(&'a str, Point) -> Case) -> Result<Vec<Case>, InputError> {
    let mut lines = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .zip(1..)
        .filter(|(line, _)| fields(line).next().is_some())
        .peekable();
    if lines.peek().is_none() {
        return Err(InputError::Empty);
    }
    let count = lines
        .next_if(|(text, _)| fields(text).count() == 1)
        .map(|(text, line)| match integer(&fields(text).collect::<String>()) {
            Ok(promised) => Ok((line, promised)),
            Err(cause) => Err(InputError::Line { line, cause }),
        })
        .transpose()?;
    let targets = lines
        .map(|(text, line)| Ok(keep(text, text.parse().map_err(|cause| InputError::Line { line, cause })?)))
        .collect::<Result<Vec<Case>, _>>()?;
    match count {
        Some((line, promised)) if promised != targets.len().into() => {
            Err(InputError::Count { line, promised, found: targets.len() })
        }
        _ => Ok(targets),
    }
}

/// Code Jam's output for case number `case`, counted from 1.
pub fn answer_line(case: usize, target: &Point) -> String {
    format!("Case #{case}: {}", super::answer(target))
}
