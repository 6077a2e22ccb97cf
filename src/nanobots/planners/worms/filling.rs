//! Filling, planned backwards: each bot peels its shard from the top down, taking all that it can from each stand.
//!
//! A voxel goes only if a bot can reach it and all else stays grounded. Run forwards, no fill is ever ungrounded,
//! and none cuts off a bot or an unfilled voxel.

use super::wormholes::Wormhole;
use super::yarns::Growth;
use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::planners::common::footing::Footing;
use crate::nanobots::planners::common::grid::Grid;
use crate::nanobots::planners::common::site::{Goal, Router, Site, moves_to_reach, spread};
use crate::nanobots::{Matrix, Offset, Region, Voxel};

/// A bot works on this many layers at once, which is as many as it can reach.
const BAND: u8 = 3;
/// No voxel is given a new support so that another can go: the layers and yarns decide what leans on what.
const NO_RESUPPORTS: usize = 0;
const ROUTE_PATIENCE: usize = 1500;
/// How many of a layer's nearest voxels a bot tries before it counts as blocked.
const TRIES: usize = 2;
/// The pause before a shard is tried again doubles with each dead end, this many times.
const MOST_DOUBLINGS: u32 = 6;
/// How many other shards a blocked bot looks at in one turn.
const SHARDS_TO_TRY: usize = 4;
/// A helper stays away from its own shard for this many steps, so as not to spend them all in flight.
const STINT: u32 = 24;

/// Whose a voxel is, and with which layer it is built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Duty {
    pub shard: u8,
    pub layer: u8,
}

pub const NO_DUTY: Duty = Duty { shard: u8::MAX, layer: 0 };

/// A shard's voxels by the layer that they are built with. The last list is the one in hand.
type Layers = Vec<Vec<Voxel>>;

struct Hand {
    bot: u8,
    own: u8,
    /// The shard that it is working on.
    shard: u8,
    /// The step at which a helper looks at its own shard again.
    returns_at: u32,
    /// The step at which it is next asked what it will do.
    turn: u32,
}

pub struct Peeler<'a> {
    site: Site,
    router: &'a mut Router,
    footing: Footing,
    duties: Grid<Duty>,
    shards: Vec<Layers>,
    /// For each shard, the voxels left in it.
    loads: Vec<u32>,
    /// For each shard, the step before which it is no use looking for work there.
    blocked_until: Vec<u32>,
    /// For each shard, how many bots in a row found no route to its work. Failed searches are the dearest.
    dead_ends: Vec<u32>,
}

impl<'a> Peeler<'a> {
    pub fn new(model: &Matrix, growth: Growth, duties: Grid<Duty>, count: u8, router: &'a mut Router) -> Self {
        let (mut shards, mut loads) = (vec![Layers::new(); count.into()], vec![0; count.into()]);
        for voxel in model.voxels() {
            let (shard, layer) = (usize::from(duties[voxel].shard), usize::from(duties[voxel].layer));
            let layers = &mut shards[shard];
            layers.resize(layers.len().max(layer + 1), Vec::new());
            layers[layer].push(voxel);
            loads[shard] += 1;
        }
        let (footing, blocked_until) = (Footing::new(growth.levels.cells), vec![0; count.into()]);
        Self {
            site: Site::new(model),
            router,
            footing,
            duties,
            shards,
            loads,
            dead_ends: blocked_until.clone(),
            blocked_until,
        }
    }

