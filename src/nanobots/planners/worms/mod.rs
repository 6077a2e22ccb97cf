//! Team TBD's "Worms": bottom-up, in Low harmonics, a shard for each bot, with yarns and wormholes.

mod crew;
mod filling;
mod hollows;
mod story;
mod surface;
mod wormholes;
mod yarns;

use super::Activity;
use super::common::chance::Chance;
use super::common::grid::Grid;
use super::common::shards::Shards;
use super::common::site::{Airspace, Deed, Emitted, Router, Site, emit, hand_over};
use super::search::{Annotations, Candidate, HollowAnnotation, PlanOptions, StopCheck, Strategy, WormsAnnotations};
use crate::nanobots::{Edit, Matrix, Problem, Region, Voxel};
use filling::{Duty, NO_DUTY, Peeler};
use hollows::{Hollows, OUTSIDE};
use std::collections::HashMap;
use wormholes::Wormhole;

pub struct Worms<'a> {
    problem: &'a Problem,
    options: PlanOptions,
}

impl<'a> Worms<'a> {
    pub fn new(problem: &'a Problem, options: PlanOptions) -> Self {
        Self { problem, options }
    }
}

impl Strategy for Worms<'_> {
    fn first(&mut self, should_stop: StopCheck) -> Option<Candidate> {
        plan(self.problem, &self.options, should_stop)
    }
}

fn plan(problem: &Problem, options: &PlanOptions, should_stop: StopCheck) -> Option<Candidate> {
    let (source, target) = (problem.source(), problem.target());
    let (mut router, mut chance) = (Router::new(target.resolution()), Chance::new(options.seed, 0));
    let (total, mut done) = ((source.count() + target.count()).max(1), 0);
    let mut take_apart = |model: &Matrix| {
        done += model.count();
        let mut report = |left: u32| should_stop((done - u64::from(left)) as f32 / total as f32);
        Teardown::new(model, problem.bots(), options, (&mut router, &mut chance), &mut report)
    };
    let ((mut site, clearing), (mut mirror, building)) = (take_apart(source)?, take_apart(target)?);
    hand_over([&mut site, &mut mirror], &mut router, &mut chance)?;
    drop((mirror.air, router));

    let passages = building.wormholes.iter();
    let plugs: HashMap<Voxel, &Wormhole> =
        passages.flat_map(|wormhole| wormhole.passage.iter().map(move |&voxel| (voxel, wormhole))).collect();
    let names = site.undo(&mirror.log, |air, deed| {
        if let Deed::Work { extent, .. } = deed
            && let voxel = extent.get().min
            && let Some(wormhole) = plugs.get(&voxel).filter(|wormhole| wormhole.passage.last() == Some(&voxel))
        {
            air.hold(air.layout().cell(voxel), building.emptied_at(wormhole, air));
        }
    });
    let Emitted { trace, ids, .. } = emit(&site.log, problem.bots(), &[]);

    let builders: Vec<u8> = building.bots.iter().map(|&bot| names[usize::from(bot)]).collect();
    let owner = |bots: &[u8], shard: u8| ids[usize::from(bots[usize::from(shard) % bots.len()])];
    let activities = story::tell(&site.log, &ids, target.resolution(), |bot, edit, voxel| {
        let Duty { shard, layer } = building.duties[voxel];
        match plugs.get(&voxel) {
            _ if edit == Edit::Void => Activity::Clearing { layer: voxel.y as u8 },
            Some(wormhole) => Activity::Plugging { hollow: wormhole.hollow as u32 + 1 },
            None if i32::from(layer) < voxel.y => Activity::Spinning { layer },
            None if builders[usize::from(shard) % builders.len()] == bot => Activity::Filling { layer },
            None => Activity::Helping { bot: owner(&builders, shard), layer },
        }
    });
    let annotations = if target.count() > 0 {
        building.annotations(target, |shard| owner(&builders, shard))
    } else {
        clearing.annotations(source, |shard| owner(&clearing.bots, shard))
    };
    Some(Candidate { trace, annotations: Annotations::Worms(Box::new(WormsAnnotations { activities, ..annotations })) })
}

/// How one model is taken apart.
struct Teardown {
    predictions: Vec<f64>,
    shards: Shards,
    hollows: Hollows,
    wormholes: Vec<Wormhole>,
    yarns: Vec<Vec<Voxel>>,
    duties: Grid<Duty>,
    /// The bot of each shard.
    bots: Vec<u8>,
}

