//! Planning.

use super::traces::Totals;
use crate::nanobots::planners::{self, Annotations, Budget, PlanOptions, SearchEvent, Searcher, Sharding};
use crate::nanobots::{MAX_BOTS, Problem, plan_overlays};
use crate::web::nanobots::{Bytes, PackedOverlay, problem};
use crate::web::report;
use js_sys::{Date, Function, Uint32Array};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
pub struct PlanRequest {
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

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    trace: Bytes,
    energy: f64,
    steps: u32,
    /// No trace has fewer.
    least_steps: u32,
    max_bots: u32,
    /// Each with the number of things that it shows.
    overlays: Vec<(PackedOverlay, usize)>,
    /// The predicted energy with one bot, with two, and so on.
    predictions: Vec<f64>,
    /// An `ActivityLog`, for the replay to look things up in.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    activities: Uint32Array,
}

impl Plan {
    fn new(problem: &Problem, planners::Plan { trace, summary, annotations }: &planners::Plan) -> Self {
        let (predictions, activities) = match annotations {
            Annotations::Worms(worms) => (worms.predictions.clone(), worms.activities.as_words()),
            Annotations::None | Annotations::Cover(_) => Default::default(),
        };
        let overlays = plan_overlays(problem, annotations).into_iter();
        Self {
            trace: trace[..].into(),
            energy: summary.energy as f64,
            steps: summary.steps,
            least_steps: planners::least_steps(problem),
            max_bots: summary.max_bots as u32,
            overlays: overlays.map(|(overlay, count)| (overlay.into(), count)).collect(),
            predictions,
            activities: activities.into(),
        }
    }
}

impl PlanRequest {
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
    request: Ts<PlanRequest>,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] on_progress: &Function,
) -> Result<Ts<Plan>, JsError> {
    let request = request.to_rust()?;
    let problem = problem(source, target, is_lightning)?;
    let (options, mut reported) = (request.options()?, 0.0);
    let plan = planners::first_plan(&problem, options, &mut |share| {
        if share > reported + 0.01 {
            reported = share;
            report(on_progress, &share);
        }
    })?;
    Ok(Plan::new(&options.apply_to(&problem), &plan).into_ts()?)
}

/// A part of a search that several workers share.
#[derive(Deserialize, Tsify)]
pub struct SearchRound {
    /// The time for all the rounds. By default it follows the models' size.
    #[tsify(optional)]
    seconds: Option<f64>,
    /// Counted from 0.
    index: u32,
    count: u32,
}

/// Reports each plan that spends less than `trace` and than those before it, until the round's time is up.
#[wasm_bindgen(js_name = improvePlan)]
pub fn improve_plan(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    request: Ts<PlanRequest>,
    trace: Vec<u8>,
    round: Ts<SearchRound>,
    #[wasm_bindgen(unchecked_param_type = "(plan: Plan) => void")] on_plan: &Function,
) -> Result<(), JsError> {
    let (options, SearchRound { seconds, index, count }) = (request.to_rust()?.options()?, round.to_rust()?);
    let problem = problem(source, target, is_lightning)?;
    let problem = &*options.apply_to(&problem);
    let (seconds, elapsed) = (seconds.unwrap_or_else(|| planners::default_seconds(problem)), stopwatch());
    let [from, until] = [index, index + 1].map(|round| f64::from(round) / f64::from(count));
    let budget = Budget::Time { seconds, elapsed: &|| from * seconds + elapsed() };
    let mut searcher = Searcher::starting_from(problem, options, planners::Plan::checked(problem, trace)?);
    searcher.run(budget, until, &mut |event| {
        if let SearchEvent::BetterPlan(plan) = event {
            report(on_plan, &Plan::new(problem, plan));
        }
    });
    Ok(())
}

/// Returns a function that gives the seconds since this call.
fn stopwatch() -> impl Fn() -> f64 {
    let start = Date::now();
    move || (Date::now() - start) / 1000.0
}

#[derive(Serialize, Tsify)]
pub struct FinishedPlan {
    trace: Bytes,
    totals: Totals,
}

/// Plans and improves on one core, as the command does. It reports the share of the work done, and the least energy.
#[wasm_bindgen(js_name = planAndImprove)]
pub fn plan_and_improve(
    source: Option<Vec<u8>>,
    target: Option<Vec<u8>>,
    is_lightning: bool,
    request: Ts<PlanRequest>,
    seconds: Option<f64>,
    #[wasm_bindgen(unchecked_param_type = "(progress: [share: number, energy: string | undefined]) => void")]
    on_progress: &Function,
) -> Result<Ts<FinishedPlan>, JsError> {
    let options = request.to_rust()?.options()?;
    let bots = options.crew.unwrap_or(MAX_BOTS);
    if !(1..=MAX_BOTS).contains(&bots) {
        return Err(JsError::new(&format!("bots: {bots} is not in 1..={MAX_BOTS}")));
    }
    if seconds.is_some_and(|seconds| !(0.0..f64::INFINITY).contains(&seconds)) {
        return Err(JsError::new("seconds: expected a number, zero or more"));
    }
    let problem = problem(source, target, is_lightning)?.with_bots(bots);
    let seconds = seconds.unwrap_or_else(|| planners::default_seconds(&problem));
    let budget = Budget::Time { seconds, elapsed: &stopwatch() };
    let is_improving = options.planner.is_anytime() && seconds > 0.0;
    let (mut share, mut energy) = (0.0, None);
    let plan = planners::search(&problem, PlanOptions { crew: None, ..options }, budget, &mut |event| {
        match event {
            SearchEvent::FirstPlanProgress(done) if !is_improving && f64::from(done) > share + 0.01 => {
                share = done.into()
            }
            SearchEvent::BudgetUsed(used) if used > share + 0.01 => share = used,
            SearchEvent::BetterPlan(plan) => energy = Some(plan.summary.energy.to_string()),
            _ => return,
        }
        report(on_progress, &(share, &energy));
    })
    .map_err(|cause| JsError::new(&format!("cannot plan: {cause}")))?;
    Ok(FinishedPlan { trace: plan.trace[..].into(), totals: plan.summary.into() }.into_ts()?)
}
