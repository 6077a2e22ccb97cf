//! Filling, planned backwards: each bot removes its shard from the top down, and helps with others when it cannot.
//!
//! A voxel is removed only if a bot can reach it and everything else stays grounded. So when the schedule is reversed,
//! no fill is ungrounded, and none cuts off a bot or an unfilled voxel.
//!
//! This file decides which bot works in which shard. `shard_queue` picks the voxel, and `remover` schedules the work.

mod remover;
mod shard_queue;
#[cfg(test)]
mod tests;

use super::wormholes::Wormhole;
use super::yarns::BuildOrder;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Router, Schedule, moves_to_reach, spread};
use crate::nanobots::planners::common::support::SupportLevels;
use crate::nanobots::{Matrix, Offset, Region, Voxel};
use remover::Remover;
use shard_queue::ShardQueue;

/// How many of a layer's nearest voxels a bot tries before it gives up on the shard.
const VOXELS_TO_TRY: usize = 2;
/// How many other shards a blocked bot looks at in one turn.
const SHARDS_TO_TRY: usize = 4;
/// A bot that helps in another shard stays for this many steps, so that it does not spend them all flying to and fro.
const MIN_HELPING_STEPS: u32 = 24;

/// A voxel's shard, and the layer that it is built with. For a yarn's voxel, that is the hanging part's layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Assignment {
    pub shard: u8,
    pub layer: u8,
}

pub const UNASSIGNED: Assignment = Assignment { shard: u8::MAX, layer: 0 };

struct ShardBot {
    number: u8,
    own_shard: u8,
    current_shard: u8,
    /// The step at which it stops helping and looks at its own shard again.
    returns_at: u32,
    /// The step at which it next looks for work.
    turn: u32,
}

pub struct VoxelScheduler<'a> {
    remover: Remover<'a>,
    shards: Vec<ShardQueue>,
}

impl<'a> VoxelScheduler<'a> {
    pub fn new(
        model: &Matrix,
        order: BuildOrder,
        assignments: Grid<Assignment>,
        shard_count: u8,
        router: &'a mut Router,
    ) -> Self {
        let mut shards: Vec<ShardQueue> = (0..shard_count).map(ShardQueue::new).collect();
        let mut remaining = vec![0; shards.len()];
        for voxel in model.voxels() {
            let Assignment { shard, layer } = assignments[voxel];
            shards[usize::from(shard)].push(voxel, layer.into());
            remaining[usize::from(shard)] += 1;
        }
        let (schedule, support) = (Schedule::new(model), SupportLevels::new(order.levels.cells));
        Self { remover: Remover { schedule, router, support, assignments, remaining }, shards }
    }

    /// Removes the whole model, wormholes first. Returns the schedule and each shard's bot.
    /// `should_stop` is called with the number of voxels left.
    pub fn run(
        mut self,
        wormholes: &[Wormhole],
        rng: &mut Rng,
        should_stop: &mut dyn FnMut(u32) -> bool,
    ) -> Option<(Schedule, Vec<u8>)> {
        let starts = self.start_positions(wormholes);
        let numbers = spread(&mut self.remover.schedule, self.remover.router, rng, &starts)?;
        for &voxel in wormholes.iter().flat_map(|wormhole| &wormhole.passage) {
            let owner = numbers.get(usize::from(self.remover.assignments[voxel].shard)).copied();
            self.remover.fly_and_remove(owner, voxel)?;
        }
        let bot = |(shard, &number)| ShardBot {
            number,
            own_shard: shard,
            current_shard: shard,
            returns_at: 0,
            turn: self.remover.schedule.bot(number).free_at,
        };
        let mut bots: Vec<ShardBot> = (0..).zip(&numbers).map(bot).collect();
        let (mut turns, mut idle_turns) = (0u32, 0);
        while self.remover.remaining.iter().any(|&count| count > 0) {
            let bot = bots.iter_mut().min_by_key(|bot| bot.turn)?;
            idle_turns = if self.take_turn(bot) { 0 } else { idle_turns + 1 };
            bot.turn = (bot.turn + 1).max(self.remover.schedule.bot(bot.number).free_at);
            if idle_turns > 6 * numbers.len() {
                self.break_deadlock()?;
                idle_turns = 0;
            }
            if turns % 128 == 0 && should_stop(self.remover.remaining.iter().sum()) {
                return None;
            }
            turns += 1;
        }
        Some((self.remover.schedule, numbers))
    }