    /// Takes the whole model away, and gives the site with the bot that each shard belongs to.
    /// `should_stop` hears how many voxels are left.
    pub fn run(
        mut self,
        wormholes: &[Wormhole],
        chance: &mut Chance,
        should_stop: &mut dyn FnMut(u32) -> bool,
    ) -> Option<(Site, Vec<u8>)> {
        let posts = self.posts(wormholes);
        let bots = spread(&mut self.site, self.router, chance, &posts)?;
        for &voxel in wormholes.iter().flat_map(|wormhole| &wormhole.passage) {
            self.fetch(bots.get(usize::from(self.duties[voxel].shard)).copied(), voxel)?;
        }
        let hand = |(own, &bot)| Hand { bot, own, shard: own, returns_at: 0, turn: self.site.bot(bot).free_at };
        let mut hands: Vec<Hand> = (0..).zip(&bots).map(hand).collect();
        let (mut turns, mut idle_turns) = (0u32, 0);
        while self.loads.iter().any(|&load| load > 0) {
            let hand = hands.iter_mut().min_by_key(|hand| hand.turn)?;
            idle_turns = if self.take_turn(hand) { 0 } else { idle_turns + 1 };
            hand.turn = (hand.turn + 1).max(self.site.bot(hand.bot).free_at);
            if idle_turns > 6 * bots.len() {
                self.break_deadlock()?;
                idle_turns = 0;
            }
            if turns % 128 == 0 && should_stop(self.loads.iter().sum()) {
                return None;
            }
            turns += 1;
        }
        Some((self.site, bots))
    }

    /// Where each shard's bot starts: over its first voxel. In a cube too small for all, the last get no place.
    fn posts(&self, wormholes: &[Wormhole]) -> Vec<Voxel> {
        let mut posts: Vec<Voxel> = Vec::new();
        for (shard, layers) in (0..).zip(&self.shards) {
            let mouth =
                wormholes.iter().map(|wormhole| wormhole.passage[0]).find(|&mouth| self.duties[mouth].shard == shard);
            let top = layers.last().map(|layer| layer[layer.len() / 2]);
            let first = mouth.or(top).unwrap_or(Voxel::ORIGIN);
            let column =
                (0..).map(|rise| first + Offset::new(0, rise, 0)).take_while(|&voxel| self.site.air.contains(voxel));
            let mut places = column.flat_map(|voxel| self.site.air.stands(Region::at(voxel), voxel));
            match places.find(|place| !posts.contains(place)).filter(|_| self.shards.len() > 1) {
                Some(place) => posts.push(place),
                None => break,
            }
        }
        if posts.is_empty() { vec![Voxel::ORIGIN] } else { posts }
    }

    /// Works from one stand, in its own shard or else in another's. Gives whether it found anything to do.
    fn take_turn(&mut self, hand: &mut Hand) -> bool {
        if hand.turn >= hand.returns_at {
            hand.shard = hand.own;
        }
        let position = self.site.bot(hand.bot).position;
        if self.work_in(hand.shard, hand) || (hand.shard != hand.own && self.work_in(hand.own, hand)) {
            return true;
        }
        // The highest layers hold up all others, but a long flight has its price.
        let urgency = |shard: u8| {
            let layers = &self.shards[usize::from(shard)];
            let flight = moves_to_reach(position, *layers.iter().rev().flatten().next()?);
            Some((self.loads[usize::from(shard)] as i32 / 16 + layers.len() as i32 - 2 * flight as i32, shard))
        };
        let open = (0..self.shards.len() as u8)
            .filter(|&shard| self.loads[usize::from(shard)] > 0 && self.blocked_until[usize::from(shard)] <= hand.turn);
        let mut others: Vec<(i32, u8)> = open.filter_map(urgency).collect();
        others.sort_unstable();
        others.iter().rev().take(SHARDS_TO_TRY).any(|&(_, shard)| self.work_in(shard, hand))
    }

    fn work_in(&mut self, shard: u8, hand: &mut Hand) -> bool {
        let index = usize::from(shard);
        if self.loads[index] == 0 || hand.turn < self.blocked_until[index] {
            return false;
        }
        let mut tried = Vec::new();
        while tried.len() < TRIES {
            let Some(target) = self.nearest_loose(shard, hand, &tried) else { break };
            if self.work_at(hand.bot, target) {
                if std::mem::replace(&mut hand.shard, shard) != shard {
                    hand.returns_at = self.site.bot(hand.bot).free_at + STINT;
                }
                self.dead_ends[index] = 0;
                return true;
            }
            tried.push(target);
        }
        self.dead_ends[index] += u32::from(!tried.is_empty());
        self.blocked_until[index] = hand.turn + (1 << self.dead_ends[index].clamp(1, MOST_DOUBLINGS));
        false
    }

