//! The scheduler's jobs. Each voids one region. The ready ones are indexed by priority and by their corners' positions.

use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::schedule::Schedule;
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::{Offset, Region, Voxel};
use std::collections::BTreeSet;

const BIN_SIDE: i32 = 8;
/// Looking at a job takes about as long as looking into this many bins.
const BINS_PER_JOB: usize = 8;
/// The search for nearby jobs widens until it has found this many corners.
const ENOUGH_CORNERS: usize = 20;
/// This many jobs of the highest priority are offered to every bot, however far away.
const TOP_PRIORITY_JOBS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Blocked,
    Ready,
    Removed,
}

pub struct Job {
    pub region: Region,
    pub status: Status,
    /// It supports other matter until this step, so it cannot be done earlier.
    pub held_until: u32,
    /// The first step at which it could be done if its bots were already there.
    pub opens_at: u32,
    /// Subtracted from its bids' scores, so that it can win over a job with less waste.
    pub priority: f32,
    /// How many times a team failed to reach it.
    pub failures: u32,
    /// For each corner, the delay to assume for a bot whose flight there has not been routed.
    pub default_delays: [u8; 8],
    /// Bit `n` is set if `route_delays` has an entry for bot `n`.
    pub routed_bots: u64,
    pub route_delays: Vec<RouteDelay>,
}

/// How many more steps a bot's real route to a corner takes than a straight flight. It is valid while the bot's
/// `free_at` is unchanged.
pub struct RouteDelay {
    /// The corner's index.
    pub slot: u8,
    pub bot: u8,
    pub free_at: u32,
    pub delay: u32,
}

impl Job {
    pub fn route_delay(&self, slot: usize, bot: u8, free_at: u32) -> Option<u32> {
        let is_match =
            |entry: &&RouteDelay| (usize::from(entry.slot), entry.bot, entry.free_at) == (slot, bot, free_at);
        self.route_delays.iter().find(is_match).map(|entry| entry.delay)
    }

    pub fn record_delay(&mut self, route_delay: RouteDelay) {
        self.route_delays.retain(|other| (other.slot, other.bot) != (route_delay.slot, route_delay.bot));
        let at_corner = self.route_delays.iter().filter(|other| other.slot == route_delay.slot);
        self.default_delays[usize::from(route_delay.slot)] =
            at_corner.map(|other| other.delay).min().unwrap_or(1).min(route_delay.delay).min(4) as u8;
        self.routed_bots |= 1 << route_delay.bot;
        self.route_delays.push(route_delay);
    }

    fn forget_delays(&mut self) {
        (self.default_delays, self.routed_bots, self.route_delays) = ([0; 8], 0, Vec::new());
    }
}

pub struct JobQueue {
    pub jobs: Vec<Job>,
    /// The number of jobs that are not removed.
    pub remaining: usize,
    /// The ready jobs, as (priority, index).
    ready: BTreeSet<(i32, usize)>,
    /// A spatial index of the ready jobs' corners, each with its job.
    bins: Grid<Vec<(u32, Voxel)>>,
    bins_across: i32,
    /// How many jobs have a corner at each voxel. Ready jobs count twice.
    corners: SparseGrid<u8>,
}

impl JobQueue {
    pub fn new(resolution: i32) -> Self {
        let bins_across = resolution / BIN_SIDE + 1;
        Self {
            jobs: Vec::new(),
            remaining: 0,
            ready: BTreeSet::new(),
            bins: Grid::new(bins_across, Vec::new()),
            bins_across,
            corners: SparseGrid::new(resolution, 0),
        }
    }

    /// Adds a blocked job and returns its index.
    pub fn add(&mut self, region: Region, priority: f32) -> usize {
        self.jobs.push(Job {
            region,
            status: Status::Blocked,
            held_until: 0,
            opens_at: 0,
            priority,
            failures: 0,
            default_delays: [0; 8],
            routed_bots: 0,
            route_delays: Vec::new(),
        });
        self.count_corners(region, 1);
        self.remaining += 1;
        self.jobs.len() - 1
    }

    pub fn ready_count(&self) -> usize {
        self.ready.len()
    }

