//! One shard's remaining voxels, and the choice of which to remove next.

use super::Assignment;
use super::remover::{NO_RESUPPORTS, Remover};
use crate::nanobots::{Offset, Region, Voxel};

/// The pause before a shard is tried again doubles with each routing failure, up to this many times.
const MAX_DOUBLINGS: u32 = 6;
/// In a layer with more voxels than this, those around the bot are tried before the whole list is scanned.
const LONG_LAYER: usize = 64;

pub struct ShardQueue {
    shard: u8,
    /// The voxels by the layer that they are built with. The last list is the current one. Removed voxels are
    /// dropped from it lazily.
    pub layers: Vec<Vec<Voxel>>,
    /// No bot looks for work here before this step.
    pub blocked_until: u32,
    /// How many bots in a row found no route to the work. Failed searches are the slowest part of planning.
    pub route_failures: u32,
}

impl ShardQueue {
    pub fn new(shard: u8) -> Self {
        Self { shard, layers: Vec::new(), blocked_until: 0, route_failures: 0 }
    }

    pub fn push(&mut self, voxel: Voxel, layer: usize) {
        self.layers.resize(self.layers.len().max(layer + 1), Vec::new());
        self.layers[layer].push(voxel);
    }

    /// Called when a bot found nothing to do here at step `now`.
    pub fn back_off(&mut self, now: u32, is_route_failure: bool) {
        self.route_failures += u32::from(is_route_failure);
        self.blocked_until = now + (1 << self.route_failures.clamp(1, MAX_DOUBLINGS));
    }

    /// The voxel of the highest layer that `bot` could remove soonest, starting at step `now`.
    pub fn nearest_removable(&mut self, remover: &mut Remover, bot: u8, now: u32, except: &[Voxel]) -> Option<Voxel> {
        let Remover { schedule, support, assignments, .. } = remover;
        let (layers, position) = (&mut self.layers, schedule.bot(bot).position);
        let top = Assignment { shard: self.shard, layer: layers.len().checked_sub(1)? as u8 };
        let mut best: Option<(u32, Voxel)> = None;
        let mut consider = |best: &mut Option<(u32, Voxel)>, voxel: Voxel| {
            let offset = voxel - position;
            let delay = schedule.occupancy.free_at(voxel).saturating_sub(now + 1).min(1000);
            let cost =
                (offset.x * offset.x + offset.y * offset.y + offset.z * offset.z) as u32 + 8 * delay * delay.min(8);
            if best.is_none_or(|(least, _)| cost < least)
                && !except.contains(&voxel)
                && schedule
                    .occupancy
                    .work_positions(Region::at(voxel), voxel)
                    .any(|place| place == position || schedule.occupancy.is_open(place))
                && support.try_detach(&assignments.layout, assignments.layout.cell(voxel), NO_RESUPPORTS)
            {
                *best = Some((cost, voxel));
            }
        };
        let layer = layers.last_mut()?;
        if layer.len() > LONG_LAYER {
            let corner = |reach: i32| Voxel { y: top.layer.into(), ..position + Offset::new(reach, 0, reach) };
            let nearby = Region::between(corner(-3), corner(3)).voxels();
            nearby
                .filter(|&voxel| schedule.occupancy.contains(voxel) && assignments[voxel] == top)
                .for_each(|voxel| consider(&mut best, voxel));
        }
        if best.is_none() {
            layer.retain(|&voxel| assignments[voxel] == top);
            layer.iter().for_each(|&voxel| consider(&mut best, voxel));
        }
        if layer.is_empty() {
            layers.pop();
            return self.nearest_removable(remover, bot, now, except);
        }
        best.map(|(_, voxel)| voxel)
    }
}
