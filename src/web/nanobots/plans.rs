//! The workers' planning. A plan reaches the page with its notes already turned into marks and sentences.

use super::problem;
use crate::nanobots::planners::{
    self, Activity, ActivityLog, Annotations, Budget, PlanOptions, RegionEdit, SearchEvent, Sharding, WormsAnnotations,
};
use crate::nanobots::{Edit, Matrix, Problem, Region, Sculpture, Voxel, gallery, write_model};
use crate::render::nanobots::{Mark, MarkKind};
use crate::web::report;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Date, Function, Uint8Array, Uint32Array};

/// Outlines are projected on the processor in every frame, so only the largest boxes get one.
const MOST_CAGES: usize = 150;

#[derive(Deserialize, Tsify)]
pub struct Order {
    planner: String,
    /// Exactly this many bots for Worms, and at most this many for the others.
    #[tsify(optional)]
    crew: Option<u8>,
    #[tsify(optional, type = "\"vertical\" | \"angled\"")]
    sharding: Option<Sharding>,
    #[tsify(optional)]
    seed: Option<u32>,
    #[tsify(optional)]
    searcher: Option<u32>,
}

#[wasm_bindgen(typescript_custom_section)]
const TOPIC: &str = r#"export type Topic = "work" | "yarn" | "wait" | "plug";"#;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    trace: Uint8Array,
    energy: f64,
    steps: u32,
    most_bots: u32,
    /// Each with how many things it shows.
    marks: Vec<(Mark, u32)>,
    /// The energy expected of one bot, of two, and so on.
    predictions: Vec<f64>,
    #[tsify(type = "[string, Topic][]")]
    sentences: Vec<(String, &'static str)>,
    /// For each id, pairs of the steps done and the sentence that holds from then on.
    #[tsify(type = "Uint32Array[]")]
    stories: Vec<Story>,
}