    /// Each shard's bot starts above its first voxel. If the cube is too small for all, the last shards get no bot.
    fn start_positions(&self, wormholes: &[Wormhole]) -> Vec<Voxel> {
        let (occupancy, assignments) = (&self.remover.schedule.occupancy, &self.remover.assignments);
        let mut starts: Vec<Voxel> = Vec::new();
        for (shard, ShardQueue { layers, .. }) in (0..).zip(&self.shards) {
            let mouth =
                wormholes.iter().map(|wormhole| wormhole.passage[0]).find(|&mouth| assignments[mouth].shard == shard);
            let top = layers.last().map(|layer| layer[layer.len() / 2]);
            let first = mouth.or(top).unwrap_or(Voxel::ORIGIN);
            let column =
                (0..).map(|rise| first + Offset::new(0, rise, 0)).take_while(|&voxel| occupancy.contains(voxel));
            let mut places = column.flat_map(|voxel| occupancy.work_positions(Region::at(voxel), voxel));
            match places.find(|place| !starts.contains(place)).filter(|_| self.shards.len() > 1) {
                Some(place) => starts.push(place),
                None => break,
            }
        }
        if starts.is_empty() { vec![Voxel::ORIGIN] } else { starts }
    }

    /// Works from one position, in the bot's own shard or else in another. Returns false if it found nothing to do.
    fn take_turn(&mut self, bot: &mut ShardBot) -> bool {
        if bot.turn >= bot.returns_at {
            bot.current_shard = bot.own_shard;
        }
        let position = self.remover.schedule.bot(bot.number).position;
        if self.work_in(bot.current_shard, bot)
            || (bot.current_shard != bot.own_shard && self.work_in(bot.own_shard, bot))
        {
            return true;
        }
        // Prefer large, high and near shards. The highest layers block all the others.
        let priority = |shard: u8| {
            let (layers, remaining) =
                (&self.shards[usize::from(shard)].layers, self.remover.remaining[usize::from(shard)]);
            let flight = moves_to_reach(position, *layers.iter().rev().flatten().next()?);
            Some((remaining as i32 / 16 + layers.len() as i32 - 2 * flight as i32, shard))
        };
        let open = (0..self.shards.len() as u8).filter(|&shard| self.may_have_work(shard, bot.turn));
        let mut others: Vec<(i32, u8)> = open.filter_map(priority).collect();
        others.sort_unstable();
        others.iter().rev().take(SHARDS_TO_TRY).any(|&(_, shard)| self.work_in(shard, bot))
    }

    fn may_have_work(&self, shard: u8, now: u32) -> bool {
        self.remover.remaining[usize::from(shard)] > 0 && self.shards[usize::from(shard)].blocked_until <= now
    }

    fn work_in(&mut self, shard: u8, bot: &mut ShardBot) -> bool {
        if !self.may_have_work(shard, bot.turn) {
            return false;
        }
        let (queue, mut tried) = (&mut self.shards[usize::from(shard)], Vec::new());
        while tried.len() < VOXELS_TO_TRY {
            let Some(target) = queue.nearest_removable(&mut self.remover, bot.number, bot.turn, &tried) else { break };
            if self.remover.work_at(bot.number, target) {
                if std::mem::replace(&mut bot.current_shard, shard) != shard {
                    bot.returns_at = self.remover.schedule.bot(bot.number).free_at + MIN_HELPING_STEPS;
                }
                queue.route_failures = 0;
                return true;
            }
            tried.push(target);
        }
        queue.back_off(bot.turn, !tried.is_empty());
        false
    }

    /// Called when every bot is blocked. The nearest bot removes the highest voxel that can go at all.
    fn break_deadlock(&mut self) -> Option<()> {
        let (Remover { schedule, support, assignments, .. }, shards) = (&mut self.remover, &self.shards);
        let layers = (0..shards.iter().map(|shard| shard.layers.len()).max()?).rev();
        let mut voxels =
            layers.flat_map(|layer| shards.iter().filter_map(move |shard| shard.layers.get(layer)).flatten());
        let &voxel = voxels.find(|&&voxel| {
            assignments[voxel] != UNASSIGNED
                && schedule.occupancy.is_exposed(Region::at(voxel))
                && support.try_detach(&assignments.layout, assignments.layout.cell(voxel), usize::MAX)
        })?;
        self.remover.fly_and_remove(None, voxel)
    }
}
