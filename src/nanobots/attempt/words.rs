//! What an action would do, or why it is refused, in words for someone who does not know the rules.

use super::draft::Draft;
use super::{Action, Attempt, Joint, MAX_COMMANDS};
use crate::nanobots::command::FAR_REACH;
use crate::nanobots::{Command, Edit, Harmonics, Region, Rule, StepError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{}", explain(.0))]
    Illegal(StepError),
    #[error("No flight of bot {0} gets there: Full voxels or other bots close every way.")]
    NoWay(u8),
    #[error("The way there winds too much to be found. Fly a part of it first.")]
    TooFar,
    #[error("Bot {0} is walled in, and cannot fly home.")]
    WalledIn(u8),
    #[error("Bot {0} is there already.")]
    AlreadyThere(u8),
    #[error("Bot {0} is not active.")]
    NoSuchBot(u8),
    #[error("Fusion takes two: choose another bot.")]
    NoPartner,
    #[error("A group needs a bot at each corner: {needed} here, and there {} only {active}.", if *.active == 1 { "is" } else { "are" })]
    TooFewBots { needed: usize, active: usize },
    #[error("A group’s corners must differ, by at most {FAR_REACH} along each axis.")]
    RegionSize,
    #[error("The last bot has halted.")]
    Finished,
    #[error("An attempt can have {MAX_COMMANDS} commands at most.")]
    TooLong,
}

impl From<StepError> for Refusal {
    fn from(error: StepError) -> Self {
        Self::Illegal(error)
    }
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn explain(error: &StepError) -> String {
    let StepError::Broken(rule) = error else {
        return "That leaves matter floating. In Low, every voxel must be joined to the floor, face to face.".into();
    };
    match *rule {
        Rule::Outside(voxel) => format!("{voxel} is outside the cube."),
        Rule::Blocked(voxel) => format!("{voxel} is Full, and a bot can only be in the air."),
        Rule::Clash(voxel) => format!("A bot is at {voxel}, and no two may use one voxel in the same step."),
        Rule::HaltAwayFromOrigin(_) => "A bot may halt only at home, (0, 0, 0).".into(),
        Rule::HaltWithOtherBots(bots) => format!("Only the last bot may halt, and there are {bots}. Fuse them first."),
        Rule::HaltInHigh => "A bot may halt only in Low. Flip first.".into(),
        Rule::TooFewSeeds { needed, held, .. } => {
            format!("This Fission takes {}, and the bot has {held}.", count(needed.into(), "seed"))
        }
        Rule::Mismatch { missing, excess } => {
            let parts = [(missing, "to fill"), (excess, "to void")];
            let left = parts.map(|(part, task)| part.map(|(voxels, _)| format!("{} {task}", count(voxels, "voxel"))));
            format!("It is too early to halt, with {}.", left.into_iter().flatten().collect::<Vec<_>>().join(" and "))
        }
        _ => format!("That breaks a rule: {rule}."),
    }
}

/// `joints` are the action's commands.
pub(super) fn describe(attempt: &Attempt, action: Action, joints: &[Joint]) -> String {
    let Some(&(_, last)) = joints.last().and_then(|joint| joint.first()) else { return String::new() };
    let flight = match joints.len() as u64 - 1 {
        0 => String::new(),
        moves => format!(", after {}", count(moves, "move")),
    };
    let target = attempt.problem.target();
    let aside = |edit: Edit, region: Region| match edit {
        Edit::Fill if attempt.matrix().has_all(region) => " It is Full already.",
        Edit::Fill if !target.has_all(region) => " That goes beyond the target.",
        Edit::Void if target.bounds_in(region).is_some() => " That takes from the target.",
        _ => "",
    };
    match action {
        Action::Move { to, .. } if flight.is_empty() => format!("Fly to {to} in one move: {last}."),
        Action::Move { to, .. } => format!("Fly to {to} in {} moves.", joints.len()),
        Action::Single { edit, at, .. } => format!("{edit} {at}{flight}.{}", aside(edit, Region::at(at))),
        Action::Fission { at, .. } => {
            let seeds = if let Command::Fission { seeds, .. } = last { seeds } else { 0 };
            format!("Split off a bot with {} at {at}{flight}.", count(seeds.into(), "seed"))
        }
        Action::Fusion { at, .. } => format!("Fuse with the bot at {at}{flight}."),
        Action::Group { edit, corners: [first, second] } => {
            let region = Region::between(first, second);
            let shape = ["line", "plane", "box"][region.dimension() as usize - 1];
            let (bots, flying) =
                (1 << region.dimension(), if flight.is_empty() { "" } else { ", which fly to its corners" });
            format!("{edit} a {shape} of {} with {bots} bots{flying}.{}", region.volume(), aside(edit, region))
        }
        Action::Flip if attempt.state().harmonics == Harmonics::Low => {
            "Flip to High, where matter may float and a step costs ten times as much.".into()
        }
        Action::Flip => "Flip back to Low.".into(),
        Action::Halt => "Halt, and finish.".into(),
        Action::GoHome if last == Command::Halt => "Go home and halt.".into(),
        Action::GoHome => "Go home, though the work is not done.".into(),
    }
}

impl Attempt {
    /// Says so if a bot is walled in.
    pub fn warning(&self) -> Option<String> {
        Draft::trapped(self.schedule.end()).next().map(|bot| Refusal::WalledIn(bot.id).to_string())
    }
}