    /// The voxel of the shard's highest layer that the bot could take soonest.
    fn nearest_loose(&mut self, shard: u8, hand: &Hand, except: &[Voxel]) -> Option<Voxel> {
        let Self { site, footing, duties, shards, .. } = self;
        let (layers, position) = (&mut shards[usize::from(shard)], site.bot(hand.bot).position);
        let top = Duty { shard, layer: layers.len().checked_sub(1)? as u8 };
        let mut best: Option<(u32, Voxel)> = None;
        let mut weigh = |best: &mut Option<(u32, Voxel)>, voxel: Voxel| {
            let way = voxel - position;
            let delay = site.air.free_at(voxel).saturating_sub(hand.turn + 1).min(1000);
            let cost = (way.x * way.x + way.y * way.y + way.z * way.z) as u32 + 8 * delay * delay.min(8);
            if best.is_none_or(|(least, _)| cost < least)
                && !except.contains(&voxel)
                && site.air.stands(Region::at(voxel), voxel).any(|place| place == position || site.air.is_open(place))
                && footing.loosen(&duties.layout, duties.layout.cell(voxel), NO_RESUPPORTS)
            {
                *best = Some((cost, voxel));
            }
        };
        let layer = layers.last_mut()?;
        // A look around saves going through a long list.
        if layer.len() > 64 {
            let corner = |reach: i32| Voxel { y: top.layer.into(), ..position + Offset::new(reach, 0, reach) };
            let nearby = Region::between(corner(-3), corner(3)).voxels();
            nearby
                .filter(|&voxel| site.air.contains(voxel) && duties[voxel] == top)
                .for_each(|voxel| weigh(&mut best, voxel));
        }
        if best.is_none() {
            layer.retain(|&voxel| duties[voxel] == top);
            layer.iter().for_each(|&voxel| weigh(&mut best, voxel));
        }
        if layer.is_empty() {
            layers.pop();
            return self.nearest_loose(shard, hand, except);
        }
        best.map(|(_, voxel)| voxel)
    }

    /// Flies to the stand by `target` that has most work in reach, and does that work, whoever's it is.
    fn work_at(&mut self, bot: u8, target: Voxel) -> bool {
        let top = self.duties[target];
        let worth = |duties: &Grid<Duty>, voxel: Voxel| {
            let duty = duties[voxel];
            if duty == NO_DUTY || duty.layer + BAND <= top.layer {
                0
            } else {
                1 + 2 * i32::from(duty.layer >= top.layer)
            }
        };
        let mut stands: Vec<(i32, Voxel)> = (self.site.air.stands(Region::at(target), target))
            .map(|place| (-NEAR.iter().map(|&near| worth(&self.duties, place + near)).sum::<i32>(), place))
            .collect();
        stands.sort_by_key(|&(worth, _)| worth);
        let places: Vec<Voxel> = stands.iter().map(|&(_, place)| place).collect();
        let goal = Goal { centre: target, places: &places, deadline: self.site.bot(bot).free_at + 1 };
        let Some(route) = self.router.route(&self.site, bot, &goal, ROUTE_PATIENCE) else { return false };
        self.site.fly(bot, &route);
        let arrival = self.site.bot(bot).free_at;
        let mut reach: Vec<Voxel> =
            NEAR.iter().map(|&near| route.end + near).filter(|&voxel| worth(&self.duties, voxel) > 0).collect();
        loop {
            // The last to be built is the first to go.
            reach.sort_by_key(|&voxel| std::cmp::Reverse(self.footing.levels[self.duties.layout.cell(voxel)]));
            let count = reach.len();
            reach.retain(|&voxel| {
                let is_timely = self.site.air.free_at(voxel) <= self.site.bot(bot).free_at + 1;
                !((is_timely || voxel == target) && self.take(bot, voxel, NO_RESUPPORTS))
            });
            if reach.len() == count {
                return self.site.bot(bot).free_at > arrival;
            }
        }
    }

