//! Takes one model down to what is kept of it, by a method that can be varied and repeated.

use super::blocks::Blocks;
use super::cover::partition;
use super::foreman::Foreman;
use super::pieces::Pieces;
use super::polish::polish;
use super::recipe::{COSTS, Luck, Quarrying, Recipe, Shapes};
use super::rehearsal::{Layered, rehearse};
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::planners::common::site::{Deed, Log, Router, Site};
use crate::nanobots::planners::search::StopCheck;
use crate::nanobots::simulator::energy;
use crate::nanobots::{Matrix, Region, floating_part};
use std::rc::Rc;

/// A step in High costs this many more in Low.
const HIGH_SURCHARGE: u32 = (energy::HIGH_FIELD_PER_VOXEL / energy::LOW_FIELD_PER_VOXEL - 1) as u32;
/// The steps that each round of peeling a cover is expected to add.
const ROUND_STEPS: f32 = 1.2;

pub struct Cover {
    pub pieces: Vec<Region>,
    layered: Vec<Layered>,
    /// In steps. It is far quicker to reckon than a schedule, and weeds out poor covers.
    pub estimate: f32,
}

#[derive(Clone)]
pub enum Shape {
    Cover(Rc<Cover>),
    Blocks(Quarrying),
}

/// All that decides a teardown.
#[derive(Clone)]
pub struct Method {
    pub shape: Shape,
    pub recipe: Recipe,
    pub luck: Luck,
}

pub struct Teardown {
    pub site: Site,
    pub method: Method,
    /// For each step, whether it leaves matter floating.
    pub is_afloat: Vec<bool>,
}

impl Teardown {
    /// What High harmonics add, in Low steps.
    pub fn surcharge(&self) -> u32 {
        HIGH_SURCHARGE * self.is_afloat.iter().filter(|&&is_afloat| is_afloat).count() as u32
    }

    pub fn cost(&self) -> u32 {
        self.site.log.steps() + self.surcharge()
    }
}

pub struct Task<'a> {
    pub model: &'a Matrix,
    pub kept: Rc<Matrix>,
    pub shapes: Shapes,
    pub bots: u8,
    /// Filling twice does no harm, but voiding a voxel that another piece still needs does.
    pub may_overlap: bool,
    /// The site before anything is done.
    pub site: Site,
}

impl Task<'_> {
    pub fn has_work(&self) -> bool {
        *self.model != *self.kept
    }

    /// With `flat`, every piece is one voxel thick along that axis, and none buries another for good.
    pub fn partition(&self, recipe: &Recipe, flat: Option<usize>) -> Cover {
        let mut shapes = self.shapes;
        flat.into_iter().for_each(|axis| shapes.sides[axis] = 1);
        self.appraise(partition(&self.model.without(&self.kept), shapes, recipe), recipe)
    }

    /// Lets the pieces of at most `dimensions` grow and shrink. Boxes that do tend to bury each other's corners.
    pub fn polish(&self, cover: &Cover, dimensions: u32, recipe: &Recipe, chance: &mut Chance) -> Option<Cover> {
        let shapes = Shapes { dimensions: dimensions.min(self.shapes.dimensions), ..self.shapes };
        let polished = || polish(&cover.pieces, [self.model, &self.kept], shapes, recipe, chance);
        (self.may_overlap && !cover.pieces.is_empty()).then(polished).map(|pieces| self.appraise(pieces, recipe))
    }

    fn appraise(&self, pieces: Vec<Region>, recipe: &Recipe) -> Cover {
        let layered =
            if pieces.is_empty() { Vec::new() } else { rehearse(&pieces, self.site.air.clone(), &self.kept, recipe) };
        let work: f32 = layered.iter().map(|piece| COSTS[piece.region.dimension() as usize]).sum();
        let rounds = layered.last().map_or(0, |piece| piece.round);
        Cover { pieces, layered, estimate: work / f32::from(self.bots) + ROUND_STEPS * rounds as f32 }
    }

    /// Gives nothing if it would cost more than `limit`.
    pub fn run(&self, method: Method, router: &mut Router, limit: u32, watch: StopCheck) -> Option<Teardown> {
        let (Method { shape, recipe, luck }, site) = (&method, self.site.clone());
        let should_stop = &mut |step: u32, done: f32| step > limit || watch(done);
        let site = match shape {
            Shape::Cover(cover) if cover.pieces.is_empty() => site,
            Shape::Cover(cover) => {
                let (mut pieces, board) = Pieces::new(&cover.layered, &self.kept, recipe, &site);
                Foreman { site, board, router, recipe, luck }.run(&mut pieces, self.bots, should_stop)?
            }
            Shape::Blocks(quarrying) => {
                let (mut blocks, board) = Blocks::new(self.model, quarrying, &site);
                Foreman { site, board, router, recipe, luck }.run(&mut blocks, self.bots, should_stop)?
            }
        };
        let is_reckless = matches!(shape, Shape::Blocks(Quarrying { is_reckless: true, .. }));
        let is_afloat = if is_reckless { find_afloat(self.model, &site.log) } else { Vec::new() };
        Some(Teardown { site, method, is_afloat }).filter(|teardown| teardown.cost() <= limit)
    }
}

fn find_afloat(model: &Matrix, log: &Log) -> Vec<bool> {
    let mut voids = vec![Vec::new(); log.steps() as usize];
    for &(step, deed) in &log.deeds {
        if let Deed::Work { extent, .. } = deed {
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
