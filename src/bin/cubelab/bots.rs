mod profile;

use crate::files;
use crate::format::{Format, remark};
use crate::planning::Planning;
use crate::{bench, convert, failure::Failure};
use cubelab::nanobots::planners::least_steps;
use cubelab::nanobots::{
    Content, Model, OpenError, Problem, Role, Round, Summary, check, count_hollows, find_defect, name_mismatch,
};
use profile::Report;
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Call {
    /// Run a trace and give its energy, or the first rule that it breaks
    Check {
        #[command(flatten)]
        models: Models,
        /// The trace (.nbt or text), gzipped or not
        trace: PathBuf,
        #[command(flatten)]
        rules: Rules,
        /// Also say where a valid trace's time went, which High steps it needed, and how our planner compares
        #[arg(long)]
        profile: bool,
        #[command(flatten)]
        format: Format,
    },
    /// Write a trace that builds the target, takes the source apart, or both
    Plan {
        #[command(flatten)]
        models: Models,
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        planning: Planning,
        /// Where to write the trace
        #[arg(short, long, value_name = "OUT.nbt")]
        output: PathBuf,
        #[command(flatten)]
        format: Format,
    },
    /// Give a model's resolution, voxels and hollows, and whether it is well-formed
    Inspect {
        /// The model (.mdl or .xmdl), gzipped or not
        model: PathBuf,
        #[command(flatten)]
        format: Format,
    },
    /// Convert a model or a trace to another format, or a mesh to a model
    Convert(convert::Options),
    /// Plan a zip of problems, and compare the energies with the contest's
    Bench(bench::Options),
}

#[derive(clap::Args)]
pub struct Rules {
    /// Follow the lightning round's rules: 20 bots, and no Void, GFill or GVoid
    #[arg(long)]
    lightning: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct Models {
    /// The model to start from [default: nothing]
    #[arg(long, value_name = "S.mdl")]
    source: Option<PathBuf>,
    /// The model to end with [default: nothing]
    #[arg(long, value_name = "T.mdl")]
    target: Option<PathBuf>,
}

pub fn run(call: &Call, out: &mut impl Write) -> Result<(), Failure> {
    match call {
        Call::Check { models, trace: path, rules, profile, format } => {
            let mut step = None;
            let outcome = models.read(rules).and_then(|problem| {
                let opened = files::open(path, Role::Trace)?.and_then(Content::into_trace);
                // In the JSON, a file of another kind fails at its first step.
                step = matches!(opened, Err(OpenError::NotATrace(_))).then_some(1);
                let trace = opened.map_err(|cause| files::invalid(path, cause))?;
                let verdict = check(&problem, &trace.bytes);
                if let Some(warning) = models.name_mismatch(path, verdict.is_ok()) {
                    remark(&format!("Warning: {warning}."));
                }
                let summary = verdict.map_err(|fault| {
                    step = Some(fault.step);
                    files::invalid(path, trace.explain(&fault))
                })?;
                Ok((summary, profile.then(|| Extra::Profile(Report::new(&problem, &trace.bytes, summary).into()))))
            });
            print_verdict(outcome, step, format, out)
        }
        Call::Plan { models, rules, planning, output, format } => {
            let outcome = models.read(rules).and_then(|problem| {
                files::check_writable(output)?;
                let problem = planning.limit(problem);
                let plan = planning.plan(&problem).map_err(|cause| Failure::wrong("cannot plan", cause))?;
                files::write(output, |out| out.write_all(&plan.trace))?;
                Ok((plan.summary, Some(Extra::LeastSteps(least_steps(&problem)))))
            });
            print_verdict(outcome, None, format, out)
        }
        Call::Inspect { model, format } => inspect(model, format, out),
        Call::Convert(options) => convert::run(options, out),
        Call::Bench(options) => bench::run(options, out),
    }
}

impl Models {
    fn name_mismatch(&self, trace: &Path, is_valid: bool) -> Option<String> {
        let paths = [Some(trace), self.source.as_deref(), self.target.as_deref()];
        // A pipe's name says nothing.
        paths.iter().flatten().all(|path| path.is_file()).then_some(())?;
        let [trace, source, target] = paths.map(|path| path?.file_name()?.to_str());
        name_mismatch(trace?, source, target, is_valid)
    }

    fn read(&self, rules: &Rules) -> Result<Problem, Failure> {
        let [source, target] = [&self.source, &self.target].map(|path| path.as_deref().map(load_model).transpose());
        let round = if rules.lightning { Round::Lightning } else { Round::Full };
        let problem = Problem::new(source?.map(|model| model.matrix), target?.map(|model| model.matrix));
        problem.and_then(|problem| problem.in_round(round)).map_err(|cause| Failure::Wrong(cause.to_string()))
    }
}

fn load_model(path: &Path) -> Result<Model, Failure> {
    files::open(path, Role::Target)?.and_then(Content::into_model).map_err(|cause| files::invalid(path, cause))
}

/// What is printed after a valid trace's totals.
enum Extra {
    Profile(Box<Report>),
    LeastSteps(u32),
}

/// `step` is where the trace failed, if it got as far as running.
fn print_verdict(
    outcome: Result<(Summary, Option<Extra>), Failure>,
    step: Option<u32>,
    format: &Format,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (Summary { energy, steps, high_steps, max_bots }, extra) = match outcome {
        Err(failure) if format.json => {
            writeln!(out, "{}", json!({ "valid": false, "step": step, "error": failure.to_string() }))?;
            return Err(failure);
        }
        other => other?,
    };
    if format.json {
        let mut report =
            json!({ "valid": true, "energy": energy, "steps": steps, "high_steps": high_steps, "max_bots": max_bots });
        match extra {
            Some(Extra::Profile(profile)) => report["profile"] = profile.json(),
            Some(Extra::LeastSteps(least)) => report["least_steps"] = least.into(),
            None => {}
        }
        writeln!(out, "{report}")?;
    } else {
        writeln!(out, "valid\nenergy  {energy}\nsteps   {steps} ({high_steps} in High)\nbots    {max_bots} at most")?;
        match extra {
            Some(Extra::Profile(profile)) => profile.write(out)?,
            Some(Extra::LeastSteps(least)) => writeln!(out, "bound   no trace has fewer steps than {least}")?,
            None => {}
        }
    }
    Ok(())
}

fn inspect(path: &Path, format: &Format, out: &mut impl Write) -> Result<(), Failure> {
    let Model { matrix: model, bots, .. } = format.or_error(load_model(path), out)?;
    let (resolution, voxels) = (model.resolution(), model.count());
    let (hollows, defect) = (count_hollows(&model), find_defect(&model));
    if format.json {
        let report =
            json!({ "resolution": resolution, "voxels": voxels, "well_formed": defect.is_none(), "hollows": hollows });
        writeln!(out, "{report}")?;
    } else {
        let form = defect.map_or_else(|| "yes".to_owned(), |defect| format!("no: {defect}"));
        writeln!(out, "resolution   {resolution}\nvoxels       {voxels}\nwell-formed  {form}\nhollows      {hollows}")?;
        bots.iter().try_for_each(|bot| writeln!(out, "bot {:<9}{}", bot.id, bot.position))?;
    }
    Ok(())
}
