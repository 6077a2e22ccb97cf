//! Takes a cover apart piece by piece, in a way that can be undone.
//!
//! A voxel goes with the last piece that covers it, so a piece is whole until it goes, and what holds what up is a
//! question about the pieces alone.

use super::board::{Board, Status};
use super::foreman::Works;
use super::recipe::Recipe;
use super::rehearsal::{Layered, count_covers, exposed_slab};
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::footing::{Contacts, Footing, GONE};
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::site::{Site, Team};
use crate::nanobots::{Matrix, Offset, Region, Voxel};
use std::collections::VecDeque;

const BIN_SIDE: i32 = 6;
/// How many pieces may be given a new support so that one can go.
const RESUPPORTS: usize = 4;

struct Touching(Vec<Vec<u32>>);

impl Contacts for Touching {
    fn of(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.0[piece].iter().map(|&other| other as usize)
    }
}

pub struct Pieces<'a> {
    kept: &'a Matrix,
    touching: Touching,
    footing: Footing,
    /// How many pieces cover each voxel, plus one if it is kept.
    counts: Grid<u16>,
    /// Whether a piece is what was left of one that had to be cut, and so is cut again while it is buried.
    is_offcut: Vec<bool>,
    /// Pieces that were blocked when last seen, and how many jobs have been done since.
    blocked: Vec<usize>,
    done_since_review: usize,
}

impl<'a> Pieces<'a> {
    pub fn new(layered: &[Layered], kept: &'a Matrix, recipe: &Recipe, site: &Site) -> (Self, Board) {
        let cover: Vec<Region> = layered.iter().map(|piece| piece.region).collect();
        let (counts, touching) = (count_covers(cover.iter().copied(), kept), find_contacts(&cover, kept.resolution()));
        let mut levels: Vec<u32> = cover.iter().map(|&piece| if is_rooted(piece, kept) { 0 } else { GONE }).collect();
        let mut queue: VecDeque<usize> = (0..cover.len()).filter(|&piece| levels[piece] == 0).collect();
        while let Some(piece) = queue.pop_front() {
            for other in touching.of(piece) {
                if levels[other] == GONE {
                    levels[other] = levels[piece] + 1;
                    queue.push_back(other);
                }
            }
        }
        let mut board = Board::new(kept.resolution());
        for ((piece, &level), chain) in cover.iter().zip(&levels).zip(chains(layered, &touching)) {
            let Offset { x, y, z } = (piece.min - Voxel::ORIGIN) + (piece.max - Voxel::ORIGIN);
            board.add(
                *piece,
                (recipe.height * y as f32 + recipe.distance * (x + z) as f32) / 2.0
                    + recipe.depth * level as f32
                    + recipe.chain * chain as f32,
            );
        }
        let (is_offcut, blocked) = (vec![false; cover.len()], (0..cover.len()).collect());
        let mut pieces =
            Self { kept, touching, footing: Footing::new(levels), counts, is_offcut, blocked, done_since_review: 0 };
        pieces.review(site, &mut board, RESUPPORTS);
        (pieces, board)
    }

    /// Posts the piece if it can go.
    fn reconsider(&mut self, site: &Site, board: &mut Board, piece: usize, resupports: usize) {
        let (region, status) = (board.jobs[piece].region, board.jobs[piece].status);
        match status {
            Status::Gone => {}
            Status::Ready => board.post(piece, site),
            Status::Blocked if site.air.is_exposed(region) => {
                if self.footing.loosen(&self.touching, piece, resupports) {
                    board.post(piece, site);
                }
            }
            Status::Blocked => {
                if self.is_offcut[piece]
                    && let Some(cut) = exposed_slab(&site.air, region)
                {
                    self.split(site, board, piece, cut);
                }
            }
        }
    }

    /// Looks at every blocked piece again, since what frees one is not always a piece that it touches.
    fn review(&mut self, site: &Site, board: &mut Board, resupports: usize) {
        self.done_since_review = 0;
        self.blocked.retain(|&piece| board.jobs[piece].status != Status::Gone);
        for index in 0..self.blocked.len() {
            if board.jobs[self.blocked[index]].status == Status::Blocked {
                self.reconsider(site, board, self.blocked[index], resupports);
            }
        }
    }

    fn split(&mut self, site: &Site, board: &mut Board, piece: usize, parts: [Region; 2]) {
        let (urgency, held_until) = (board.jobs[piece].urgency, board.jobs[piece].held_until);
        let first = board.jobs.len();
        for part in parts {
            let new = board.add(part, urgency);
            board.jobs[new].held_until = held_until;
            let candidates = self.touching.of(piece).chain([piece]).chain(first..new);
            let touched: Vec<u32> = candidates
                .filter(|&other| board.jobs[other].status != Status::Gone && board.jobs[other].region.gap(part) <= 1)
                .map(|other| other as u32)
                .collect();
            touched.iter().for_each(|&other| self.touching.0[other as usize].push(new as u32));
            self.touching.0.push(touched);
            self.footing.levels.push(if is_rooted(part, self.kept) { 0 } else { self.footing.levels[piece] + 1 });
            self.is_offcut.push(false);
            self.blocked.push(new);
        }
        // The parts stand in for the whole, so this cannot fail.
        self.footing.loosen(&self.touching, piece, usize::MAX);
        self.footing.remove(&self.touching, piece);
        board.remove(piece);
        (first..first + 2).for_each(|part| self.reconsider(site, board, part, RESUPPORTS));
        self.is_offcut[first + 1] = true;
    }
}

