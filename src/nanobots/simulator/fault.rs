//! The ways in which a trace can be invalid, and their messages.

use crate::nanobots::inspect::tally;
use crate::nanobots::{Command, DecodeError, Matrix, Region, Voxel};
use std::fmt;

const LIGHTNING_SEEDS: &str = ", since the lightning rules allow 20 bots, not 40";

/// The rule that a trace broke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rule {
    #[error(transparent)]
    Undecodable(DecodeError),
    #[error("the trace is empty")]
    Empty,
    #[error("the trace ends without Halt, leaving bot {0} with no command; it may be truncated")]
    OutOfCommands(u8),
    #[error("the lightning rules have no Void, GFill or GVoid")]
    NotInLightning,
    #[error("{0} is outside the cube")]
    Outside(Voxel),
    #[error("the Full voxel {0} is in the way")]
    Blocked(Voxel),
    #[error("both claim the voxel {0}")]
    Clash(Voxel),
    #[error("Halt must be given at (0, 0, 0), not at {0}")]
    HaltAwayFromOrigin(Voxel),
    #[error("Halt must be given by the last bot, but {0} are active")]
    HaltWithOtherBots(usize),
    #[error("Halt must be given in Low harmonics")]
    HaltInHigh,
    #[error("too few seeds: this Fission takes {needed} and the bot has {held}{}", if *.is_due_to_lightning { LIGHTNING_SEEDS } else { "" })]
    TooFewSeeds { needed: u32, held: u32, is_due_to_lightning: bool },
    #[error("the other half of the fusion must come from a bot at {0}, aimed back")]
    Unpaired(Voxel),
    #[error("the region {region} needs {needed} bots giving the same command, but has {found}")]
    GroupSize { region: Region, needed: usize, found: usize },
    #[error("both take the corner {0}")]
    SharedCorner(Voxel),
    #[error("the bot stands inside its group's region, {0}")]
    InsideRegion(Region),
    #[error("{} floating in Low harmonics ({}){}", floating_since(*.since), tally(*.count, *.first), Cause::describe(*.cause))]
    Floating { count: u64, first: Voxel, since: u32, cause: Option<Cause> },
    #[error("Halt must end the trace, but {0} more {bytes}", bytes = if *.0 == 1 { "byte follows" } else { "bytes follow" })]
    AfterHalt(usize),
    #[error("the result is not the target{}{}", describe_voxels("missing", *.missing), describe_voxels("excess", *.excess))]
    Mismatch { missing: Option<(u64, Voxel)>, excess: Option<(u64, Voxel)> },
}

/// The command that left matter floating, with its byte offset. It is in the step before the fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    pub bot: u8,
    pub command: Command,
    pub offset: usize,
}

impl Cause {
    fn describe(cause: Option<Self>) -> String {
        cause.map_or_else(String::new, |Self { bot, command, .. }| format!(", after {command} by bot {bot}"))
    }
}

fn floating_since(step: u32) -> String {
    match step {
        0 => "the source model has matter".to_owned(),
        _ => format!("step {step} left matter"),
    }
}

fn describe_voxels(name: &str, voxels: Option<(u64, Voxel)>) -> String {
    voxels.map_or_else(String::new, |(count, first)| format!("; {name}: {}", tally(count, first)))
}

impl Rule {
    /// Where the rule was broken, if at one place.
    pub fn place(&self) -> Option<Region> {
        match *self {
            Self::Outside(voxel)
            | Self::Blocked(voxel)
            | Self::Clash(voxel)
            | Self::HaltAwayFromOrigin(voxel)
            | Self::Unpaired(voxel)
            | Self::SharedCorner(voxel) => Some(Region::at(voxel)),
            Self::GroupSize { region, .. } | Self::InsideRegion(region) => Some(region),
            _ => None,
        }
    }

    pub(super) fn mismatch(built: &Matrix, target: &Matrix) -> Self {
        let summarise = |voxels: Matrix| voxels.voxels().next().map(|first| (voxels.count(), first));
        Self::Mismatch { missing: summarise(target.without(built)), excess: summarise(built.without(target)) }
    }
}

/// The first broken rule of a trace, and where it was broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1. For a check on the final state, the step of Halt.
    pub step: u32,
    /// The byte offset of the first culprit's command or, with no culprit, of where the fault was found.
    pub offset: usize,
    /// The bots at fault, by id, with their commands.
    pub culprits: Vec<(u8, Command)>,
    pub rule: Rule,
    /// Whether the organisers' executor, which is laxer than the written rules, passes the whole trace.
    pub organisers_accept: bool,
}

impl Fault {
    #[cold]
    pub(super) fn new(step: u32, offset: usize, rule: Rule) -> Box<Self> {
        Box::new(Self { step, offset, culprits: Vec::new(), rule, organisers_accept: false })
    }

    /// The byte offset of the command to show the user.
    pub fn cause_offset(&self) -> usize {
        match self.rule {
            Rule::Floating { cause: Some(cause), .. } => cause.offset,
            // Halt is one byte.
            Rule::Mismatch { .. } => self.offset - 1,
            _ => self.offset,
        }
    }

    /// How many steps ran before the fault.
    pub fn completed_steps(&self) -> u32 {
        match self.rule {
            Rule::AfterHalt(_) | Rule::Mismatch { .. } => self.step,
            _ => self.step - 1,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rule != Rule::Empty {
            write!(f, "step {}, byte {}", self.step, self.offset)?;
            for (index, (id, command)) in self.culprits.iter().enumerate() {
                write!(f, "{} bot {id} ({command})", if index == 0 { "," } else { " and" })?;
            }
            f.write_str(": ")?;
        }
        write!(f, "{}", self.rule)?;
        if self.organisers_accept {
            f.write_str(". The written rules forbid this, but the organisers' executor would have let it pass")?;
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}
