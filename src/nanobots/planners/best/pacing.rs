//! Divides a search's budget between trials and annealing, by what each has taken so far. All times are fractions of
//! the budget.
//!
//! An epoch is one run of trials and then annealing. A small plan settles long before the budget is used, and so gets
//! several.

use crate::nanobots::Problem;

/// An epoch has time for at least this many sweeps, or for all that there is.
const EPOCH_SWEEPS: f64 = 6000.0;
/// The trials' part of an epoch. In taking apart, the choice of blocks matters more and the plans are quicker to anneal.
const TRIAL_SHARE: f64 = 0.2;
const TEARDOWN_TRIAL_SHARE: f64 = 0.5;
/// The first temperature is this much for the square root of the sweeps to come, up to the maximum.
const TEMPERATURE_SLOPE: f32 = 0.0007;
const MAX_TEMPERATURE: f32 = 0.025;
/// The temperature falls to zero over this part of the annealing. Over the rest, a change must gain more and more, up
/// to the last figure, so that the graph settles and its realisations agree with it.
const COOLING_SHARE: f32 = 0.7;
const LAST_LEAST_GAIN: f32 = 0.03;
/// An attempt makes up to this many sweeps for the sake of fewer realisations, if that leaves this many attempts.
const SWEEPS_PER_ATTEMPT: f32 = 4.0;
const MIN_ATTEMPTS: f32 = 6.0;

pub enum Stage {
    /// A trial that has no rival yet.
    NewEpoch,
    Trial,
    Annealing(Annealing),
}

#[derive(Clone, Copy)]
pub struct Annealing {
    /// The fraction of the epoch's annealing that is done.
    pub progress: f32,
    /// As the optimiser takes it.
    pub heat: f32,
    pub least_sweeps: u32,
}

pub struct Pacing {
    trial_share: f64,
    epoch_start: f64,
    annealing_start: Option<f64>,
    /// About what a trial takes, and a sweep.
    trial_time: f64,
    sweep_time: Option<f64>,
    /// When the last attempt began, and its sweeps if it was not a trial.
    last_attempt: Option<(f64, Option<u32>)>,
}

impl Pacing {
    pub fn new(problem: &Problem) -> Self {
        let trial_share = if problem.target().count() == 0 { TEARDOWN_TRIAL_SHARE } else { TRIAL_SHARE };
        Self {
            trial_share,
            epoch_start: 0.0,
            annealing_start: None,
            trial_time: 0.0,
            sweep_time: None,
            last_attempt: None,
        }
    }

    /// What the attempt that begins `now` should do.
    pub fn next(&mut self, now: f64, has_champion: bool) -> Stage {
        self.time_last_attempt(now);
        if !has_champion {
            return Stage::Trial;
        }
        let Some(sweep_time) = self.sweep_time else {
            return Stage::Annealing(Annealing { progress: 0.0, heat: 0.0, least_sweeps: 1 });
        };
        let rest = 1.0 - self.epoch_start;
        let length = rest / (rest / (sweep_time * EPOCH_SWEEPS)).floor().max(1.0);
        let end = self.epoch_start + length;
        if now >= end {
            (self.epoch_start, self.annealing_start) = (now, None);
            return Stage::NewEpoch;
        }
        if self.annealing_start.is_none() && now + self.trial_time < self.epoch_start + self.trial_share * length {
            return Stage::Trial;
        }
        let start = *self.annealing_start.get_or_insert(now);
        let (sweeps, progress) = (((end - start) / sweep_time) as f32, ((now - start) / (end - start)) as f32);
        let heat = if progress < COOLING_SHARE {
            (TEMPERATURE_SLOPE * sweeps.sqrt()).min(MAX_TEMPERATURE) * (1.0 - progress / COOLING_SHARE)
        } else {
            -LAST_LEAST_GAIN * (progress - COOLING_SHARE) / (1.0 - COOLING_SHARE)
        };
        Stage::Annealing(Annealing {
            progress,
            heat,
            least_sweeps: (sweeps / MIN_ATTEMPTS).clamp(1.0, SWEEPS_PER_ATTEMPT) as u32,
        })
    }

    /// Says that the present attempt anneals, with this many sweeps.
    pub fn note_sweeps(&mut self, sweeps: u32) {
        self.last_attempt = self.last_attempt.map(|(start, _)| (start, Some(sweeps)));
    }

    fn time_last_attempt(&mut self, now: f64) {
        match self.last_attempt.replace((now, None)) {
            // A browser's clock can be too coarse to time an attempt.
            Some((start, _)) if now <= start => {}
            Some((start, Some(sweeps))) => {
                let time = (now - start) / f64::from(sweeps);
                self.sweep_time = Some(self.sweep_time.map_or(time, |earlier| 0.8 * earlier + 0.2 * time));
            }
            Some((start, None)) => self.trial_time = (now - start).midpoint(self.trial_time.max(now - start)),
            None => self.trial_time = now,
        }
    }
}
