//! Runs a trace under the rules of the contest's full round.

mod claims;
mod fault;
mod machine;
mod preconditions;

pub use fault::{Fault, Rule};
pub(super) use machine::Machine;
pub use machine::{Bot, Harmonics, State};

use super::flood::floating_part;
use super::grounding::Grounding;
use super::{DecodeError, FileKind, Problem};

/// What a correct trace took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub energy: i64,
    pub steps: u32,
    pub high_steps: u32,
    pub max_bots: usize,
}

/// Whose reading of the rules to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Written,
    /// Their executor lets a Fission's child share a claim, and ignores an SMove's spare bits.
    Organisers,
}

/// Runs the whole trace and gives its cost, or the first rule that it breaks.
pub fn check(problem: &Problem, trace: &[u8]) -> Result<Summary, Box<Fault>> {
    run(problem, trace, Reading::Written).map_err(|mut fault| {
        match FileKind::of(trace) {
            // A broken trace can pass for a model by its length alone, so it must also fail at once.
            Some(kind) if kind != FileKind::Trace && fault.step <= 4 => return Fault::not_a_trace(kind),
            _ => {}
        }
        let is_disputed = matches!(fault.rule, Rule::Undecodable(DecodeError::SpareBits) | Rule::Clash(_));
        fault.organisers_accept = is_disputed && run(problem, trace, Reading::Organisers).is_ok();
        fault
    })
}

fn run(problem: &Problem, trace: &[u8], reading: Reading) -> Result<Summary, Box<Fault>> {
    let mut machine = Machine::new(problem, reading);
    let mut grounding = Grounding::new(problem.source());
    let mut summary = Summary::default();
    while !machine.state.bots.is_empty() {
        if machine.state.harmonics == Harmonics::High {
            summary.high_steps += 1;
        } else if !grounding.holds(&machine.matrix) {
            return Err(floating_fault(&machine));
        }
        summary.max_bots = summary.max_bots.max(machine.state.bots.len());
        machine.step(trace, |word| grounding.touch(word))?;
    }
    let State { steps, energy, offset, .. } = machine.state;
    let rule = if offset < trace.len() {
        Rule::AfterHalt(trace.len() - offset)
    } else if machine.matrix != *problem.target() {
        Rule::mismatch(&machine.matrix, problem.target())
    } else {
        return Ok(Summary { energy, steps, ..summary });
    };
    Err(Fault::new(steps, offset, rule))
}

#[cold]
fn floating_fault(Machine { matrix, state, .. }: &Machine) -> Box<Fault> {
    let floating = floating_part(matrix);
    let first = floating.voxels().next().unwrap_or(super::Voxel::ORIGIN);
    Fault::new(state.steps + 1, state.offset, Rule::Floating { count: floating.count(), first, since: state.steps })
}
