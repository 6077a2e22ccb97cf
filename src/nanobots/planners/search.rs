//! Runs a planner, for as long as the caller likes, and lets out only what the simulator accepts.

use super::best::Improver;
use super::chance::Chance;
use super::{Draft, Notes, Plan, PlanError, Planner, Sharding, Watch, sweep, vet_problem, worms};
use crate::nanobots::{Problem, Round, check};

/// A search is spent after this many attempts in a row have gained nothing.
const PATIENCE: u32 = 3000;
/// The memory that a search takes for each voxel of the cube.
const BYTES_PER_VOXEL: f64 = 56.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: u64,
    /// Which of several searches that run side by side this is.
    pub searcher: u32,
    /// For Worms: how many bots to use, where it is not to choose.
    pub crew: Option<u8>,
    pub sharding: Sharding,
}

/// Its settings and the number of attempts decide its plans.
pub struct Search<'a> {
    problem: &'a Problem,
    planner: Planner,
    settings: Settings,
    chance: Chance,
    /// Absent where group commands are not wanted, allowed or possible, or got nowhere.
    improver: Option<Improver<'a>>,
    least_energy: i64,
    attempts: u32,
    last_gain: u32,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, planner: Planner, settings: Settings) -> Result<Self, PlanError> {
        vet_problem(problem)?;
        let chance = |purpose: u64| Chance::new(settings.seed, 2 * u64::from(settings.searcher) + purpose);
        let has_groups = planner.is_anytime() && problem.round() == Round::Full && problem.bots() > 1;
        let improver = has_groups.then(|| Improver::new(problem, planner == Planner::Pillars, chance(0)));
        Ok(Self {
            problem,
            planner,
            settings,
            chance: chance(1),
            improver,
            least_energy: i64::MAX,
            attempts: 0,
            last_gain: 0,
        })
    }

    /// `on_progress` hears the share of the work that is done.
    pub fn first(&mut self, on_progress: &mut dyn FnMut(f32)) -> Result<Plan, PlanError> {
        let watch = &mut |done| {
            on_progress(done);
            false
        };
        let (problem, settings) = (self.problem, self.settings);
        let sweep = || vet(problem, Draft { trace: sweep::plan(problem), notes: Notes::None });
        let plan = match self.planner {
            Planner::Sweep => sweep()?,
            Planner::Worms => vet(problem, worms::plan(problem, &settings, watch).ok_or(PlanError::Stuck)?)?,
            Planner::Pillars | Planner::Best => {
                let with_groups = self.improver.as_mut().and_then(|improver| accept(problem, improver.attempt(watch)?));
                self.improver.take_if(|_| with_groups.is_none());
                with_groups
                    .or_else(|| accept(problem, worms::plan(problem, &settings, watch)?))
                    .map_or_else(sweep, Ok)?
            }
        };
        self.least_energy = plan.summary.energy;
        Ok(plan)
    }

    /// One more attempt, which gives a plan if it beats all of this search's earlier ones.
    /// It is dropped as soon as `should_stop` says so.
    pub fn improve(&mut self, should_stop: &dyn Fn() -> bool) -> Option<Plan> {
        self.attempts += 1;
        let draft = if self.is_spent() { None } else { self.attempt(&mut |_| should_stop()) }?;
        let plan = accept(self.problem, draft).filter(|plan| plan.summary.energy < self.least_energy)?;
        (self.least_energy, self.last_gain) = (plan.summary.energy, self.attempts);
        Some(plan)
    }

    /// Whether more attempts are of no use.
    pub fn is_spent(&self) -> bool {
        !self.planner.is_anytime() || self.attempts - self.last_gain > PATIENCE
    }

    fn attempt(&mut self, watch: Watch) -> Option<Draft> {
        // Single fills can win on a model that is all crumbs. Worms fills about two voxels in three bot-steps.
        let step_energy = 3 * i64::from(self.problem.target().resolution()).pow(3);
        let worms_steps = 3 * self.problem.target().count() as i64 / (2 * i64::from(self.problem.bots())) + 20;
        let is_worms_turn = self.planner == Planner::Best
            && self.problem.source().count() == 0
            && self.attempts % 16 == 2
            && worms_steps * step_energy < self.least_energy;
        match &mut self.improver {
            Some(improver) if !is_worms_turn => improver.attempt(watch),
            _ => {
                let crew = (self.chance.below(2) == 0)
                    .then(|| self.problem.bots() - self.chance.below(self.problem.bots().div_ceil(2).into()) as u8);
                let sharding = [Sharding::Vertical, Sharding::Angled][self.chance.below(2) as usize];
                worms::plan(
                    self.problem,
                    &Settings { seed: self.chance.below(u32::MAX).into(), searcher: 0, crew, sharding },
                    watch,
                )
            }
        }
    }
}

fn vet(problem: &Problem, Draft { trace, notes }: Draft) -> Result<Plan, PlanError> {
    Ok(Plan { summary: check(problem, &trace).map_err(PlanError::Rejected)?, trace, notes })
}

/// A rejected draft is a bug, which tests must hear of. A user is better served by another plan.
fn accept(problem: &Problem, draft: Draft) -> Option<Plan> {
    let outcome = vet(problem, draft);
    debug_assert!(outcome.is_ok(), "{outcome:?}");
    outcome.ok()
}

/// How many searches can run side by side in 2 GB.
pub fn most_searchers(resolution: i32) -> u32 {
    (2e9 / (BYTES_PER_VOXEL * f64::from(resolution).powi(3))) as u32
}

/// How long an anytime planner should go on when nobody has said.
pub fn default_seconds(problem: &Problem) -> f64 {
    let voxels = problem.source().count() + problem.target().count();
    ((voxels as f64).sqrt() / 40.0).clamp(1.0, 30.0)
}
