use crate::{failure::Failure, files};
use cubelab::expogo::{answer, code_jam};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Code Jam input: a count, then one "X Y" line for each case [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
}

pub fn run(Options { file }: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let targets =
        code_jam::parse(&files::read_text(file)?).map_err(|cause| Failure::wrong(files::name(file), cause))?;
    for (target, case) in targets.iter().zip(1..) {
        writeln!(out, "Case #{case}: {}", answer(target))?;
    }
    Ok(())
}
