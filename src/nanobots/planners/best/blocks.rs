//! The workload that removes a model in large blocks, whatever its shape, since voiding air costs almost nothing. Its
//! schedule cannot be reversed, so it is used only for the source.
//!
//! A block can be blocked in two ways. If a corner is buried, a bot digs a shaft to it. If removing it would leave
//! matter floating (its "orphans"), it grows to include that matter, or the orphans are removed first.

use super::jobs::{JobQueue, Status};
use super::params::{BlockParams, PieceLimits};
use super::scheduler::Workload;
use crate::nanobots::geometry::{FACES, NEAR};
use crate::nanobots::grounding::{FloorSearch, is_bypassed};
use crate::nanobots::planners::common::schedule::{Schedule, Team};
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// A block below this volume is reconsidered after any nearby voxel goes.
const SMALL_BLOCK: u32 = 1000;
/// Replaces [`BlockParams::max_orphan_corners`] when nothing else can be done.
const MAX_ORPHAN_CORNERS_WHEN_STUCK: usize = 200;

/// A larger block's orphans are not looked for while it is buried.
const MAX_BURIED_SEARCH: u32 = 20_000;
/// A shaft's course is chosen again whenever a multiple of this many voxels is left to dig.
const VOXELS_PER_COURSE: u32 = 8;
/// An attempt may search this many runs of voxels for paths to the floor: a base, and an amount for each voxel of
/// its first blocks.
const SEARCH_LIMIT: usize = 2_000_000;
const SEARCH_LIMIT_PER_VOXEL: usize = 3;

/// A shaft that is being dug to a buried corner.
struct Shaft {
    block: Region,
    corner: Voxel,
    /// The job that digs its next voxel.
    next_job: usize,
    /// Where it ends, and the direction from there to the air.
    course: (Voxel, Offset),
}

pub struct Blocks<'a> {
    params: &'a BlockParams,
    limits: PieceLimits,
    matter: Matrix,
    search: FloorSearch,
    shafts: Vec<Shaft>,
    /// For each job, the bounding boxes of its orphans when it was last checked.
    orphans: Vec<Vec<Region>>,
    /// The orphans that have already been given a job of their own.
    orphans_with_jobs: Vec<Region>,
    /// The jobs that are not removed.
    live: Vec<usize>,
    search_limit: usize,
}

