//! A plan as a graph of events. Bots have no names in it: a flight just joins a visit to one event with a visit to a
//! later one. If the plan fills anything, the graph runs backwards in time, so that most of its jobs remove matter.

use super::jobs::Jobs;
use super::log_scale::NOTHING;
use super::terrain::Terrain;
use crate::nanobots::Voxel;
use crate::nanobots::planners::common::schedule::{Action, ActionLog, Hop};
use std::ops::Range;

/// Index the pairs that have an entry for each direction of time.
pub const BEFORE: usize = 0;
pub const AFTER: usize = 1;
/// The first two events, and their visits. The jobs follow in order, and then the fissions and fusions.
pub const START: u32 = 0;
pub const END: u32 = 1;
pub const FIRST_JOB: u32 = 2;
pub const NONE: u32 = u32::MAX;
/// One step, in the unit of [`Graph::times`].
pub const STEP: i32 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Terminal,
    Job,
    /// A fission if its branch leads [`AFTER`], or else a fusion. Its first visit is by the bot that goes on, and its
    /// second by the bot that appears or disappears.
    Fork {
        side: usize,
    },
}

#[derive(Clone)]
pub struct Event {
    pub kind: Kind,
    pub visits: Range<u32>,
}

/// One bot's part in an event.
#[derive(Clone, Copy)]
pub struct Visit {
    pub event: u32,
    pub place: Voxel,
    /// For a job, the corner that the bot works on.
    pub corner: Voxel,
    /// The bot's previous and next visit.
    pub links: [u32; 2],
    /// From the previous visit.
    pub flight: Flight,
}

#[derive(Clone, Copy)]
pub struct Flight {
    pub moves: u32,
    /// False while `moves` is only an estimate.
    pub is_routed: bool,
    /// Its range in [`Graph::crossings`].
    pub crossings: [u32; 2],
    /// See [`Timing::wait_of`](super::timing::Timing::wait_of).
    pub wait: i32,
}

/// A job whose matter lies on a flight's route, though not while the bot passes.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub event: u32,
    /// Whether the job comes [`BEFORE`] the flight's end or [`AFTER`] its start.
    pub side: u8,
    /// The fewest steps between the job and that end.
    pub steps: u16,
}

impl Flight {
    pub const STAY: Self = Self { moves: 0, is_routed: true, crossings: [0; 2], wait: NOTHING };

    pub fn estimate(moves: u32) -> Self {
        Self { moves, is_routed: false, crossings: [0; 2], wait: NOTHING }
    }
}

#[derive(Clone)]
pub struct Graph {
    pub events: Vec<Event>,
    pub visits: Vec<Visit>,
    /// When each event happens, roughly. Whatever must come before an event always has a lower time.
    pub times: Vec<i32>,
    /// A new route adds to these.
    pub crossings: Vec<Crossing>,
}

/// A schedule of the jobs, in the graph's direction of time.
pub struct Layout {
    pub log: ActionLog,
    /// For each Work action, its job.
    pub jobs: Vec<u32>,
    /// For each job. The fraction of a step orders the jobs that share one.
    pub times: Vec<i32>,
}

impl Layout {
    /// `log` runs forwards, and `jobs` were found in it.
    pub fn new(log: ActionLog, jobs: &Jobs, is_mirrored: bool) -> Self {
        let (last, of_actions) = ((log.steps() as i32 - 1) * STEP, jobs.of_actions.clone());
        let times = jobs.list.iter().map(|job| job.step as i32 * STEP + job.rank);
        if is_mirrored {
            let times = times.map(|time| last - time).collect();
            Self { log: log.mirrored(), jobs: of_actions.into_iter().rev().collect(), times }
        } else {
            Self { log, jobs: of_actions, times: times.collect() }
        }
    }
}

