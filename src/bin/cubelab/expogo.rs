use crate::{failure::Failure, files, format::Format};
use cubelab::expogo::{Point, answer, bits, code_jam, halving, shortest_path, verdict};
use cubelab::nanobots::MAX_FILE_BYTES;
use serde_json::{Value, json};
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
    #[command(flatten)]
    format: Format,
}

pub fn run(&Options { ref file, ref to, explain, ref format }: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let print = |answer: String, target: &Point, out: &mut dyn Write| {
        writeln!(out, "{answer}")?;
        if explain { print_steps(target, out) } else { Ok(()) }
    };
    match to {
        Some(target) if format.json => return Ok(writeln!(out, "{}", solution(target, explain))?),
        Some(target) => return Ok(print(answer(target), target, out)?),
        None => {}
    }
    let text = format.or_error(files::read_text(file, MAX_FILE_BYTES), out)?;
    let targets = format.or_error(code_jam::targets(&text).map_err(|cause| files::invalid(file, cause)), out)?;
    let mut cases = targets.zip(1..);
    if !format.json {
        return Ok(cases.try_for_each(|(target, case)| print(code_jam::answer_line(case, &target), &target, out))?);
    }
    // There may be millions of cases, so each is written as it is solved.
    write!(out, r#"{{"cases":["#)?;
    cases.try_for_each(|(target, case)| {
        write!(out, "{}{}", if case > 1 { "," } else { "" }, solution(&target, explain))
    })?;
    Ok(writeln!(out, "]}}")?)
}

fn solution(target: &Point, explain: bool) -> Value {
    let mut solution = json!({ "path": shortest_path(target).map(|path| path.to_string()) });
    if explain {
        solution["halving"] = halving::steps(target).map(|step| step.to_string()).collect();
        solution["bits"] = bits::steps(target).map(|step| step.to_string()).collect();
    }
    solution
}

fn print_steps(target: &Point, out: &mut dyn Write) -> io::Result<()> {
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