impl<'a> Blocks<'a> {
    pub fn new(
        model: &Matrix,
        tiles: &[Region],
        (params, limits): (&'a BlockParams, PieceLimits),
        schedule: &Schedule,
    ) -> (Self, JobQueue) {
        let (search, mut queue) = (FloorSearch::new(model.resolution()), JobQueue::new(model.resolution()));
        let mut blocks = Self {
            search_limit: SEARCH_LIMIT
                + SEARCH_LIMIT_PER_VOXEL * tiles.iter().map(|tile| tile.volume() as usize).sum::<usize>(),
            params,
            limits,
            matter: model.clone(),
            search,
            shafts: Vec::new(),
            orphans: Vec::new(),
            orphans_with_jobs: Vec::new(),
            live: Vec::new(),
        };
        for &block in tiles {
            blocks.add(&mut queue, block, 0.0);
        }
        blocks.review(schedule, &mut queue, |_| true);
        while blocks.shafts.len() < params.max_shafts && blocks.start_shaft(schedule, &mut queue) {}
        (blocks, queue)
    }

    fn add(&mut self, queue: &mut JobQueue, region: Region, bonus: f32) -> usize {
        let Offset { x, y, z } = region.max - Voxel::ORIGIN;
        let job = queue
            .add(region, bonus + self.params.height_weight * y as f32 + self.params.distance_weight * (x + z) as f32);
        self.orphans.push(Vec::new());
        self.live.push(job);
        job
    }

    fn find_orphans(&mut self, region: Region) -> Vec<Region> {
        let is_bypassed_voxel = || region.dimension() == 0 && is_bypassed(&self.matter, region.min);
        if self.params.allows_floating || self.has_given_up() || is_bypassed_voxel() {
            return Vec::new();
        }
        self.search.orphans(&mut self.matter, region)
    }

    fn review(&mut self, schedule: &Schedule, queue: &mut JobQueue, is_affected: impl Fn(Region) -> bool) {
        for job in self.live.clone() {
            let affected = self.orphans[job].iter().chain([&queue.jobs[job].region]).any(|&region| is_affected(region));
            if affected && queue.jobs[job].status != Status::Removed {
                self.reconsider(schedule, queue, job);
            }
        }
        self.live.retain(|&job| queue.jobs[job].status != Status::Removed);
    }

    /// Fits the job to the matter that is left, and marks it ready if it can go.
    fn reconsider(&mut self, schedule: &Schedule, queue: &mut JobQueue, job: usize) {
        let before = queue.jobs[job].region;
        let Some(mut region) = self.matter.bounds_in(before) else { return queue.remove(job) };
        if region.dimension() == before.dimension()
            && !schedule.occupancy.is_exposed(region)
            && schedule.occupancy.is_exposed(before)
        {
            region = before;
        }
        if region.volume() > MAX_BURIED_SEARCH && !schedule.occupancy.is_exposed(region) {
            queue.reshape(job, region);
            self.orphans[job].clear();
            return queue.mark_blocked(job);
        }
        let (mut grown, mut orphans) = (region, self.find_orphans(region));
        // A single voxel does not grow, since it may be part of a shaft, which must stay narrow.
        while !orphans.is_empty() && before.dimension() > 0 {
            let absorb = |region: Region, &orphan: &Region| {
                Some(region.hull(orphan)).filter(|&hull| self.limits.allows(hull)).unwrap_or(region)
            };
            let larger = orphans.iter().fold(grown, absorb);
            if larger == grown || !schedule.occupancy.is_exposed(larger) && schedule.occupancy.is_exposed(grown) {
                break;
            }
            (grown, orphans) = (larger, self.find_orphans(larger));
        }
        // A job that stays blocked must not grow, or dividing it would never end.
        if orphans.is_empty() && schedule.occupancy.is_exposed(grown) {
            region = grown;
        }
        queue.reshape(job, region);
        if orphans.is_empty() && schedule.occupancy.is_exposed(region) {
            queue.jobs[job].held_until = schedule.occupancy.all_free_at(region);
            queue.mark_ready(job, schedule);
        } else {
            queue.mark_blocked(job);
        }
        self.orphans[job] = orphans;
    }

    fn blocked_by_priority(&self, queue: &JobQueue) -> Vec<usize> {
        let mut jobs: Vec<usize> =
            self.live.iter().copied().filter(|&job| queue.jobs[job].status == Status::Blocked).collect();
        jobs.sort_by(|&a, &b| queue.jobs[b].priority.total_cmp(&queue.jobs[a].priority));
        jobs
    }

    fn start_shaft(&mut self, schedule: &Schedule, queue: &mut JobQueue) -> bool {
        for job in self.blocked_by_priority(queue) {
            let block = queue.jobs[job].region;
            for corner in block.corners() {
                // One shaft exposes all the corners that meet at its end.
                let has_shaft = self.shafts.iter().any(|shaft| (shaft.corner - corner).length() <= 3);
                if !has_shaft && self.deepen(schedule, queue, (block, corner), None) {
                    return true;
                }
            }
        }
        false
    }

    /// Adds a job for the next voxel of the shortest straight shaft to `corner`. Returns false if the corner is already
    /// exposed or there is no such shaft. `course` is that of the shaft so far.
    fn deepen(
        &mut self,
        schedule: &Schedule,
        queue: &mut JobQueue,
        (block, corner): (Region, Voxel),
        course: Option<(Voxel, Offset)>,
    ) -> bool {
        if schedule.occupancy.work_positions(block, corner).next().is_some() {
            return false;
        }
        let ends = NEAR
            .iter()
            .map(|&near| corner + near)
            .filter(|&end| !block.contains(end) && schedule.occupancy.contains(end));
        let measure = |course, limit| shaft(schedule, course, limit).map(|(length, mouth)| (length, mouth, course));
        let mut best = course.and_then(|course| measure(course, u32::MAX));
        if best.is_none_or(|(length, ..)| length % VOXELS_PER_COURSE == 0) {
            for course in ends.flat_map(|end| FACES.iter().rev().map(move |&direction| (end, direction))) {
                best = measure(course, best.map_or(u32::MAX, |(length, ..)| length)).or(best);
            }
        }
        let Some((length, mouth, course)) = best else { return false };
        let known = self
            .live
            .iter()
            .copied()
            .find(|&job| queue.jobs[job].region == Region::at(mouth) && queue.jobs[job].status != Status::Removed);
        let next_job = known.unwrap_or_else(|| self.add(queue, Region::at(mouth), 2.0 + length as f32 / 4.0));
        self.reconsider(schedule, queue, next_job);
        self.shafts.push(Shaft { block, corner, next_job, course });
        true
    }

    /// Adds jobs for the orphans of the block whose orphans have the fewest corners.
    fn add_orphan_jobs(&mut self, schedule: &Schedule, queue: &mut JobQueue, max_corners: usize) -> bool {
        let is_handled = |orphan: Region| {
            let mut jobs = self.live.iter().map(|&job| &queue.jobs[job]).filter(|job| job.status == Status::Ready);
            self.orphans_with_jobs.contains(&orphan) || jobs.any(|job| job.region.hull(orphan) == job.region)
        };
        let corners = |job: usize| {
            self.orphans[job]
                .iter()
                .map(|&orphan| {
                    if self.limits.allows(orphan) {
                        orphan.corners().count()
                    } else {
                        MAX_ORPHAN_CORNERS_WHEN_STUCK + 1
                    }
                })
                .sum::<usize>()
        };
        let mut jobs = self.blocked_by_priority(queue);
        jobs.retain(|&job| (1..=max_corners).contains(&corners(job)));
        jobs.sort_by_key(|&job| corners(job).div_ceil(8));
        let unhandled = |job: usize| {
            let orphans: Vec<Region> =
                self.orphans[job].iter().copied().filter(|&orphan| !is_handled(orphan)).collect();
            (!orphans.is_empty()).then_some(orphans)
        };
        let Some(orphans) = jobs.into_iter().find_map(unhandled) else { return false };
        let ready = queue.ready_count();
        for orphan in orphans {
            let job = self.add(queue, orphan, 1.0);
            self.reconsider(schedule, queue, job);
            self.orphans_with_jobs.push(orphan);
        }
        queue.ready_count() > ready || max_corners > self.params.max_orphan_corners
    }
}

impl Workload for Blocks<'_> {
    fn has_given_up(&self) -> bool {
        self.search.work() > self.search_limit
    }

