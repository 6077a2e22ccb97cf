use crate::{failure::Failure, files};
use cubelab::expogo::{Point, answer, bits, code_jam, halving, verdict};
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
    let targets = match to {
        Some(target) => vec![target.clone()],
        None => code_jam::parse(&files::read_text(file)?).map_err(|cause| Failure::wrong(files::name(file), cause))?,
    };
    for (target, case) in targets.iter().zip(1..) {
        writeln!(out, "{}", if to.is_some() { answer(target) } else { code_jam::answer_line(case, target) })?;
        if *explain {
            print_steps(target, out)?;
        }
    }
    Ok(())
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
