use crate::failure::Failure;
use crate::files::{self, Input, has_extension};
use cubelab::nanobots::{Rule, read_model, vet_trace, write_model, write_trace_text};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A trace (.nbt or text) or a model (.mdl or .xmdl), gzipped or not
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Ends in .nbt, .txt or .mdl, and then .gz if wanted. Any other name gets a trace's other form
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

pub fn run(Options { input: path, output }: &Options) -> Result<(), Failure> {
    let unpacked = if has_extension(output, "gz") { output.with_extension("") } else { output.clone() };
    if ["xmdl", "vox", "stl", "obj"].iter().any(|extension| has_extension(&unpacked, extension)) {
        return Err(Failure::Usage(format!("cannot write {}: models are written as .mdl", output.display())));
    }
    let input = Input::open(path)?;
    if has_extension(&unpacked, "mdl") {
        let model = read_model(&input.bytes()?).map_err(|cause| Failure::wrong(files::name(path), cause))?;
        return files::write(output, |out| out.write_all(&write_model(&model.matrix)));
    }
    let was_text = input.is_trace_text();
    let trace = input.trace()?;
    // A broken trace does convert, since that is how one gets to read it.
    if let Some(fault) = vet_trace(&trace).err().filter(|fault| !was_text && matches!(fault.rule, Rule::NotATrace(_))) {
        return Err(Failure::wrong(files::name(path), fault));
    }
    let wants_text = has_extension(&unpacked, "txt") || !(was_text || has_extension(&unpacked, "nbt"));
    files::write(output, |out| if wants_text { write_trace_text(&trace, out) } else { out.write_all(&trace) })
}
