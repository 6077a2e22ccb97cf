//! Constructs plans with group commands. A plan is a teardown of the source followed by a reversed teardown of the
//! target. Each plan after the first redoes one of the two halves differently.

use super::cover::work_to_cover;
use super::kept::keepable;
use super::params::PieceLimits;
use super::teardown::{Task, Teardown};
use crate::nanobots::planners::common::finished::Finished;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Router, hand_over};
use crate::nanobots::planners::search::StopCheck;
use crate::nanobots::{Matrix, Problem};
use std::sync::Arc;

/// A variation is abandoned once it costs this many times what it varies, and this many steps more. The optimiser can
/// make up for that much.
const TOLERANCE: (f32, u32) = (1.15, 4);

/// The first plan keeps nothing if this many times the target's voxels would have to change.
const MAX_CHANGE_FACTOR: u64 = 4;
/// One that keeps matter is compared with one that keeps nothing if its bot-steps are this many times the work of
/// building the target.
const SLOW_KEEPING: f32 = 4.0;

/// In each pair, the source's half comes first and the target's second.
#[derive(Clone)]
struct Halves<'a> {
    tasks: Arc<[Task<'a>; 2]>,
    teardowns: [Arc<Teardown>; 2],
}

impl Halves<'_> {
    fn cost(&self) -> u32 {
        self.teardowns.iter().map(|teardown| teardown.cost()).sum()
    }
}

pub struct GroupPlanner<'a> {
    problem: &'a Problem,
    limits: PieceLimits,
    router: Router,
    rng: Rng,
    /// The plan that is varied, and the one that was made last.
    parent: Option<Halves<'a>>,
    latest: Option<Halves<'a>>,
    /// The other choice of what to keep, until it has been tried.
    untried_kept: Option<Matrix>,
    /// How many variations of each half have been tried.
    variations: [u32; 2],
}

impl<'a> GroupPlanner<'a> {
    pub fn new(problem: &'a Problem, limits: PieceLimits, rng: Rng) -> Self {
        let router = Router::new(problem.target().resolution());
        Self { problem, limits, router, rng, parent: None, latest: None, untried_kept: None, variations: [0; 2] }
    }

    /// Makes a first plan, or else a variation of the last one that was [adopted](Self::adopt_latest).
    pub fn construct(&mut self, should_stop: StopCheck) -> Option<Finished> {
        let halves = match (self.parent.clone(), self.untried_kept.take()) {
            (None, _) => self.first_halves(should_stop)?,
            (Some(parent), Some(kept)) => self.start_over(kept, tolerated(parent.cost()), should_stop)?,
            (Some(parent), None) => self.vary_one_half(parent, should_stop)?,
        };
        let plan = self.join(&halves)?;
        self.parent.get_or_insert_with(|| halves.clone());
        self.latest = Some(halves);
        Some(plan)
    }

    pub fn adopt_latest(&mut self) {
        self.parent = self.latest.take().or(self.parent.take());
    }

    /// Keeps what the models share if that leaves less to do than building the target.
    fn first_halves(&mut self, should_stop: StopCheck) -> Option<Halves<'a>> {
        let (source, target) = (self.problem.source(), self.problem.target());
        let nothing = Matrix::empty(target.resolution());
        let Some(kept) = keepable(source, target) else { return self.start_over(nothing, u32::MAX, should_stop) };
        let changes = [source, target].map(|model| model.without(&kept));
        let voxels = changes[0].count() + changes[1].count();
        if voxels == 0 {
            return self.start_over(kept, u32::MAX, should_stop);
        }
        let mut work = |model: &Matrix| work_to_cover(model, self.limits, should_stop);
        let building = if voxels < MAX_CHANGE_FACTOR * target.count() { work(target)? } else { 0.0 };
        if building == 0.0 || work(&changes[0])? + work(&changes[1])? >= building {
            self.untried_kept = Some(kept);
            return self.start_over(nothing, u32::MAX, should_stop);
        }
        // Work among kept matter can take far longer than its estimate.
        let keeping = self.start_over(kept, u32::MAX, should_stop);
        let cost = keeping.as_ref().map_or(u32::MAX, Halves::cost);
        if cost as f32 * f32::from(self.problem.bots()) > SLOW_KEEPING * building {
            return self.start_over(nothing, cost, should_stop).or(keeping);
        }
        self.untried_kept = Some(nothing);
        keeping
    }

    /// Plans both halves from scratch. `kept` is matter that both models have and the plan leaves in place.
    fn start_over(&mut self, kept: Matrix, limit: u32, should_stop: StopCheck) -> Option<Halves<'a>> {
        let (kept, Self { problem, limits, router, rng, .. }) = (Arc::new(kept), self);
        let tasks = [(problem.source(), false), (problem.target(), true)]
            .map(|(model, may_overlap)| Task::new(model, kept.clone(), *limits, problem.bots(), may_overlap));
        let clearing_share = if tasks[1].has_work() { 0.0 } else { 1.0 };
        let clearing = tasks[0].first_teardown((router, rng), limit, &mut |done| should_stop(clearing_share * done))?;
        let building = tasks[1].first_teardown((router, rng), limit - clearing.cost(), should_stop)?;
        Some(Halves { tasks: Arc::new(tasks), teardowns: [clearing, building].map(Arc::new) })
    }

    fn vary_one_half(&mut self, mut halves: Halves<'a>, should_stop: StopCheck) -> Option<Halves<'a>> {
        let costs = halves.teardowns.each_ref().map(|teardown| teardown.cost());
        // Each half is chosen with a probability in proportion to its cost.
        let half = usize::from(self.rng.below((costs[0] + costs[1]).max(1)) >= costs[0]);
        let task = &halves.tasks[half];
        let method = task.vary(&halves.teardowns[half].method, self.variations[half], &mut self.rng, should_stop)?;
        self.variations[half] += 1;
        halves.teardowns[half] = Arc::new(task.run(method, &mut self.router, tolerated(costs[half]), should_stop)?);
        Some(halves)
    }

    fn join(&mut self, Halves { teardowns: [clearing, building], .. }: &Halves) -> Option<Finished> {
        let (mut schedule, mut target_schedule) = (clearing.schedule.clone(), building.schedule.clone());
        hand_over([&mut schedule, &mut target_schedule], &mut self.router, &mut self.rng)?;
        drop(target_schedule.occupancy);
        schedule.undo(&target_schedule.log, |_, _| {});
        Some(Finished { log: schedule.log, is_floating: clearing.is_floating.clone() })
    }
}

fn tolerated(cost: u32) -> u32 {
    (cost as f32 * TOLERANCE.0) as u32 + TOLERANCE.1
}
