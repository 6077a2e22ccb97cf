//! Chooses a bot's next job and its team for the scheduler, by the bot-steps that would be lost to flying and waiting.
//!
//! Flights are first estimated as if nothing were in the way. The winning bid's flights are then routed. If one is
//! slower than estimated, the delay is recorded and the bids are compared again.

use super::jobs::{Job, JobQueue, RouteDelay};
use super::params::Params;
use crate::nanobots::distance::moves_to_reach_from;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Router, Schedule, Team, moves_to_reach};
use crate::nanobots::{MAX_BOTS, Voxel};

/// The delay that is recorded when a short search finds no route.
const NO_ROUTE_DELAY: u32 = 4;
/// The most random noise that is added to a bid's score.
const SCORE_NOISE: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Bid {
    pub job: usize,
    pub team: Team,
    /// When the job would be done.
    pub step: u32,
}

/// A value for each bot, narrow so that the compiler works on many at once.
type Lanes = [i16; MAX_BOTS as usize];
/// Later than any bot is free, and yet safe to multiply by a team's size.
const NEVER: i16 = 400;

pub struct Bidding<'a> {
    schedule: &'a Schedule,
    params: &'a Params,
    /// The bot that is looking for a job.
    leader: u8,
    /// The step at which the leader bids. Earlier idle steps are sunk cost, so they are not counted.
    now: u32,
    seed: u64,
    positions: [Lanes; 3],
    /// Relative to `now`.
    free_at: Lanes,
}

/// A job's corner that the leader might take.
struct Offer {
    job: usize,
    corner: Voxel,
    /// Lower is better. Until there is a bid, it is a lower bound.
    score: f32,
    bid: Option<Bid>,
}

impl<'a> Bidding<'a> {
    pub fn new(schedule: &'a Schedule, params: &'a Params, leader: u8, now: u32, seed: u64) -> Self {
        let (mut positions, mut free_at) = ([[0; MAX_BOTS as usize]; 3], [NEVER; MAX_BOTS as usize]);
        for (bot, state) in schedule.log.bots.iter().enumerate() {
            positions
                .iter_mut()
                .zip(<[i32; 3]>::from(state.position))
                .for_each(|(lanes, part)| lanes[bot] = part as i16);
            free_at[bot] = (state.free_at as i32 - now as i32).clamp(-i32::from(NEVER), i32::from(NEVER) / 2) as i16;
        }
        Self { schedule, params, leader, now, seed, positions, free_at }
    }

    /// The best bid for a job at one of `corners`, or `None` if all waste too much.
    pub fn run(&self, queue: &mut JobQueue, router: &mut Router, corners: &[(u32, Voxel)]) -> Option<Bid> {
        let leader = self.schedule.bot(self.leader);
        let limit = self.params.waste_limit[0] + self.params.waste_limit[1] * (self.now - leader.free_at) as f32;
        let offer = |&(number, corner): &(u32, Voxel)| {
            let job = &queue.jobs[number as usize];
            let step = job.opens_at.max(leader.free_at + moves_to_reach(leader.position, corner));
            let waste = step.saturating_sub(self.now) as f32 - self.allowance(job);
            let score = waste + self.bias(job, number as usize);
            (waste <= limit).then_some(Offer { job: number as usize, corner, score, bid: None })
        };
        let mut offers: Vec<Offer> = corners.iter().filter_map(offer).collect();
        let mut routed_bids = 0;
        loop {
            let best = (0..offers.len()).min_by(|&a, &b| offers[a].score.total_cmp(&offers[b].score))?;
            let Offer { job, corner, bid, .. } = offers.swap_remove(best);
            if let Some(bid) = bid {
                if routed_bids == self.params.max_routed_bids || self.confirm_routes(&mut queue.jobs[job], router, bid)
                {
                    return Some(bid);
                }
                routed_bids += 1;
            }
            let bid = self.bid(queue, job, corner, limit);
            offers.extend(bid.map(|(score, bid)| Offer { job, corner, score, bid: Some(bid) }));
        }
    }

    fn allowance(&self, job: &Job) -> f32 {
        self.params.allowances[job.region.dimension() as usize] - job.failures as f32
    }

    /// The part of a score that does not depend on the team.
    fn bias(&self, job: &Job, number: usize) -> f32 {
        Rng::new(self.seed, number as u64).between(0.0, SCORE_NOISE) - job.priority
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
        let (size, now) = ((1 << job.region.dimension()) as f32, self.now);
        let allowance = self.allowance(job);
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
        (waste <= limit).then(|| (waste + self.bias(job, number), bid))
    }

    /// The bot not yet `taken` that adds least waste to a team of `count` bots that could work at `step`.
    #[inline]
    fn recruit(&self, job: &Job, (slot, corner): (usize, Voxel), (step, count): (u32, u32), taken: u64) -> Option<u8> {
        let step = (step - self.now).min(NEVER as u32) as i16;
        let cost = |free_at: i16, moves: i16, delay: i16| {
            let later = step.max(free_at + moves + delay);
            4 * ((later - step) * count as i16 + later - free_at.max(0)) + moves
        };
        // This is the planner's hottest loop.
        let moves = moves_to_reach_from(&self.positions, corner);
        let mut costs: Lanes =
            std::array::from_fn(|bot| cost(self.free_at[bot], moves[bot], job.default_delays[slot].into()));
        for known in job.route_delays.iter().filter(|known| usize::from(known.slot) == slot) {
            let bot = usize::from(known.bot);
            if known.free_at == self.schedule.bot(known.bot).free_at {
                costs[bot] = cost(self.free_at[bot], moves[bot], known.delay as i16);
            }
        }
        let mut taken = taken;
        while taken != 0 {
            costs[taken.trailing_zeros() as usize] = i16::MAX;
            taken &= taken - 1;
        }
        let least = costs.iter().fold(i16::MAX, |least, &cost| least.min(cost));
        let bot = costs.iter().position(|&cost| cost == least)?;
        (bot < self.schedule.log.bots.len()).then_some(bot as u8)
    }

    /// Routes the bid's flights that have no recorded delay yet. Returns false at the first that arrives too late.
    fn confirm_routes(&self, job: &mut Job, router: &mut Router, bid: Bid) -> bool {
        let region = job.region;
        region.corners().zip(bid.team).enumerate().all(|(slot, (corner, bot))| {
            let state = self.schedule.bot(bot);
            if job.route_delay(slot, bot, state.free_at).is_some() {
                return true;
            }
            let mut places: Vec<Voxel> = self.schedule.occupancy.work_positions(region, corner).collect();
            places.sort_by_key(|&place| (place - state.position).length());
            let estimated = state.free_at + self.arrival(job, (slot, corner), bot).1;
            let route = [bid.step, bid.step + 2]
                .into_iter()
                .find_map(|step| router.route_by(self.schedule, bot, &places, step));
            let arrival = route.map_or(bid.step + NO_ROUTE_DELAY, |route| route.arrival);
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
