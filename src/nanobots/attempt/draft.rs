//! Turns an action into commands, one after another. The simulator runs each, and so decides what is allowed.

use super::route::{airspace, route};
use super::schedule::FreeAt;
use super::{Action, Joint, Refusal};
use crate::nanobots::distance::fewest_moves;
use crate::nanobots::geometry::NEAR;
use crate::nanobots::simulator::Stepper;
use crate::nanobots::{Bot, Command, Edit, Harmonics, Matrix, Region, Rule, StepError, Voxel, floating_part};

#[derive(Clone)]
pub(super) struct Draft {
    pub joints: Vec<Joint>,
    /// The state after `joints`.
    pub stepper: Stepper,
    /// The start, the bend and the end of each move.
    pub moves: Vec<[Voxel; 3]>,
    /// An estimate, by which the idle bots are given work first.
    free_at: FreeAt,
}

impl Draft {
    pub fn new(stepper: Stepper, free_at: FreeAt) -> Self {
        Self { joints: Vec::new(), moves: Vec::new(), stepper, free_at }
    }

    /// After an error the draft cannot be used again.
    pub fn add(&mut self, action: Action) -> Result<(), Refusal> {
        if self.bots().is_empty() {
            return Err(Refusal::Finished);
        }
        match action {
            Action::Move { bot, to } if self.bot(bot)?.position == to => Err(Refusal::AlreadyThere(bot)),
            Action::Move { bot, to } => self.fly_to(bot, to),
            Action::Single { bot, edit, at } => {
                let from = self.fly_near(bot, at, Region::at(at))?;
                self.push(vec![(bot, Command::Single(edit, at - from))])
            }
            Action::Fission { bot, at, seeds } => {
                let half = self.bot(bot)?.seeds.count_ones().saturating_sub(1) / 2;
                let from = self.fly_near(bot, at, Region::at(at))?;
                self.push(vec![(bot, Command::Fission { near: at - from, seeds: seeds.unwrap_or(half as u8) })])
            }
            Action::Fusion { bot, at } => {
                let other = self.bots().iter().find(|other| other.position == at && other.id != bot);
                self.fuse(other.ok_or(Refusal::NoPartner)?.id, bot)
            }
            Action::Group { edit, corners: [first, second] } => self.group(edit, Region::between(first, second)),
            Action::Flip => self.push(vec![(self.free_at.idlest(self.bots(), &[]), Command::Flip)]),
            Action::Halt => self.push(vec![(self.bots()[0].id, Command::Halt)]),
            Action::GoHome => self.go_home(),
        }
    }

    /// The bots that matter has cut off from the origin.
    pub fn trapped(stepper: &Stepper) -> impl Iterator<Item = Bot> {
        let outside = airspace(stepper.matrix(), Voxel::ORIGIN, [].into_iter());
        stepper.state().bots.iter().copied().filter(move |bot| !outside.is_full(bot.position))
    }

    fn bots(&self) -> &[Bot] {
        &self.stepper.state().bots
    }

    fn bot(&self, id: u8) -> Result<Bot, Refusal> {
        self.bots().iter().copied().find(|bot| bot.id == id).ok_or(Refusal::NoSuchBot(id))
    }

    fn push(&mut self, joint: Joint) -> Result<(), Refusal> {
        self.free_at.book(&joint, self.free_at.all(&joint), self.stepper.state());
        self.stepper.step(&joint, &mut Vec::new())?;
        self.joints.push(joint);
        Ok(())
    }

    fn airspace(&self, bot: Bot) -> Matrix {
        let others = self.bots().iter().filter(|other| other.id != bot.id);
        airspace(self.stepper.matrix(), bot.position, others.map(|other| other.position))
    }

    fn check_inside(&self, voxel: Voxel) -> Result<(), Refusal> {
        let is_inside = self.stepper.matrix().contains(voxel);
        is_inside.then_some(()).ok_or(StepError::Broken(Rule::Outside(voxel)).into())
    }

