use crate::failure::Failure;
use crate::files::{self, has_extension};
use crate::format::{Format, progress_bar, remark};
use cubelab::nanobots::import::{Fill, Floating, ImportError, ImportSettings, Shape, Up, write_vox};
use cubelab::nanobots::{
    Content, MAX_RESOLUTION, MIN_RESOLUTION, Model, Role, Trace, write_mdl, write_trace_text, write_xmdl,
};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A model (.mdl, .xmdl, .vox, .stl or .obj) or a trace (.nbt or text), gzipped or not
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Ends in .mdl, .xmdl, .vox, .nbt or .txt, and then .gz if wanted. Any other name gets a trace's other form
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Take IN as a word, and make 3D lettering of it
    #[arg(long)]
    word: bool,
    /// The cube's side, margins included [default: 50 for a mesh; what voxels or a word need]
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(i32).range(i64::from(MIN_RESOLUTION)..=i64::from(MAX_RESOLUTION)))]
    resolution: Option<i32>,
    /// The direction of IN that points up [default: z for .vox and .stl, otherwise y]
    #[arg(long, value_name = "AXIS")]
    up: Option<Up>,
    /// Whether to keep the inside [default: solid]
    #[arg(long)]
    fill: Option<Fill>,
    /// Whether to tie floating parts down with the shortest struts, or drop them [default: tie]
    #[arg(long)]
    floating: Option<Floating>,
    #[command(flatten)]
    format: Format,
}

/// What a conversion changed, and what may be wrong with its result.
#[derive(Default, serde::Serialize)]
struct Report {
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl Options {
    /// Whether any flag asks for a model to be changed.
    fn is_reshaping(&self) -> bool {
        self.word || self.resolution.is_some() || self.up.is_some() || self.fill.is_some() || self.floating.is_some()
    }
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let report = options.format.or_error(convert(options), out)?;
    if options.format.json {
        return Ok(writeln!(out, "{}", serde_json::json!(report))?);
    }
    for line in report.warnings.iter().map(|warning| format!("Warning: {warning}")).chain(report.notes) {
        remark(&line);
    }
    Ok(())
}

fn convert(options: &Options) -> Result<Report, Failure> {
    let output = &options.output;
    let unpacked = if has_extension(output, "gz") { output.with_extension("") } else { output.clone() };
    let is_any = |extensions: &[&str]| extensions.iter().any(|extension| has_extension(&unpacked, extension));
    if is_any(&["mdl", "xmdl", "vox"]) {
        convert_model(options, &unpacked)
    } else if is_any(&["stl", "obj"]) || options.is_reshaping() {
        Err(Failure::Usage(format!("cannot write {}: models are written as .mdl, .xmdl or .vox", output.display())))
    } else {
        convert_trace(options, &unpacked)
    }
}

fn convert_model(options: &Options, unpacked: &Path) -> Result<Report, Failure> {
    let invalid = |cause: ImportError| files::invalid(&options.input, cause);
    let file = (!options.word).then(|| files::open(&options.input, Role::Target)).transpose()?;
    let (model, report) = match file.transpose().map_err(|cause| invalid(cause.into()))? {
        Some(Content::Model { model, is_text: false }) if !options.is_reshaping() => (model, Report::default()),
        file => import(options, file).map_err(invalid)?,
    };
    let bytes = if has_extension(unpacked, "vox") {
        write_vox(&model)
    } else if has_extension(unpacked, "xmdl") {
        write_xmdl(&model.matrix, &model.bots)
    } else {
        write_mdl(&model.matrix)
    };
    files::write(&options.output, |out| out.write_all(&bytes))?;
    Ok(report)
}

/// Without a file, the input is a word.
fn import(options: &Options, file: Option<Content>) -> Result<(Model, Report), ImportError> {
    let &Options { resolution, up, fill, floating, .. } = options;
    let settings =
        ImportSettings { resolution, up, fill: fill.unwrap_or_default(), floating: floating.unwrap_or_default() };
    let bar = progress_bar(100, "{msg:10} {wide_bar} {percent}%");
    let progress = &mut |stage, share: f32| {
        bar.set_message(stage);
        bar.set_position((100.0 * share) as u64);
    };
    let shape = match file {
        Some(file) => Shape::read(file, progress),
        None => Shape::word(&options.input.to_string_lossy()),
    };
    let imported = shape?.import(&settings, progress)?;
    bar.finish_and_clear();
    Ok((imported.model, Report { notes: imported.notes, warnings: imported.warnings }))
}

fn convert_trace(Options { input: path, output, .. }: &Options, unpacked: &Path) -> Result<Report, Failure> {
    // A broken trace does convert, since that is how one gets to read it.
    let opened = files::open(path, Role::Trace)?.and_then(Content::into_trace);
    let Trace { bytes: trace, lines } = opened.map_err(|cause| files::invalid(path, cause))?;
    let was_text = lines.is_some();
    let warnings = trace.is_empty().then(|| "the trace is empty.".to_owned()).into_iter().collect();
    let wants_text = has_extension(unpacked, "txt") || !(was_text || has_extension(unpacked, "nbt"));
    files::write(output, |out| if wants_text { write_trace_text(&trace, out) } else { out.write_all(&trace) })?;
    Ok(Report { warnings, ..Report::default() })
}
