//! Chooses a bot's next job and its team, by the bot-steps that would be lost to flying and waiting.
//!
//! Flights are first reckoned as if nothing were in the way. The winning bid's are then routed, and if one is slower
//! than reckoned, that is noted and the bidding starts again.

use super::board::{Board, Job, Survey};
use super::recipe::Recipe;
use crate::nanobots::Voxel;
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::planners::common::site::{Goal, Router, Site, Team, moves_to_reach};

/// The delay that is noted for a bot that a short search finds no route for.
const DEAD_END: u32 = 12;
/// How far luck can move a bid's score.
const WHIM: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Bid {
    pub job: usize,
    pub team: Team,
    pub step: u32,
}

pub struct Bidding<'a> {
    pub site: &'a Site,
    pub recipe: &'a Recipe,
    pub leader: u8,
    /// The leader's turn. Idleness before it is past helping.
    pub now: u32,
    pub seed: u64,
}

impl Bidding<'_> {
    /// The best job at one of `corners`, unless even that wastes too much.
    pub fn run(&self, board: &mut Board, router: &mut Router, corners: &[(u32, Voxel)]) -> Option<Bid> {
        let idle = (self.now - self.site.bot(self.leader).free_at) as f32;
        let limit = self.recipe.eagerness[0] + self.recipe.eagerness[1] * idle;
        let offer = |board: &Board, &(job, corner): &(u32, Voxel)| {
            Some((self.bid(board, job as usize, corner, limit)?, corner))
        };
        let mut bids: Vec<((f32, Bid), Voxel)> = corners.iter().filter_map(|corner| offer(board, corner)).collect();
        for round in 0.. {
            let best = (0..bids.len()).min_by(|&a, &b| bids[a].0.0.total_cmp(&bids[b].0.0))?;
            let ((_, bid), corner) = bids.swap_remove(best);
            if round == self.recipe.checks || self.holds_up(&mut board.jobs[bid.job], router, bid) {
                return Some(bid);
            }
            bids.extend(offer(board, &(bid.job as u32, corner)));
        }
        None
    }

    /// When `bot` could be at the corner in `slot`, and the moves that takes with nothing in the way.
    #[inline]
    fn arrival(&self, job: &Job, (slot, corner): (usize, Voxel), bot: u8) -> (u32, u32) {
        let worker = self.site.bot(bot);
        let moves = moves_to_reach(worker.position, corner).max(u32::from(job.region.contains(worker.position)));
        let delay = if job.surveyed >> bot & 1 == 0 { None } else { job.survey(slot, bot, worker.free_at) };
        (worker.free_at + moves + delay.unwrap_or(job.detours[slot].into()), moves)
    }

    /// The bid with its score, which is less the better, unless its waste for each bot is over `limit`.
    fn bid(&self, board: &Board, number: usize, own_corner: Voxel, limit: f32) -> Option<(f32, Bid)> {
        let job = &board.jobs[number];
        let (size, now) = (job.region.corners().count() as f32, self.now);
        let allowance = self.recipe.allowances[job.region.dimension() as usize] - job.failures as f32;
        let own = job.region.corners().enumerate().find(|&(_, corner)| corner == own_corner)?;
        let (arrival, mut flown) = self.arrival(job, own, self.leader);
        let mut bid = Bid { job: number, team: [self.leader; 8], step: job.opens_at.max(arrival).max(now) };
        let (mut taken, mut count, mut starts) = (1u64 << self.leader, 1, now);
        let waste = |step: u32, count: u32, starts: u32, flown: u32| {
            // Of two bids that lose as many steps, the one with more waiting leaves the air clearer.
            ((step * count - starts) as f32 + self.recipe.flying * flown as f32) / size - allowance
        };
        for (slot, corner) in job.region.corners().enumerate().filter(|&(slot, _)| slot != own.0) {
            if waste(bid.step, count, starts, flown) > limit {
                return None;
            }
            let bot = self.recruit(job, (slot, corner), (bid.step, count), taken)?;
            let (arrival, moves) = self.arrival(job, (slot, corner), bot);
            (bid.team[slot], bid.step, taken) = (bot, bid.step.max(arrival), taken | 1 << bot);
            (count, starts, flown) = (count + 1, starts + self.site.bot(bot).free_at.max(now), flown + moves);
        }
        let waste = waste(bid.step, count, starts, flown);
        (waste <= limit).then(|| (waste - job.urgency + Chance::new(self.seed, number as u64).between(0.0, WHIM), bid))
    }

    /// The bot not yet `taken` that adds least waste to a team of `count` bots that could work at `step`.
    #[inline]
    fn recruit(&self, job: &Job, (slot, corner): (usize, Voxel), (step, count): (u32, u32), taken: u64) -> Option<u8> {
        let (mut least, mut chosen) = (u32::MAX, None);
        for (bot, worker) in (0..).zip(&self.site.log.bots) {
            let cost = |(arrival, moves): (u32, u32)| {
                let later = step.max(arrival);
                4 * ((later - step) * count + later - worker.free_at.max(self.now)) + moves
            };
            // This loop is the planner's hottest, and the straight flight rules out most bots.
            let moves = moves_to_reach(worker.position, corner);
            if cost((worker.free_at + moves, moves)) < least && taken >> bot & 1 == 0 {
                let cost = cost(self.arrival(job, (slot, corner), bot));
                if cost < least {
                    (least, chosen) = (cost, Some(bot));
                }
            }
        }
        chosen
    }

    /// Routes the flights that have not been routed before, until one turns out too slow.
    fn holds_up(&self, job: &mut Job, router: &mut Router, bid: Bid) -> bool {
        let region = job.region;
        region.corners().zip(bid.team).enumerate().all(|(slot, (corner, bot))| {
            let worker = self.site.bot(bot);
            if job.survey(slot, bot, worker.free_at).is_some() {
                return true;
            }
            let places: Vec<Voxel> = self.site.air.stands(region, corner).collect();
            let route = router.route(self.site, bot, &Goal { centre: corner, places: &places, deadline: 0 }, 0);
            let reckoned = worker.free_at + self.arrival(job, (slot, corner), bot).1;
            let arrival = route.map_or(reckoned + DEAD_END, |route| route.arrival);
            job.note(Survey {
                slot: slot as u8,
                bot,
                free_at: worker.free_at,
                delay: arrival.saturating_sub(reckoned),
            });
            arrival <= bid.step
        })
    }
}
