//! Chooses a bot's next job and its team for the scheduler, by the bot-steps that would be lost to flying and waiting.
//!
//! Flights are first estimated as if nothing were in the way. The winning bid's flights are then routed. If one is
//! slower than estimated, the delay is recorded and the bids are compared again.

use super::jobs::{Job, JobQueue, RouteDelay};
use super::params::Params;
use crate::nanobots::Voxel;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Goal, Router, Schedule, Team, moves_to_reach};

/// The delay that is recorded when a short search finds no route.
const NO_ROUTE_DELAY: u32 = 12;
/// The most random noise that is added to a bid's score.
const SCORE_NOISE: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Bid {
    pub job: usize,
    pub team: Team,
    /// When the job would be done.
    pub step: u32,
}

pub struct Bidding<'a> {
    pub schedule: &'a Schedule,
    pub params: &'a Params,
    /// The bot that is looking for a job.
    pub leader: u8,
    /// The step at which the leader bids. Earlier idle steps are sunk cost, so they are not counted.
    pub now: u32,
    pub seed: u64,
}

impl Bidding<'_> {
    /// The best bid for a job at one of `corners`, or `None` if all waste too much.
    pub fn run(&self, queue: &mut JobQueue, router: &mut Router, corners: &[(u32, Voxel)]) -> Option<Bid> {
        let idle = (self.now - self.schedule.bot(self.leader).free_at) as f32;
        let limit = self.params.waste_limit[0] + self.params.waste_limit[1] * idle;
        let offer = |queue: &JobQueue, &(job, corner): &(u32, Voxel)| {
            Some((self.bid(queue, job as usize, corner, limit)?, corner))
        };
        let mut bids: Vec<((f32, Bid), Voxel)> = corners.iter().filter_map(|corner| offer(queue, corner)).collect();
        for round in 0.. {
            let best = (0..bids.len()).min_by(|&a, &b| bids[a].0.0.total_cmp(&bids[b].0.0))?;
            let ((_, bid), corner) = bids.swap_remove(best);
            if round == self.params.max_routed_bids || self.confirm_routes(&mut queue.jobs[bid.job], router, bid) {
                return Some(bid);
            }
            bids.extend(offer(queue, &(bid.job as u32, corner)));
        }
        None
    }

    /// Returns the step at which `bot` could be at the corner, and the moves that takes with nothing in the way.
    #[inline]
    fn arrival(&self, job: &Job, (slot, corner): (usize, Voxel), bot: u8) -> (u32, u32) {
        let state = self.schedule.bot(bot);
        let moves = moves_to_reach(state.position, corner).max(u32::from(job.region.contains(state.position)));
        let delay = if job.routed_bots >> bot & 1 == 0 { None } else { job.route_delay(slot, bot, state.free_at) };
        (state.free_at + moves + delay.unwrap_or(job.default_delays[slot].into()), moves)
    }

    /// Builds a team for the job, with the leader at `own_corner`. Returns the score (lower is better) and the bid, or
    /// `None` if the excess waste per bot is over `limit`.
    fn bid(&self, queue: &JobQueue, number: usize, own_corner: Voxel, limit: f32) -> Option<(f32, Bid)> {
        let job = &queue.jobs[number];
        let (size, now) = (job.region.corners().count() as f32, self.now);
        let allowance = self.params.allowances[job.region.dimension() as usize] - job.failures as f32;
        let own = job.region.corners().enumerate().find(|&(_, corner)| corner == own_corner)?;
        let (arrival, mut total_moves) = self.arrival(job, own, self.leader);
        let mut bid = Bid { job: number, team: [self.leader; 8], step: job.opens_at.max(arrival).max(now) };
        let (mut taken, mut count, mut start_sum) = (1u64 << self.leader, 1, now);
        let waste = |step: u32, count: u32, start_sum: u32, total_moves: u32| {
            // Between bids that lose as many steps, prefer waiting to flying, which gets in other bots' way.
            ((step * count - start_sum) as f32 + self.params.move_penalty * total_moves as f32) / size - allowance
        };
        for (slot, corner) in job.region.corners().enumerate().filter(|&(slot, _)| slot != own.0) {
            if waste(bid.step, count, start_sum, total_moves) > limit {
                return None;
            }
            let bot = self.recruit(job, (slot, corner), (bid.step, count), taken)?;
            let (arrival, moves) = self.arrival(job, (slot, corner), bot);
            (bid.team[slot], bid.step, taken) = (bot, bid.step.max(arrival), taken | 1 << bot);
            (count, start_sum, total_moves) =
                (count + 1, start_sum + self.schedule.bot(bot).free_at.max(now), total_moves + moves);
        }
        let waste = waste(bid.step, count, start_sum, total_moves);
        (waste <= limit)
            .then(|| (waste - job.priority + Rng::new(self.seed, number as u64).between(0.0, SCORE_NOISE), bid))
    }

    /// The bot not yet `taken` that adds least waste to a team of `count` bots that could work at `step`.
    #[inline]
    fn recruit(&self, job: &Job, (slot, corner): (usize, Voxel), (step, count): (u32, u32), taken: u64) -> Option<u8> {
        let (mut least, mut chosen) = (u32::MAX, None);
        for (bot, state) in (0..).zip(&self.schedule.log.bots) {
            let cost = |(arrival, moves): (u32, u32)| {
                let later = step.max(arrival);
                4 * ((later - step) * count + later - state.free_at.max(self.now)) + moves
            };
            // This is the planner's hottest loop, and the cheap straight-flight estimate rules out most bots.
            let moves = moves_to_reach(state.position, corner);
            if cost((state.free_at + moves, moves)) < least && taken >> bot & 1 == 0 {
                let cost = cost(self.arrival(job, (slot, corner), bot));
                if cost < least {
                    (least, chosen) = (cost, Some(bot));
                }
            }
        }
        chosen
    }

    /// Routes the bid's flights that have no recorded delay yet. Returns false at the first that arrives too late.
    fn confirm_routes(&self, job: &mut Job, router: &mut Router, bid: Bid) -> bool {
        let region = job.region;
        region.corners().zip(bid.team).enumerate().all(|(slot, (corner, bot))| {
            let state = self.schedule.bot(bot);
            if job.route_delay(slot, bot, state.free_at).is_some() {
                return true;
            }
            let places: Vec<Voxel> = self.schedule.occupancy.work_positions(region, corner).collect();
            let route = router.route(self.schedule, bot, &Goal { centre: corner, places: &places, deadline: 0 }, 0);
            let estimated = state.free_at + self.arrival(job, (slot, corner), bot).1;
            let arrival = route.map_or(estimated + NO_ROUTE_DELAY, |route| route.arrival);
            job.record_delay(RouteDelay {
                slot: slot as u8,
                bot,
                free_at: state.free_at,
                delay: arrival.saturating_sub(estimated),
            });
            arrival <= bid.step
        })
    }
}
