//! Runs a trace that is still being written, a step at a time, with every check of [`check`](super::check).

use super::{Harmonics, Machine, Rule, State};
use crate::nanobots::grounding::Grounding;
use crate::nanobots::{Command, Matrix, Problem};
use std::rc::Rc;

/// Why no valid trace can go on with a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepError {
    Broken(Rule),
    /// The step leaves matter floating in Low harmonics, which the checker reports at the next one.
    Floats,
}

#[derive(Clone)]
pub(in crate::nanobots) struct Stepper {
    machine: Machine,
    grounding: Grounding,
    target: Rc<Matrix>,
    high_steps: u32,
}

impl Stepper {
    /// The source model must be grounded.
    pub fn new(problem: &Problem) -> Self {
        let (machine, mut grounding) = (Machine::start(problem), Grounding::new(problem.source()));
        // The first check floods the whole model, and clones should not repeat it.
        grounding.is_grounded(&machine.matrix);
        Self { machine, grounding, target: Rc::new(problem.target().clone()), high_steps: 0 }
    }

    pub fn state(&self) -> &State {
        &self.machine.state
    }

    pub fn matrix(&self) -> &Matrix {
        &self.machine.matrix
    }

    pub fn target(&self) -> &Matrix {
        &self.target
    }

    pub fn high_steps(&self) -> u32 {
        self.high_steps
    }

    /// Runs a step in which the bots that have none of the well-formed `commands` wait, and appends it to `trace`.
    /// After an error neither can be used again.
    pub fn step(&mut self, commands: &[(u8, Command)], trace: &mut Vec<u8>) -> Result<(), StepError> {
        let Self { machine, grounding, target, high_steps } = self;
        machine.state.offset = trace.len();
        for bot in &machine.state.bots {
            let given = commands.iter().find(|(id, _)| *id == bot.id);
            given.map_or(Command::Wait, |&(_, command)| command).encode(trace);
        }
        *high_steps += u32::from(machine.state.harmonics == Harmonics::High);
        machine
            .step(trace, |change| grounding.touch(change.span.word))
            .map_err(|fault| StepError::Broken(fault.rule))?;
        if machine.state.harmonics == Harmonics::Low && !grounding.is_grounded(&machine.matrix) {
            return Err(StepError::Floats);
        }
        if machine.state.bots.is_empty() && machine.matrix != **target {
            return Err(StepError::Broken(Rule::mismatch(&machine.matrix, target)));
        }
        Ok(())
    }
}