    fn is_safe(&mut self, queue: &JobQueue, job: usize) -> bool {
        self.orphans[job] = self.find_orphans(queue.jobs[job].region);
        self.orphans[job].is_empty()
    }

    fn execute(&mut self, schedule: &mut Schedule, queue: &mut JobQueue, job: usize, team: Team) {
        let region = queue.jobs[job].region;
        let step = schedule.clear(region, team, 0, |_| false);
        // The matter next to this block may have been supporting it, so it must stay until this step.
        for direction in FACES.into_iter().filter(|_| !self.params.allows_floating) {
            let touches = |&voxel: &Voxel| self.matter.is_full(voxel) && self.matter.is_full(voxel + direction * -1);
            region
                .beyond(direction)
                .voxels()
                .filter(touches)
                .for_each(|voxel| schedule.occupancy.hold(schedule.occupancy.layout().cell(voxel), step));
        }
        self.matter.set_all(region, false);
        queue.remove(job);
        self.review(schedule, queue, |other| could_change(region, other));
        let is_dug = |shaft: &mut Shaft| queue.jobs[shaft.next_job].status == Status::Removed;
        let dug: Vec<Shaft> = self.shafts.extract_if(.., is_dug).collect();
        for Shaft { block, corner, course, .. } in dug {
            if self.matter.bounds_in(block).is_some() && !self.deepen(schedule, queue, (block, corner), Some(course)) {
                self.review(schedule, queue, |other| schedule.occupancy.is_exposed(other));
            }
        }
    }

    fn unblock(&mut self, schedule: &Schedule, queue: &mut JobQueue, is_stuck: bool) -> bool {
        if is_stuck {
            self.review(schedule, queue, |_| true);
            if queue.ready_count() > 0 {
                return true;
            }
        }
        if self.add_orphan_jobs(schedule, queue, self.params.max_orphan_corners)
            || (is_stuck || self.shafts.len() < self.params.max_shafts) && self.start_shaft(schedule, queue)
        {
            return true;
        }
        if !is_stuck {
            return false;
        }
        if self.add_orphan_jobs(schedule, queue, MAX_ORPHAN_CORNERS_WHEN_STUCK) {
            return true;
        }
        let largest = self.blocked_by_priority(queue).into_iter().find(|&job| queue.jobs[job].region.dimension() > 0);
        largest.map(|job| self.divide(schedule, queue, job)).is_some()
    }

    fn divide(&mut self, schedule: &Schedule, queue: &mut JobQueue, job: usize) {
        queue.remove(job);
        for half in queue.jobs[job].region.halves() {
            let Some(half) = self.matter.bounds_in(half) else { continue };
            let part = self.add(queue, half, 0.0);
            self.reconsider(schedule, queue, part);
        }
    }
}

/// Whether `other` is worth reconsidering after `cleared` is voided. One voxel seldom matters to a large block.
fn could_change(cleared: Region, other: Region) -> bool {
    let is_at_corner = || other.corners().any(|corner| (corner - cleared.min).length() <= 2);
    other.gap(cleared) <= 3 && (cleared.dimension() > 0 || other.volume() < SMALL_BLOCK || is_at_corner())
}

/// How many voxels must be dug between `end` and the outside in `direction`, if fewer than `limit`, and the outermost.
fn shaft(schedule: &Schedule, (end, direction): (Voxel, Offset), limit: u32) -> Option<(u32, Voxel)> {
    let (mut length, mut mouth, mut voxel) = (0, None, end);
    while !schedule.occupancy.is_outside(voxel) {
        (schedule.occupancy.contains(voxel) && length < limit).then_some(())?;
        if schedule.occupancy.is_solid(voxel) {
            (length, mouth) = (length + 1, Some(voxel));
        }
        voxel = voxel + direction;
    }
    Some((length, mouth?)).filter(|_| length < limit)
}
