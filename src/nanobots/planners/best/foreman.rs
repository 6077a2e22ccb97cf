//! Schedules without barriers: whichever bot is free first looks for the job that wastes fewest bot-steps, and
//! calls the bots that can meet it there.

use super::bidding::{Bid, Bidding};
use super::board::{Board, Job, Status};
use super::recipe::{Luck, Recipe};
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::planners::common::site::{Goal, Router, Site, Team, moves_to_reach, spread};
use crate::nanobots::{Region, Voxel};
use std::cmp::Reverse;

const ROUTE_PATIENCE: usize = 1500;
/// An attempt is given up after this many setbacks with no job done between them.
const MAX_STALLS: u32 = 400;

/// What there is to take away, and what that depends on.
pub trait Works {
    /// Whether the job can go now without anything falling.
    fn is_safe(&mut self, board: &Board, job: usize) -> bool;
    /// Has a team that is in place do the job, and posts what that frees.
    fn carry_out(&mut self, site: &mut Site, board: &mut Board, job: usize, team: Team);
    /// Makes more jobs ready. When `is_stuck` it must do whatever it takes, and `false` means that nothing can be done.
    fn unblock(&mut self, site: &Site, board: &mut Board, is_stuck: bool) -> bool;
    /// Replaces a job that its team cannot get to by smaller ones.
    fn divide(&mut self, site: &Site, board: &mut Board, job: usize);
}

pub struct Foreman<'a> {
    pub site: Site,
    pub board: Board,
    pub router: &'a mut Router,
    pub recipe: &'a Recipe,
    pub luck: &'a Luck,
}

