use crate::{failure::Failure, files};
use cubelab::expogo::{Point, answer, bits, code_jam, halving, verdict};
use cubelab::nanobots::MAX_FILE_BYTES;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Code Jam input: a count, then one "X Y" line for each case [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Solve this one point instead
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, conflicts_with = "file")]
    to: Option<Point>,
    /// Give the reason for each jump, by halving the plane and by following the bits
    #[arg(long)]
    explain: bool,
}

pub fn run(Options { file, to, explain }: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut print = |answer: String, target: &Point| {
        writeln!(out, "{answer}")?;
        if *explain { print_steps(target, out) } else { Ok(()) }
    };
    if let Some(target) = to {
        return Ok(print(answer(target), target)?);
    }
    let text = files::read_text(file, MAX_FILE_BYTES)?;
    let targets = code_jam::targets(&text).map_err(|cause| Failure::wrong(files::name(file), cause))?;
    Ok(targets.zip(1..).try_for_each(|(target, case)| print(code_jam::answer_line(case, &target), &target))?)
}

fn print_steps(target: &Point, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", verdict(target))?;
    for (step, number) in halving::steps(target).zip(1..) {
        if number == 1 {
            writeln!(out, "\nHalving the plane")?;
        }
        writeln!(out, "{number:>3}. {}  {step}", step.taken.direction.letter())?;
    }
    for (step, number) in bits::steps(target).zip(1..) {
        if number == 1 {
            writeln!(out, "\nFollowing the bits")?;
        }
        let [x, y] = &step.before;
        let width = x.bits().max(y.bits()) as usize;
        writeln!(
            out,
            "{number:>3}. {}  {step}\n        x {x:0width$b}\n        y {y:0width$b}",
            step.direction.letter()
        )?;
    }
    Ok(())
}
