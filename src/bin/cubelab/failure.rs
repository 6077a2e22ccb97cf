//! How the command ends when it cannot finish.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The input was read and is wrong.
    #[error("{0}")]
    Wrong(String),
    /// The call makes no sense, or a file could not be read or written.
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn wrong(place: impl Display, cause: impl Display) -> Self {
        Self::Wrong(format!("{place}: {cause}"))
    }

    pub fn report(self) -> ExitCode {
        // A reader such as `head` closes the pipe once it has enough, which is no error.
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        // If standard error is closed too, the exit status still reports the failure.
        let _ = writeln!(io::stderr(), "cubelab: {self}");
        ExitCode::from(if matches!(self, Self::Wrong(_)) { 1 } else { 2 })
    }
}
