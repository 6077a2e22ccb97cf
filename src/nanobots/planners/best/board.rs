//! The jobs that are left, and which of them can be done now, by where their corners are.

use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::site::Site;
use crate::nanobots::{Offset, Region, Voxel};
use std::collections::BTreeSet;

const BIN_SIDE: i32 = 8;
/// A bot looks further afield until it has seen this many corners.
const ENOUGH_CORNERS: usize = 24;
const MOST_URGENT: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Blocked,
    Ready,
    Gone,
}

pub struct Job {
    pub region: Region,
    pub status: Status,
    /// Something leans on it until this step.
    pub held_until: u32,
    /// The first step at which it could be done, were its bots at hand.
    pub opens_at: u32,
    /// The waste that it is worth putting up with to have it done early.
    pub urgency: f32,
    /// How often its team could not get there.
    pub failures: u32,
    /// For each corner, the delay to expect of a bot whose flight there has not been routed.
    pub detours: [u8; 8],
    /// The bots that `surveys` has anything on.
    pub surveyed: u64,
    surveys: Vec<Survey>,
}

/// How much longer a bot's real route to a corner is than the straight one. It holds until the bot does something.
pub struct Survey {
    pub slot: u8,
    pub bot: u8,
    pub free_at: u32,
    pub delay: u32,
}

impl Job {
    pub fn survey(&self, slot: usize, bot: u8, free_at: u32) -> Option<u32> {
        let is_it = |survey: &&Survey| (usize::from(survey.slot), survey.bot, survey.free_at) == (slot, bot, free_at);
        self.surveys.iter().find(is_it).map(|survey| survey.delay)
    }

    pub fn note(&mut self, survey: Survey) {
        self.surveys.retain(|other| (other.slot, other.bot) != (survey.slot, survey.bot));
        let at_corner = self.surveys.iter().filter(|other| other.slot == survey.slot);
        self.detours[usize::from(survey.slot)] =
            at_corner.map(|other| other.delay).min().unwrap_or(1).min(survey.delay).min(4) as u8;
        self.surveyed |= 1 << survey.bot;
        self.surveys.push(survey);
    }

    fn forget_surveys(&mut self) {
        (self.detours, self.surveyed, self.surveys) = ([0; 8], 0, Vec::new());
    }
}

pub struct Board {
    pub jobs: Vec<Job>,
    pub left: usize,
    /// The ready jobs, by urgency.
    ready: BTreeSet<(i32, usize)>,
    /// The corners of the ready jobs, each with its job.
    bins: Grid<Vec<(u32, Voxel)>>,
    bins_across: i32,
    /// How many jobs have a corner at each voxel, the ready ones twice.
    corners: Grid<u8>,
}

impl Board {
    pub fn new(resolution: i32) -> Self {
        let bins_across = resolution / BIN_SIDE + 1;
        Self {
            jobs: Vec::new(),
            left: 0,
            ready: BTreeSet::new(),
            bins: Grid::new(bins_across, Vec::new()),
            bins_across,
            corners: Grid::new(resolution, 0),
        }
    }

    pub fn add(&mut self, region: Region, urgency: f32) -> usize {
        self.jobs.push(Job {
            region,
            status: Status::Blocked,
            held_until: 0,
            opens_at: 0,
            urgency,
            failures: 0,
            detours: [0; 8],
            surveyed: 0,
            surveys: Vec::new(),
        });
        self.count_corners(region, 1);
        self.left += 1;
        self.jobs.len() - 1
    }

    pub fn ready(&self) -> usize {
        self.ready.len()
    }

    /// Offers an exposed job to the bots, or brings its opening step up to date.
    pub fn post(&mut self, job: usize, site: &Site) {
        let Job { region, status, held_until, .. } = self.jobs[job];
        let stand_at = |corner: Voxel| {
            // A bot that is there already may use its stand at once.
            let free_at = |place: Voxel| if site.air.is_open(place) { site.air.free_at(place) + 1 } else { 0 };
            site.air.stands(region, corner).map(free_at).min().unwrap_or(0).max(site.air.free_at(corner))
        };
        self.jobs[job].opens_at = region.corners().map(stand_at).fold(held_until, u32::max);
        if status == Status::Blocked {
            region.corners().for_each(|corner| self.bins[corner.bin(BIN_SIDE)].push((job as u32, corner)));
            self.count_corners(region, 1);
            self.jobs[job].status = Status::Ready;
            self.ready.insert(self.rank(job));
        }
    }

    pub fn withdraw(&mut self, job: usize) {
        let Job { region, status, .. } = self.jobs[job];
        if status == Status::Ready {
            region
                .corners()
                .for_each(|corner| self.bins[corner.bin(BIN_SIDE)].retain(|&(other, _)| other != job as u32));
            self.count_corners(region, -1);
            self.jobs[job].status = Status::Blocked;
            self.jobs[job].forget_surveys();
            self.ready.remove(&self.rank(job));
        }
    }

    /// Withdraws the job if that changes it.
    pub fn reshape(&mut self, job: usize, region: Region) {
        if self.jobs[job].region != region {
            self.withdraw(job);
            self.count_corners(self.jobs[job].region, -1);
            self.count_corners(region, 1);
            self.jobs[job].region = region;
        }
    }

    pub fn remove(&mut self, job: usize) {
        self.withdraw(job);
        self.count_corners(self.jobs[job].region, -1);
        self.jobs[job].status = Status::Gone;
        self.left -= 1;
    }

    /// How much other work is within reach of `place`.
    pub fn appeal(&self, place: Voxel) -> u32 {
        NEAR.iter().map(|&near| u32::from(self.corners[place + near])).sum()
    }

    /// The ready corners around `place`, and those of the most urgent jobs, each with its job.
    pub fn around(&self, place: Voxel, found: &mut Vec<(u32, Voxel)>) {
        let all = Region::between(Voxel::ORIGIN, Voxel::ORIGIN + Offset::new(1, 1, 1) * (self.bins_across - 1));
        let mut reach = 6;
        loop {
            let [low, high] = [-reach, reach].map(|reach| (place + Offset::new(1, 1, 1) * reach).bin(BIN_SIDE));
            let bins = Region::between(low, high).overlap(all).unwrap_or(all);
            found.clear();
            self.bins.layout.rows(bins).flatten().for_each(|bin| found.extend_from_slice(&self.bins.cells[bin]));
            if found.len() >= ENOUGH_CORNERS.min(self.ready()) || bins == all {
                break;
            }
            reach = 2 * reach + 4;
        }
        for &(_, job) in self.ready.iter().rev().take(MOST_URGENT) {
            let nearest = self.jobs[job].region.corners().min_by_key(|&corner| (corner - place).length());
            found.extend(nearest.map(|corner| (job as u32, corner)));
        }
    }

    fn rank(&self, job: usize) -> (i32, usize) {
        ((self.jobs[job].urgency * 256.0) as i32, job)
    }

    fn count_corners(&mut self, region: Region, change: i8) {
        region.corners().for_each(|corner| self.corners[corner] = self.corners[corner].saturating_add_signed(change));
    }
}
