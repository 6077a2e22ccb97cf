//! Runs a planner within its budget, on as many cores as it can use.

use crate::format::{parse_duration, progress_bar};
use cubelab::nanobots::planners::{Plan, PlanError, Planner, Search, Settings, default_seconds, most_searchers};
use cubelab::nanobots::{MAX_BOTS, Problem};
use rayon::prelude::*;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Instant;

/// A fixed amount of work is split this many ways on every machine, so that it gives the same trace on each.
const FIXED_SEARCHERS: u32 = 2;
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
    /// The flags that repeat this.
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
        let plans: Vec<_> = (0..self
            .searchers(most_searchers(problem.target().resolution()).min(rayon::current_num_threads() as u32)))
            .into_par_iter()
            .with_max_len(1)
            .map(|searcher| {
                self.search(problem, searcher, &|done, energy| {
                    if let Some(energy) = energy.filter(|&energy| energy < least.fetch_min(energy, Ordering::Relaxed)) {
                        bar.set_message(format!("energy {energy}"));
                    }
                    bar.set_position(bar.position().max((done * BAR_LENGTH) as u64));
                })
            })
            .collect();
        bar.finish_and_clear();
        cheapest(plans)
    }

    pub fn plan_on_one_core(&self, problem: &Problem) -> Result<Plan, PlanError> {
        cheapest((0..self.searchers(1)).map(|searcher| self.search(problem, searcher, &|_, _| {})))
    }

    fn searchers(&self, cores: u32) -> u32 {
        match self.attempts {
            _ if !self.planner.is_anytime() => 1,
            Some(attempts) => attempts.clamp(1, FIXED_SEARCHERS),
            None => cores,
        }
    }

    /// `report` hears the share of the budget that is used, and the energy of the best plan so far.
    fn search(&self, problem: &Problem, searcher: u32, report: &dyn Fn(f64, Option<i64>)) -> Result<Plan, PlanError> {
        #[expect(clippy::disallowed_methods, reason = "the command is never WebAssembly")]
        let start = Instant::now();
        let mut search =
            Search::new(problem, self.planner, Settings { seed: self.seed, searcher, ..Settings::default() })?;
        let is_anytime = self.planner.is_anytime();
        let mut best = search.first(&mut |done| report(if is_anytime { 0.0 } else { done.into() }, None))?;
        let seconds = self.seconds.unwrap_or_else(|| default_seconds(problem));
        let attempts = self.attempts.map(|attempts| attempts.saturating_sub(searcher).div_ceil(FIXED_SEARCHERS));
        for made in 0.. {
            let used = || match attempts {
                Some(attempts) => f64::from(made + 1) / (f64::from(attempts) + 0.5),
                None => (start.elapsed().as_secs_f64() + f64::EPSILON) / seconds,
            };
            if search.is_spent() || used() >= 1.0 {
                break;
            }
            report(used(), Some(best.summary.energy));
            best = search.improve(&|| used() >= 1.0).unwrap_or(best);
        }
        Ok(best)
    }
}

/// The first of the cheapest, so that a tie does not depend on which core was quicker.
fn cheapest(plans: impl IntoIterator<Item = Result<Plan, PlanError>>) -> Result<Plan, PlanError> {
    let energy = |plan: &Result<Plan, PlanError>| plan.as_ref().map_or(i64::MAX, |plan| plan.summary.energy);
    plans.into_iter().min_by_key(energy).unwrap_or(Err(PlanError::Stuck))
}
