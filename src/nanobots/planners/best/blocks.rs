//! Takes a model apart in blocks that pay no heed to its shape, since voiding air costs next to nothing.
//!
//! Two things hold a block up. A corner may be buried, and then a bot digs a shaft to it. And the block may be all
//! that joins other matter to the floor, and then it grows to take that in, or that goes first.

use super::board::{Board, Status};
use super::foreman::Works;
use super::recipe::{MAX_SIDE, Quarrying};
use super::tiling::tile;
use crate::nanobots::grounding::FloorSearch;

use crate::nanobots::geometry::{FACES, NEAR};
use crate::nanobots::planners::common::site::{Site, Team};
use crate::nanobots::{Matrix, Offset, Region, Voxel};

const SMALL_BLOCK: u32 = 1000;
/// The most corners of orphans that are taken on when nothing else can be done.
const LAST_RESORT: usize = 200;

/// A shaft on its way to a buried corner.
struct Shaft {
    block: Region,
    corner: Voxel,
    /// The job that deepens it.
    head: usize,
}

pub struct Blocks<'a> {
    recipe: &'a Quarrying,
    matter: Matrix,
    search: FloorSearch,
    shafts: Vec<Shaft>,
    /// For each job, the boxes around what it would have cut loose when last looked at.
    orphans: Vec<Vec<Region>>,
    /// The orphans that have had a job of their own.
    adopted: Vec<Region>,
    /// The jobs that are not gone.
    live: Vec<usize>,
}

impl<'a> Blocks<'a> {
    pub fn new(model: &Matrix, recipe: &'a Quarrying, site: &Site) -> (Self, Board) {
        let (search, mut board) = (FloorSearch::new(model.resolution()), Board::new(model.resolution()));
        let mut blocks = Self {
            recipe,
            matter: model.clone(),
            search,
            shafts: Vec::new(),
            orphans: Vec::new(),
            adopted: Vec::new(),
            live: Vec::new(),
        };
        for block in tile(model, recipe) {
            blocks.add(&mut board, block, 0.0);
        }
        blocks.review(site, &mut board, |_| true);
        while blocks.shafts.len() < recipe.shafts && blocks.start_shaft(site, &mut board) {}
        (blocks, board)
    }

    fn add(&mut self, board: &mut Board, region: Region, bonus: f32) -> usize {
        let Offset { x, y, z } = region.max - Voxel::ORIGIN;
        let job = board.add(region, bonus + self.recipe.height * y as f32 + self.recipe.distance * (x + z) as f32);
        self.orphans.push(Vec::new());
        self.live.push(job);
        job
    }

    fn find_orphans(&mut self, region: Region) -> Vec<Region> {
        if self.recipe.is_reckless { Vec::new() } else { self.search.orphans(&mut self.matter, region) }
    }

    fn review(&mut self, site: &Site, board: &mut Board, is_affected: impl Fn(Region) -> bool) {
        for job in self.live.clone() {
            let affected = self.orphans[job].iter().chain([&board.jobs[job].region]).any(|&region| is_affected(region));
            if affected && board.jobs[job].status != Status::Gone {
                self.reconsider(site, board, job);
            }
        }
        self.live.retain(|&job| board.jobs[job].status != Status::Gone);
    }

    /// Fits the job to the matter that is left, and posts it if it can go.
    fn reconsider(&mut self, site: &Site, board: &mut Board, job: usize) {
        let before = board.jobs[job].region;
        let Some(mut region) = self.matter.bounds_in(before) else { return board.remove(job) };
        if region.dimension() == before.dimension() && !site.air.is_exposed(region) && site.air.is_exposed(before) {
            region = before;
        }
        let (mut grown, mut orphans) = (region, self.find_orphans(region));
        // A shaft must stay narrow.
        while !orphans.is_empty() && before.dimension() > 0 {
            let take_in = |region: Region, &orphan: &Region| {
                Some(region.hull(orphan)).filter(|&hull| fits(hull)).unwrap_or(region)
            };
            let larger = orphans.iter().fold(grown, take_in);
            if larger == grown || !site.air.is_exposed(larger) && site.air.is_exposed(grown) {
                break;
            }
            (grown, orphans) = (larger, self.find_orphans(larger));
        }
        // A job that stays blocked must not grow, or dividing it would never end.
        if orphans.is_empty() && site.air.is_exposed(grown) {
            region = grown;
        }
        board.reshape(job, region);
        if orphans.is_empty() && site.air.is_exposed(region) {
            board.jobs[job].held_until = site.air.all_free_at(region);
            board.post(job, site);
        } else {
            board.withdraw(job);
        }
        self.orphans[job] = orphans;
    }

    fn blocked_by_urgency(&self, board: &Board) -> Vec<usize> {
        let mut jobs: Vec<usize> =
            self.live.iter().copied().filter(|&job| board.jobs[job].status == Status::Blocked).collect();
        jobs.sort_by(|&a, &b| board.jobs[b].urgency.total_cmp(&board.jobs[a].urgency));
        jobs
    }

    fn start_shaft(&mut self, site: &Site, board: &mut Board) -> bool {
        for job in self.blocked_by_urgency(board) {
            let block = board.jobs[job].region;
            for corner in block.corners() {
                // Blocks that meet at a corner bare it for each other.
                let is_served = self.shafts.iter().any(|shaft| (shaft.corner - corner).length() <= 3);
                if !is_served && self.deepen(site, board, block, corner) {
                    return true;
                }
            }
        }
        false
    }

