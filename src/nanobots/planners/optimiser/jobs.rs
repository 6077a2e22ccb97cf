//! What a plan fills and voids, and the rules for the order in which that may be done. Time runs forwards here.
//!
//! Jobs whose regions overlap keep their order. Beyond that, each part of the matter must rest on the floor, on kept
//! matter, or on a part that is filled before it or voided after it.

use crate::nanobots::flood::flood_with;
use crate::nanobots::matrix::Span;
use crate::nanobots::planners::common::schedule::{Action, ActionLog};
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::planners::common::touching::{find_near, is_rooted};
use crate::nanobots::{Edit, Matrix, Region, floating_part};
use std::ops::Range;

/// Usually one fill or void. Voids that hold up each other's matter must share a step, and so make one job.
pub struct Job {
    pub edit: Edit,
    pub regions: Vec<Region>,
    pub parts: Vec<u32>,
    /// The jobs whose regions overlap its own.
    pub overlapping: Vec<u32>,
    /// The voids whose regions its bots might stand in.
    pub nearby_voids: Vec<u32>,
    /// The source's matter that it removes.
    pub matter: Vec<Span>,
    pub step: u32,
    /// Orders the jobs of one step, so that each part's support comes strictly before or after it.
    pub rank: i32,
}

/// A whole fill, or a connected piece of what a void removes.
pub struct Part {
    pub job: u32,
    /// Whether it touches the floor or kept matter.
    is_rooted: bool,
    /// False also if the rest of its own job holds it up, or if nothing does.
    pub needs_support: bool,
    pub touching: Vec<u32>,
}

pub struct Jobs {
    pub list: Vec<Job>,
    pub parts: Vec<Part>,
    /// For each Work action of the log, in order, its job.
    pub of_actions: Vec<u32>,
    pub kept: Matrix,
    /// Whether the plan lets matter float as it takes the source apart. Such matter counts as needing no support.
    pub has_floating: bool,
}

impl Jobs {
    /// `log` must be in order of step. Returns `None` if it voids what it has filled, or builds on anything temporary.
    pub fn new(source: &Matrix, log: &ActionLog) -> Option<Self> {
        let to_job = |&(step, action): &(u32, Action)| {
            let Action::Work { edit, region, .. } = action else { return None };
            let (parts, overlapping, nearby_voids, matter) = Default::default();
            Some(Job { edit, regions: vec![region.get()], parts, overlapping, nearby_voids, matter, step, rank: 0 })
        };
        let list: Vec<Job> = log.actions.iter().filter_map(to_job).collect();
        let of_actions = (0..list.len() as u32).collect();
        let mut jobs = Self { list, parts: Vec::new(), of_actions, kept: source.clone(), has_floating: false };
        jobs.find_void_parts();
        jobs.find_neighbours()?;
        jobs.rank(Edit::Fill)?;
        jobs.rank(Edit::Void)?;
        jobs.drop_merged();
        (floating_part(&jobs.kept).count() == 0).then_some(jobs)
    }

    /// For each step, whether it leaves matter floating, if each job is done in the step that `step_of` gives.
    pub fn floating_steps(&self, step_of: impl Fn(usize) -> u32) -> Vec<bool> {
        let is_void = |&part: &usize| self.has_floating && self.list[self.parts[part].job as usize].edit == Edit::Void;
        let step = |part: usize| step_of(self.parts[part].job as usize) as usize;
        let mut order: Vec<usize> = (0..self.parts.len()).filter(is_void).collect();
        order.sort_by_key(|&part| std::cmp::Reverse(step(part)));
        let mut is_floating = vec![false; order.first().map_or(0, |&last| step(last))];
        // Backwards in time parts only appear, so what is grounded stays so.
        let (mut stands, mut loose) = (vec![false; self.parts.len()], 0);
        for (index, &part) in order.iter().enumerate() {
            let Part { is_rooted, touching, .. } = &self.parts[part];
            let mut held =
                Vec::from_iter((*is_rooted || touching.iter().any(|&other| stands[other as usize])).then_some(part));
            let is_there =
                |other: usize| (step(other), std::cmp::Reverse(other)) >= (step(part), std::cmp::Reverse(part));
            loose += 1;
            while let Some(part) = held.pop() {
                if !std::mem::replace(&mut stands[part], true) {
                    loose -= 1;
                    held.extend(
                        self.parts[part].touching.iter().map(|&other| other as usize).filter(|&other| is_there(other)),
                    );
                }
            }
            is_floating[order.get(index + 1).map_or(0, |&next| step(next))..step(part)].fill(loose > 0);
        }
        is_floating
    }