impl Graph {
    pub fn new(Layout { log, jobs: of_actions, times }: &Layout, jobs: &Jobs, terrain: &Terrain) -> Self {
        let mut graph = Self { events: Vec::new(), visits: Vec::new(), times: Vec::new(), crossings: Vec::new() };
        graph.add(Kind::Terminal, -STEP, [Voxel::ORIGIN]);
        graph.add(Kind::Terminal, log.steps() as i32 * STEP, [Voxel::ORIGIN]);
        for (job, &time) in jobs.list.iter().zip(times) {
            graph.add(Kind::Job, time, job.regions.iter().flat_map(|region| region.corners()));
        }
        let mut of_actions = of_actions.iter().copied();
        let mut bots = vec![Traveller::new(); log.bots.len()];
        let mut survivor = 0;
        for &(step, action) in &log.actions {
            let time = step as i32 * STEP;
            match action {
                Action::Move { bot, hop } => {
                    bots[usize::from(bot)].fly(hop);
                    survivor = bot;
                }
                Action::Fission { bot, child, near } => {
                    let place = bots[usize::from(bot)].place;
                    let first = graph.add(Kind::Fork { side: AFTER }, time, [place, place + near.get()]);
                    bots[usize::from(bot)].arrive(&mut graph, terrain, first);
                    bots[usize::from(child)] =
                        Traveller { last: first + 1, place: place + near.get(), hops: Vec::new() };
                }
                Action::Fusion { bot, other, .. } => {
                    let pair = [bot, other].map(usize::from);
                    let first = graph.add(Kind::Fork { side: BEFORE }, time, pair.map(|bot| bots[bot].place));
                    (first..).zip(pair).for_each(|(visit, bot)| bots[bot].arrive(&mut graph, terrain, visit));
                    survivor = bot;
                }
                Action::Work { region, team, .. } => {
                    let job = of_actions.next().unwrap_or(0);
                    let others = jobs.list[job as usize].regions.iter().take_while(|&&other| other != region.get());
                    let first = graph.events[(FIRST_JOB + job) as usize].visits.start
                        + others.map(|other| 1 << other.dimension()).sum::<u32>();
                    for (visit, &bot) in (first..).zip(&team[..1 << region.get().dimension()]) {
                        bots[usize::from(bot)].arrive(&mut graph, terrain, visit);
                    }
                    survivor = team[0];
                }
            }
        }
        bots[usize::from(survivor)].arrive(&mut graph, terrain, END);
        graph
    }

    /// Adds an event with a visit at each of `places`. Returns the first visit.
    fn add(&mut self, kind: Kind, time: i32, places: impl IntoIterator<Item = Voxel>) -> u32 {
        let (event, first) = (self.events.len() as u32, self.visits.len() as u32);
        let visit = |place| Visit { event, place, corner: place, links: [NONE; 2], flight: Flight::estimate(0) };
        self.visits.extend(places.into_iter().map(visit));
        self.events.push(Event { kind, visits: first..self.visits.len() as u32 });
        self.times.push(time);
        first
    }

    #[inline]
    pub fn visit(&self, visit: u32) -> &Visit {
        &self.visits[visit as usize]
    }

    #[inline]
    pub fn visits_of(&self, event: u32) -> Range<u32> {
        self.events[event as usize].visits.clone()
    }

    #[inline]
    pub fn kind(&self, event: u32) -> Kind {
        self.events[event as usize].kind
    }

    #[inline]
    pub fn time(&self, event: u32) -> i32 {
        self.times[event as usize]
    }

    #[inline]
    pub fn time_of_visit(&self, visit: u32) -> i32 {
        self.time(self.visit(visit).event)
    }

    /// The flight between `visit` and its link on that side.
    #[inline]
    pub fn flight(&self, visit: u32, side: usize) -> &Flight {
        &self.visit(if side == BEFORE { visit } else { self.visit(visit).links[AFTER] }).flight
    }

    #[inline]
    pub fn crossings_of(&self, flight: &Flight) -> &[Crossing] {
        &self.crossings[flight.crossings[0] as usize..flight.crossings[1] as usize]
    }

    fn connect(&mut self, from: u32, to: u32, flight: Flight) {
        self.visits[from as usize].links[AFTER] = to;
        let to = &mut self.visits[to as usize];
        (to.links[BEFORE], to.flight) = (from, flight);
    }
}

/// A bot on its way from its last visit, while real actions are entered into a graph.
#[derive(Clone)]
struct Traveller {
    last: u32,
    place: Voxel,
    hops: Vec<Hop>,
}

impl Traveller {
    fn new() -> Self {
        Self { last: START, place: Voxel::ORIGIN, hops: Vec::new() }
    }

    fn fly(&mut self, hop: Hop) {
        self.place = hop.path(self.place).1;
        self.hops.push(hop);
    }

    fn arrive(&mut self, graph: &mut Graph, terrain: &Terrain, visit: u32) {
        graph.visits[visit as usize].place = self.place;
        let (place, events) = (graph.visit(self.last).place, [self.last, visit].map(|end| graph.visit(end).event));
        let flight = terrain.flight((place, events), &self.hops, &mut graph.crossings);
        graph.connect(self.last, visit, flight);
        self.last = visit;
        self.hops.clear();
    }
}