    /// Voids a voxel within the bot's reach, unless something would fall.
    fn take(&mut self, bot: u8, voxel: Voxel, resupports: usize) -> bool {
        let (layout, cell) = (self.duties.layout, self.duties.layout.cell(voxel));
        if !self.footing.loosen(&layout, cell, resupports) {
            return false;
        }
        let step = self.site.clear(Region::at(voxel), [bot; 8], 0, |_| false);
        if let Some(support) = self.footing.remove(&layout, cell) {
            self.site.air.hold(support, step);
        }
        self.loads[usize::from(std::mem::replace(&mut self.duties[voxel], NO_DUTY).shard)] -= 1;
        true
    }

    /// Has `owner` take one voxel, or the nearest bot if the owner cannot get there.
    fn fetch(&mut self, owner: Option<u8>, voxel: Voxel) -> Option<()> {
        let places: Vec<Voxel> = self.site.air.stands(Region::at(voxel), voxel).collect();
        let goal = Goal { centre: voxel, places: &places, deadline: 0 };
        let own = owner.and_then(|bot| Some((bot, self.router.route(&self.site, bot, &goal, ROUTE_PATIENCE)?)));
        let (bot, route) = own.or_else(|| self.router.nearest_bot(&self.site, &places, &[], usize::MAX))?;
        self.site.fly(bot, &route);
        self.take(bot, voxel, usize::MAX).then_some(())
    }

    /// When no bot can go on, the highest voxel that can go at all is taken by whichever bot can get to it.
    fn break_deadlock(&mut self) -> Option<()> {
        let Self { site, footing, duties, shards, .. } = self;
        let layers = (0..shards.iter().map(Vec::len).max()?).rev();
        let mut voxels = layers.flat_map(|layer| shards.iter().filter_map(move |layers| layers.get(layer)).flatten());
        let &voxel = voxels.find(|&&voxel| {
            duties[voxel] != NO_DUTY
                && site.air.is_exposed(Region::at(voxel))
                && footing.loosen(&duties.layout, duties.layout.cell(voxel), usize::MAX)
        })?;
        self.fetch(None, voxel)
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::{gallery, solid};
    use super::super::yarns::grow;
    use super::*;
    use crate::nanobots::floating_part;
    use crate::nanobots::planners::common::site::Deed;

    /// The voxels in the order of their going, with the number of moves.
    fn peel(model: &Matrix, shards: u8) -> (Vec<Voxel>, usize) {
        let (mut duties, mut router) = (Grid::new(model.resolution(), NO_DUTY), Router::new(model.resolution()));
        model.voxels().for_each(|voxel| duties[voxel] = Duty { shard: voxel.x as u8 % shards, layer: voxel.y as u8 });
        let peeler = Peeler::new(model, grow(model), duties, shards, &mut router);
        let deeds = peeler.run(&[], &mut Chance::new(0, 0), &mut |_| false).unwrap().0.log.deeds;
        let voxel =
            |&(_, deed): &(u32, Deed)| if let Deed::Work { extent, .. } = deed { Some(extent.get().min) } else { None };
        let voxels: Vec<Voxel> = deeds.iter().filter_map(voxel).collect();
        let moves = deeds.len() - voxels.len();
        (voxels, moves)
    }

    #[test]
    fn a_stand_serves_several_voxels() {
        let (voxels, moves) = peel(&solid(14, [1, 0, 1], [12, 11, 12]), 1);
        assert!(voxels.len() == 12 * 12 * 12 && 4 * moves < voxels.len(), "{moves}");
    }

    /// No voxel here is marked as a yarn's, so the top layer cannot go first and the bots are soon all blocked.
    #[test]
    fn a_deadlock_is_broken_and_nothing_ever_floats() {
        let mut model = gallery("chandelier");
        for voxel in peel(&model, 3).0 {
            model.set(voxel, false);
            assert_eq!(floating_part(&model).count(), 0);
        }
        assert_eq!(model.count(), 0);
    }
}