    fn fly_to(&mut self, id: u8, to: Voxel) -> Result<(), Refusal> {
        self.check_inside(to)?;
        if self.stepper.matrix().is_full(to) {
            return Err(StepError::Broken(Rule::Blocked(to)).into());
        }
        if self.bots().iter().any(|other| other.position == to && other.id != id) {
            return Err(StepError::Broken(Rule::Clash(to)).into());
        }
        self.fly(id, vec![(to, 0)], (to, 0)).map(drop)
    }

    fn places_near(&self, at: Voxel, region: Region) -> impl Iterator<Item = Voxel> + use<> {
        let cube = self.stepper.matrix().cube();
        NEAR.iter().map(move |&near| at + near).filter(move |&place| cube.contains(place) && !region.contains(place))
    }

    /// Flies to a place near `at` and outside `region`, and returns it. The more other work a place has in reach, the better.
    fn fly_near(&mut self, id: u8, at: Voxel, region: Region) -> Result<Voxel, Refusal> {
        self.check_inside(at)?;
        let (matrix, target) = (self.stepper.matrix(), self.stepper.target());
        let is_work = |voxel: Voxel| matrix.is_full(voxel) != target.is_full(voxel) && !region.contains(voxel);
        let rank = |place: Voxel| match is_work(place) {
            true => 1,
            false => -(NEAR.iter().filter(|&&near| is_work(place + near)).count() as i32),
        };
        self.fly(id, self.places_near(at, region).map(|place| (place, rank(place))).collect(), (at, 1))
    }

    fn fly(&mut self, id: u8, mut goals: Vec<(Voxel, i32)>, around: (Voxel, u32)) -> Result<Voxel, Refusal> {
        let bot = self.bot(id)?;
        if goals.iter().any(|&(place, _)| place == bot.position) {
            return Ok(bot.position);
        }
        let air = self.airspace(bot);
        goals.retain(|&(place, _)| air.is_full(place));
        if goals.is_empty() {
            return Err(Refusal::NoWay(id));
        }
        for command in route(&air, bot.position, &goals, around).ok_or(Refusal::TooFar)? {
            self.moves.push(command.route(self.bot(id)?.position));
            self.push(vec![(id, command)])?;
        }
        Ok(self.bot(id)?.position)
    }

    fn fuse(&mut self, primary: u8, secondary: u8) -> Result<(), Refusal> {
        let at = self.bot(primary)?.position;
        let from = self.fly_near(secondary, at, Region::at(at))?;
        self.push(vec![(primary, Command::FusionP(from - at)), (secondary, Command::FusionS(at - from))])
    }

    /// The step by which the bot could be within reach of `voxel`.
    fn arrival(&self, bot: Bot, voxel: Voxel) -> u32 {
        self.free_at.of(bot.id) + fewest_moves(voxel - bot.position, 1)
    }

    fn group(&mut self, edit: Edit, region: Region) -> Result<(), Refusal> {
        let far = |corner: Voxel| (region.min - corner) + (region.max - corner);
        let command = |near, corner| Command::Group { edit, near, far: far(corner) };
        if !command(NEAR[0], region.min).is_well_formed() {
            return Err(Refusal::RegionSize);
        }
        let (mut corners, mut idle): (Vec<Voxel>, _) = (region.corners().collect(), self.bots().to_vec());
        if idle.len() < corners.len() {
            return Err(Refusal::TooFewBots { needed: corners.len(), active: idle.len() });
        }
        // The corners that are manned already keep their bots. Of the rest, the furthest has the first choice.
        corners.sort_by_cached_key(|&corner| {
            let nearest = idle.iter().map(|bot| (corner - bot.position).length()).min().unwrap_or(0);
            let is_manned = idle.iter().any(|bot| is_in_place(bot, corner, region));
            if is_manned { i64::MIN } else { -i64::from(nearest) }
        });
        let mut joint = Vec::new();
        for corner in corners {
            // A bot in the region has to leave it anyway.
            idle.sort_by_cached_key(|bot| {
                let priority =
                    if is_in_place(bot, corner, region) { 0 } else { 2 - i64::from(region.contains(bot.position)) };
                priority << 48
                    | i64::from(self.arrival(*bot, corner)) << 16
                    | i64::from((corner - bot.position).length())
            });
            let mut flights =
                idle.iter().enumerate().map(|(index, bot)| Ok((index, self.man(bot.id, corner, region)?)));
            let first: Result<_, Refusal> = flights.next().unwrap_or(Err(Refusal::NoPartner));
            let (index, from) = first.or_else(|refusal| flights.flatten().next().ok_or(refusal))?;
            joint.push((idle.remove(index).id, command(corner - from, corner)));
        }
        self.push(joint)
    }

