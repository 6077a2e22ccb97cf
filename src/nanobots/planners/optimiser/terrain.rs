//! Where the matter is at any time of a graph. Each voxel names the job that removes its matter, and the job that puts
//! matter there, so the terrain follows when those jobs move. Other bots are left out: `realise` avoids them.

use super::graph::{AFTER, BEFORE, Crossing, END, FIRST_JOB, Flight, Graph, START, STEP};
use super::jobs::Jobs;
use crate::nanobots::planners::common::schedule::{FlightSearch, Hop};
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::{Edit, Voxel};

/// A job is listed again if this many others have been crossed since.
const RECENT_CROSSINGS: usize = 4;
/// Times are rough, so a route may count on matter that goes this much too late.
const GRACE: i32 = 100;

pub struct Terrain {
    /// Whether the graph runs backwards in time.
    pub is_mirrored: bool,
    /// The event after which each voxel is air.
    openers: SparseGrid<u32>,
    /// The event before which it is air. Only a mirrored rebuild puts matter back.
    closers: Option<SparseGrid<u32>>,
}

impl Terrain {
    pub fn new(jobs: &Jobs) -> Self {
        let Jobs { list, kept, .. } = jobs;
        let has = |edit: Edit| list.iter().any(|job| job.edit == edit);
        let is_mirrored = has(Edit::Fill);
        let mut openers = SparseGrid::with_border(kept.resolution(), START, END);
        let mut closers = (is_mirrored && has(Edit::Void)).then(|| SparseGrid::new(kept.resolution(), END));
        // Of fills that overlap, the earliest is painted last.
        for (event, job) in (FIRST_JOB..FIRST_JOB + list.len() as u32).zip(list).rev() {
            match job.edit {
                Edit::Fill => job.regions.iter().for_each(|&region| openers.fill(region, event)),
                Edit::Void => closers.as_mut().unwrap_or(&mut openers).paint(kept, job.matter.iter().copied(), event),
            }
        }
        openers.paint(kept, kept.full_spans(), END);
        Self { is_mirrored, openers, closers }
    }

    /// The events between which the voxel is air. It may be on the border.
    #[inline]
    pub fn gates(&self, voxel: Voxel) -> [u32; 2] {
        let cell = self.openers.layout.cell(voxel);
        [self.openers[cell], self.closers.as_ref().map_or(END, |closers| closers[cell])]
    }

    #[inline]
    pub fn is_opened_by(&self, cell: usize, event: u32) -> bool {
        self.openers[cell] == event
    }

    #[inline]
    pub fn is_closed_by(&self, cell: usize, event: u32) -> bool {
        self.closers.as_ref().is_some_and(|closers| closers[cell] == event)
    }

    #[inline]
    pub fn is_air(&self, times: &[i32], voxel: Voxel, time: i32) -> bool {
        let [opener, closer] = self.gates(voxel);
        times[opener as usize] < time && time < times[closer as usize]
    }

    /// A flight of at most `moves` between two events, which need not wait for any matter to go.
    pub fn route(
        &self,
        search: &mut FlightSearch,
        Graph { times, crossings, .. }: &mut Graph,
        (places, events): ([Voxel; 2], [u32; 2]),
        moves: u32,
    ) -> Option<Flight> {
        let span = events.map(|event| times[event as usize]);
        let is_open = |cell: usize, left: u32| {
            times[self.openers[cell] as usize] <= span[BEFORE].max(span[AFTER] - (left as i32 + 1) * STEP + GRACE)
        };
        let expansions = 2 + 2 * moves;
        let is_found = match &self.closers {
            None => search.find(places, moves, expansions, &is_open),
            Some(closers) => search.find(places, moves, expansions, &|cell, left| {
                let passed_at = span[AFTER].min(span[BEFORE] + (moves - left + 2) as i32 * STEP);
                is_open(cell, left) && times[closers[cell] as usize] >= passed_at
            }),
        };
        is_found.then(|| self.flight((places[BEFORE], events), &search.hops, crossings))
    }

    pub fn flight(
        &self,
        (mut place, events): (Voxel, [u32; 2]),
        hops: &[Hop],
        crossings: &mut Vec<Crossing>,
    ) -> Flight {
        let first = crossings.len();
        for (index, hop) in (0..).zip(hops) {
            let mut cross = |event: u32, side: usize| {
                if event > END && event != events[side] {
                    let steps = if side == BEFORE { hops.len() as u16 - index + 1 } else { index + 2 };
                    let crossing = Crossing { event, side: side as u8, steps };
                    match crossings[first..].iter_mut().rev().take(RECENT_CROSSINGS).find(|known| known.event == event)
                    {
                        Some(known) if known.steps >= steps => {}
                        Some(known) => *known = crossing,
                        None => crossings.push(crossing),
                    }
                }
            };
            if self.closers.is_some() {
                cross(self.gates(place)[AFTER], AFTER);
            }
            for leg in [hop.0.get(), hop.1.get()] {
                let unit = leg.signum();
                for _ in 0..leg.length() {
                    place = place + unit;
                    let [opener, closer] = self.gates(place);
                    cross(opener, BEFORE);
                    cross(closer, AFTER);
                }
            }
        }
        Flight { moves: hops.len() as u32, crossings: [first as u32, crossings.len() as u32], ..Flight::STAY }
    }
}
