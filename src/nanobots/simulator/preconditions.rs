//! Checks a step's commands against the state before the step, so that `machine` applies only valid steps.

use super::claims::{Claims, Clash};
use super::{Harmonics, Interpretation, Rule, State};
use crate::nanobots::{Command, Edit, MAX_BOTS, Matrix, Offset, Region, Round, Voxel};

/// A broken rule, with the one or two bots that broke it, by their index in the step.
pub(super) struct Violation {
    pub bots: Vec<usize>,
    pub rule: Rule,
}

#[cold]
fn violation<T>(bots: &[usize], rule: Rule) -> Result<T, Box<Violation>> {
    Err(Box::new(Violation { bots: bots.to_vec(), rule }))
}

type Checked<T = ()> = Result<T, Box<Violation>>;

#[derive(Clone, Copy)]
pub(super) struct GroupWork {
    pub edit: Edit,
    pub region: Region,
    /// The id of the group's first bot.
    pub leader: u8,
}

pub(super) struct StepChecker<'a> {
    pub matrix: &'a Matrix,
    pub state: &'a State,
    /// One for each bot.
    pub commands: &'a [Command],
    pub interpretation: Interpretation,
    pub round: Round,
    pub claims: &'a mut Claims,
    /// Output: one entry for each group.
    pub groups: &'a mut Vec<GroupWork>,
}

impl StepChecker<'_> {
    #[inline(always)]
    pub fn check(&mut self, bot: usize) -> Checked {
        let here = self.state.bots[bot].position;
        if self.interpretation == Interpretation::Organisers && self.matrix.is_full(here) {
            return violation(&[bot], Rule::Blocked(here));
        }
        match self.commands[bot] {
            Command::Wait | Command::Flip => {}
            Command::Single(Edit::Void, _) | Command::Group { .. } if self.round == Round::Lightning => {
                return violation(&[bot], Rule::NotInLightning);
            }
            Command::Halt => self.check_halt(bot, here)?,
            Command::SMove(line) => return self.check_move(bot, here, line).map(drop),
            Command::LMove(first, second) => {
                let corner = self.check_move(bot, here, first)?;
                return self.check_move(bot, corner, second).map(drop);
            }
            Command::Single(_, near) => {
                let voxel = self.check_inside(bot, here + near)?;
                self.claim(bot, Region::at(voxel))?;
            }
            Command::Fission { near, seeds } => self.check_fission(bot, here + near, seeds)?,
            Command::FusionP(near) => self.check_fusion(bot, here + near, Command::FusionS)?,
            Command::FusionS(near) => self.check_fusion(bot, here + near, Command::FusionP)?,
            Command::Group { edit, near, far } => self.check_group(bot, edit, here + near, far)?,
        }
        self.claim(bot, Region::at(here))
    }

    #[inline(always)]
    fn check_inside(&self, bot: usize, voxel: Voxel) -> Checked<Voxel> {
        if self.matrix.contains(voxel) { Ok(voxel) } else { violation(&[bot], Rule::Outside(voxel)) }
    }

    #[inline(always)]
    fn claim(&mut self, bot: usize, region: Region) -> Checked {
        if self.commands.len() == 1 {
            return Ok(());
        }
        self.claims.add(bot, region).or_else(|Clash { bots, voxel }| violation(&bots, Rule::Clash(voxel)))
    }

    #[inline(always)]
    fn check_move(&mut self, bot: usize, from: Voxel, line: Offset) -> Checked<Voxel> {
        let to = self.check_inside(bot, from + line)?;
        let (mut at, unit) = (from, line.signum());
        for _ in 0..line.length() {
            at = at + unit;
            if self.matrix.is_full(at) {
                return violation(&[bot], Rule::Blocked(at));
            }
        }
        self.claim(bot, Region::between(from, to))?;
        Ok(to)
    }

    fn check_halt(&self, bot: usize, here: Voxel) -> Checked {
        if self.commands.len() > 1 {
            violation(&[bot], Rule::HaltWithOtherBots(self.commands.len()))
        } else if here != Voxel::ORIGIN {
            violation(&[bot], Rule::HaltAwayFromOrigin(here))
        } else if self.state.harmonics == Harmonics::High {
            violation(&[bot], Rule::HaltInHigh)
        } else {
            Ok(())
        }
    }

    fn check_fission(&mut self, bot: usize, place: Voxel, seeds: u8) -> Checked {
        let parent = self.state.bots[bot];
        let (needed, held) = (u32::from(seeds) + 1, parent.seeds.count_ones());
        if held < needed {
            // A child gets the lowest seeds, so those above 20 would have stayed with bot 1, or the bot that absorbed it.
            let would_have_more = self.round == Round::Lightning && (parent.id == 1 || parent.seeds & 1 << 1 != 0);
            let is_due_to_lightning = would_have_more && needed <= held + u32::from(MAX_BOTS) / 2;
            return violation(&[bot], Rule::TooFewSeeds { needed, held, is_due_to_lightning });
        }
        if self.matrix.is_full(self.check_inside(bot, place)?) {
            return violation(&[bot], Rule::Blocked(place));
        }
        match self.interpretation {
            Interpretation::Written => self.claim(bot, Region::at(place)),
            Interpretation::Organisers => Ok(()),
        }
    }

    fn check_fusion(&self, bot: usize, place: Voxel, other_half: fn(Offset) -> Command) -> Checked {
        let answer = other_half(self.state.bots[bot].position - self.check_inside(bot, place)?);
        match self.state.bots.iter().position(|other| other.position == place) {
            Some(other) if self.commands[other] == answer => Ok(()),
            Some(other) => violation(&[bot, other], Rule::Unpaired(place)),
            None => violation(&[bot], Rule::Unpaired(place)),
        }
    }

    /// The first member checks and claims the region for the whole group.
    fn check_group(&mut self, bot: usize, edit: Edit, corner: Voxel, far: Offset) -> Checked {
        let region = Region::between(self.check_inside(bot, corner)?, self.check_inside(bot, corner + far)?);
        if region.contains(self.state.bots[bot].position) {
            return violation(&[bot], Rule::InsideRegion(region));
        }
        if self.groups.iter().any(|group| (group.edit, group.region) == (edit, region)) {
            return Ok(());
        }
        let mut corner_owners = [None; 8];
        // A bot with a different group command at one of the region's corners was probably meant to be a member.
        let (mut found, mut stray) = (0, None);
        for (member, &command) in self.commands.iter().enumerate().skip(bot) {
            let Command::Group { edit: their_edit, near, far } = command else { continue };
            let corner = self.state.bots[member].position + near;
            if their_edit == edit && Region::between(corner, corner + far) == region {
                let slot = usize::from(far.x < 0) | usize::from(far.y < 0) << 1 | usize::from(far.z < 0) << 2;
                if let Some(owner) = corner_owners[slot].replace(member) {
                    return violation(&[owner, member], Rule::SharedCorner(corner));
                }
                found += 1;
            } else if region.contains(corner) && region.corners().any(|own| own == corner) {
                stray = Some(member);
            }
        }
        let needed = 1 << region.dimension();
        if found != needed {
            return violation(
                &Vec::from_iter([bot].into_iter().chain(stray)),
                Rule::GroupSize { region, needed, found },
            );
        }
        self.groups.push(GroupWork { edit, region, leader: self.state.bots[bot].id });
        self.claim(bot, region)
    }
}
