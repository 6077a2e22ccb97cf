//! Runs a trace under the contest's rules. [`check`] is the entry point.
//!
//! `machine` executes steps, after `preconditions` and `claims` have checked them. This file adds the checks on
//! groundedness and on the final state. `fault` describes what went wrong, and `energy` has the costs.
//! `stepper` applies the same checks to a trace that is still being written.

mod claims;
pub(super) mod energy;
mod fault;
mod machine;
mod preconditions;
mod stepper;

pub use energy::Energy;
pub use fault::{Cause, Fault, Rule};
pub use machine::{Bot, Harmonics, State};
pub(super) use machine::{Change, Machine};
pub use stepper::StepError;
pub(super) use stepper::Stepper;

use super::flood::floating_part;
use super::geometry::FACES;
use super::grounding::Grounding;
use super::{Command, DecodeError, Edit, Matrix, Problem, Region, Voxel};

/// The cost of a valid trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub energy: i64,
    pub steps: u32,
    pub high_steps: u32,
    pub max_bots: usize,
}

/// Which version of the rules to apply, where the written ones and the organisers' executor differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interpretation {
    Written,
    /// Their executor lets a Fission's child share a claim, and ignores an SMove's spare bits.
    Organisers,
}

/// Refuses, without running it, a trace that is empty or does not begin with a command.
pub fn check_first_command(trace: &[u8]) -> Result<(), Box<Fault>> {
    let rule = match Command::decode(trace, &mut 0) {
        Ok(_) => return Ok(()),
        Err(_) if trace.is_empty() => Rule::Empty,
        Err(error) => Rule::Undecodable(error),
    };
    Err(Fault::new(1, 0, rule))
}

/// Runs the whole trace and returns its cost, or the first rule that it breaks.
pub fn check(problem: &Problem, trace: &[u8]) -> Result<Summary, Box<Fault>> {
    run(problem, trace, Interpretation::Written).map_err(|fault| {
        let mut fault = check_first_command(trace).err().unwrap_or(fault);
        let is_disputed = matches!(fault.rule, Rule::Undecodable(DecodeError::SpareBits) | Rule::Clash(_));
        fault.organisers_accept = is_disputed && run(problem, trace, Interpretation::Organisers).is_ok();
        fault
    })
}

fn run(problem: &Problem, trace: &[u8], interpretation: Interpretation) -> Result<Summary, Box<Fault>> {
    let mut machine = Machine::new(problem, interpretation);
    let mut grounding = Grounding::new(problem.source());
    let mut summary = Summary::default();
    while !machine.state.bots.is_empty() {
        if machine.state.harmonics == Harmonics::High {
            summary.high_steps += 1;
        } else if !grounding.is_grounded(&machine.matrix) {
            return Err(floating_fault(problem, trace, &machine));
        }
        summary.max_bots = summary.max_bots.max(machine.state.bots.len());
        machine.step(trace, |change| grounding.touch(change.span.word))?;
    }
    let State { steps, energy, offset, .. } = machine.state;
    let rule = if offset < trace.len() {
        Rule::AfterHalt(trace.len() - offset)
    } else if machine.matrix != *problem.target() {
        Rule::mismatch(&machine.matrix, problem.target())
    } else {
        return Ok(Summary { energy: energy.total(), steps, ..summary });
    };
    Err(Fault::new(steps, offset, rule))
}

#[cold]
fn floating_fault(problem: &Problem, trace: &[u8], Machine { matrix, state, .. }: &Machine) -> Box<Fault> {
    let floating = floating_part(matrix);
    let first = floating.voxels().next().unwrap_or(Voxel::ORIGIN);
    let cause = floating_cause(problem, trace, state.steps, &floating);
    Fault::new(
        state.steps + 1,
        state.offset,
        Rule::Floating { count: floating.count(), first, since: state.steps, cause },
    )
}

/// The command of `step` that filled part of `floating`, voided a voxel beside it, or flipped to Low.
fn floating_cause(problem: &Problem, trace: &[u8], step: u32, floating: &Matrix) -> Option<Cause> {
    let mut machine = Machine::start(problem);
    while machine.state.steps + 1 < step {
        machine.step(trace, |_| {}).ok()?;
    }
    let State { mut offset, harmonics, ref bots, .. } = machine.state;
    let touches = |region: Region| region.overlap(floating.cube()).and_then(|part| floating.bounds_in(part)).is_some();
    let causes = bots.iter().filter(|_| step > 0).filter_map(|bot| {
        let cause = Cause { bot: bot.id, offset, command: Command::decode(trace, &mut offset).ok()? };
        let is_cause = match (harmonics, cause.command.work(bot.position)) {
            (Harmonics::High, _) => cause.command == Command::Flip,
            (_, Some((Edit::Fill, region))) => touches(region),
            (_, Some((Edit::Void, region))) => FACES.iter().any(|&direction| touches(region.beyond(direction))),
            _ => false,
        };
        is_cause.then_some(cause)
    });
    // Prefer a Void to a Fill, since the Fill would have been grounded had the Void not removed its support.
    causes.min_by_key(|cause| matches!(cause.command.work(Voxel::ORIGIN), Some((Edit::Fill, _))))
}
