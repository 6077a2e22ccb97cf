//! Plans with group commands. A plan is a teardown of the source followed by a reversed teardown of the target. Each
//! attempt after the first redoes one of the two halves differently, and keeps the result if it is no worse.

use super::params::PieceLimits;
use super::teardown::{Task, Teardown};
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Action, Emitted, Router, Schedule, emit, hand_over};
use crate::nanobots::planners::search::{Annotations, Candidate, RegionEdit, StopCheck};
use crate::nanobots::{Matrix, Problem, floating_part};
use std::rc::Rc;

/// A teardown may take this many more steps than the best one, since its bots may end in better positions.
const SLACK: u32 = 4;

/// The best plan so far. In each pair, the source's half comes first and the target's second.
struct Incumbent<'a> {
    tasks: [Task<'a>; 2],
    teardowns: [Teardown; 2],
    /// How many variations of each half have been tried.
    variations: [u32; 2],
    /// In Low steps; a High step counts as ten.
    cost: u32,
}

pub struct GroupPlanner<'a> {
    problem: &'a Problem,
    limits: PieceLimits,
    router: Router,
    rng: Rng,
    attempts: u32,
    incumbent: Option<Incumbent<'a>>,
}

impl<'a> GroupPlanner<'a> {
    /// `sides` is the longest that a piece may be along each axis.
    pub fn new(problem: &'a Problem, sides: [i32; 3], rng: Rng) -> Self {
        let limits = PieceLimits { sides, dimensions: problem.bots().ilog2().min(3) };
        Self { problem, limits, router: Router::new(problem.target().resolution()), rng, attempts: 0, incumbent: None }
    }

    /// Returns a plan only if it costs no more steps than every earlier one.
    pub fn attempt(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        self.attempts += 1;
        let (source, target) = (self.problem.source(), self.problem.target());
        match self.attempts {
            1 => self.start_over(Matrix::empty(target.resolution()), should_stop),
            2 if let Some(kept) = worth_keeping(source, target) => self.start_over(kept, should_stop),
            _ => {
                let mut incumbent = self.incumbent.take()?;
                let candidate = self.vary_one_half(&mut incumbent, should_stop);
                self.incumbent = Some(incumbent);
                candidate
            }
        }
    }

    /// Plans both halves from scratch. `kept` is matter that both models have and the plan leaves in place.
    fn start_over(&mut self, kept: Matrix, should_stop: StopCheck) -> Option<Candidate> {
        let (kept, limit) = (Rc::new(kept), self.incumbent.as_ref().map_or(u32::MAX, |incumbent| incumbent.cost));
        let tasks = [(self.problem.source(), false), (self.problem.target(), true)].map(|(model, may_overlap)| Task {
            model,
            kept: kept.clone(),
            limits: self.limits,
            bots: self.problem.bots(),
            may_overlap,
            schedule: Schedule::new(model),
        });
        let clearing_share = if tasks[1].has_work() { 0.0 } else { 1.0 };
        let clearing = self.first_teardown(&tasks[0], limit, &mut |done| should_stop(clearing_share * done))?;
        let building = self.first_teardown(&tasks[1], limit - clearing.cost() / 2, should_stop)?;
        let (cost, candidate) = self.join([&clearing, &building], limit)?;
        self.incumbent = Some(Incumbent { tasks, teardowns: [clearing, building], variations: [0; 2], cost });
        Some(candidate)
    }

    fn first_teardown(&mut self, task: &Task, limit: u32, should_stop: StopCheck) -> Option<Teardown> {
        let mut methods = task.initial_methods(&mut self.rng).into_iter();
        methods.find_map(|(method, own_limit)| task.run(method, &mut self.router, limit.min(own_limit), should_stop))
    }

    fn vary_one_half(&mut self, incumbent: &mut Incumbent, should_stop: StopCheck) -> Option<Candidate> {
        let Incumbent { tasks, teardowns, variations, cost } = incumbent;
        // Each half is chosen with a probability in proportion to its cost.
        let half = usize::from(self.rng.below(teardowns[0].cost() + teardowns[1].cost() + 1) >= teardowns[0].cost());
        let method = tasks[half].vary(&teardowns[half], variations[half], &mut self.rng);
        variations[half] += 1;
        let variant = tasks[half].run(method, &mut self.router, teardowns[half].cost() + SLACK, should_stop)?;
        let pair = if half == 0 { [&variant, &teardowns[1]] } else { [&teardowns[0], &variant] };
        // Hand-over is randomised, so try it twice.
        let (new_cost, candidate) = self.join(pair, *cost).or_else(|| self.join(pair, *cost))?;
        (teardowns[half], *cost) = (variant, new_cost);
        Some(candidate)
    }

    /// Returns the whole plan and its cost in Low steps, or `None` if that is over `limit`.
    fn join(&mut self, [clearing, building]: [&Teardown; 2], limit: u32) -> Option<(u32, Candidate)> {
        let (mut schedule, mut target_schedule) = (clearing.schedule.clone(), building.schedule.clone());
        hand_over([&mut schedule, &mut target_schedule], &mut self.router, &mut self.rng)?;
        schedule.undo(&target_schedule.log, |_, _| {});
        let Emitted { trace, added_steps, .. } = emit(&schedule.log, self.problem.bots(), &clearing.is_floating);
        let to_region_edit = |&(step, action): &(u32, Action)| {
            let Action::Work { edit, region, .. } = action else { return None };
            Some(RegionEdit {
                edit,
                region: region.get(),
                step: step + added_steps.partition_point(|&added| added <= step) as u32,
            })
        };
        let mut edits: Vec<RegionEdit> = schedule.log.actions.iter().filter_map(to_region_edit).collect();
        edits.sort_by_key(|edit| edit.step);
        let cost = schedule.log.steps() + clearing.surcharge() + added_steps.len() as u32;
        (cost <= limit).then_some((cost, Candidate { trace, annotations: Annotations::Cover(edits) }))
    }
}

/// The grounded matter that both models have, if it is over a quarter of the target and encloses nothing that must
/// change.
fn worth_keeping(source: &Matrix, target: &Matrix) -> Option<Matrix> {
    let shared = source.shared_with(target);
    let kept = shared.without(&floating_part(&shared));
    let hollows = kept.hollows();
    let seals_work = [source, target].iter().any(|model| hollows.shared_with(model).count() > 0);
    (4 * kept.count() > target.count() && !seals_work).then_some(kept)
}
