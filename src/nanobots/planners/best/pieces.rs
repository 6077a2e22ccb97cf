//! The workload that removes a cover piece by piece. Its schedule can be reversed to build the model.
//!
//! A voxel is removed with the last piece that covers it. So each piece stays whole until it goes, and groundedness can
//! be decided on the graph of touching pieces, without looking at voxels.

use super::dry_run::{OrderedPiece, count_covers, exposed_slab};
use super::jobs::{JobQueue, Status};
use super::params::Params;
use super::scheduler::Workload;
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::schedule::{Schedule, Team};
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::planners::common::support::{ABSENT, Adjacency, SupportLevels};
use crate::nanobots::planners::common::touching::{find_near, is_rooted};
use crate::nanobots::{Matrix, Offset, Region, Voxel};
use std::collections::VecDeque;

/// How many pieces may be given a new support so that one can go.
const MAX_RESUPPORTS: usize = 2;

struct PieceGraph(Vec<Vec<u32>>);

impl Adjacency for PieceGraph {
    fn neighbours(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.0[piece].iter().map(|&other| other as usize)
    }
}

pub struct Pieces<'a> {
    kept: &'a Matrix,
    graph: PieceGraph,
    support: SupportLevels,
    /// How many pieces cover each voxel, plus one if it is kept.
    counts: SparseGrid<u16>,
    /// Whether a piece is the rest of one that had to be cut. It is cut again for as long as it is buried.
    is_remainder: Vec<bool>,
    /// The pieces that `review` looks at: all but those known to be removed.
    blocked: Vec<usize>,
    /// Jobs done since the last `review`.
    done_since_review: usize,
}

impl<'a> Pieces<'a> {
    pub fn new(ordered: &[OrderedPiece], kept: &'a Matrix, params: &Params, schedule: &Schedule) -> (Self, JobQueue) {
        let cover: Vec<Region> = ordered.iter().map(|piece| piece.region).collect();
        let (counts, graph) =
            (count_covers(cover.iter().copied(), kept), PieceGraph(find_near(&cover, 1, kept.resolution())));
        let mut levels: Vec<u32> = cover.iter().map(|&piece| if is_rooted(piece, kept) { 0 } else { ABSENT }).collect();
        let mut frontier: VecDeque<usize> = (0..cover.len()).filter(|&piece| levels[piece] == 0).collect();
        while let Some(piece) = frontier.pop_front() {
            for other in graph.neighbours(piece) {
                if levels[other] == ABSENT {
                    levels[other] = levels[piece] + 1;
                    frontier.push_back(other);
                }
            }
        }
        let mut queue = JobQueue::new(kept.resolution());
        for ((piece, &level), chain) in cover.iter().zip(&levels).zip(chains(ordered, &graph)) {
            let Offset { x, y, z } = (piece.min - Voxel::ORIGIN) + (piece.max - Voxel::ORIGIN);
            queue.add(
                *piece,
                (params.height_weight * y as f32 + params.distance_weight * (x + z) as f32) / 2.0
                    + params.depth_weight * level as f32
                    + params.chain_weight * chain as f32,
            );
        }
        let (is_remainder, blocked) = (vec![false; cover.len()], (0..cover.len()).collect());
        let mut pieces = Self {
            kept,
            graph,
            support: SupportLevels::new(levels),
            counts,
            is_remainder,
            blocked,
            done_since_review: 0,
        };
        pieces.review(schedule, &mut queue, MAX_RESUPPORTS);
        (pieces, queue)
    }

    /// Marks the piece ready if it can go, and otherwise slices it if it is a buried remainder.
    fn reconsider(&mut self, schedule: &Schedule, queue: &mut JobQueue, piece: usize, resupports: usize) {
        let (region, status) = (queue.jobs[piece].region, queue.jobs[piece].status);
        match status {
            Status::Removed => {}
            Status::Ready => queue.mark_ready(piece, schedule),
            Status::Blocked if schedule.occupancy.is_exposed(region) => {
                if self.support.try_detach(&self.graph, piece, resupports) {
                    queue.mark_ready(piece, schedule);
                }
            }
            Status::Blocked => {
                if self.is_remainder[piece]
                    && let Some(cut) = exposed_slab(&schedule.occupancy, region)
                {
                    self.split(schedule, queue, piece, cut);
                }
            }
        }
    }

    /// Reconsiders every blocked piece, since a piece can be freed by one that it does not touch.
    fn review(&mut self, schedule: &Schedule, queue: &mut JobQueue, resupports: usize) {
        self.done_since_review = 0;
        self.blocked.retain(|&piece| queue.jobs[piece].status != Status::Removed);
        for index in 0..self.blocked.len() {
            if queue.jobs[self.blocked[index]].status == Status::Blocked {
                self.reconsider(schedule, queue, self.blocked[index], resupports);
            }
        }
    }