impl Foreman<'_> {
    /// Gives up, with `None`, as soon as `should_stop` says so of the step reached and the share of jobs done.
    pub fn run(
        mut self,
        works: &mut impl Works,
        bots: u8,
        should_stop: &mut dyn FnMut(u32, f32) -> bool,
    ) -> Option<Site> {
        let mut stalls = 0;
        while self.board.ready() == 0 {
            self.free_some(works, &mut stalls)?;
        }
        let mut chance = Chance::new(self.luck.seed_at(0), 0);
        let largest_team = self.board.jobs.iter().map(|job| 1 << job.region.dimension()).max()?;
        let posts = self.posts(bots.min(self.recipe.bots).max(largest_team), &mut chance);
        spread(&mut self.site, self.router, &mut chance, &posts)?;
        let mut turns: Vec<u32> = self.site.log.bots.iter().map(|bot| bot.free_at).collect();
        let (mut corners, mut fed_at) = (Vec::new(), 0);
        for round in 0u32.. {
            let (bot, &turn) = (0..).zip(&turns).min_by_key(|&(_, turn)| turn)?;
            if self.board.left == 0 {
                break;
            }
            if stalls > MAX_STALLS
                || (stalls > 0 || round % 256 == 0)
                    && should_stop(turn, 1.0 - self.board.left as f32 / self.board.jobs.len() as f32)
            {
                return None;
            }
            let idle = (turn - self.site.bot(bot).free_at) as f32;
            if self.board.ready() == 0 {
                self.free_some(works, &mut stalls)?;
                continue;
            }
            if idle >= self.recipe.hunger && fed_at < turn && !works.unblock(&self.site, &mut self.board, false) {
                fed_at = turn;
            }
            self.board.around(self.site.bot(bot).position, &mut corners);
            let bidding = Bidding {
                site: &self.site,
                recipe: self.recipe,
                leader: bot,
                now: turn,
                seed: self.luck.seed_at(turn),
            };
            match bidding.run(&mut self.board, self.router, &corners) {
                None => turns[usize::from(bot)] += 1,
                Some(bid) if !works.is_safe(&self.board, bid.job) => self.board.withdraw(bid.job),
                Some(bid) => {
                    if let Some(team) = self.assemble(bid) {
                        works.carry_out(&mut self.site, &mut self.board, bid.job, team);
                        stalls = 0;
                    } else {
                        self.set_back(works, bid.job);
                        stalls += 1;
                    }
                    turns.iter_mut().zip(&self.site.log.bots).for_each(|(turn, bot)| *turn = bot.free_at.max(*turn));
                }
            }
        }
        Some(self.site)
    }

    fn free_some(&mut self, works: &mut impl Works, stalls: &mut u32) -> Option<()> {
        *stalls += 1;
        (*stalls <= MAX_STALLS && works.unblock(&self.site, &mut self.board, true)).then_some(())
    }

    /// Where the bots start: at the corners of the most urgent jobs, and at those of the next where they are too few.
    fn posts(&self, bots: u8, chance: &mut Chance) -> Vec<Voxel> {
        let mut jobs: Vec<(f32, &Job)> = (self.board.jobs.iter().filter(|job| job.status != Status::Gone))
            .map(|job| {
                (job.urgency + chance.between(0.0, 1.0) + f32::from(u8::from(job.status == Status::Ready)) * 2.0, job)
            })
            .collect();
        jobs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut posts: Vec<Voxel> = Vec::new();
        for (_, job) in jobs.iter().take(1000) {
            if posts.len() + (1 << job.region.dimension()) > usize::from(bots) {
                continue;
            }
            for corner in job.region.corners() {
                let stands = self.site.air.stands(job.region, corner).filter(|place| !posts.contains(place));
                let nearness = |place: &Voxel| (self.board.appeal(*place), -(*place - Voxel::ORIGIN).length());
                posts.extend(stands.max_by_key(nearness));
            }
        }
        // Jobs that are buried now may need more hands than the exposed ones.
        let needed = self.board.jobs.iter().map(|job| 1 << job.region.dimension()).sum::<usize>().min(bots.into());
        let mut next = 0;
        while let Some(&post) = posts.get(next).filter(|_| posts.len() < needed) {
            match FACES
                .iter()
                .rev()
                .map(|&face| post + face)
                .find(|&place| self.site.air.is_outside(place) && !posts.contains(&place))
            {
                Some(place) => posts.push(place),
                None => next += 1,
            }
        }
        posts
    }

    /// Flies the team to its corners, the latest first, so that the others can spend their slack on better stands.
    fn assemble(&mut self, Bid { job, mut team, mut step }: Bid) -> Option<Team> {
        let Job { region, failures, .. } = self.board.jobs[job];
        let mut slots: Vec<(usize, Voxel)> = region.corners().enumerate().collect();
        slots.sort_by_key(|&(slot, corner)| {
            let bot = self.site.bot(team[slot]);
            Reverse(bot.free_at + moves_to_reach(bot.position, corner))
        });
        let mut placed: Vec<Voxel> = Vec::new();
        for &(slot, corner) in &slots {
            let mut places: Vec<Voxel> =
                self.site.air.stands(region, corner).filter(|place| !placed.contains(place)).collect();
            // A stand that another corner could use too is the last choice.
            let is_shared =
                |place: Voxel| slots.iter().any(|&(_, other)| other != corner && (other - place).length() <= 2);
            places.sort_by_cached_key(|&place| (is_shared(place), Reverse(self.board.appeal(place))));
            let goal = Goal { centre: corner, places: &places, deadline: step };
            let mut route = self.router.route(&self.site, team[slot], &goal, ROUTE_PATIENCE << failures.min(4));
            if route.is_none() {
                // Whoever is in the way is the one to do it.
                let patience = if slots.len() == 1 && failures > 1 { usize::MAX } else { ROUTE_PATIENCE };
                let (bot, found) = self.router.nearest_bot(&self.site, &places, &placed, patience)?;
                if let Some(other) = team[..slots.len()].iter().position(|&member| member == bot) {
                    team[other] = team[slot];
                }
                (team[slot], route) = (bot, Some(found));
            }
            let route = route?;
            self.site.fly(team[slot], &route);
            step = step.max(route.arrival);
            placed.push(route.end);
        }
        let trespassers: Vec<u8> =
            self.site.log.alive().filter(|&bot| region.contains(self.site.bot(bot).position)).collect();
        trespassers.into_iter().try_for_each(|bot| self.evict(bot, region))?;
        Some(team)
    }

    /// Moves a bot out of `region` by the nearest face that it can get through.
    fn evict(&mut self, bot: u8, region: Region) -> Option<()> {
        let position = self.site.bot(bot).position;
        let mut exits = FACES.map(|way| region.beyond(way).nearest(position));
        exits.sort_by_key(|&exit| (exit - position).length());
        let route = exits.into_iter().filter(|&exit| self.site.air.contains(exit)).find_map(|exit| {
            let places: Vec<Voxel> = [exit].into_iter().chain(self.site.air.stands(region, exit)).collect();
            self.router.route(&self.site, bot, &Goal { centre: exit, places: &places, deadline: 0 }, ROUTE_PATIENCE)
        })?;
        self.site.fly(bot, &route);
        Some(())
    }

    fn set_back(&mut self, works: &mut impl Works, job: usize) {
        let Job { failures, region, .. } = &mut self.board.jobs[job];
        *failures += 1;
        if *failures > 2 && region.dimension() > 0 {
            works.divide(&self.site, &mut self.board, job);
        } else if self.board.ready() > 1 {
            self.board.withdraw(job);
        }
    }
}
