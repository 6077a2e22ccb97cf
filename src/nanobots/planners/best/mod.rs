//! The planner with group commands. It takes the source apart, takes the target apart, and undoes the second.
//! Each further attempt redoes one of the two in another way, and keeps whichever is cheaper.

mod bidding;
mod blocks;
mod board;
mod cover;
mod foreman;
mod pieces;
mod polish;
mod recipe;
mod rehearsal;
mod teardown;
mod tiling;
mod variation;

use super::chance::Chance;
use super::notes::{Notes, Stroke};
use super::site::{Deed, Emitted, Router, Site, emit, hand_over};
use super::{Draft, Watch};
use crate::nanobots::{Matrix, Problem, floating_part};
use recipe::{MAX_SIDE, Shapes};
use std::rc::Rc;
use teardown::{Task, Teardown};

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

pub struct Improver<'a> {
    problem: &'a Problem,
    shapes: Shapes,
    router: Router,
    chance: Chance,
    attempts: u32,
    incumbent: Option<Incumbent<'a>>,
}

impl<'a> Improver<'a> {
    pub fn new(problem: &'a Problem, is_pillars: bool, chance: Chance) -> Self {
        let sides = if is_pillars { [1, MAX_SIDE, 1] } else { [MAX_SIDE; 3] };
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
    pub fn attempt(&mut self, watch: Watch) -> Option<Draft> {
        self.attempts += 1;
        let (source, target) = (self.problem.source(), self.problem.target());
        match self.attempts {
            1 => self.start_over(Matrix::empty(target.resolution()), watch),
            2 if let Some(kept) = worth_keeping(source, target) => self.start_over(kept, watch),
            _ => {
                let mut incumbent = self.incumbent.take()?;
                let draft = self.redo_one(&mut incumbent, watch);
                self.incumbent = Some(incumbent);
                draft
            }
        }
    }

    /// `kept` is what the two models share and the plan leaves standing.
    fn start_over(&mut self, kept: Matrix, watch: Watch) -> Option<Draft> {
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
        let clearing = self.open(&tasks[0], limit, &mut |done| watch(clearing_share * done))?;
        let building = self.open(&tasks[1], limit - clearing.cost() / 2, watch)?;
        let (cost, draft) = self.join([&clearing, &building], limit)?;
        self.incumbent = Some(Incumbent { tasks, teardowns: [clearing, building], variations: [0; 2], cost });
        Some(draft)
    }

    fn open(&mut self, task: &Task, limit: u32, watch: Watch) -> Option<Teardown> {
        let mut openings = task.openings(&mut self.chance).into_iter();
        openings.find_map(|(method, own_limit)| task.run(method, &mut self.router, limit.min(own_limit), watch))
    }

    fn redo_one(&mut self, incumbent: &mut Incumbent, watch: Watch) -> Option<Draft> {
        let Incumbent { tasks, teardowns, variations, cost } = incumbent;
        // Each half gets attempts in step with what it costs.
        let side = usize::from(self.chance.below(teardowns[0].cost() + teardowns[1].cost() + 1) >= teardowns[0].cost());
        let method = tasks[side].vary(&teardowns[side], variations[side], &mut self.chance);
        variations[side] += 1;
        let rival = tasks[side].run(method, &mut self.router, teardowns[side].cost() + SLACK, watch)?;
        let pair = if side == 0 { [&rival, &teardowns[1]] } else { [&teardowns[0], &rival] };
        // How the bots meet is luck too.
        let (new_cost, draft) = self.join(pair, *cost).or_else(|| self.join(pair, *cost))?;
        (teardowns[side], *cost) = (rival, new_cost);
        Some(draft)
    }

    /// The whole plan with its cost in Low steps, unless that is over `limit`.
    fn join(&mut self, [clearing, building]: [&Teardown; 2], limit: u32) -> Option<(u32, Draft)> {
        let (mut site, mut mirror) = (clearing.site.clone(), building.site.clone());
        hand_over([&mut site, &mut mirror], &mut self.router, &mut self.chance)?;
        site.undo(&mirror.log, |_, _| {});
        let Emitted { trace, added_steps, .. } = emit(&site.log, self.problem.bots(), &clearing.is_afloat);
        let stroke = |&(step, deed): &(u32, Deed)| {
            let Deed::Work { edit, extent, .. } = deed else { return None };
            Some(Stroke {
                edit,
                region: extent.get(),
                step: step + added_steps.partition_point(|&added| added <= step) as u32,
            })
        };
        let mut strokes: Vec<Stroke> = site.log.deeds.iter().filter_map(stroke).collect();
        strokes.sort_by_key(|stroke| stroke.step);
        let cost = site.log.steps() + clearing.surcharge() + added_steps.len() as u32;
        (cost <= limit).then_some((cost, Draft { trace, notes: Notes::Cover(strokes) }))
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