    fn add_part(&mut self, job: usize, needs_support: bool) -> u32 {
        let part = self.parts.len() as u32;
        self.parts.push(Part { job: job as u32, is_rooted: !needs_support, needs_support, touching: Vec::new() });
        self.list[job].parts.push(part);
        part
    }

    fn find_void_parts(&mut self) {
        const KEPT: u32 = u32::MAX;
        let voids: Vec<usize> = (0..self.list.len()).filter(|&job| self.list[job].edit == Edit::Void).collect();
        if voids.is_empty() {
            return;
        }
        let mut owners = SparseGrid::new(self.kept.resolution(), KEPT);
        let (mut own, mut reached) = (Matrix::empty(self.kept.resolution()), Matrix::empty(self.kept.resolution()));
        // Two parts that touch do so across a face of the region that goes first.
        let mut contacts = Vec::new();
        for job in voids {
            let region = self.list[job].regions[0];
            let mut matter: Vec<Span> = self.kept.spans_of(region).map(|span| self.kept.full_part(span)).collect();
            matter.retain(|span| span.bits != 0);
            self.kept.set_all(region, false);
            matter.iter().for_each(|span| own.words[span.word] = span.bits);
            for &Span { word, .. } in &matter {
                while let rest @ 1.. = own.words[word] {
                    let mut spans = Vec::new();
                    let start = Span { word, bits: 1 << rest.trailing_zeros() };
                    flood_with(&own, &mut reached, &mut vec![start], |span| spans.push(span));
                    spans.iter().for_each(|span| own.words[span.word] &= !span.bits);
                    let part = self.add_part(job, !spans.iter().any(|&span| own.is_on_floor(span)));
                    let beside =
                        spans.iter().flat_map(|&span| own.neighbours(span)).map(|next| self.kept.full_part(next));
                    contacts.extend(beside.filter(|next| next.bits != 0).map(|next| (part, next)));
                    owners.paint(&own, spans.into_iter(), part);
                }
            }
            self.list[job].matter = matter;
        }
        for (part, span) in contacts {
            for other in own.voxels_of(span).map(|voxel| owners[voxel]) {
                if other == KEPT {
                    let part = &mut self.parts[part as usize];
                    (part.is_rooted, part.needs_support) = (true, false);
                } else if !self.parts[part as usize].touching.iter().rev().any(|&known| known == other) {
                    self.parts[part as usize].touching.push(other);
                    self.parts[other as usize].touching.push(part);
                }
            }
        }
    }

    /// Finds the overlaps, and makes each fill a part.
    fn find_neighbours(&mut self) -> Option<()> {
        let regions: Vec<Region> = self.list.iter().map(|job| job.regions[0]).collect();
        let keeps_matter = self.kept.count() > 0;
        for job in (0..regions.len()).filter(|&job| self.list[job].edit == Edit::Fill).collect::<Vec<_>>() {
            let region = regions[job];
            self.add_part(job, if keeps_matter { !is_rooted(region, &self.kept) } else { region.min.y > 0 });
        }
        let gap = if self.list.iter().any(|job| job.edit == Edit::Void) { 2 } else { 1 };
        for (job, near) in find_near(&regions, gap, self.kept.resolution()).into_iter().enumerate() {
            for other in near {
                let (edit, other_edit) = (self.list[job].edit, self.list[other as usize].edit);
                let gap = regions[job].gap(regions[other as usize]);
                if gap == 0 {
                    ((edit, other_edit) != (Edit::Fill, Edit::Void) || job > other as usize).then_some(())?;
                    self.list[job].overlapping.push(other);
                }
                if other_edit == Edit::Void {
                    self.list[job].nearby_voids.push(other);
                } else if edit == Edit::Fill && gap <= 1 {
                    let other_part = self.list[other as usize].parts[0];
                    self.parts[self.list[job].parts[0] as usize].touching.push(other_part);
                }
            }
        }
        Some(())
    }