    fn split(&mut self, schedule: &Schedule, queue: &mut JobQueue, piece: usize, parts: [Region; 2]) {
        let (priority, held_until) = (queue.jobs[piece].priority, queue.jobs[piece].held_until);
        let first = queue.jobs.len();
        for part in parts {
            let new = queue.add(part, priority);
            queue.jobs[new].held_until = held_until;
            let candidates = self.graph.neighbours(piece).chain([piece]).chain(first..new);
            let touched: Vec<u32> = candidates
                .filter(|&other| queue.jobs[other].status != Status::Removed && queue.jobs[other].region.gap(part) <= 1)
                .map(|other| other as u32)
                .collect();
            touched.iter().for_each(|&other| self.graph.0[other as usize].push(new as u32));
            self.graph.0.push(touched);
            self.support.levels.push(if is_rooted(part, self.kept) { 0 } else { self.support.levels[piece] + 1 });
            self.is_remainder.push(false);
            self.blocked.push(new);
        }
        // The two parts support everything that the whole did, so this cannot fail.
        self.support.try_detach(&self.graph, piece, usize::MAX);
        self.support.remove(&self.graph, piece);
        queue.remove(piece);
        (first..first + 2).for_each(|part| self.reconsider(schedule, queue, part, MAX_RESUPPORTS));
        self.is_remainder[first + 1] = true;
    }
}

impl Workload for Pieces<'_> {
    fn is_safe(&mut self, _: &JobQueue, piece: usize) -> bool {
        self.support.try_detach(&self.graph, piece, MAX_RESUPPORTS)
    }

    fn execute(&mut self, schedule: &mut Schedule, queue: &mut JobQueue, piece: usize, team: Team) {
        let step = schedule.clear(queue.jobs[piece].region, team, queue.jobs[piece].held_until, |cell| {
            self.counts[cell] -= 1;
            self.counts[cell] > 0
        });
        if let Some(supporter) = self.support.remove(&self.graph, piece) {
            queue.jobs[supporter].held_until = queue.jobs[supporter].held_until.max(step);
        }
        queue.remove(piece);
        for other in std::mem::take(&mut self.graph.0[piece]) {
            self.reconsider(schedule, queue, other as usize, MAX_RESUPPORTS);
        }
        self.done_since_review += 1;
        if self.done_since_review > 8 + self.blocked.len() / 32 {
            self.review(schedule, queue, MAX_RESUPPORTS);
        }
    }

    fn unblock(&mut self, schedule: &Schedule, queue: &mut JobQueue, is_stuck: bool) -> bool {
        let ready = queue.ready_count();
        if self.done_since_review > self.blocked.len() / 256 || is_stuck {
            self.review(schedule, queue, 24 * MAX_RESUPPORTS);
        }
        if is_stuck && queue.ready_count() == 0 {
            self.review(schedule, queue, usize::MAX);
        }
        if queue.ready_count() > ready {
            return true;
        }
        let mut blocked: Vec<usize> =
            self.blocked.iter().copied().filter(|&piece| queue.jobs[piece].status == Status::Blocked).collect();
        blocked.retain(|&piece| queue.jobs[piece].region.dimension() > 0);
        blocked.sort_by(|&a, &b| queue.jobs[b].priority.total_cmp(&queue.jobs[a].priority));
        let region = |piece: usize| queue.jobs[piece].region;
        let mut freeing_cut = |piece: usize| {
            let cut = Some(region(piece))
                .filter(|&region| !schedule.occupancy.is_exposed(region))
                .and_then(|region| exposed_slab(&schedule.occupancy, region))?;
            self.support.try_detach(&self.graph, piece, MAX_RESUPPORTS).then_some((piece, cut))
        };
        let mut cut =
            blocked.iter().take(if is_stuck { usize::MAX } else { 200 }).find_map(|&piece| freeing_cut(piece));
        if is_stuck {
            cut = cut
                .or_else(|| blocked.iter().find_map(|&piece| Some((piece, cut_towards_air(schedule, region(piece))?))));
        }
        cut.map(|(piece, parts)| self.split(schedule, queue, piece, parts)).is_some()
    }

    fn divide(&mut self, schedule: &Schedule, queue: &mut JobQueue, piece: usize) {
        self.split(schedule, queue, piece, queue.jobs[piece].region.halves());
    }
}

/// For each piece, the length of the longest chain of pieces buried behind it. `pieces` must be sorted by round.
fn chains(pieces: &[OrderedPiece], graph: &PieceGraph) -> Vec<u32> {
    let mut chains = vec![0; pieces.len()];
    for piece in (0..pieces.len()).rev() {
        let behind = graph.neighbours(piece).filter(|&other| pieces[other].round > pieces[piece].round);
        chains[piece] = behind.map(|other| chains[other] + 1).max().unwrap_or(0);
    }
    chains
}

/// A cut that works towards making one exposed voxel a piece of its own.
fn cut_towards_air(schedule: &Schedule, region: Region) -> Option<[Region; 2]> {
    let mut surface = FACES.iter().flat_map(|&direction| region.face(direction).voxels());
    let voxel = surface.find(|&voxel| schedule.occupancy.is_exposed(Region::at(voxel)))?;
    let at_face = FACES.iter().filter_map(|&direction| region.cut(direction, 1)).find(|[face, _]| face.contains(voxel));
    at_face.or(Some(region.halves()))
}
