//! Finds a bot the quickest way to one of a few neighbouring places.

use super::{Airspace, Hop, Site, Worker};
use crate::nanobots::planners::grid::{FACES, Grid};
use crate::nanobots::{Offset, Voxel};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const LONG: i32 = 15;
const SHORT: i32 = 5;
/// How many places beyond the straight way the search over whole moves may try.
const DETOURS: u32 = 24;

/// For each distance along one axis: the straight moves that it takes, and in the high byte whether the last of
/// them is short enough to share a bent move with another axis.
const AXIS_MOVES: [u16; 256] = {
    let mut table = [0; 256];
    let mut distance = 0u16;
    while distance < 256 {
        let fifths = distance.div_ceil(SHORT as u16);
        table[distance as usize] = fifths.div_ceil(3) | ((fifths % 3 == 1) as u16) << 8;
        distance += 1;
    }
    table
};

#[inline]
fn moves(Offset { x, y, z }: Offset, slack: u32) -> u32 {
    let along = |part: i32| AXIS_MOVES[(part.unsigned_abs().saturating_sub(slack) & 0xff) as usize];
    let sum = u32::from(along(x) + along(y) + along(z));
    (sum & 0xff) - (sum >> 9)
}

/// The fewest moves from one place to another with nothing in the way.
#[inline]
pub fn moves_between(from: Voxel, to: Voxel) -> u32 {
    moves(to - from, 0)
}

/// The fewest moves that bring `voxel` within reach, with nothing in the way.
#[inline]
pub fn moves_to_reach(from: Voxel, voxel: Voxel) -> u32 {
    moves(voxel - from, 1).max(u32::from((voxel - from).length() > 2))
}

/// Places at most one voxel from `centre` along each axis, the best first.
pub struct Goal<'a> {
    pub centre: Voxel,
    pub places: &'a [Voxel],
    /// Arriving before this step gains nothing.
    pub deadline: u32,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub hops: Vec<Hop>,
    pub end: Voxel,
    /// The first step that the bot has free there.
    pub arrival: u32,
}

#[derive(Clone, Copy)]
struct Node {
    place: Voxel,
    arrival: u32,
    parent: u32,
    hop: Hop,
}