    /// Flies to a group's corner. Since a later flight in High would be costly, there it prefers a place that is also
    /// at a corner of the work which is left.
    fn man(&mut self, id: u8, corner: Voxel, region: Region) -> Result<Voxel, Refusal> {
        if self.stepper.state().harmonics == Harmonics::High && self.stepper.matrix().contains(corner) {
            let (matrix, target) = (self.stepper.matrix(), self.stepper.target());
            let work = matrix.without(target).joined_with(&target.without(matrix));
            let rest = work.without(&work.within(region)).bounds();
            let serves_rest = |place: Voxel| {
                rest.is_some_and(|rest| !rest.contains(place) && rest.corners().any(|at| NEAR.contains(&(at - place))))
            };
            let places = self.places_near(corner, region).filter(|&place| serves_rest(place));
            // Until something floats, the schedule can still put a flight before the Flip.
            let may_fly = !is_in_place(&self.bot(id)?, corner, region) || floating_part(matrix).count() == 0;
            if may_fly && let Ok(place) = self.fly(id, places.map(|place| (place, 0)).collect(), (corner, 1)) {
                return Ok(place);
            }
        }
        self.fly_near(id, corner, region)
    }

    fn go_home(&mut self) -> Result<(), Refusal> {
        if let Some(bot) = Self::trapped(&self.stepper).next() {
            return Err(Refusal::WalledIn(bot.id));
        }
        if self.stepper.state().harmonics == Harmonics::High {
            self.add(Action::Flip)?;
        }
        while self.bots().len() > 1 {
            self.fuse_soonest()?;
        }
        let last = self.bots()[0].id;
        self.fly_to(last, Voxel::ORIGIN)?;
        // With nothing else to do, the refusal of Halt says what is left.
        let halts = self.stepper.matrix() == self.stepper.target() || self.joints.is_empty();
        if halts { self.add(Action::Halt) } else { Ok(()) }
    }

    /// Fuses the two bots that can meet first. The last two meet at the origin.
    fn fuse_soonest(&mut self) -> Result<(), Refusal> {
        let bots = self.bots();
        let from_home = |bot: Bot| (bot.position - Voxel::ORIGIN).length();
        let mut pairs: Vec<[Bot; 2]> = bots.iter().flat_map(|&a| bots.iter().map(move |&b| [a, b])).collect();
        pairs.retain(|[primary, secondary]| primary.id != secondary.id);
        pairs.sort_by_cached_key(|&[primary, secondary]| {
            let step = self.free_at.of(primary.id).max(self.arrival(secondary, primary.position));
            i64::from(step) << 16 | i64::from(from_home(primary))
        });
        let mut refusal = Refusal::NoPartner;
        // One bot can block another's way, as in a tunnel.
        for meets_at_origin in [true, false].into_iter().skip(usize::from(bots.len() > 2)) {
            for &[primary, secondary] in &pairs {
                let mut trial = self.clone();
                let flown = if meets_at_origin { trial.fly_to(primary.id, Voxel::ORIGIN) } else { Ok(()) };
                match flown.and_then(|()| trial.fuse(primary.id, secondary.id)) {
                    Ok(()) => {
                        *self = trial;
                        return Ok(());
                    }
                    Err(error) => refusal = error,
                }
            }
        }
        Err(refusal)
    }
}

fn is_in_place(bot: &Bot, corner: Voxel, region: Region) -> bool {
    NEAR.contains(&(corner - bot.position)) && !region.contains(bot.position)
}