    /// Makes an exposed job available for bids. If it already is, this updates its `opens_at`.
    pub fn mark_ready(&mut self, job: usize, schedule: &Schedule) {
        let Job { region, status, held_until, .. } = self.jobs[job];
        let occupancy = &schedule.occupancy;
        let accessible_at = |corner: Voxel| {
            // A bot that is already there can use its position at once.
            let free_at = |place: Voxel| if occupancy.is_open(place) { occupancy.free_at(place) + 1 } else { 0 };
            occupancy.work_positions(region, corner).map(free_at).min().unwrap_or(0).max(occupancy.free_at(corner))
        };
        self.jobs[job].opens_at = region.corners().map(accessible_at).fold(held_until, u32::max);
        if status == Status::Blocked {
            region.corners().for_each(|corner| self.bins[corner.bin(BIN_SIDE)].push((job as u32, corner)));
            self.count_corners(region, 1);
            self.jobs[job].status = Status::Ready;
            self.ready.insert(self.rank(job));
        }
    }

    pub fn mark_blocked(&mut self, job: usize) {
        let Job { region, status, .. } = self.jobs[job];
        if status == Status::Ready {
            region
                .corners()
                .for_each(|corner| self.bins[corner.bin(BIN_SIDE)].retain(|&(other, _)| other != job as u32));
            self.count_corners(region, -1);
            self.jobs[job].status = Status::Blocked;
            self.jobs[job].forget_delays();
            self.ready.remove(&self.rank(job));
        }
    }

    /// If the region differs, the job becomes blocked.
    pub fn reshape(&mut self, job: usize, region: Region) {
        if self.jobs[job].region != region {
            self.mark_blocked(job);
            self.count_corners(self.jobs[job].region, -1);
            self.count_corners(region, 1);
            self.jobs[job].region = region;
        }
    }

    pub fn remove(&mut self, job: usize) {
        self.mark_blocked(job);
        self.count_corners(self.jobs[job].region, -1);
        self.jobs[job].status = Status::Removed;
        self.remaining -= 1;
    }

    /// How many job corners are within reach of `place`. A bot there is likely to find more work without moving.
    pub fn corners_in_reach(&self, place: Voxel) -> u32 {
        NEAR.iter().map(|&near| u32::from(self.corners[place + near])).sum()
    }

    /// Replaces `found` with the ready corners near `place`, and the nearest corner of each top-priority job.
    pub fn corners_near(&self, place: Voxel, found: &mut Vec<(u32, Voxel)>) {
        let all = Region::between(Voxel::ORIGIN, Voxel::ORIGIN + Offset::new(1, 1, 1) * (self.bins_across - 1));
        let mut reach = 6;
        loop {
            let [low, high] = [-reach, reach].map(|reach| (place + Offset::new(1, 1, 1) * reach).bin(BIN_SIDE));
            let bins = Region::between(low, high).overlap(all).unwrap_or(all);
            found.clear();
            if bins.volume() as usize <= BINS_PER_JOB * self.ready_count() {
                self.bins.layout.rows(bins).flatten().for_each(|bin| found.extend_from_slice(&self.bins.cells[bin]));
            } else {
                for &(_, job) in &self.ready {
                    let near = self.jobs[job].region.corners().filter(|corner| bins.contains(corner.bin(BIN_SIDE)));
                    found.extend(near.map(|corner| (job as u32, corner)));
                }
            }
            if found.len() >= ENOUGH_CORNERS.min(self.ready_count()) || bins == all {
                break;
            }
            reach = 2 * reach + 4;
        }
        for &(_, job) in self.ready.iter().rev().take(TOP_PRIORITY_JOBS) {
            let nearest = self.jobs[job].region.corners().min_by_key(|&corner| (corner - place).length());
            found.extend(nearest.map(|corner| (job as u32, corner)));
        }
    }

    fn rank(&self, job: usize) -> (i32, usize) {
        ((self.jobs[job].priority * 256.0) as i32, job)
    }

    fn count_corners(&mut self, region: Region, change: i8) {
        region.corners().for_each(|corner| self.corners[corner] = self.corners[corner].saturating_add_signed(change));
    }
}
