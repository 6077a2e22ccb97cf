//! Gives each command its step: the earliest at which the trace stays valid and ends in the same state.

use super::{Joint, Refusal};
use crate::nanobots::simulator::Stepper;
use crate::nanobots::{Bot, Command, Harmonics, MAX_BOTS, State, StepError};

/// A command with its bot, and the number of steps before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Order {
    pub step: u32,
    pub bot: u8,
    pub command: Command,
}

/// For each id, the number of steps after which that bot has nothing to do.
#[derive(Clone, Copy)]
pub(super) struct FreeAt([u32; MAX_BOTS as usize + 1]);

impl FreeAt {
    pub fn of(&self, bot: u8) -> u32 {
        self.0[usize::from(bot)]
    }

    /// When all the joint's bots are free.
    pub fn all(&self, joint: &[(u8, Command)]) -> u32 {
        joint.iter().map(|&(bot, _)| self.of(bot)).max().unwrap_or(0)
    }

    /// The bot that has been free longest, if possible one that is not in `joint`.
    pub fn idlest(&self, bots: &[Bot], joint: &[(u8, Command)]) -> u8 {
        let key = |&id: &u8| (joint.iter().any(|&(member, _)| member == id), self.of(id));
        bots.iter().map(|bot| bot.id).min_by_key(key).unwrap_or(1)
    }

    /// Notes commands that follow `step` steps. `state` must have their bots.
    pub fn book(&mut self, commands: &[(u8, Command)], step: u32, state: &State) {
        for &(id, command) in commands {
            let parent = state.bots.iter().find(|bot| bot.id == id && matches!(command, Command::Fission { .. }));
            for busy in parent.and_then(|parent| parent.seed_ids().next()).into_iter().chain([id]) {
                self.0[usize::from(busy)] = step + 1;
            }
        }
    }
}

/// A run of some steps, with its trace.
#[derive(Clone)]
struct Run {
    stepper: Stepper,
    trace: Vec<u8>,
    free_at: FreeAt,
}

impl Run {
    fn steps(&self) -> u32 {
        self.stepper.state().steps
    }

