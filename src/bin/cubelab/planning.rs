//! Runs a planner within its budget, on as many cores as it can use.

use crate::format::{parse_duration, progress_bar, remark};
use crate::interruption::Interruption;
use cubelab::nanobots::planners::{
    Budget, Plan, PlanError, PlanOptions, Planner, SearchEvent, Searcher, default_seconds, search_memory,
};
use cubelab::nanobots::{MAX_BOTS, Problem};
use rayon::prelude::*;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Instant;

/// `--attempts` is split among this many searchers whatever the number of cores, so the trace is the same everywhere.
const FIXED_SEARCHERS: u32 = 2;
/// The searchers share their best plan after each of this many equal parts of the budget.
const ROUNDS: u32 = 8;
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

    /// Plans on all cores, with a progress bar. Once there is a plan, a signal ends the search instead of the process.
    pub fn plan(&self, problem: &Problem) -> Result<Plan, PlanError> {
        let bar = progress_bar(BAR_LENGTH as u64, "{wide_bar} {percent:>3}% {msg}");
        let (least, interruption) = (AtomicI64::new(i64::MAX), Interruption::default());
        let advance = |done: f64| bar.set_position(bar.position().max((done * BAR_LENGTH) as u64));
        let show = |event: SearchEvent| match event {
            SearchEvent::FirstPlanProgress(_) if self.planner.is_anytime() => advance(0.0),
            SearchEvent::FirstPlanProgress(done) => advance(done.into()),
            SearchEvent::BudgetUsed(used) => advance(used),
            SearchEvent::BetterPlan(plan) => {
                let energy = plan.summary.energy;
                let earlier = least.fetch_min(energy, Ordering::Relaxed);
                if earlier == i64::MAX {
                    interruption.listen();
                }
                if energy < earlier {
                    bar.set_message(format!("energy {energy}"));
                }
            }
        };
        let affordable = (MEMORY_BYTES / search_memory(problem.target().resolution())) as u32;
        let cores = affordable.clamp(1, rayon::current_num_threads() as u32);
        let plan = self.search(problem, cores, &|| interruption.has_come(), &show);
        bar.finish_and_clear();
        if interruption.has_come() {
            remark("Interrupted: this is the best plan so far.");
        }
        plan
    }

    pub fn plan_on_one_core(&self, problem: &Problem) -> Result<Plan, PlanError> {
        self.search(problem, 1, &|| false, &|_| {})
    }

    fn search(
        &self,
        problem: &Problem,
        cores: u32,
        is_cancelled: &(dyn Fn() -> bool + Sync),
        on_event: &(dyn Fn(SearchEvent) + Sync),
    ) -> Result<Plan, PlanError> {
        #[expect(clippy::disallowed_methods, reason = "the command is never WebAssembly")]
        let start = Instant::now();
        let elapsed = || if is_cancelled() { f64::INFINITY } else { start.elapsed().as_secs_f64() };
        let seconds = self.seconds.unwrap_or_else(|| default_seconds(problem));
        let options = |searcher| PlanOptions { seed: self.seed, searcher, ..PlanOptions::new(self.planner) };
        let first = Searcher::new(problem, options(0), &mut |done| on_event(SearchEvent::FirstPlanProgress(done)))?;
        on_event(SearchEvent::BetterPlan(first.best()));

        let count = self.attempts.map_or(cores, |attempts| attempts.min(FIXED_SEARCHERS));
        let mut searchers = vec![first];
        for searcher in 1..count {
            searchers.push(Searcher::starting_from(problem, options(searcher), searchers[0].best().clone()));
        }
        let mut best = searchers[0].best().clone();
        for round in 1..=ROUNDS {
            let run = |(index, searcher): (usize, &mut Searcher)| {
                let count = self.attempts.map(|total| total.saturating_sub(index as u32).div_ceil(FIXED_SEARCHERS));
                let budget = count.map_or(Budget::Time { seconds, elapsed: &elapsed }, |count| Budget::Attempts {
                    count,
                    is_cancelled,
                });
                searcher.offer(&best);
                searcher.run(budget, f64::from(round) / f64::from(ROUNDS), &mut |event| on_event(event));
            };
            if cores > 1 {
                searchers.par_iter_mut().enumerate().with_max_len(1).for_each(run);
            } else {
                searchers.iter_mut().enumerate().for_each(run);
            }
            // Ties go to the first searcher, so the result does not depend on which core was faster.
            best = searchers.iter().map(Searcher::best).min_by_key(|plan| plan.summary.energy).unwrap_or(&best).clone();
        }
        Ok(best)
    }
}