pub struct Router {
    /// For each voxel, its entry in `nodes`. Stale values are told by the entry being another voxel's.
    entries: Grid<u32>,
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Router {
    pub fn new(resolution: i32) -> Self {
        Self { entries: Grid::new(resolution, 0), nodes: Vec::new(), queue: BinaryHeap::new() }
    }

    /// The quickest route that a short search finds, or else any that `patience` voxels of searching find.
    pub fn route(&mut self, site: &Site, bot: u8, goal: &Goal, patience: usize) -> Option<Route> {
        match self.search(&site.air, site.bot(bot), goal) {
            Ok(found) => found,
            Err(GaveUp) => self.crawl(site, goal.places, Sought::Only(bot), patience).map(|(_, route)| route),
        }
    }

    /// The bot that is closest to `places` through the air, with its route, leaving out those that stand at `shunned`.
    /// With patience enough, this fails only if no bot can get there.
    pub fn nearest_bot(
        &mut self,
        site: &Site,
        places: &[Voxel],
        shunned: &[Voxel],
        patience: usize,
    ) -> Option<(u8, Route)> {
        if let Some(bot) = places.iter().find_map(|&place| site.bot_at(place)) {
            let Worker { position, free_at, .. } = site.bot(bot);
            return Some((bot, Route { hops: Vec::new(), end: position, arrival: free_at }));
        }
        self.crawl(site, places, Sought::AnyBut(shunned), patience)
    }

    /// A* over whole moves. It tries only the lengths that line up with the goal or end at an obstacle.
    fn search(&mut self, air: &Airspace, bot: Worker, goal: &Goal) -> Result<Option<Route>, GaveUp> {
        if !goal.places.iter().any(|&place| place == bot.position || air.is_open(place)) {
            return Ok(None);
        }
        let slack = u32::from(goal.places != [goal.centre]);
        let bound = |node: &Node| node.arrival + moves(goal.centre - node.place, slack).max(1);
        let start =
            Node { place: bot.position, arrival: bot.free_at, parent: 0, hop: Hop::new(Offset::ZERO, Offset::ZERO) };
        self.restart();
        self.visit(start, bound(&start), 0);
        // The best last node so far, and its rank: how late it is, and then how good its place.
        let mut best = (goal.places.iter().position(|&place| place == bot.position))
            .map(|rank| ((bot.free_at.max(goal.deadline), rank), start));
        let mut budget = DETOURS + 2 * moves(goal.centre - bot.position, slack);
        while let Some(Reverse(key)) = self.queue.pop() {
            let (parent, earliest) = ((key & 0xff_ffff) as u32, (key >> 34) as u32);
            let node = self.nodes[parent as usize];
            if bound(&node) != earliest {
                continue;
            }
            if moves(goal.centre - node.place, slack) <= 1 {
                for (rank, &place) in goal.places.iter().enumerate() {
                    let beats = |arrival: u32| best.is_none_or(|(best, _)| (arrival.max(goal.deadline), rank) < best);
                    if beats(node.arrival + 1)
                        && let Some((hop, arrival)) = single_hop(air, node.place, node.arrival, place)
                        && beats(arrival)
                    {
                        best = Some(((arrival.max(goal.deadline), rank), Node { place, arrival, parent, hop }));
                    }
                }
            }
            let limit = best.map_or(u32::MAX, |((arrival, _), _)| arrival);
            if limit <= earliest.max(goal.deadline) {
                break;
            }
            if budget == 0 {
                return best.map(|(_, last)| Some(self.route_to(last))).ok_or(GaveUp);
            }
            budget -= 1;
            if node.arrival + 2 < limit {
                for_each_hop(air, node.place, node.arrival, goal.centre, |first, second, arrival| {
                    let next =
                        Node { place: node.place + first + second, arrival, parent, hop: Hop::new(first, second) };
                    if bound(&next) < limit {
                        self.visit(next, bound(&next), (goal.centre - next.place).length());
                    }
                });
            }
        }
        Ok(best.map(|(_, last)| self.route_to(last)))
    }

    fn restart(&mut self) {
        self.nodes.clear();
        self.queue.clear();
    }

    #[inline]
    fn visit(&mut self, node: Node, bound: u32, distance: i32) {
        let entry = &mut self.entries[node.place];
        match self.nodes.get_mut(*entry as usize).filter(|known| known.place == node.place) {
            Some(known) if known.arrival <= node.arrival => return,
            Some(known) => *known = node,
            None => {
                *entry = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        self.queue.push(Reverse(u64::from(bound) << 34 | (distance as u64) << 24 | u64::from(*entry)));
    }

    fn route_to(&self, last: Node) -> Route {
        let chain = std::iter::successors(Some(last), |node| Some(self.nodes[node.parent as usize]));
        let mut hops: Vec<Hop> = chain.map(|node| node.hop).take_while(|hop| hop.0.get() != Offset::ZERO).collect();
        hops.reverse();
        Route { hops, end: last.place, arrival: last.arrival }
    }

    /// Searches a voxel at a time, from `places` to a bot, and joins the steps into moves.
    fn crawl(&mut self, site: &Site, places: &[Voxel], sought: Sought, patience: usize) -> Option<(u8, Route)> {
        let air = &site.air;
        let (aim, shunned) = match sought {
            Sought::Only(bot) => (Some(site.bot(bot).position), [].as_slice()),
            Sought::AnyBut(shunned) => (None, shunned),
        };
        let hop = Hop::new(Offset::ZERO, Offset::ZERO);
        let enter = |router: &mut Self, place: Voxel, length: u32, parent: u32| {
            let entry = router.entries[place] as usize;
            if router.nodes.get(entry).is_none_or(|known| known.place != place) {
                let bound = length + aim.map_or(0, |aim| 3 * (aim - place).length() as u32);
                router.visit(Node { place, arrival: length, parent, hop }, bound, 0);
            }
        };
        self.restart();
        places.iter().filter(|&&place| air.is_open(place)).for_each(|&place| enter(self, place, 0, 0));
        while let Some(Reverse(key)) = self.queue.pop().filter(|_| self.nodes.len() < patience) {
            let entry = (key & 0xff_ffff) as u32;
            let node = self.nodes[entry as usize];
            for next in FACES.map(|face| node.place + face) {
                if air.is_open(next) {
                    enter(self, next, node.arrival + 1, entry);
                } else if aim.is_none_or(|aim| aim == next)
                    && !shunned.contains(&next)
                    && air.is_parked(air.layout().cell(next))
                {
                    let bot = site.bot_at(next)?;
                    let back = |node: &Node| (node.arrival > 0).then(|| self.nodes[node.parent as usize]);
                    let path: Vec<Voxel> = std::iter::successors(Some(node), back).map(|node| node.place).collect();
                    return Some((bot, follow(air, site.bot(bot), &path)?));
                }
            }
        }
        None
    }
}

struct GaveUp;

#[derive(Clone, Copy)]
enum Sought<'a> {
    Only(u8),
    AnyBut(&'a [Voxel]),
}

/// Covers as much of `path` with each move as one move can.
fn follow(air: &Airspace, bot: Worker, mut path: &[Voxel]) -> Option<Route> {
    let mut route = Route { hops: Vec::new(), end: bot.position, arrival: bot.free_at };
    while !path.is_empty() {
        let mut ahead = path.iter().enumerate().take(2 * LONG as usize).rev();
        let (index, (hop, arrival)) =
            ahead.find_map(|(index, &place)| Some((index, single_hop(air, route.end, route.arrival, place)?)))?;
        route.hops.push(hop);
        (route.end, route.arrival, path) = (path[index], arrival, &path[index + 1..]);
    }
    Some(route)
}

/// The first step from `ready` on at which the straight `leg` from `start` is clear.
#[inline]
fn clear_at(air: &Airspace, start: Voxel, leg: Offset, ready: u32) -> Option<u32> {
    let (start, stride) = (air.layout().cell(start), air.layout().stride(leg.signum()));
    (1..=leg.length() as isize)
        .try_fold(ready, |step, along| Some(step.max(air.opens_at(start.wrapping_add_signed(along * stride))?)))
}

/// One move from `from` to `to`, and the first step that the bot has free after it.
#[inline]
fn single_hop(air: &Airspace, from: Voxel, ready: u32, to: Voxel) -> Option<(Hop, u32)> {
    let whole = to - from;
    let first = match whole.signum().length() {
        1 if whole.length() <= LONG => {
            return Some((Hop::new(whole, Offset::ZERO), clear_at(air, from, whole, ready)? + 1));
        }
        2 if whole.x.abs().max(whole.y.abs()).max(whole.z.abs()) <= SHORT => {
            if whole.x == 0 {
                Offset::new(0, whole.y, 0)
            } else {
                Offset::new(whole.x, 0, 0)
            }
        }
        _ => return None,
    };
    let second = to - (from + first);
    let bent = |(first, second): (Offset, Offset)| {
        Some((Hop::new(first, second), clear_at(air, from + first, second, clear_at(air, from, first, ready)?)? + 1))
    };
    [(first, second), (second, first)].into_iter().filter_map(bent).min_by_key(|&(_, arrival)| arrival)
}

/// Offers the legs and the arrival of each move from `from` that is worth trying on the way to `aim`.
#[inline]
fn for_each_hop(air: &Airspace, from: Voxel, ready: u32, aim: Voxel, mut offer: impl FnMut(Offset, Offset, u32)) {
    let to_aim = aim - from;
    let along = |way: Offset| way.x * to_aim.x + way.y * to_aim.y + way.z * to_aim.z;
    // Walks a ray, giving each length, its step, and whether it is the last.
    let ray = |start: Voxel, way: Offset, reach: i32, ready: u32| {
        let (mut cell, stride) = (air.layout().cell(start + way), air.layout().stride(way));
        let (mut length, mut next) = (0, air.opens_at(cell).map(|step| step.max(ready)));
        std::iter::from_fn(move || {
            let step = next?;
            length += 1;
            cell = cell.wrapping_add_signed(stride);
            next = air.opens_at(cell).map(|later| later.max(step)).filter(|_| length < reach);
            Some((length, step, next != Some(step)))
        })
    };
    for way in FACES {
        for (length, step, is_last) in ray(from, way, LONG, ready) {
            let is_aligned = (length - along(way)).abs() <= 1;
            if is_last || is_aligned || length == 1 || length % SHORT == 0 {
                offer(way * length, Offset::ZERO, step + 1);
            }
            if length > SHORT || !(is_last || is_aligned || length <= 2 || length == SHORT) {
                continue;
            }
            for turn in FACES.into_iter().filter(|&turn| turn != way && turn != way * -1) {
                // A move that heads away on both legs is seldom of use.
                if along(way) < 0 && along(turn) < 0 && length > 1 {
                    continue;
                }
                for (second, step, is_last) in ray(from + way * length, turn, SHORT, step) {
                    if is_last || (second - along(turn)).abs() <= 1 {
                        offer(way * length, turn * second, step + 1);
                    }
                }
            }
        }
    }
}