impl Works for Pieces<'_> {
    fn is_safe(&mut self, _: &Board, piece: usize) -> bool {
        self.footing.loosen(&self.touching, piece, RESUPPORTS)
    }

    fn carry_out(&mut self, site: &mut Site, board: &mut Board, piece: usize, team: Team) {
        let step = site.clear(board.jobs[piece].region, team, board.jobs[piece].held_until, |cell| {
            self.counts.cells[cell] -= 1;
            self.counts.cells[cell] > 0
        });
        if let Some(support) = self.footing.remove(&self.touching, piece) {
            board.jobs[support].held_until = board.jobs[support].held_until.max(step);
        }
        board.remove(piece);
        for other in std::mem::take(&mut self.touching.0[piece]) {
            self.reconsider(site, board, other as usize, RESUPPORTS);
        }
        self.done_since_review += 1;
        if self.done_since_review > 8 + self.blocked.len() / 32 {
            self.review(site, board, RESUPPORTS);
        }
    }

    fn unblock(&mut self, site: &Site, board: &mut Board, is_stuck: bool) -> bool {
        let ready = board.ready();
        if self.done_since_review > self.blocked.len() / 256 || is_stuck {
            self.review(site, board, 24 * RESUPPORTS);
        }
        if is_stuck && board.ready() == 0 {
            self.review(site, board, usize::MAX);
        }
        if board.ready() > ready {
            return true;
        }
        let mut blocked: Vec<usize> =
            self.blocked.iter().copied().filter(|&piece| board.jobs[piece].status == Status::Blocked).collect();
        blocked.retain(|&piece| board.jobs[piece].region.dimension() > 0);
        blocked.sort_by(|&a, &b| board.jobs[b].urgency.total_cmp(&board.jobs[a].urgency));
        let region = |piece: usize| board.jobs[piece].region;
        let mut freeing_cut = |piece: usize| {
            let cut = Some(region(piece))
                .filter(|&region| !site.air.is_exposed(region))
                .and_then(|region| exposed_slab(&site.air, region))?;
            self.footing.loosen(&self.touching, piece, RESUPPORTS).then_some((piece, cut))
        };
        let mut cut =
            blocked.iter().take(if is_stuck { usize::MAX } else { 200 }).find_map(|&piece| freeing_cut(piece));
        if is_stuck {
            cut =
                cut.or_else(|| blocked.iter().find_map(|&piece| Some((piece, cut_towards_air(site, region(piece))?))));
        }
        cut.map(|(piece, parts)| self.split(site, board, piece, parts)).is_some()
    }

    fn divide(&mut self, site: &Site, board: &mut Board, piece: usize) {
        self.split(site, board, piece, board.jobs[piece].region.halves());
    }
}

/// For each piece, the longest run of others that lie buried behind it. `pieces` is in order of round.
fn chains(pieces: &[Layered], touching: &Touching) -> Vec<u32> {
    let mut chains = vec![0; pieces.len()];
    for piece in (0..pieces.len()).rev() {
        let behind = touching.of(piece).filter(|&other| pieces[other].round > pieces[piece].round);
        chains[piece] = behind.map(|other| chains[other] + 1).max().unwrap_or(0);
    }
    chains
}

/// Whether the piece stands by itself.
fn is_rooted(piece: Region, kept: &Matrix) -> bool {
    piece.min.y == 0 || FACES.iter().any(|&way| kept.bounds_in(piece.hull(piece.beyond(way))).is_some())
}

fn find_contacts(cover: &[Region], resolution: i32) -> Touching {
    let mut bins: Grid<Vec<u32>> = Grid::new(resolution / BIN_SIDE + 1, Vec::new());
    let (mut touching, mut last_seen) = (vec![Vec::new(); cover.len()], vec![usize::MAX; cover.len()]);
    for (piece, &region) in cover.iter().enumerate() {
        // Two pieces that touch share a bin once each is a voxel larger.
        for bin in Region::between(region.min.bin(BIN_SIDE), (region.max + Offset::new(1, 1, 1)).bin(BIN_SIDE)).voxels()
        {
            for &other in &bins[bin] {
                if std::mem::replace(&mut last_seen[other as usize], piece) != piece
                    && cover[other as usize].gap(region) <= 1
                {
                    touching[piece].push(other);
                    touching[other as usize].push(piece as u32);
                }
            }
            bins[bin].push(piece as u32);
        }
    }
    Touching(touching)
}

/// A cut that brings a voxel that can be reached closer to being a piece of its own.
fn cut_towards_air(site: &Site, region: Region) -> Option<[Region; 2]> {
    let mut surface = FACES.iter().flat_map(|&way| region.face(way).voxels());
    let voxel = surface.find(|&voxel| site.air.is_exposed(Region::at(voxel)))?;
    let at_face = FACES.iter().filter_map(|&way| region.cut(way, 1)).find(|[face, _]| face.contains(voxel));
    at_face.or(Some(region.halves()))
}
