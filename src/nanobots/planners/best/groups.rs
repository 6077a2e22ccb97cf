//! The planner with group commands. It takes the source apart, takes the target apart, and undoes the second.
//! Each further attempt redoes one of the two in another way, and keeps whichever is cheaper.

use super::recipe::Shapes;
use super::teardown::{Task, Teardown};
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::planners::common::site::{Deed, Emitted, Router, Site, emit, hand_over};
use crate::nanobots::planners::search::{Annotations, Candidate, RegionEdit, StopCheck};
use crate::nanobots::{Matrix, Problem, floating_part};
use std::rc::Rc;

/// A teardown that takes this many steps more than the best may still end nearer home.
const SLACK: u32 = 4;

/// The best plan so far. Each pair is for the source and for the target.
struct Incumbent<'a> {
    tasks: [Task<'a>; 2],
    teardowns: [Teardown; 2],
    variations: [u32; 2],
    /// In Low steps.
    cost: u32,
}

pub struct GroupPlanner<'a> {
    problem: &'a Problem,
    shapes: Shapes,
    router: Router,
    chance: Chance,
    attempts: u32,
    incumbent: Option<Incumbent<'a>>,
}

impl<'a> GroupPlanner<'a> {
    pub fn new(problem: &'a Problem, sides: [i32; 3], chance: Chance) -> Self {
        let shapes = Shapes { sides, dimensions: problem.bots().ilog2().min(3) };
        Self {
            problem,
            shapes,
            router: Router::new(problem.target().resolution()),
            chance,
            attempts: 0,
            incumbent: None,
        }
    }

    /// Gives a plan that takes no more steps than any earlier one, or nothing.
    pub fn attempt(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        self.attempts += 1;
        let (source, target) = (self.problem.source(), self.problem.target());
        match self.attempts {
            1 => self.start_over(Matrix::empty(target.resolution()), should_stop),
            2 if let Some(kept) = worth_keeping(source, target) => self.start_over(kept, should_stop),
            _ => {
                let mut incumbent = self.incumbent.take()?;
                let candidate = self.redo_one(&mut incumbent, should_stop);
                self.incumbent = Some(incumbent);
                candidate
            }
        }
    }

    /// `kept` is what the two models share and the plan leaves standing.
    fn start_over(&mut self, kept: Matrix, should_stop: StopCheck) -> Option<Candidate> {
        let (kept, limit) = (Rc::new(kept), self.incumbent.as_ref().map_or(u32::MAX, |incumbent| incumbent.cost));
        let tasks = [(self.problem.source(), false), (self.problem.target(), true)].map(|(model, may_overlap)| Task {
            model,
            kept: kept.clone(),
            shapes: self.shapes,
            bots: self.problem.bots(),
            may_overlap,
            site: Site::new(model),
        });
        let clearing_share = if tasks[1].has_work() { 0.0 } else { 1.0 };
        let clearing = self.open(&tasks[0], limit, &mut |done| should_stop(clearing_share * done))?;
        let building = self.open(&tasks[1], limit - clearing.cost() / 2, should_stop)?;
        let (cost, candidate) = self.join([&clearing, &building], limit)?;
        self.incumbent = Some(Incumbent { tasks, teardowns: [clearing, building], variations: [0; 2], cost });
        Some(candidate)
    }

    fn open(&mut self, task: &Task, limit: u32, should_stop: StopCheck) -> Option<Teardown> {
        let mut openings = task.openings(&mut self.chance).into_iter();
        openings.find_map(|(method, own_limit)| task.run(method, &mut self.router, limit.min(own_limit), should_stop))
    }

    fn redo_one(&mut self, incumbent: &mut Incumbent, should_stop: StopCheck) -> Option<Candidate> {
        let Incumbent { tasks, teardowns, variations, cost } = incumbent;
        // Each half gets attempts in step with what it costs.
        let side = usize::from(self.chance.below(teardowns[0].cost() + teardowns[1].cost() + 1) >= teardowns[0].cost());
        let method = tasks[side].vary(&teardowns[side], variations[side], &mut self.chance);
        variations[side] += 1;
        let rival = tasks[side].run(method, &mut self.router, teardowns[side].cost() + SLACK, should_stop)?;
        let pair = if side == 0 { [&rival, &teardowns[1]] } else { [&teardowns[0], &rival] };
        // How the bots meet is luck too.
        let (new_cost, candidate) = self.join(pair, *cost).or_else(|| self.join(pair, *cost))?;
        (teardowns[side], *cost) = (rival, new_cost);
        Some(candidate)
    }

    /// The whole plan with its cost in Low steps, unless that is over `limit`.
    fn join(&mut self, [clearing, building]: [&Teardown; 2], limit: u32) -> Option<(u32, Candidate)> {
        let (mut site, mut mirror) = (clearing.site.clone(), building.site.clone());
        hand_over([&mut site, &mut mirror], &mut self.router, &mut self.chance)?;
        site.undo(&mirror.log, |_, _| {});
        let Emitted { trace, added_steps, .. } = emit(&site.log, self.problem.bots(), &clearing.is_afloat);
        let region_edit = |&(step, deed): &(u32, Deed)| {
            let Deed::Work { edit, extent, .. } = deed else { return None };
            Some(RegionEdit {
                edit,
                region: extent.get(),
                step: step + added_steps.partition_point(|&added| added <= step) as u32,
            })
        };
        let mut edits: Vec<RegionEdit> = site.log.deeds.iter().filter_map(region_edit).collect();
        edits.sort_by_key(|edit| edit.step);
        let cost = site.log.steps() + clearing.surcharge() + added_steps.len() as u32;
        (cost <= limit).then_some((cost, Candidate { trace, annotations: Annotations::Cover(edits) }))
    }
}

/// The grounded matter that both models have, if it is much of the target and seals in nothing that must change.
fn worth_keeping(source: &Matrix, target: &Matrix) -> Option<Matrix> {
    let shared = source.shared_with(target);
    let kept = shared.without(&floating_part(&shared));
    let hollows = kept.hollows();
    let seals_work = [source, target].iter().any(|model| hollows.shared_with(model).count() > 0);
    (4 * kept.count() > target.count() && !seals_work).then_some(kept)
}