    /// Grows the matter from the floor, a step at a time: forwards for fills, and backwards for voids.
    fn rank(&mut self, edit: Edit) -> Option<()> {
        let mut order: Vec<usize> = (0..self.list.len()).filter(|&job| self.list[job].edit == edit).collect();
        let sense = if edit == Edit::Fill { 1 } else { -1 };
        order.sort_by_key(|&job| sense * self.list[job].step as i32);
        let steps: Vec<Vec<usize>> =
            order.chunk_by(|&a, &b| self.list[a].step == self.list[b].step).map(<[usize]>::to_vec).collect();
        let mut stands = vec![false; self.parts.len()];
        for mut waiting in steps {
            let mut rank = 0;
            while let Some(index) =
                waiting.iter().position(|&job| self.list[job].parts.iter().all(|&part| self.is_held(part, &stands)))
            {
                let job = &mut self.list[waiting.swap_remove(index)];
                job.parts.iter().for_each(|&part| stands[part as usize] = true);
                (job.rank, rank) = (rank, rank + sense);
            }
            if let Some(&first) = waiting.first() {
                (edit == Edit::Void).then_some(())?;
                self.list[first].rank = rank;
                self.merge(&waiting, &mut stands);
            }
        }
        Some(())
    }

    fn is_held(&self, part: u32, stands: &[bool]) -> bool {
        let Part { needs_support, touching, .. } = &self.parts[part as usize];
        !needs_support || touching.iter().any(|&other| stands[other as usize])
    }

    /// Moves all of `voids` into the first, and leaves the others without regions.
    fn merge(&mut self, voids: &[usize], stands: &mut [bool]) {
        for &other in &voids[1..] {
            let Ok([first, other]) = self.list.get_disjoint_mut([voids[0], other]) else { continue };
            first.regions.append(&mut other.regions);
            first.parts.append(&mut other.parts);
            first.overlapping.append(&mut other.overlapping);
            first.nearby_voids.append(&mut other.nearby_voids);
            first.matter.append(&mut other.matter);
        }
        voids.iter().for_each(|&other| self.of_actions[other] = voids[0] as u32);
        let (mut held, rest): (Vec<u32>, Vec<u32>) =
            self.list[voids[0]].parts.iter().partition(|&&part| self.is_held(part, stands));
        held.iter().for_each(|&part| stands[part as usize] = true);
        while let Some(part) = held.pop() {
            for &other in &self.parts[part as usize].touching {
                if self.of_actions[self.parts[other as usize].job as usize] == voids[0] as u32
                    && !std::mem::replace(&mut stands[other as usize], true)
                {
                    held.push(other);
                }
            }
        }
        for part in rest {
            self.has_floating |= !std::mem::replace(&mut stands[part as usize], true);
            self.parts[part as usize].needs_support = false;
        }
    }

    /// Numbers the jobs again, without those that `merge` has emptied.
    fn drop_merged(&mut self) {
        let mut numbers: Range<u32> = 0..u32::MAX;
        let numbers: Vec<Option<u32>> =
            self.list.iter().map(|job| if job.regions.is_empty() { None } else { numbers.next() }).collect();
        self.of_actions.iter_mut().for_each(|job| *job = numbers[*job as usize].unwrap_or(0));
        self.list.retain(|job| !job.regions.is_empty());
        self.parts.iter_mut().for_each(|part| part.job = self.of_actions[part.job as usize]);
        for (number, job) in (0..).zip(&mut self.list) {
            for others in [&mut job.overlapping, &mut job.nearby_voids] {
                others.iter_mut().for_each(|other| *other = self.of_actions[*other as usize]);
                others.retain(|&other| other != number);
            }
        }
    }
}