#[derive(Serialize)]
struct Story(#[serde(with = "serde_wasm_bindgen::preserve")] Uint32Array);

impl Plan {
    fn new(problem: &Problem, planners::Plan { trace, summary, annotations }: &planners::Plan) -> Self {
        let mut plan = Self {
            trace: trace.as_slice().into(),
            energy: summary.energy as f64,
            steps: summary.steps,
            most_bots: summary.max_bots as u32,
            marks: Vec::new(),
            predictions: Vec::new(),
            sentences: Vec::new(),
            stories: Vec::new(),
        };
        let model = if problem.target().count() > 0 { problem.target() } else { problem.source() };
        match annotations {
            Annotations::None => {}
            Annotations::Cover(strokes) => plan.marks.push(cover_mark(model.resolution(), strokes.clone())),
            Annotations::Worms(notes) => {
                plan.marks = worms_marks(model, notes);
                plan.tell(&notes.activities);
                plan.predictions = notes.predictions.clone();
            }
        }
        plan
    }

    fn tell(&mut self, activities: &ActivityLog) {
        let mut numbers = HashMap::new();
        for story in activities.changes() {
            let mut number = |activity: Activity| {
                *numbers.entry(activity.to_string()).or_insert_with_key(|sentence| {
                    self.sentences.push((sentence.clone(), activity.topic().name()));
                    self.sentences.len() as u32 - 1
                })
            };
            let pairs: Vec<u32> = story.flat_map(|(step, activity)| [step, number(activity)]).collect();
            self.stories.push(Story(pairs.as_slice().into()));
        }
    }
}

fn mark(kind: MarkKind, resolution: i32, voxels: impl Iterator<Item = (Voxel, u8)>) -> Mark {
    let mut sculpture = Sculpture::from(Matrix::empty(resolution));
    voxels.for_each(|(voxel, tone)| sculpture.fill(voxel, tone));
    Mark::new(kind, &sculpture)
}

fn cover_mark(resolution: i32, mut strokes: Vec<RegionEdit>) -> (Mark, u32) {
    // Where a voxel is both voided and filled, it takes the colour of its fill.
    strokes.sort_by_key(|stroke| stroke.edit == Edit::Fill);
    let toned = strokes.iter().zip((1..=36).cycle());
    let voxels = toned.flat_map(|(stroke, tone)| stroke.region.voxels().map(move |voxel| (voxel, tone)));
    let mark = mark(MarkKind::Boxes, resolution, voxels);
    let mut regions: Vec<Region> = strokes.iter().map(|stroke| stroke.region).collect();
    regions.sort_by_key(|region| std::cmp::Reverse(region.volume()));
    (mark.caged(regions.into_iter().take(MOST_CAGES)), strokes.len() as u32)
}

fn worms_marks(model: &Matrix, notes: &WormsAnnotations) -> Vec<(Mark, u32)> {
    let WormsAnnotations { surface, owners, axis, hollows, yarns, wormholes, bots, .. } = notes;
    let side = model.resolution();
    let tint = |kind, tones: &[u8]| mark(kind, side, model.voxels().zip(tones.iter().copied()));
    let paths = |kind, paths: &[Vec<Voxel>]| mark(kind, side, paths.iter().flatten().map(|&voxel| (voxel, 0)));
    let air = hollows.iter().flat_map(|hollow| {
        let depth = hollow.depth.min(255) as u8;
        hollow.rows.iter().flat_map(|row| row.voxels()).map(move |voxel| (voxel, depth))
    });
    let passages = wormholes.iter().filter_map(|path| path.iter().copied().map(Region::at).reduce(Region::hull));
    let on_axis = |y: f32| {
        let along = |index: usize| axis.centre[2 * index] + 0.5 + axis.lean[index] * (y - 0.5 - axis.centre[1]);
        [along(0), y, along(1)].map(f64::from)
    };
    let top = model.bounds().map_or(0.0, |bounds| 1.12 * (bounds.max.y + 1) as f32);
    let marks = [
        (tint(MarkKind::Surface, surface), surface.iter().filter(|&&air| air > 0).count()),
        (mark(MarkKind::Hollows, side, air), hollows.len()),
        (Mark { axis: Some([on_axis(0.0), on_axis(top)]), ..tint(MarkKind::Shards, owners) }, usize::from(*bots)),
        (paths(MarkKind::Yarns, yarns), yarns.len()),
        (paths(MarkKind::Wormholes, wormholes).caged(passages.take(MOST_CAGES)), wormholes.len()),
    ];
    marks.into_iter().map(|(mark, count)| (mark, count as u32)).collect()
}

impl Order {
    fn options(&self) -> Result<PlanOptions, JsError> {
        let default = PlanOptions::new(self.planner.parse()?);
        Ok(PlanOptions {
            seed: self.seed.map_or(default.seed, u64::from),
            searcher: self.searcher.unwrap_or(default.searcher),
            crew: self.crew,
            sharding: self.sharding.unwrap_or(default.sharding),
            ..default
        })
    }
}

/// The first plan, which is the same every time.
#[wasm_bindgen(js_name = makePlan)]
pub fn make_plan(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    order: Ts<Order>,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] on_progress: &Function,
) -> Result<Ts<Plan>, JsError> {
    let order = order.to_rust()?;
    let problem = problem(source, target, is_lightning)?;
    let mut reported = 0.0;
    let plan = planners::first_plan(&problem, order.options()?, &mut |share| {
        if share > reported + 0.01 {
            reported = share;
            report(on_progress, &share);
        }
    })?;
    Ok(Plan::new(&problem, &plan).into_ts()?)
}

/// Reports each plan that spends less than `trace` and than those before it, until the time is up.
#[wasm_bindgen(js_name = improvePlan)]
pub fn improve_plan(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    order: Ts<Order>,
    trace: Vec<u8>,
    seconds: Option<f64>,
    #[wasm_bindgen(unchecked_param_type = "(plan: Plan) => void")] on_plan: &Function,
) -> Result<(), JsError> {
    let order = order.to_rust()?;
    let problem = problem(source, target, is_lightning)?;
    let budget = Budget::Time { seconds, clock: &|| Date::now() / 1000.0 };
    planners::search(&problem, order.options()?, budget, Some(trace), &mut |event| {
        if let SearchEvent::BetterPlan(plan) = event {
            report(on_plan, &Plan::new(&problem, plan));
        }
    })?;
    Ok(())
}

/// The `.mdl` bytes of a gallery model, which at a high resolution is too slow for the page.
#[wasm_bindgen(js_name = galleryModelAt)]
pub fn gallery_model_at(name: &str, resolution: i32) -> Option<Vec<u8>> {
    gallery::find(name).map(|entry| write_model(&entry.generate_at(resolution)))
}
