//! The cells that are marked green or red for a tool. Each is judged by drafting its action.

use super::{Action, Attempt, Tool};
use crate::nanobots::command::LONG_REACH;
use crate::nanobots::geometry::{FACES, NEAR};
use crate::nanobots::{Edit, Matrix, Offset, Region, Voxel};

/// Judging a cell copies and floods the cube, so a large cube has fewer markers. This many voxels are gone through.
const VOXEL_BUDGET: usize = 10_000_000;
const MARKER_RANGE: (usize, usize) = (8, 150);
/// Most of a tall model cannot be worked on yet, and marking all that would turn it red.
const MAX_REFUSED_VOXELS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// One step does it.
    Now,
    AfterFlight,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker {
    pub cell: Voxel,
    pub verdict: Verdict,
}

impl Attempt {
    pub fn judge(&self, action: Action) -> Verdict {
        match self.draft(action) {
            Ok(draft) if draft.joints.len() == 1 => Verdict::Now,
            Ok(_) => Verdict::AfterFlight,
            Err(_) => Verdict::Refused,
        }
    }

    /// The voxels that are still to be filled or voided.
    pub fn work(&self, edit: Edit) -> Matrix {
        let (built, target) = (self.matrix(), self.problem.target());
        if edit == Edit::Fill { target.without(built) } else { built.without(target) }
    }

    /// The layer to mark unless the reader chooses one: the bot's own, or for work on voxels the top.
    pub fn usual_layer(&self, tool: Tool, bot: u8) -> i32 {
        let bot = self.state().bots.iter().find(|active| active.id == bot && tool.edit().is_none());
        bot.map_or(self.matrix().resolution() - 1, |bot| bot.position.y)
    }

    /// The cells nearest to the bot on which the tool might be used. Move and Fission are marked in `layer`, and the
    /// work of the other tools up to it.
    pub fn markers(&self, tool: Tool, bot: u8, layer: i32, anchor: Option<Voxel>, seeds: Option<u8>) -> Vec<Marker> {
        let bots = &self.state().bots;
        let Some(here) = bots.iter().find(|active| active.id == bot).map(|bot| bot.position) else { return Vec::new() };
        let matrix = self.matrix();
        let is_air = |&cell: &Voxel| matrix.contains(cell) && !matrix.is_full(cell) && cell != here;
        let mut cells: Vec<Voxel> = match (tool, tool.edit()) {
            (_, Some(edit)) => {
                let is_drawn = |cell| matrix.is_full(cell) || self.problem.target().is_full(cell);
                let is_exposed =
                    |&cell: &Voxel| cell.y == layer || FACES[1..].iter().any(|&face| !is_drawn(cell + face));
                self.work(edit).voxels().take_while(|cell| cell.y <= layer).filter(is_exposed).collect()
            }
            (Tool::Move, _) => {
                let (middle, reach) = (Voxel { y: layer, ..here }, Offset::new(LONG_REACH, 0, LONG_REACH));
                Region::between(middle + reach, middle + reach * -1).voxels().filter(is_air).collect()
            }
            (Tool::Fission, _) => {
                NEAR.iter().map(|&near| here + near).filter(|cell| cell.y == layer).filter(is_air).collect()
            }
            _ => bots.iter().filter(|other| other.id != bot).map(|other| other.position).collect(),
        };
        cells.retain(|&cell| Some(cell) != anchor);
        // A group routes up to eight bots.
        let cost = (matrix.resolution() as usize).pow(3) * if anchor.is_some() { 8 } else { 1 };
        cells.sort_by_cached_key(|&cell| i64::from((cell - anchor.unwrap_or(here)).length()));
        cells.truncate((VOXEL_BUDGET / cost).clamp(MARKER_RANGE.0, MARKER_RANGE.1));
        let marker = |cell| Some(Marker { cell, verdict: self.judge(tool.action(bot, cell, anchor, seeds)?) });
        let mut refused = 0;
        let is_shown = |marker: &Marker| {
            refused += usize::from(marker.verdict == Verdict::Refused && tool.edit().is_some());
            marker.verdict != Verdict::Refused || refused <= MAX_REFUSED_VOXELS
        };
        cells.into_iter().filter_map(marker).filter(is_shown).collect()
    }
}
