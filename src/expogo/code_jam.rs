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

/// Validates the whole input, and returns each case's line unparsed.
/// The count may be left out, and blank lines are skipped.
pub fn case_lines(text: &str) -> Result<impl Iterator<Item = &str>, InputError> {
    let mut lines = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .zip(1..)
        .filter(|(line, _)| fields(line).next().is_some())
        .peekable();
    lines.peek().ok_or(InputError::Empty)?;
    let count = lines
        .next_if(|(text, _)| fields(text).count() == 1)
        .map(|(text, line)| match integer(&fields(text).collect::<String>()) {
            Ok(promised) => Ok((line, promised)),
            Err(cause) => Err(InputError::Line { line, cause }),
        })
        .transpose()?;
    let found = lines.clone().try_fold(0, |found, (text, line)| match text.parse::<Point>() {
        Ok(_) => Ok(found + 1),
        Err(cause) => Err(InputError::Line { line, cause }),
    })?;
    match count {
        Some((line, promised)) if promised != found.into() => Err(InputError::Count { line, promised, found }),
        _ => Ok(lines.map(|(text, _)| text)),
    }
}

/// The targets, one at a time, so that millions of cases take no more memory than their text.
pub fn targets(text: &str) -> Result<impl Iterator<Item = Point>, InputError> {
    Ok(case_lines(text)?.filter_map(|line| line.parse().ok()))
}

/// Code Jam's output for case number `case`, counted from 1.
pub fn answer_line(case: usize, target: &Point) -> String {
    format!("Case #{case}: {}", super::answer(target))
}
