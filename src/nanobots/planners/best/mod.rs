//! The planner with group commands. It takes the source apart, takes the target apart, and undoes the second.
//! Each further attempt redoes one of the two with a varied recipe, and keeps what is cheaper.

mod blocks;
mod board;
mod cover;
mod foreman;
mod pieces;
mod polish;
mod recipe;
mod tiling;

use super::chance::Chance;
use super::notes::{Notes, Stroke};
use super::site::{Deed, Emitted, Log, Router, Site, emit, hand_over};
use super::{Draft, Watch};
use crate::nanobots::{Edit, Matrix, Problem, Region, floating_part};
use blocks::Blocks;
use foreman::Foreman;
use pieces::Pieces;
use recipe::{MAX_SIDE, Quarrying, Recipe, Shapes};

/// A step in High costs this many more in Low.
const HIGH_SURCHARGE: u32 = 9;

/// One model taken down to what is kept, and how.
#[derive(Clone)]
struct Teardown {
    site: Site,
    recipe: Recipe,
    method: Method,
    /// For each step, whether it leaves matter floating.
    is_afloat: Vec<bool>,
}

#[derive(Clone)]
enum Method {
    Cover(Vec<Region>),
    Blocks(Quarrying),
}

impl Teardown {
    /// In Low steps.
    fn cost(&self) -> u32 {
        self.site.log.steps() + HIGH_SURCHARGE * self.is_afloat.iter().filter(|&&is_afloat| is_afloat).count() as u32
    }
}

/// The best so far.
struct Incumbent {
    /// What the source and the target share and the plan leaves standing.
    kept: Matrix,
    /// Of the source and of the target.
    teardowns: [Teardown; 2],
    cost: u32,
}

