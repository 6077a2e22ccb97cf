//! `bots bench`: plans a zip of problems, a problem to a core, and compares the energies with the contest's.

mod archive;
mod report;
mod tables;
use crate::failure::Failure;
use crate::files;
use crate::format::{Format, progress_bar};
use crate::planning::Planning;
use archive::Archive;
use cubelab::nanobots::planners::{Planner, plan};
use cubelab::nanobots::{Problem, check};
use rayon::prelude::*;
use report::{Baselines, Report, Row};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;
use tables::Table;

/// The first line of `bench.txt`, which records the flags that a folder's traces were planned with.
const SIGNATURE: &str = "cubelab bench 1";

#[derive(clap::Args)]
pub struct Options {
    /// A zip of models, named as in the contest: X_tgt.mdl, X_src.mdl or both
    #[arg(value_name = "PROBLEMS.zip")]
    problems: PathBuf,
    /// Names or their beginnings, with commas between: FA001,FD
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    planning: Planning,
    /// A table with the columns problem and record_energy, and default_energy if it is known
    #[arg(long, value_name = "CSV")]
    records: Option<PathBuf>,
    /// The organisers' standings, or a table with the column problem and a column of energies for each team
    #[arg(long, value_name = "CSV")]
    standings: Option<PathBuf>,
    /// Write the traces and submission.zip here. The same call again keeps the traces that are done
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let archive = options.format.or_error(Archive::open(&options.problems), out)?;
    let report = options.format.or_error(options.bench(&archive), out)?;
    if options.format.json {
        writeln!(out, "{}", report.json())?;
    } else {
        report.print(out)?;
    }
    match report.failures() {
        0 => Ok(()),
        failures => Err(Failure::Wrong(format!("{failures} of {} problems could not be planned", report.0.len()))),
    }
}

impl Options {
    fn bench<'a>(&self, archive: &'a Archive) -> Result<Report<'a>, Failure> {
        let names = self.choose(archive)?;
        // The tables are read first, so that a mistake in one does not cost a whole run.
        let baselines = self.read_baselines(&names)?;
        self.output.as_deref().map(|folder| self.check_output_folder(folder)).transpose()?;
        let bar = progress_bar(names.len() as u64, "{wide_bar} {pos}/{len} {msg}");
        let solve = |(name, baselines): (&'a str, Baselines)| {
            bar.set_message(name.to_owned());
            self.solve(archive, name, baselines).inspect(|_| bar.inc(1))
        };
        let mut rows =
            names.into_iter().zip(baselines).par_bridge().map(solve).collect::<Result<Vec<Row>, Failure>>()?;
        bar.finish_and_clear();
        rows.sort_by_key(|row| row.name);
        if let Some(folder) = &self.output {
            let solved: Vec<&str> = rows.iter().filter(|row| row.outcome.is_ok()).map(|row| row.name).collect();
            archive::write_submission(folder, &solved)?;
        }
        Ok(Report(rows))
    }

    fn choose<'a>(&self, archive: &'a Archive) -> Result<Vec<&'a str>, Failure> {
        let matches = |name: &str, wanted: &str| name.to_lowercase().starts_with(&wanted.trim().to_lowercase());
        let only: Vec<&String> = self.only.iter().filter(|wanted| !wanted.trim().is_empty()).collect();
        if let Some(missing) = only.iter().find(|wanted| !archive.names().any(|name| matches(name, wanted))) {
            return Err(Failure::Usage(format!("{} has no problem called {missing}", files::name(&self.problems))));
        }
        Ok(archive.names().filter(|name| only.is_empty() || only.iter().any(|wanted| matches(name, wanted))).collect())
    }

    fn read_baselines(&self, names: &[&str]) -> Result<Vec<Baselines>, Failure> {
        let [records, standings] =
            [&self.records, &self.standings].map(|path| path.as_deref().map(Table::read).transpose());
        let (records, standings) = (records?, standings?);
        let baselines = |name: &&str| {
            let mut baselines = Baselines { record: None, default: None, teams: Vec::new() };
            if let Some(table) = &standings {
                baselines.teams =
                    table.teams().into_iter().map(|team| table.energy(name, team)).collect::<Result<_, _>>()?;
                baselines.record = baselines.teams.iter().flatten().copied().min();
            }
            if let Some(table) = &records {
                baselines.record = table.energy(name, table.column("record_energy")?)?.or(baselines.record);
                baselines.default =
                    table.column("default_energy").map_or(Ok(None), |column| table.energy(name, column))?;
            }
            Ok(baselines)
        };
        names.iter().map(baselines).collect()
    }

    /// Makes sure that any traces in `folder` were planned the way that this run would plan them.
    fn check_output_folder(&self, folder: &Path) -> Result<(), Failure> {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Failure::Usage(format!("cannot create {}: {cause}", folder.display())))?;
        let (path, flags) = (folder.join("bench.txt"), self.planning.flags());
        if !path.exists() {
            return files::write(&path, |out| writeln!(out, "{SIGNATURE}\n{flags}"));
        }
        match files::read_text(&path, 1 << 20)?.trim().strip_prefix(SIGNATURE).map(str::trim) {
            Some(earlier) if earlier == flags => Ok(()),
            earlier => Err(Failure::Usage(format!(
                "{} holds a run with other settings ({}); repeat those, or name another folder",
                folder.display(),
                earlier.unwrap_or("unknown ones")
            ))),
        }
    }

    fn solve<'a>(&self, archive: &Archive, name: &'a str, mut baselines: Baselines) -> Result<Row<'a>, Failure> {
        let problem = match archive.problem(name) {
            Ok(problem) => self.planning.limit(problem),
            Err(cause) => return Ok(Row { name, resolution: 1, baselines, outcome: Err(cause), seconds: None }),
        };
        if !baselines.teams.is_empty() {
            baselines.default = baselines.default.or_else(|| default_energy(&problem));
        }
        let (resolution, path) =
            (problem.target().resolution(), self.output.as_ref().map(|folder| folder.join(format!("{name}.nbt"))));
        if let Some(summary) = path.as_ref().and_then(|path| check(&problem, &std::fs::read(path).ok()?).ok()) {
            return Ok(Row { name, resolution, baselines, outcome: Ok(summary), seconds: None });
        }
        #[expect(clippy::disallowed_methods, reason = "the command is never WebAssembly")]
        let start = Instant::now();
        let plan = self.planning.plan_on_one_core(&problem);
        let seconds = Some(start.elapsed().as_secs_f64());
        if let (Ok(plan), Some(path)) = (&plan, path) {
            files::write(&path, |out| out.write_all(&plan.trace))?;
        }
        Ok(Row {
            name,
            resolution,
            baselines,
            outcome: plan.map(|plan| plan.summary).map_err(|cause| cause.to_string()),
            seconds,
        })
    }
}

fn default_energy(problem: &Problem) -> Option<i64> {
    plan(problem, Planner::Sweep).ok().map(|plan| plan.summary.energy)
}