    /// Posts the next voxel of the shortest straight shaft to `corner`, if that is still buried.
    fn deepen(&mut self, site: &Site, board: &mut Board, block: Region, corner: Voxel) -> bool {
        if site.air.stands(block, corner).next().is_some() {
            return false;
        }
        let ends = NEAR.iter().map(|&near| corner + near).filter(|&end| !block.contains(end) && site.air.contains(end));
        let shafts = ends.flat_map(|end| FACES.iter().rev().filter_map(move |&way| shaft(site, end, way)));
        let Some((length, mouth)) = shafts.min_by_key(|&(length, _)| length) else { return false };
        let known = self
            .live
            .iter()
            .copied()
            .find(|&job| board.jobs[job].region == Region::at(mouth) && board.jobs[job].status != Status::Gone);
        let head = known.unwrap_or_else(|| self.add(board, Region::at(mouth), 2.0 + length as f32 / 4.0));
        self.reconsider(site, board, head);
        self.shafts.push(Shaft { block, corner, head });
        true
    }

    /// Gives jobs of their own to the orphans of the block that has the simplest ones.
    fn adopt_orphans(&mut self, site: &Site, board: &mut Board, most_corners: usize) -> bool {
        let is_taken_care_of = |orphan: Region| {
            let mut jobs = self.live.iter().map(|&job| &board.jobs[job]).filter(|job| job.status == Status::Ready);
            self.adopted.contains(&orphan) || jobs.any(|job| job.region.hull(orphan) == job.region)
        };
        let corners = |job: usize| {
            self.orphans[job]
                .iter()
                .map(|&orphan| if fits(orphan) { orphan.corners().count() } else { LAST_RESORT + 1 })
                .sum::<usize>()
        };
        let mut jobs = self.blocked_by_urgency(board);
        jobs.retain(|&job| (1..=most_corners).contains(&corners(job)));
        jobs.sort_by_key(|&job| corners(job).div_ceil(8));
        let neglected = |job: usize| {
            let orphans: Vec<Region> =
                self.orphans[job].iter().copied().filter(|&orphan| !is_taken_care_of(orphan)).collect();
            (!orphans.is_empty()).then_some(orphans)
        };
        let Some(orphans) = jobs.into_iter().find_map(neglected) else { return false };
        let ready = board.ready();
        for orphan in orphans {
            let job = self.add(board, orphan, 1.0);
            self.reconsider(site, board, job);
            self.adopted.push(orphan);
        }
        board.ready() > ready || most_corners > self.recipe.adoptions
    }
}

impl Works for Blocks<'_> {
    fn is_safe(&mut self, board: &Board, job: usize) -> bool {
        self.orphans[job] = self.find_orphans(board.jobs[job].region);
        self.orphans[job].is_empty()
    }

    fn carry_out(&mut self, site: &mut Site, board: &mut Board, job: usize, team: Team) {
        let region = board.jobs[job].region;
        let step = site.clear(region, team, 0, |_| false);
        // Whatever this matter touched may have been holding it up.
        for way in FACES.into_iter().filter(|_| !self.recipe.is_reckless) {
            let touches = |&voxel: &Voxel| self.matter.is_full(voxel) && self.matter.is_full(voxel + way * -1);
            region
                .beyond(way)
                .voxels()
                .filter(touches)
                .for_each(|voxel| site.air.hold(site.air.layout().cell(voxel), step));
        }
        self.matter.set_all(region, false);
        board.remove(job);
        self.review(site, board, |other| could_change(region, other));
        let is_due = |shaft: &mut Shaft| board.jobs[shaft.head].status == Status::Gone;
        let due: Vec<Shaft> = self.shafts.extract_if(.., is_due).collect();
        for Shaft { block, corner, .. } in due {
            if self.matter.bounds_in(block).is_some() && !self.deepen(site, board, block, corner) {
                self.review(site, board, |other| site.air.is_exposed(other));
            }
        }
    }

    fn unblock(&mut self, site: &Site, board: &mut Board, is_stuck: bool) -> bool {
        if is_stuck {
            self.review(site, board, |_| true);
            if board.ready() > 0 {
                return true;
            }
        }
        if self.adopt_orphans(site, board, self.recipe.adoptions)
            || (is_stuck || self.shafts.len() < self.recipe.shafts) && self.start_shaft(site, board)
        {
            return true;
        }
        if !is_stuck {
            return false;
        }
        if self.adopt_orphans(site, board, LAST_RESORT) {
            return true;
        }
        let largest = self.blocked_by_urgency(board).into_iter().find(|&job| board.jobs[job].region.dimension() > 0);
        largest.map(|job| self.divide(site, board, job)).is_some()
    }

    fn divide(&mut self, site: &Site, board: &mut Board, job: usize) {
        board.remove(job);
        for half in board.jobs[job].region.halves() {
            let Some(half) = self.matter.bounds_in(half) else { continue };
            let part = self.add(board, half, 0.0);
            self.reconsider(site, board, part);
        }
    }
}

/// Whether voiding `cleared` is worth another look at `other`. One voxel seldom matters to a large block.
fn could_change(cleared: Region, other: Region) -> bool {
    let is_at_corner = || other.corners().any(|corner| (corner - cleared.min).length() <= 2);
    other.gap(cleared) <= 3 && (cleared.dimension() > 0 || other.volume() < SMALL_BLOCK || is_at_corner())
}

fn fits(region: Region) -> bool {
    let Offset { x, y, z } = region.max - region.min;
    x.max(y).max(z) < MAX_SIDE
}

/// How many voxels must be dug between `end` and the outside along `way`, and the outermost of them.
fn shaft(site: &Site, end: Voxel, way: Offset) -> Option<(u32, Voxel)> {
    let (mut length, mut mouth, mut voxel) = (0, None, end);
    while !site.air.is_outside(voxel) {
        site.air.contains(voxel).then_some(())?;
        if site.air.is_solid(voxel) {
            (length, mouth) = (length + 1, Some(voxel));
        }
        voxel = voxel + way;
    }
    Some((length, mouth?))
}