pub struct Improver<'a> {
    problem: &'a Problem,
    shapes: Shapes,
    router: Router,
    chance: Chance,
    attempts: u32,
    incumbent: Option<Incumbent>,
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
        let Some(incumbent) = &self.incumbent else {
            return self.start_over(Matrix::empty(target.resolution()), watch);
        };
        if self.attempts == 2
            && let Some(kept) = worth_keeping(source, target)
        {
            return self.start_over(kept, watch);
        }
        // Taking apart is much the quicker to plan, so it gets more attempts.
        let side = usize::from(source.count() == 0 || target.count() > 0 && self.chance.below(3) == 0);
        let (kept, earlier) = (incumbent.kept.clone(), &incumbent.teardowns[side]);
        let (recipe, limit) = (earlier.recipe.varied(&mut self.chance), earlier.cost() + 3);
        let method = match &earlier.method {
            Method::Blocks(quarrying) => Some(Method::Blocks(quarrying.varied(&mut self.chance))),
            Method::Cover(cover) => (self.chance.below(4) > 0).then(|| Method::Cover(cover.clone())),
        };
        let teardown = self.tear_down(side, &kept, (recipe, method), limit, watch)?;
        let mut incumbent = self.incumbent.take()?;
        let earlier = std::mem::replace(&mut incumbent.teardowns[side], teardown);
        let joined = self.join(&incumbent.teardowns, incumbent.cost);
        match &joined {
            Some((cost, _)) => incumbent.cost = *cost,
            None => incumbent.teardowns[side] = earlier,
        }
        self.incumbent = Some(incumbent);
        joined.map(|(_, draft)| draft)
    }

    fn start_over(&mut self, kept: Matrix, watch: Watch) -> Option<Draft> {
        let limit = self.incumbent.as_ref().map_or(u32::MAX, |incumbent| incumbent.cost);
        let recipe = Recipe::default();
        let can_quarry = kept.count() == 0 && self.shapes.allows(Region::between([0; 3].into(), [1; 3].into()));
        let clearing = if can_quarry && self.problem.source().count() > 0 {
            // The reckless way always works, and bounds the time that the careful one may take.
            let [reckless, careful] =
                [true, false].map(|is_reckless| Method::Blocks(Quarrying { is_reckless, ..Quarrying::default() }));
            let reckless = self.tear_down(0, &kept, (recipe, Some(reckless)), limit, &mut |_| watch(0.0))?;
            self.tear_down(0, &kept, (recipe, Some(careful)), reckless.cost(), &mut |_| watch(0.0)).unwrap_or(reckless)
        } else {
            self.tear_down(0, &kept, (recipe, None), limit, &mut |_| watch(0.0))?
        };
        let building = self.tear_down(1, &kept, (recipe, None), limit.saturating_sub(clearing.cost() / 2), watch)?;
        let teardowns = [clearing, building];
        let (cost, draft) = self.join(&teardowns, limit)?;
        self.incumbent = Some(Incumbent { kept, teardowns, cost });
        Some(draft)
    }

    /// `side` is 0 for the source and 1 for the target. Without a method, it makes a new cover.
    fn tear_down(
        &mut self,
        side: usize,
        kept: &Matrix,
        (recipe, method): (Recipe, Option<Method>),
        limit: u32,
        watch: Watch,
    ) -> Option<Teardown> {
        let model = [self.problem.source(), self.problem.target()][side];
        let Self { router, chance, shapes, .. } = self;
        let (site, bots) = (Site::new(model), self.problem.bots());
        let should_stop = &mut |step: u32, done: f32| step > limit || watch(done);
        let (site, method) = match method {
            Some(Method::Blocks(quarrying)) => {
                let (mut blocks, board) = Blocks::new(model, &quarrying, &site, chance);
                let recipe = &Recipe { allowances: [2.0, 3.0, 4.0, 5.0], hunger: recipe.hunger / 4.0, ..recipe };
                let site = Foreman { site, board, router, recipe, chance }.run(
                    &mut blocks,
                    bots.min(quarrying.bots),
                    should_stop,
                )?;
                (site, Method::Blocks(quarrying))
            }
            _ => {
                let mut cover = match method {
                    Some(Method::Cover(cover)) => cover,
                    _ => cover::partition(&model.without(kept), *shapes, &recipe),
                };
                // Filling twice does no harm, but voiding a voxel that another piece still needs does.
                if side == 1 {
                    cover = polish::polish(cover, [model, kept], *shapes, &recipe, chance);
                }
                let (mut pieces, board) = Pieces::new(&cover, kept, &recipe, &site);
                let site =
                    Foreman { site, board, router, recipe: &recipe, chance }.run(&mut pieces, bots, should_stop)?;
                (site, Method::Cover(cover))
            }
        };
        let is_reckless = matches!(method, Method::Blocks(Quarrying { is_reckless: true, .. }));
        let is_afloat = if is_reckless { find_afloat(model, &site.log) } else { Vec::new() };
        Some(Teardown { site, recipe, method, is_afloat }).filter(|teardown| teardown.cost() <= limit)
    }

    /// The whole plan with its cost in Low steps, unless that is over `limit`.
    fn join(&mut self, [clearing, building]: &[Teardown; 2], limit: u32) -> Option<(u32, Draft)> {
        let (mut site, mut mirror) = (clearing.site.clone(), building.site.clone());
        hand_over([&mut site, &mut mirror], &mut self.router, &mut self.chance)?;
        site.undo(&mirror.log, |_, _| {});
        let cost = site.log.steps() + clearing.cost() - clearing.site.log.steps();
        if cost > limit {
            return None;
        }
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
        Some((cost + added_steps.len() as u32, Draft { trace, notes: Notes::Cover(strokes) }))
            .filter(|&(cost, _)| cost <= limit)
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

fn find_afloat(model: &Matrix, log: &Log) -> Vec<bool> {
    let mut voids = vec![Vec::new(); log.steps() as usize];
    for &(step, deed) in &log.deeds {
        if let Deed::Work { edit: Edit::Void, extent, .. } = deed {
            voids[step as usize].push(extent.get());
        }
    }
    let (mut matter, mut is_afloat) = (model.clone(), false);
    let after = |regions: Vec<Region>| {
        if !regions.is_empty() {
            regions.into_iter().for_each(|region| matter.set_all(region, false));
            is_afloat = floating_part(&matter).count() > 0;
        }
        is_afloat
    };
    voids.into_iter().map(after).collect()
}
