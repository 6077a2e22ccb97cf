//! Judges a step's commands against the state before the step, changing nothing.

use super::claims::{Claims, Clash};
use super::{Harmonics, Reading, Rule, State};
use crate::nanobots::{Command, Edit, Matrix, Offset, Region, Round, Voxel};

/// A broken rule, with the one or two bots that broke it by their place in the step.
pub(super) struct Breach {
    pub bots: Vec<usize>,
    pub rule: Rule,
}

#[cold]
fn breach<T>(bots: &[usize], rule: Rule) -> Result<T, Box<Breach>> {
    Err(Box::new(Breach { bots: bots.to_vec(), rule }))
}

type Verdict<T = ()> = Result<T, Box<Breach>>;

#[derive(Clone, Copy)]
pub(super) struct GroupWork {
    pub edit: Edit,
    pub region: Region,
    /// The id of the group's first bot.
    pub leader: u8,
}

pub(super) struct Judge<'a> {
    pub matrix: &'a Matrix,
    pub state: &'a State,
    /// One for each bot.
    pub commands: &'a [Command],
    pub reading: Reading,
    pub round: Round,
    pub claims: &'a mut Claims,
    /// Gets each group's work once, however many bots share it.
    pub groups: &'a mut Vec<GroupWork>,
}

impl Judge<'_> {
    #[inline(always)]
    pub fn judge(&mut self, bot: usize) -> Verdict {
        let here = self.state.bots[bot].position;
        if self.reading == Reading::Organisers && self.matrix.is_full(here) {
            return breach(&[bot], Rule::Blocked(here));
        }
        match self.commands[bot] {
            Command::Wait | Command::Flip => {}
            Command::Single(Edit::Void, _) | Command::Group { .. } if self.round == Round::Lightning => {
                return breach(&[bot], Rule::NotInLightning);
            }
            Command::Halt => self.judge_halt(bot, here)?,
            Command::SMove(line) => return self.travel(bot, here, line).map(drop),
            Command::LMove(first, second) => {
                let corner = self.travel(bot, here, first)?;
                return self.travel(bot, corner, second).map(drop);
            }
            Command::Single(_, near) => {
                let voxel = self.inside(bot, here + near)?;
                self.claim(bot, Region::at(voxel))?;
            }
            Command::Fission { near, seeds } => self.judge_fission(bot, here + near, seeds)?,
            Command::FusionP(near) => self.judge_fusion(bot, here + near, Command::FusionS)?,
            Command::FusionS(near) => self.judge_fusion(bot, here + near, Command::FusionP)?,
            Command::Group { edit, near, far } => self.judge_group(bot, edit, here + near, far)?,
        }
        self.claim(bot, Region::at(here))
    }

    #[inline(always)]
    fn inside(&self, bot: usize, voxel: Voxel) -> Verdict<Voxel> {
        if self.matrix.contains(voxel) { Ok(voxel) } else { breach(&[bot], Rule::Outside(voxel)) }
    }

    #[inline(always)]
    fn claim(&mut self, bot: usize, region: Region) -> Verdict {
        if self.commands.len() == 1 {
            return Ok(());
        }
        self.claims.add(bot, region).or_else(|Clash { bots, voxel }| breach(&bots, Rule::Clash(voxel)))
    }

    #[inline(always)]
    fn travel(&mut self, bot: usize, from: Voxel, line: Offset) -> Verdict<Voxel> {
        let to = self.inside(bot, from + line)?;
        let (mut at, unit) = (from, line.signum());
        for _ in 0..line.length() {
            at = at + unit;
            if self.matrix.is_full(at) {
                return breach(&[bot], Rule::Blocked(at));
            }
        }
        self.claim(bot, Region::between(from, to))?;
        Ok(to)
    }

    fn judge_halt(&self, bot: usize, here: Voxel) -> Verdict {
        if self.commands.len() > 1 {
            breach(&[bot], Rule::HaltWithOtherBots(self.commands.len()))
        } else if here != Voxel::ORIGIN {
            breach(&[bot], Rule::HaltAwayFromOrigin(here))
        } else if self.state.harmonics == Harmonics::High {
            breach(&[bot], Rule::HaltInHigh)
        } else {
            Ok(())
        }
    }

    fn judge_fission(&mut self, bot: usize, place: Voxel, seeds: u8) -> Verdict {
        let (needed, held) = (u32::from(seeds) + 1, self.state.bots[bot].seeds.count_ones());
        if held < needed {
            return breach(&[bot], Rule::TooFewSeeds { needed, held });
        }
        if self.matrix.is_full(self.inside(bot, place)?) {
            return breach(&[bot], Rule::Blocked(place));
        }
        match self.reading {
            Reading::Written => self.claim(bot, Region::at(place)),
            Reading::Organisers => Ok(()),
        }
    }

    fn judge_fusion(&self, bot: usize, place: Voxel, other_half: fn(Offset) -> Command) -> Verdict {
        let answer = other_half(self.state.bots[bot].position - self.inside(bot, place)?);
        match self.state.bots.iter().position(|other| other.position == place) {
            Some(other) if self.commands[other] == answer => Ok(()),
            Some(other) => breach(&[bot, other], Rule::Unpaired(place)),
            None => breach(&[bot], Rule::Unpaired(place)),
        }
    }

    /// The first member judges and claims for the whole group.
    fn judge_group(&mut self, bot: usize, edit: Edit, corner: Voxel, far: Offset) -> Verdict {
        let region = Region::between(self.inside(bot, corner)?, self.inside(bot, corner + far)?);
        if region.contains(self.state.bots[bot].position) {
            return breach(&[bot], Rule::InsideRegion(region));
        }
        if self.groups.iter().any(|group| (group.edit, group.region) == (edit, region)) {
            return Ok(());
        }
        let mut corner_owners = [None; 8];
        // A bot that works at one of the region's corners, but on something else, was probably meant to be a member.
        let (mut found, mut stray) = (0, None);
        for (member, &command) in self.commands.iter().enumerate().skip(bot) {
            let Command::Group { edit: their_edit, near, far } = command else { continue };
            let corner = self.state.bots[member].position + near;
            if their_edit == edit && Region::between(corner, corner + far) == region {
                let slot = usize::from(far.x < 0) | usize::from(far.y < 0) << 1 | usize::from(far.z < 0) << 2;
                if let Some(owner) = corner_owners[slot].replace(member) {
                    return breach(&[owner, member], Rule::SharedCorner(corner));
                }
                found += 1;
            } else if region.contains(corner) && region.corners().any(|own| own == corner) {
                stray = Some(member);
            }
        }
        let needed = 1 << region.dimension();
        if found != needed {
            return breach(&Vec::from_iter([bot].into_iter().chain(stray)), Rule::GroupSize { region, needed, found });
        }
        self.groups.push(GroupWork { edit, region, leader: self.state.bots[bot].id });
        self.claim(bot, region)
    }
}
