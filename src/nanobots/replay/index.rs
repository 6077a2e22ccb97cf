//! Facts about a whole trace, gathered in one pass: totals for the chart, steps to jump to, and who filled what.

use super::fill_history::{FillHistory, FillRecord};
use crate::nanobots::simulator::{Change, Machine};
use crate::nanobots::{Command, Edit, Harmonics, MAX_BOTS, Matrix, Problem, Voxel};
use std::ops::RangeInclusive;

const MAX_SAMPLES: usize = 800;

/// A kind of step that is worth jumping to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Landmark {
    Fission,
    Fusion,
    Flip,
    /// The last change to some layer.
    Layer,
}

/// Running totals after `steps` steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub steps: u32,
    pub energy: i64,
    pub voxels: u64,
    /// Commands other than Wait.
    pub busy: u64,
    pub high_steps: u32,
}

/// One frame of the layer-by-layer view: `layer`, after `step` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerStop {
    pub layer: i32,
    pub step: u32,
}

pub struct TraceIndex {
    source: Matrix,
    has_target: bool,
    now: Sample,
    samples: Vec<Sample>,
    /// A power of two.
    steps_per_sample: u32,
    /// The steps with a fission, with a fusion and with a flip.
    events: [Vec<u32>; 3],
    /// For each layer, its Full voxels now.
    layer_counts: Vec<u32>,
    /// For each layer, the steps done before it first changes, or `u32::MAX`.
    untouched_for: Vec<u32>,
    /// For each layer, the last step that changes it, or 0.
    finished_at: Vec<u32>,
    /// For each layer, the first and last steps that fill a voxel that was Full at some earlier time.
    refilled: Vec<Option<(u32, u32)>>,
    fill_history: FillHistory,
    /// Bit `n` is set once bot `n` has filled something.
    builders: u64,
}

impl TraceIndex {
    pub(super) fn new(problem: &Problem) -> Self {
        let source = problem.source().clone();
        let (now, layers) = (Sample { voxels: source.count(), ..Sample::default() }, source.resolution() as usize);
        let mut layer_counts = vec![0; layers];
        source.full_spans().for_each(|span| layer_counts[source.layer_of(span)] += span.bits.count_ones());
        Self {
            has_target: problem.target().count() > 0,
            layer_counts,
            untouched_for: vec![u32::MAX; layers],
            now,
            samples: vec![now],
            steps_per_sample: 1,
            events: Default::default(),
            finished_at: vec![0; layers],
            refilled: vec![None; layers],
            fill_history: FillHistory::new(&source),
            builders: 0,
            source,
        }
    }

    /// Call during a step, and [`Self::record_step`] after it.
    #[inline]
    pub(super) fn record_change(&mut self, Change { span, edit, bot }: Change) {
        if span.bits == 0 {
            return;
        }
        let (step, layer, count) = (self.now.steps + 1, self.source.layer_of(span), u64::from(span.bits.count_ones()));
        self.finished_at[layer] = step;
        self.untouched_for[layer] = self.untouched_for[layer].min(self.now.steps);
        if edit == Edit::Void {
            self.layer_counts[layer] -= count as u32;
            self.now.voxels -= count;
            return;
        }
        self.layer_counts[layer] += count as u32;
        self.now.voxels += count;
        self.builders |= 1 << bot;
        if self.fill_history.record(span, FillRecord { step, bot }) || self.source.full_part(span).bits != 0 {
            self.refilled[layer].get_or_insert((step, step)).1 = step;
        }
    }

    #[inline]
    pub(super) fn record_step(&mut self, machine: &Machine, harmonics_before: Harmonics) {
        let step = machine.state.steps;
        for command in &machine.commands {
            self.now.busy += u64::from(!matches!(command, Command::Wait));
            let landmark = match command {
                Command::Fission { .. } => Landmark::Fission,
                Command::FusionP(_) => Landmark::Fusion,
                Command::Flip => Landmark::Flip,
                _ => continue,
            };
            let steps = &mut self.events[landmark as usize];
            if steps.last() != Some(&step) {
                steps.push(step);
            }
        }
        self.now.steps = step;
        self.now.energy = machine.state.energy.total();
        self.now.high_steps += u32::from(harmonics_before == Harmonics::High);
        if step & (self.steps_per_sample - 1) == 0 {
            self.samples.push(self.now);
            if self.samples.len() > MAX_SAMPLES {
                self.steps_per_sample *= 2;
                self.samples.retain(|sample| sample.steps.is_multiple_of(self.steps_per_sample));
            }
        }
    }

    /// Evenly spaced from the start, and then the end.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.samples.iter().copied().filter(|sample| sample.steps < self.now.steps).chain([self.now])
    }

    /// The nearest such step before `from`, and the nearest after it.
    pub fn around(&self, landmark: Landmark, from: u32) -> [Option<u32>; 2] {
        let Some(steps) = self.events.get(landmark as usize) else {
            let layers = self.finished_at.iter().copied().filter(|&step| step > 0);
            return [layers.clone().filter(|&step| step < from).max(), layers.filter(|&step| step > from).min()];
        };
        let before = steps[..steps.partition_point(|&step| step < from)].last();
        [before.copied(), steps.get(steps.partition_point(|&step| step <= from)).copied()]
    }

    /// A stop for each layer that has matter to show. They run upwards, each at the first step when its layer and all
    /// below are finished. If the model is taken apart they run downwards, each at the last step when its layer and
    /// all below are whole, and one more shows the end.
    pub fn layer_stops(&self) -> Vec<LayerStop> {
        let mut stops = Vec::new();
        match self.source.bounds().filter(|_| !self.has_target || self.now.voxels == 0) {
            Some(bounds) => {
                let mut step = self.now.steps;
                stops.push(LayerStop { layer: bounds.max.y, step });
                for layer in 0..=bounds.max.y {
                    step = step.min(self.untouched_for[layer as usize]);
                    stops.insert(0, LayerStop { layer, step });
                }
            }
            None => {
                let mut step = 0;
                for (layer, (&count, &finished_at)) in (0..).zip(self.layer_counts.iter().zip(&self.finished_at)) {
                    step = step.max(finished_at);
                    if count > 0 {
                        stops.push(LayerStop { layer, step });
                    }
                }
            }
        }
        stops
    }

    /// The layer that is the next to be finished after `steps` steps, or else the last one that was.
    pub fn working_layer(&self, steps: u32) -> i32 {
        let layers = (0..).zip(&self.finished_at).filter(|&(_, &step)| step > 0);
        let nearest = layers.min_by_key(|&(_, &step)| (step < steps, step.abs_diff(steps)));
        nearest.map_or(0, |(layer, _)| layer)
    }

    /// `None` if no bot filled the voxel in the first `steps` steps.
    pub fn last_fill(&self, voxel: Voxel, steps: u32) -> Option<FillRecord> {
        self.fill_history.latest(self.source.span(voxel), steps)
    }

    /// The layers where a voxel may have been voided and filled again during `steps`.
    pub fn refilled_layers(&self, steps: RangeInclusive<u32>) -> impl Iterator<Item = i32> {
        let is_within = move |&(first, last): &(u32, u32)| first <= *steps.end() && last > *steps.start();
        (0..).zip(&self.refilled).filter(move |(_, span)| span.as_ref().is_some_and(&is_within)).map(|(layer, _)| layer)
    }

    /// The ids of the bots that fill anything.
    pub fn builders(&self) -> impl Iterator<Item = u8> {
        (1..=MAX_BOTS).filter(|id| self.builders >> id & 1 == 1)
    }

    pub fn steps(&self) -> u32 {
        self.now.steps
    }
}
