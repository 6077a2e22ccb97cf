//! Options and output that several commands share.

use crate::failure::Failure;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::Write;

#[derive(clap::Args)]
pub struct Format {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Passes `outcome` on. A failure is also printed as the JSON object, if one was asked for.
    pub fn or_error<T>(&self, outcome: Result<T, Failure>, out: &mut impl Write) -> Result<T, Failure> {
        if let Err(failure) = &outcome
            && self.json
        {
            writeln!(out, "{}", serde_json::json!({ "error": failure.to_string() }))?;
        }
        outcome
    }
}

pub fn parse_duration(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time: &f64| time.is_finite() && *time >= 0.0).ok_or("expected a number, zero or more")
}

/// A bar on standard error that is erased when it ends.
pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Prints a line on standard error, and carries on if that is closed.
pub fn remark(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