    /// Runs on until `end` steps are done. `orders` are sorted by step. An error has its step, counted from 1.
    fn advance(&mut self, orders: &[Order], end: u32) -> Result<(), (u32, Refusal)> {
        let mut orders = orders[orders.partition_point(|order| order.step < self.steps())..].iter().peekable();
        let mut commands = Vec::new();
        for step in self.steps()..end {
            commands.clear();
            let state = self.stepper.state();
            while let Some(&Order { bot, command, .. }) = orders.next_if(|order| order.step == step) {
                if !state.bots.iter().any(|active| active.id == bot) {
                    return Err((step + 1, Refusal::NoSuchBot(bot)));
                }
                commands.push((bot, command));
            }
            self.free_at.book(&commands, step, state);
            self.stepper.step(&commands, &mut self.trace).map_err(|error| (step + 1, error.into()))?;
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct Schedule {
    start: Run,
    /// Sorted by step.
    orders: Vec<Order>,
    end: Run,
}

impl Schedule {
    /// Empty. Its commands follow the steps that `stepper` has run.
    pub fn new(stepper: Stepper) -> Self {
        let free_at = FreeAt([stepper.state().steps; _]);
        let start = Run { stepper, trace: Vec::new(), free_at };
        Self { end: start.clone(), orders: Vec::new(), start }
    }

    /// With orders that have their steps already. An error has its step, counted from 1.
    pub fn of(stepper: Stepper, mut orders: Vec<Order>) -> Result<Self, (u32, Refusal)> {
        orders.sort_by_cached_key(|order| i64::from(order.step));
        let mut schedule = Self::new(stepper);
        schedule.end.advance(&orders, orders.last().map_or(0, |last| last.step + 1))?;
        Ok(Self { orders, ..schedule })
    }

    pub fn trace(&self) -> &[u8] {
        &self.end.trace
    }

    pub fn end(&self) -> &Stepper {
        &self.end.stepper
    }

    pub fn free_at(&self) -> FreeAt {
        self.end.free_at
    }

    /// Adds joints that are valid as further steps, and returns their commands with the steps that they have got.
    ///
    /// A Flip to High that nothing has used yet is put off until a joint needs it, so that flights are not paid for in
    /// High. The first order returned is then a Wait that takes its place.
    pub fn extend(&mut self, joints: &[Joint]) -> Result<Vec<Order>, Refusal> {
        let mut orders = Vec::from_iter(self.take_unused_flip()?.map(|flip| Order { command: Command::Wait, ..flip }));
        let mut owes_flip = !orders.is_empty();
        for joint in joints {
            if owes_flip && joint[0].1 == Command::Flip {
                owes_flip = false;
                continue;
            }
            match self.add(joint) {
                Err(Refusal::Illegal(StepError::Floats)) if std::mem::take(&mut owes_flip) => {
                    orders.extend(self.add_flip(joint)?);
                    orders.extend(self.add(joint)?);
                }
                added => orders.extend(added?),
            }
        }
        if owes_flip {
            orders.extend(self.add_flip(&[])?);
        }
        Ok(orders)
    }

    /// Removes the last step if all that it does is flip to High.
    fn take_unused_flip(&mut self) -> Result<Option<Order>, Refusal> {
        let Some((&last, earlier)) = self.orders.split_last() else { return Ok(None) };
        let is_alone = earlier.last().map_or(0, |order| order.step + 1) == last.step;
        if !(is_alone && last.command == Command::Flip && self.end().state().harmonics == Harmonics::High) {
            return Ok(None);
        }
        *self = Self::of(self.start.stepper.clone(), earlier.to_vec()).map_err(|(_, refusal)| refusal)?;
        Ok(Some(last))
    }

    /// By a bot that `next` does not need, so that they can share a step.
    fn add_flip(&mut self, next: &[(u8, Command)]) -> Result<Vec<Order>, Refusal> {
        self.add(&vec![(self.end.free_at.idlest(&self.end().state().bots, next), Command::Flip)])
    }

    /// After an error the schedule is as it was.
    fn add(&mut self, joint: &Joint) -> Result<Vec<Order>, Refusal> {
        let placed =
            |joint: &Joint, step| Vec::from_iter(joint.iter().map(|&(bot, command)| Order { step, bot, command }));
        let with = |added: &[Order]| {
            let (before, after) =
                self.orders.split_at(self.orders.partition_point(|order| order.step <= added[0].step));
            [before, added, after].concat()
        };
        let last = self.end.steps();
        let mut appended = self.end.clone();
        appended.advance(&placed(joint, last), last + 1).map_err(|(_, refusal)| refusal)?;

        // A Flip to High stays last, so that the work which needs it can share its step.
        let turns_high =
            self.end().state().harmonics == Harmonics::Low && joint.iter().any(|(_, c)| *c == Command::Flip);
        let first = if turns_high { last } else { self.end.free_at.all(joint) };
        // The gaps between the steps that are tried grow, which bounds the work on a long trace.
        let steps = std::iter::successors(Some(first), |step| Some(step + 1 + (step - first) / 8));
        // An LMove whose way is taken may get through with its legs in the other order.
        let swapped = match joint[..] {
            [(bot, Command::LMove(first, second))] => Some(vec![(bot, Command::LMove(second, first))]),
            _ => None,
        };
        let mut before = self.start.clone();
        let earlier = steps.take_while(|&step| step < last).find_map(|step| {
            before.advance(&self.orders, step).ok()?;
            [joint].into_iter().chain(&swapped).find_map(|joint| {
                let (added, mut run) = (placed(joint, step), before.clone());
                run.advance(&with(&added), last).ok()?;
                is_as_good(&run.stepper, &appended.stepper).then_some((added, run))
            })
        });
        let (added, run) = earlier.unwrap_or_else(|| (placed(joint, last), appended));
        (self.orders, self.end) = (with(&added), run);
        Ok(added)
    }
}

fn is_as_good(run: &Stepper, other: &Stepper) -> bool {
    let (ours, theirs) = (run.state(), other.state());
    (&ours.bots, ours.harmonics, run.matrix()) == (&theirs.bots, theirs.harmonics, other.matrix())
        && run.high_steps() <= other.high_steps()
}
