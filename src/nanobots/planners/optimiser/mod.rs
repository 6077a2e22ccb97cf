//! Shortens a finished plan by local search. It keeps the plan's fills and voids, and changes who does them, when and
//! from where.
//!
//! - `jobs` reads the fills and voids from a trace. `terrain` and `order` say where and when each can be done.
//! - `graph` holds the plan without its collisions, and `timing` says how critical each part of it is.
//! - `annealer` changes the graph, in the ways that `places`, `exchange`, `relocation` and `forks` describe.
//! - `realise` and `half` turn the graph back into a schedule.

mod annealer;
mod exchange;
mod forks;
mod graph;
mod half;
mod jobs;
mod log_scale;
mod order;
mod places;
mod realise;
mod relocation;
mod terrain;
mod timing;
mod traffic;

use super::common::finished::{Finished, surcharge};
use super::common::rng::Rng;
use super::common::schedule::{ActionLog, Router, Schedule};
use super::search::Used;
use crate::nanobots::{MAX_BOTS, Matrix, Problem};
use annealer::{Annealer, Prices};
use graph::{FIRST_JOB, Graph, Layout, STEP};
use jobs::Jobs;
use order::Rules;
use terrain::Terrain;
use timing::Timing;

/// A larger plan would take too much memory, and get too few sweeps to gain from them.
const MAX_ACTIONS: usize = 400_000;
/// The graph is realised after this many sweeps, so that it keeps up with the delays that collisions cause.
const SWEEPS_PER_REALISATION: u32 = 6;
/// What a move costs, as a share of the paths. It frees bots that are on no long path to help those that are.
const MOVE_PRICE: f32 = 0.02;
/// [`Timing::rate`] starts at 1.5 bits a step. A small graph can bear a higher one: it rises by this much over the square
/// root of the number of visits.
const RATE: i32 = 384;
const RATE_RISE: f32 = 4000.0;
/// Sweeps stop when the budget has room for just this many realisations.
const RESERVE: f64 = 1.3;

pub struct Optimiser {
    rules: Rules,
    graph: Graph,
    timing: Timing,
    /// The last realisation, which the graph returns to if the next one fails.
    layout: Layout,
    /// The empty schedules at the graph's two ends, which each realisation copies.
    schedules: [Schedule; 2],
    /// The cost and the minor energy of the best realisation.
    least: (u32, i64),
    /// For the High steps of the last one.
    surcharge: u32,
    /// The fraction of the budget that a realisation takes.
    realisation_share: f64,
}

impl Optimiser {
    /// `trace` must be valid. Returns `None` if it is too long, or does what [`Jobs`] cannot describe.
    pub fn new(problem: &Problem, trace: &[u8], used: Used) -> Option<Self> {
        let start = used();
        let log = ActionLog::read(trace, problem.bots(), MAX_ACTIONS)?;
        let jobs = Jobs::new(problem.source(), &log).filter(|_| used() < 1.0)?;
        let surcharge = surcharge(&jobs.floating_steps(|job| jobs.list[job].step));
        let terrain = Terrain::new(&jobs);
        let layout = Layout::new(log, &jobs, terrain.is_mirrored);
        let mut graph = Graph::new(&layout, &jobs, &terrain);
        let mut schedules = [problem.source(), problem.target()].map(Schedule::new);
        schedules.rotate_left(terrain.is_mirrored.into());
        let (rules, mut timing) = (Rules { jobs, terrain }, Timing::default());
        timing.rate = RATE;
        timing.update(&mut graph, &rules);
        // Until one has been timed, this is the best guess.
        let realisation_share = 2.0 * (used() - start);
        Some(Self { rules, layout, graph, timing, schedules, least: (u32::MAX, 0), surcharge, realisation_share })
    }

    /// Brings the smooth maximum nearer to the true one, as `progress` goes from 0 to 1.
    pub fn sharpen(&mut self, progress: f32) {
        let rate = RATE + (progress * RATE_RISE / (self.graph.visits.len() as f32).sqrt()) as i32;
        if std::mem::replace(&mut self.timing.rate, rate) != rate {
            self.timing.update(&mut self.graph, &self.rules);
        }
    }

    /// How many sweeps it takes to try changes at this many visits.
    pub fn sweeps_for(&self, visits: usize) -> u32 {
        visits.div_ceil(self.graph.visits.len()) as u32
    }

    /// The smooth maximum of the paths, in steps. It says better than a plan's cost how far the plan can be shortened.
    pub fn score(&self) -> f32 {
        self.timing.smooth_length() + self.surcharge as f32
    }

    /// `heat` gives each sweep's temperature, or if it is negative the least gain that a change must bring. Returns the
    /// best realisation, if it beats all earlier ones.
    pub fn anneal(
        &mut self,
        sweeps: u32,
        heat: &dyn Fn(u32) -> f32,
        (router, rng): (&mut Router, &mut Rng),
        used: Used,
    ) -> Option<Finished> {
        let mut best = None;
        for sweep in 0..sweeps {
            let (heat, end) = (heat(sweep), 1.0 - RESERVE * self.realisation_share);
            let prices = self.prices(heat);
            let Self { rules, graph, timing, .. } = self;
            Annealer::new((rules, graph, timing), &mut router.flights, rng, prices).sweep(&|| used() >= end);
            timing.update(graph, rules);
            let start = used();
            let is_last = sweep + 1 == sweeps || start >= end;
            if is_last || heat < 0.0 || (sweep + 1) % SWEEPS_PER_REALISATION == 0 {
                best = self.realise(router, used).or(best);
                self.realisation_share = used() - start;
            }
            if is_last {
                break;
            }
        }
        best
    }

    fn prices(&self, heat: f32) -> Prices {
        let forks = self.graph.events.len() - self.rules.jobs.list.len() - FIRST_JOB as usize;
        // The fewer the bots, the larger each flight's share.
        let scale = f32::from(MAX_BOTS) / (1 + forks / 2).min(MAX_BOTS.into()) as f32;
        Prices { temperature: scale * heat.max(0.0), least_gain: scale * -heat.min(0.0), per_move: scale * MOVE_PRICE }
    }

    fn realise(&mut self, router: &mut Router, used: Used) -> Option<Finished> {
        let Self { rules, graph, timing, layout, .. } = self;
        let realised = realise::realise((rules, graph, timing), router, self.schedules.clone(), &|| used() >= 1.0);
        let is_realised = realised.map(|new| *layout = new);
        *graph = Graph::new(layout, &rules.jobs, &rules.terrain);
        timing.update(graph, rules);
        is_realised?;
        let (is_mirrored, log) = (rules.terrain.is_mirrored, layout.log.clone());
        let step_of = |job: usize| {
            let step = (layout.times[job] / STEP) as u32;
            if is_mirrored { log.steps() - 1 - step } else { step }
        };
        let is_floating = rules.jobs.floating_steps(step_of);
        let plan = Finished { is_floating, log: if is_mirrored { log.mirrored() } else { log } };
        self.surcharge = surcharge(&plan.is_floating);
        let cost = (plan.cost(), plan.minor_energy());
        (cost < self.least).then(|| {
            self.least = cost;
            plan
        })
    }
}

/// For each step of a log that only voids, whether it leaves matter floating.
pub fn floating_steps(source: &Matrix, log: &ActionLog) -> Option<Vec<bool>> {
    let mut log = log.clone();
    log.actions.sort_by_key(|&(step, _)| step);
    let jobs = Jobs::new(source, &log)?;
    Some(jobs.floating_steps(|job| jobs.list[job].step))
}
