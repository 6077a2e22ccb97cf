//! Assigns jobs to teams of bots, with no barriers between them. The bot that is free first bids for the job that
//! wastes the fewest bot-steps, and recruits the bots that can meet it there. A [`Workload`] supplies the jobs.

use super::bidding::{Bid, Bidding};
use super::jobs::{Job, JobQueue, Status};
use super::params::Params;
use crate::nanobots::Voxel;
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Goal, Router, Schedule, Team, moves_to_reach, spread};
use std::cmp::Reverse;

const ROUTE_NODE_LIMIT: usize = 1500;
/// An attempt is abandoned after this many failures with no job done between them.
const MAX_STALLS: u32 = 400;

/// The matter to remove, and the rules for when each part can go. `Pieces` and `Blocks` implement it.
pub trait Workload {
    /// Whether it has done more work than an attempt may. Its other answers are then meaningless.
    fn has_given_up(&self) -> bool {
        false
    }
    /// Whether the job can be done now without leaving matter floating.
    fn is_safe(&mut self, queue: &JobQueue, job: usize) -> bool;
    /// Does the job with `team`, which is in position, and marks ready the jobs that this frees.
    fn execute(&mut self, schedule: &mut Schedule, queue: &mut JobQueue, job: usize, team: Team);
    /// Tries to make more jobs ready, and returns false if it changed nothing. With `is_stuck` it must use its most
    /// costly means too, and false ends the attempt.
    fn unblock(&mut self, schedule: &Schedule, queue: &mut JobQueue, is_stuck: bool) -> bool;
    /// Replaces a job that its team cannot reach with smaller ones.
    fn divide(&mut self, schedule: &Schedule, queue: &mut JobQueue, job: usize);
}

pub struct Scheduler<'a> {
    pub schedule: Schedule,
    pub queue: JobQueue,
    pub router: &'a mut Router,
    pub params: &'a Params,
    pub seed: u32,
}

