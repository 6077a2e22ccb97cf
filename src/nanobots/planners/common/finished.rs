//! A whole plan as actions, with what it costs.

use super::schedule::{Action, ActionLog, Emitted, emit};
use crate::nanobots::planners::search::{Annotations, Candidate, RegionEdit};
use crate::nanobots::simulator::energy;
use crate::nanobots::{Offset, Summary};

/// The extra cost of a High step, in Low steps.
const HIGH_SURCHARGE: u32 = (energy::HIGH_FIELD_PER_VOXEL / energy::LOW_FIELD_PER_VOXEL - 1) as u32;

/// What a trace costs in Low steps, without its Halt.
pub fn cost_of(summary: Summary) -> u32 {
    summary.steps - 1 + HIGH_SURCHARGE * summary.high_steps
}

/// The extra cost of the High steps, in Low steps.
pub fn surcharge(is_floating: &[bool]) -> u32 {
    HIGH_SURCHARGE * is_floating.iter().filter(|&&is_floating| is_floating).count() as u32
}

pub struct Finished {
    pub log: ActionLog,
    /// For each step, whether it leaves matter floating. Missing entries count as false.
    pub is_floating: Vec<bool>,
}

impl Finished {
    /// In Low steps, without the Halt.
    pub fn cost(&self) -> u32 {
        self.log.steps() + surcharge(&self.is_floating)
    }

    /// The energy of its flights and of its bots but the first, which decides between plans of the same cost.
    pub fn minor_energy(&self) -> i64 {
        let energy = |&(step, action): &(u32, Action)| match action {
            Action::Move { hop, .. } => {
                let turn = if hop.1.get() == Offset::ZERO { 0 } else { energy::TURN };
                energy::MOVE_PER_VOXEL * i64::from((hop.0.get() + hop.1.get()).length()) + turn
            }
            Action::Fission { .. } => -energy::ACTIVE_BOT * i64::from(step),
            Action::Fusion { .. } => energy::ACTIVE_BOT * i64::from(step),
            Action::Work { .. } => 0,
        };
        self.log.actions.iter().map(energy).sum()
    }

    pub fn to_candidate(&self, bots: u8) -> Candidate {
        let Emitted { trace, added_steps, .. } = emit(&self.log, bots, &self.is_floating);
        let to_region_edit = |&(step, action): &(u32, Action)| {
            let Action::Work { edit, region, .. } = action else { return None };
            let step = step + added_steps.partition_point(|&added| added <= step) as u32;
            Some(RegionEdit { edit, region: region.get(), step })
        };
        let mut edits: Vec<RegionEdit> = self.log.actions.iter().filter_map(to_region_edit).collect();
        edits.sort_by_key(|edit| edit.step);
        Candidate { trace, annotations: Annotations::Cover(edits) }
    }
}
