use crate::failure::Failure;
use crate::files::{self, Input, has_extension};
use crate::format::{progress_bar, remark};
use cubelab::nanobots::import::{Fill, Floating, ImportError, MIN_RESOLUTION, Settings, Shape, Up, write_vox};
use cubelab::nanobots::{
    MAX_RESOLUTION, Model, Rule, Sculpture, read_model, vet_trace, write_model, write_snapshot, write_trace_text,
};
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
}

impl Options {
    /// Whether any flag asks for a model to be changed.
    fn is_reshaping(&self) -> bool {
        self.word || self.resolution.is_some() || self.up.is_some() || self.fill.is_some() || self.floating.is_some()
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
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

fn convert_model(options: &Options, unpacked: &Path) -> Result<(), Failure> {
    let bytes = if options.word { Vec::new() } else { Input::open(&options.input)?.bytes()? };
    let (sculpture, bots) = match read_model(&bytes) {
        Ok(Model { matrix, bots }) if !options.is_reshaping() => (matrix.into(), bots),
        _ => (import(options, &bytes).map_err(|cause| Failure::wrong(files::name(&options.input), cause))?, Vec::new()),
    };
    let bytes = if has_extension(unpacked, "vox") {
        write_vox(&sculpture)
    } else if has_extension(unpacked, "xmdl") {
        write_snapshot(&sculpture.matrix, &bots)
    } else {
        write_model(&sculpture.matrix)
    };
    files::write(&options.output, |out| out.write_all(&bytes))
}

/// Says on standard error what it changed.
fn import(options: &Options, bytes: &[u8]) -> Result<Sculpture, ImportError> {
    let &Options { resolution, up, fill, floating, .. } = options;
    let settings = Settings { resolution, up, fill: fill.unwrap_or_default(), floating: floating.unwrap_or_default() };
    let bar = progress_bar(100, "{msg:10} {wide_bar} {percent}%");
    let progress = &mut |stage, share: f32| {
        bar.set_message(stage);
        bar.set_position((100.0 * share) as u64);
    };
    let shape = if options.word { Shape::word(&options.input.to_string_lossy()) } else { Shape::read(bytes, progress) };
    let imported = shape?.import(&settings, progress)?;
    bar.finish_and_clear();
    for line in imported.warnings.iter().map(|warning| format!("Warning: {warning}")).chain(imported.notes) {
        remark(&line);
    }
    Ok(imported.sculpture)
}

fn convert_trace(Options { input: path, output, .. }: &Options, unpacked: &Path) -> Result<(), Failure> {
    let (trace, lines) = Input::open(path)?.trace()?;
    let was_text = lines.is_some();
    // A broken trace does convert, since that is how one gets to read it.
    if let Some(fault) = vet_trace(&trace).err().filter(|fault| !was_text && matches!(fault.rule, Rule::NotATrace(_))) {
        return Err(Failure::wrong(files::name(path), fault));
    }
    if trace.is_empty() {
        remark("Warning: the trace is empty.");
    }
    let wants_text = has_extension(unpacked, "txt") || !(was_text || has_extension(unpacked, "nbt"));
    files::write(output, |out| if wants_text { write_trace_text(&trace, out) } else { out.write_all(&trace) })
}