impl Scheduler<'_> {
    /// Schedules every job. `should_stop` is called with the current step and the fraction of jobs done. Returns `None`
    /// if that returns true or the bots get stuck.
    pub fn run(
        mut self,
        workload: &mut impl Workload,
        bots: u8,
        should_stop: &mut dyn FnMut(u32, f32) -> bool,
    ) -> Option<Schedule> {
        let mut stalls = 0;
        while self.queue.ready_count() == 0 {
            self.force_unblock(workload, &mut stalls)?;
        }
        let mut rng = Rng::new(self.seed.into(), 0);
        let largest_team = self.queue.jobs.iter().map(|job| 1 << job.region.dimension()).max()?;
        let starts = self.start_positions(bots.min(self.params.bots).max(largest_team), &mut rng);
        spread(&mut self.schedule, self.router, &mut rng, &starts)?;
        // The step at which each bot next bids.
        let mut turns: Vec<u32> = self.schedule.log.bots.iter().map(|bot| bot.free_at).collect();
        let (mut corners, mut unblock_failed_at) = (Vec::new(), 0);
        for round in 0u32.. {
            let (bot, &turn) = (0..).zip(&turns).min_by_key(|&(_, turn)| turn)?;
            (!workload.has_given_up()).then_some(())?;
            if self.queue.remaining == 0 {
                break;
            }
            if stalls > MAX_STALLS
                || (stalls > 0 || round % 256 == 0)
                    && should_stop(turn, 1.0 - self.queue.remaining as f32 / self.queue.jobs.len() as f32)
            {
                return None;
            }
            let idle = (turn - self.schedule.bot(bot).free_at) as f32;
            if self.queue.ready_count() == 0 {
                self.force_unblock(workload, &mut stalls)?;
                continue;
            }
            if idle >= self.params.idle_before_unblock
                && unblock_failed_at < turn
                && !workload.unblock(&self.schedule, &mut self.queue, false)
            {
                unblock_failed_at = turn;
            }
            self.queue.corners_near(self.schedule.bot(bot).position, &mut corners);
            let bidding = Bidding::new(&self.schedule, self.params, bot, turn, self.seed.into());
            match bidding.run(&mut self.queue, self.router, &corners) {
                None => turns[usize::from(bot)] += 1,
                Some(bid) if !workload.is_safe(&self.queue, bid.job) => self.queue.mark_blocked(bid.job),
                Some(bid) => {
                    if let Some(team) = self.move_team(bid) {
                        workload.execute(&mut self.schedule, &mut self.queue, bid.job, team);
                        stalls = 0;
                    } else {
                        self.handle_failure(workload, bid.job);
                        stalls += 1;
                    }
                    for (turn, bot) in turns.iter_mut().zip(&self.schedule.log.bots) {
                        *turn = bot.free_at.max(*turn);
                    }
                }
            }
        }
        Some(self.schedule)
    }

    fn force_unblock(&mut self, workload: &mut impl Workload, stalls: &mut u32) -> Option<()> {
        *stalls += 1;
        (*stalls <= MAX_STALLS && workload.unblock(&self.schedule, &mut self.queue, true)).then_some(())
    }

    /// Where the bots start: at the corners of the jobs with the highest priority.
    fn start_positions(&self, bots: u8, rng: &mut Rng) -> Vec<Voxel> {
        let mut jobs: Vec<(f32, &Job)> = (self.queue.jobs.iter().filter(|job| job.status != Status::Removed))
            .map(|job| {
                (job.priority + rng.between(0.0, 1.0) + f32::from(u8::from(job.status == Status::Ready)) * 2.0, job)
            })
            .collect();
        jobs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut starts: Vec<Voxel> = Vec::new();
        let is_in_reach =
            |job: &&Job| self.schedule.occupancy.work_positions(job.region, job.region.max).next().is_some();
        for job in jobs.iter().map(|&(_, job)| job).filter(is_in_reach).take(1000) {
            if starts.len() + (1 << job.region.dimension()) > usize::from(bots) {
                continue;
            }
            for corner in job.region.corners() {
                let positions =
                    self.schedule.occupancy.work_positions(job.region, corner).filter(|place| !starts.contains(place));
                let rank = |place: &Voxel| (self.queue.corners_in_reach(*place), -(*place - Voxel::ORIGIN).length());
                starts.extend(positions.max_by_key(rank));
            }
        }
        // Jobs that are still buried may need more bots than the exposed ones, so add bots beside the others.
        let needed = self.queue.jobs.iter().map(|job| 1 << job.region.dimension()).sum::<usize>().min(bots.into());
        let mut next = 0;
        while let Some(&start) = starts.get(next).filter(|_| starts.len() < needed) {
            match FACES
                .iter()
                .rev()
                .map(|&face| start + face)
                .find(|&place| self.schedule.occupancy.is_outside(place) && !starts.contains(&place))
            {
                Some(place) => starts.push(place),
                None => next += 1,
            }
        }
        starts
    }

    /// Flies the team to the job's corners. The latest bot goes first, so that the others can use their spare steps to
    /// reach better positions.
    fn move_team(&mut self, Bid { job, mut team, mut step }: Bid) -> Option<Team> {
        let Job { region, failures, .. } = self.queue.jobs[job];
        let mut slots: Vec<(usize, Voxel)> = region.corners().enumerate().collect();
        slots.sort_by_key(|&(slot, corner)| {
            let bot = self.schedule.bot(team[slot]);
            Reverse(bot.free_at + moves_to_reach(bot.position, corner))
        });
        let mut placed: Vec<Voxel> = Vec::new();
        for &(slot, corner) in &slots {
            let positions = self.schedule.occupancy.work_positions(region, corner);
            let mut places: Vec<Voxel> = positions.filter(|place| !placed.contains(place)).collect();
            // A position that another corner could also use is the last choice.
            let is_shared =
                |place: Voxel| slots.iter().any(|&(_, other)| other != corner && (other - place).length() <= 2);
            places.sort_by_cached_key(|&place| (is_shared(place), Reverse(self.queue.corners_in_reach(place))));
            let goal = Goal { centre: corner, places: &places, deadline: step };
            let mut route =
                (step..step + 2).find_map(|step| self.router.route_by(&self.schedule, team[slot], &places, step));
            route = route
                .or_else(|| self.router.route(&self.schedule, team[slot], &goal, ROUTE_NODE_LIMIT << failures.min(4)));
            if route.is_none() {
                // The planned bot has no route, perhaps because another blocks it, so use the nearest bot instead.
                let node_limit = if slots.len() == 1 && failures > 1 { usize::MAX } else { ROUTE_NODE_LIMIT };
                let (bot, found) = self.router.nearest_bot(&self.schedule, &places, &placed, node_limit)?;
                if let Some(other) = team[..slots.len()].iter().position(|&member| member == bot) {
                    team[other] = team[slot];
                }
                (team[slot], route) = (bot, Some(found));
            }
            let route = route?;
            self.schedule.fly(team[slot], &route);
            step = step.max(route.arrival);
            placed.push(route.end);
        }
        let bots_inside: Vec<u8> =
            self.schedule.log.alive().filter(|&bot| region.contains(self.schedule.bot(bot).position)).collect();
        for bot in bots_inside {
            let route = self.router.route_out(&self.schedule, bot, region, &[])?;
            self.schedule.fly(bot, &route);
        }
        Some(team)
    }

    fn handle_failure(&mut self, workload: &mut impl Workload, job: usize) {
        let Job { failures, region, .. } = &mut self.queue.jobs[job];
        *failures += 1;
        if *failures > 2 && region.dimension() > 0 {
            workload.divide(&self.schedule, &mut self.queue, job);
        } else if self.queue.ready_count() > 1 {
            self.queue.mark_blocked(job);
        }
    }
}
