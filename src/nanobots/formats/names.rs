//! What a file's name says of it. The contest names a problem's files `X_src.mdl`, `X_tgt.mdl` and `X.nbt`.

const MODEL_ENDINGS: [&str; 5] = [".mdl", ".xmdl", ".vox", ".stl", ".obj"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Source,
    Target,
    Trace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileName<'a> {
    pub problem: &'a str,
    /// Absent where the ending is not that of a model or a trace.
    pub role: Option<Role>,
}

impl<'a> FileName<'a> {
    pub fn parse(name: &'a str) -> Self {
        let unpacked = without(name, ".gz").unwrap_or(name);
        let plain = without(unpacked, ".txt").unwrap_or(unpacked);
        let model = MODEL_ENDINGS.iter().find_map(|ending| without(plain, ending));
        let (stem, role) = match (without(plain, ".nbt"), model) {
            (Some(stem), _) => (stem, Some(Role::Trace)),
            (_, Some(stem)) => {
                (stem, (plain == unpacked).then(|| if says_source(stem) { Role::Source } else { Role::Target }))
            }
            _ => (plain, None),
        };
        Self { problem: without(stem, "_src").or_else(|| without(stem, "_tgt")).unwrap_or(stem), role }
    }
}

/// What the names suggest is wrong with running a trace on these models, if it is named as in the contest.
/// A valid trace speaks for its models, though it may have been run without its source.
pub fn wrong_models(trace: &str, source: Option<&str>, target: Option<&str>, is_valid: bool) -> Option<String> {
    let problem = FileName::parse(trace).problem;
    let (kind, _) =
        problem.split_at_checked(2).filter(|(_, number)| number.len() == 3 && number.parse::<u16>().is_ok())?;
    let needed = match kind {
        "FA" | "LA" => [false, true],
        "FD" => [true, false],
        "FR" => [true, true],
        _ => return None,
    };
    let stranger = source.into_iter().chain(target).find(|&name| !is_valid && !name.to_uppercase().contains(problem));
    let mut parts = [(source, "src"), (target, "tgt")].into_iter().zip(needed);
    let missing = parts.find(|&((name, _), is_needed)| is_needed && name.is_none()).map(|((_, suffix), _)| suffix);
    match (stranger, missing) {
        (Some(name), _) => Some(format!("{trace} is named for {problem}, but was run on {name}")),
        (_, Some(suffix)) => {
            Some(format!("{trace} is named for {problem}, but was run without {problem}_{suffix}.mdl"))
        }
        _ => None,
    }
}

/// The name of a zip's entry without its folders, unless it is hidden, as are the twins that macOS adds.
pub fn entry_name(path: &str) -> Option<&str> {
    path.rsplit(['/', '\\', ':']).next().filter(|name| !name.starts_with('.'))
}

fn without<'a>(text: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}

/// A second download is called `X_src (1).mdl`.
fn says_source(stem: &str) -> bool {
    without(stem, "_tgt").is_none()
        && stem.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| without(word, "_src").is_some())
}