impl Teardown {
    fn new(
        model: &Matrix,
        most_bots: u8,
        options: &PlanOptions,
        (router, chance): (&mut Router, &mut Chance),
        should_stop: &mut dyn FnMut(u32) -> bool,
    ) -> Option<(Site, Self)> {
        let predictions = crew::predict(model, most_bots);
        let count = options.crew.unwrap_or_else(|| crew::choose(&predictions));
        let count = u64::from(count.min(most_bots)).min(model.count()).max(1) as u8;
        let shards = Shards::cut(model, count, options.sharding);
        let mut duties = Grid::new(model.resolution(), NO_DUTY);
        for (voxel, &shard) in model.voxels().zip(&shards.of_voxels) {
            duties[voxel] = Duty { shard, layer: voxel.y as u8 };
        }

        let (hollows, mut vented) = (Hollows::of(model), model.clone());
        let wormholes = wormholes::cut(&mut vented, &hollows, |voxel| duties[voxel].shard);
        let mut growth = yarns::grow(&vented);
        for Wormhole { passage, .. } in wormholes.iter().rev() {
            for &plug in passage.iter().rev() {
                growth.build(plug);
                duties[plug].shard = duties[passage[0]].shard;
            }
        }
        // Whoever has the hanging part spins all of its yarn.
        let yarns = std::mem::take(&mut growth.yarns);
        for yarn in &yarns {
            let duty = Duty { shard: duties[*yarn.path.last()?].shard, layer: yarn.layer as u8 };
            yarn.path.iter().for_each(|&voxel| duties[voxel] = duty);
        }

        let (site, bots) =
            Peeler::new(model, growth, duties.clone(), count, router).run(&wormholes, chance, should_stop)?;
        let yarns = yarns.into_iter().map(|yarn| yarn.path).collect();
        Some((site, Self { predictions, shards, hollows, wormholes, yarns, duties, bots }))
    }

    /// The first step by which the hollow's wall has been built and every bot has left.
    fn emptied_at(&self, wormhole: &Wormhole, air: &Airspace) -> u32 {
        let wall = self.hollows.wall(wormhole.hollow).map(|(voxel, _)| voxel);
        let inside = self.hollows.list[wormhole.hollow].air.iter().copied();
        wall.chain(inside).map(|voxel| air.free_at(voxel)).max().unwrap_or(0)
    }

    fn annotations(&self, model: &Matrix, owner: impl Fn(u8) -> u8) -> WormsAnnotations {
        let Self { predictions, shards, hollows, wormholes, yarns, bots, .. } = self;
        let surface = model.voxels().map(|voxel| match hollows.air_beside(voxel) {
            None => 0,
            Some(OUTSIDE) => 1,
            Some(label) => hollows.list[label as usize - 1].depth.min(254) as u8 + 1,
        });
        WormsAnnotations {
            surface: surface.collect(),
            owners: shards.of_voxels.iter().copied().map(owner).collect(),
            axis: shards.axis,
            hollows: hollows
                .list
                .iter()
                .map(|hollow| HollowAnnotation { depth: hollow.depth, rows: rows(&hollow.air) })
                .collect(),
            yarns: yarns.clone(),
            wormholes: wormholes.iter().map(|wormhole| wormhole.passage.clone()).collect(),
            predictions: predictions.clone(),
            bots: bots.len() as u8,
            activities: Default::default(),
        }
    }
}

fn rows(voxels: &[Voxel]) -> Vec<Region> {
    let mut voxels = voxels.to_vec();
    voxels.sort_unstable_by_key(|voxel| (voxel.y, voxel.x, voxel.z));
    let runs = voxels.chunk_by(|&a, &b| b == Voxel { z: a.z + 1, ..a });
    runs.map(|run| Region::between(run[0], run[run.len() - 1])).collect()
}

#[cfg(test)]
mod samples {
    use crate::nanobots::{Matrix, Region};

    pub fn gallery(name: &str) -> Matrix {
        crate::nanobots::gallery::find(name).expect("it is in the gallery").generate()
    }

    pub fn block(min: [i32; 3], max: [i32; 3]) -> Region {
        Region::between(min.into(), max.into())
    }

    pub fn solid(resolution: i32, min: [i32; 3], max: [i32; 3]) -> Matrix {
        let mut model = Matrix::empty(resolution);
        model.set_all(block(min, max), true);
        model
    }

    pub fn carve(model: &mut Matrix, min: [i32; 3], max: [i32; 3]) {
        model.set_all(block(min, max), false);
    }
}
