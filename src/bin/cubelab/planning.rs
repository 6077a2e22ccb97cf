//! Runs a planner within its budget, on as many cores as it can use.

use crate::format::{parse_duration, progress_bar};
use cubelab::nanobots::planners::{Budget, Plan, PlanError, PlanOptions, Planner, SearchEvent, search, search_memory};
use cubelab::nanobots::{MAX_BOTS, Problem};
use rayon::prelude::*;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Instant;

/// `--attempts` is split among this many searchers whatever the number of cores, so the trace is the same everywhere.
const FIXED_SEARCHERS: u32 = 2;
/// For all the searchers together.
const MEMORY_BYTES: f64 = 2e9;
const BAR_LENGTH: f64 = 1000.0;

#[derive(clap::Args)]
pub struct Planning {
    /// best, pillars (vertical lines only), worms (single fills, bottom-up) or sweep (the contest's default)
    #[arg(long, default_value = "best")]
    planner: Planner,
    /// Use no seed above N
    #[arg(long, value_name = "N", default_value_t = MAX_BOTS, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_BOTS)))]
    bots: u8,
    /// How long best and pillars improve their plan [default: 1 to 30, by the model's size]
    #[arg(long, value_name = "T", value_parser = parse_duration)]
    seconds: Option<f64>,
    /// Make N attempts at improving it, so that a seed gives the same trace on any machine
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    attempts: Option<u32>,
    /// The seed for random choices
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Planning {
    /// The command-line flags that reproduce these options.
    pub fn flags(&self) -> String {
        let Self { planner, bots, seconds, attempts, seed } = self;
        let budget = seconds
            .map(|seconds| format!(" --seconds {seconds}"))
            .or(attempts.map(|count| format!(" --attempts {count}")));
        format!("--planner {planner} --bots {bots} --seed {seed}{}", budget.unwrap_or_default())
    }

    pub fn limit(&self, problem: Problem) -> Problem {
        problem.with_bots(self.bots)
    }

    /// Plans on all cores, with a progress bar.
    pub fn plan(&self, problem: &Problem) -> Result<Plan, PlanError> {
        let bar = progress_bar(BAR_LENGTH as u64, "{wide_bar} {percent:>3}% {msg}");
        let least = AtomicI64::new(i64::MAX);
        let advance = |done: f64| bar.set_position(bar.position().max((done * BAR_LENGTH) as u64));
        let show = |event: SearchEvent| match event {
            SearchEvent::FirstPlanProgress(_) if self.planner.is_anytime() => advance(0.0),
            SearchEvent::FirstPlanProgress(done) => advance(done.into()),
            SearchEvent::BudgetUsed(used) => advance(used),
            SearchEvent::BetterPlan(plan) => {
                let energy = plan.summary.energy;
                if energy < least.fetch_min(energy, Ordering::Relaxed) {
                    bar.set_message(format!("energy {energy}"));
                }
            }
        };
        let cores = ((MEMORY_BYTES / search_memory(problem.target().resolution())) as u32)
            .min(rayon::current_num_threads() as u32);
        let plans: Vec<_> = (0..self.searchers(cores))
            .into_par_iter()
            .with_max_len(1)
            .map(|searcher| self.search(problem, searcher, &mut &show))
            .collect();
        bar.finish_and_clear();
        cheapest(plans)
    }

    pub fn plan_on_one_core(&self, problem: &Problem) -> Result<Plan, PlanError> {
        cheapest((0..self.searchers(1)).map(|searcher| self.search(problem, searcher, &mut |_| {})))
    }

    fn searchers(&self, cores: u32) -> u32 {
        match self.attempts {
            _ if !self.planner.is_anytime() => 1,
            Some(attempts) => attempts.clamp(1, FIXED_SEARCHERS),
            None => cores,
        }
    }

    fn search(
        &self,
        problem: &Problem,
        searcher: u32,
        on_event: &mut dyn FnMut(SearchEvent),
    ) -> Result<Plan, PlanError> {
        #[expect(clippy::disallowed_methods, reason = "the command is never WebAssembly")]
        let start = Instant::now();
        let budget = match self.attempts {
            Some(attempts) => Budget::Attempts(attempts.saturating_sub(searcher).div_ceil(FIXED_SEARCHERS)),
            None => Budget::Time { seconds: self.seconds, clock: &|| start.elapsed().as_secs_f64() },
        };
        let options = PlanOptions { seed: self.seed, searcher, ..PlanOptions::new(self.planner) };
        search(problem, options, budget, None, on_event)
    }
}

/// Ties go to the first searcher, so the result does not depend on which core was faster.
fn cheapest(plans: impl IntoIterator<Item = Result<Plan, PlanError>>) -> Result<Plan, PlanError> {
    let energy = |plan: &Result<Plan, PlanError>| plan.as_ref().map_or(i64::MAX, |plan| plan.summary.energy);
    plans.into_iter().min_by_key(energy).unwrap_or(Err(PlanError::Stuck))
}
