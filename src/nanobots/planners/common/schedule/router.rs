//! Pathfinding. A short A* search over whole moves finds quick routes, and a voxel-by-voxel search takes over in tight
//! spaces. Routes avoid matter and parked bots, and wait for earlier claims.

use super::moves::{for_each_hop, single_hop};
use super::{BotState, FlightSearch, Hop, Occupancy, Schedule};
use crate::nanobots::command::LONG_REACH;
use crate::nanobots::distance::{fewest_moves, moves_between};
use crate::nanobots::geometry::FACES;
use crate::nanobots::planners::common::sparse_grid::SparseGrid;
use crate::nanobots::{Offset, Region, Voxel};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many nodes A* may expand beyond twice the unobstructed number of moves.
const EXTRA_EXPANSIONS: u32 = 24;
/// [`Router::route_by`] tries this many places, and flights of up to this many moves more than in empty space.
const PLACES_TO_TRY: usize = 4;
const MAX_DETOUR: u32 = 2;
/// It stops once the flights that it has tried have this many moves in all, since long ones take long to rule out.
const MOVES_TO_TRY: u32 = 30;
const EXIT_NODE_LIMIT: usize = 1500;

/// Acceptable destinations, best first. Each is at most one voxel from `centre` along each axis.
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
    /// The first step at which the bot is free at `end`.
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
    /// Each voxel's index in `nodes`. It is never cleared: an index is stale if that node is for another voxel.
    entries: SparseGrid<u32>,
    nodes: Vec<Node>,
    /// Each key packs a lower bound on the arrival (bits 34 up), a tie-breaking distance (24 up) and a node's index.
    queue: BinaryHeap<Reverse<u64>>,
    pub flights: FlightSearch,
    /// Whether a search for any bot heads for the nearest, so as not to fill the open air.
    has_heading: bool,
}

impl Router {
    pub fn new(resolution: i32) -> Self {
        let (entries, flights) = (SparseGrid::new(resolution, 0), FlightSearch::new(resolution));
        Self { entries, nodes: Vec::new(), queue: BinaryHeap::new(), flights, has_heading: true }
    }

    /// A router whose [`Self::nearest_bot`] is exact but can be slow. Worms' released traces depend on it.
    pub fn breadth_first(resolution: i32) -> Self {
        Self { has_heading: false, ..Self::new(resolution) }
    }

    /// A route that arrives by `step` at one of the first few `places` that are near enough, with few detours. This is
    /// much quicker than [`Self::route`], but may miss one.
    pub fn route_by(&mut self, schedule: &Schedule, bot: u8, places: &[Voxel], step: u32) -> Option<Route> {
        let (BotState { position, free_at, .. }, occupancy) = (schedule.bot(bot), &schedule.occupancy);
        let is_clear = |cell: usize, left: u32| occupancy.opens_at(cell).is_some_and(|opens| opens + left <= step);
        let is_free = |&&place: &&Voxel| place == position || is_clear(occupancy.layout().cell(place), 1);
        let available = step.checked_sub(free_at)?;
        let mut budget = MOVES_TO_TRY;
        let mut can_afford = |moves: u32| {
            let had = budget;
            budget = had.saturating_sub(moves);
            had > 0
        };
        let end = (0..=MAX_DETOUR).find_map(|detour| {
            let flights = places.iter().filter(is_free).map(|&place| (place, moves_between(position, place) + detour));
            let mut flights = flights.filter(|&(_, moves)| moves <= available).take(PLACES_TO_TRY);
            flights.find(|&(place, moves)| {
                can_afford(moves) && self.flights.find([position, place], moves, 2 + 2 * moves, &is_clear)
            })
        })?;
        let hops = self.flights.hops.clone();
        let after = |(place, ready): (Voxel, u32), hop: &Hop| {
            let (legs, end) = hop.path(place);
            (end, legs.iter().map(|&leg| occupancy.all_free_at(leg)).fold(ready, u32::max) + 1)
        };
        Some(Route { end: end.0, arrival: hops.iter().fold((position, free_at), after).1, hops })
    }

    /// The quickest route that A* finds. If that gives up, any route that a search of `node_limit` voxels finds.
    pub fn route(&mut self, schedule: &Schedule, bot: u8, goal: &Goal, node_limit: usize) -> Option<Route> {
        match self.search_moves(&schedule.occupancy, schedule.bot(bot), goal) {
            Ok(found) => found,
            Err(GaveUp) => {
                self.search_voxels(schedule, goal.places, BotFilter::Only(bot), node_limit).map(|(_, route)| route)
            }
        }
    }

    /// A bot with a short path to `places`, and its route. Skips bots that stand at `excluded`. With no
    /// `node_limit`, it fails only if no bot can get there.
    pub fn nearest_bot(
        &mut self,
        schedule: &Schedule,
        places: &[Voxel],
        excluded: &[Voxel],
        node_limit: usize,
    ) -> Option<(u8, Route)> {
        if let Some(bot) = places.iter().find_map(|&place| schedule.bot_at(place)) {
            let BotState { position, free_at, .. } = schedule.bot(bot);
            return Some((bot, Route { hops: Vec::new(), end: position, arrival: free_at }));
        }
        self.search_voxels(schedule, places, BotFilter::AnyBut(excluded), node_limit)
    }

    /// A route out of `region`, by the nearest face that the bot can get through, to a place in none of `avoided`.
    pub fn route_out(&mut self, schedule: &Schedule, bot: u8, region: Region, avoided: &[Region]) -> Option<Route> {
        let position = schedule.bot(bot).position;
        let mut exits = FACES.map(|direction| region.beyond(direction).nearest(position));
        exits.sort_by_key(|&exit| (exit - position).length());
        exits.into_iter().filter(|&exit| schedule.occupancy.contains(exit)).find_map(|exit| {
            let places = [exit].into_iter().chain(schedule.occupancy.work_positions(region, exit));
            let places: Vec<Voxel> =
                places.filter(|&place| !avoided.iter().any(|other| other.contains(place))).collect();
            self.route(schedule, bot, &Goal { centre: exit, places: &places, deadline: 0 }, EXIT_NODE_LIMIT)
        })
    }

    /// A* over whole moves. It tries only the lengths that line up with the goal or end at an obstacle.
    fn search_moves(&mut self, occupancy: &Occupancy, bot: BotState, goal: &Goal) -> Result<Option<Route>, GaveUp> {
        if !goal.places.iter().any(|&place| place == bot.position || occupancy.is_open(place)) {
            return Ok(None);
        }
        let slack = u32::from(goal.places != [goal.centre]);
        let bound = |node: &Node| node.arrival + fewest_moves(goal.centre - node.place, slack).max(1);
        let start =
            Node { place: bot.position, arrival: bot.free_at, parent: 0, hop: Hop::new(Offset::ZERO, Offset::ZERO) };
        self.restart();
        self.visit(start, bound(&start), 0);
        // The best final node so far, ranked by arrival step and then by the goal's order of places.
        let mut best = (goal.places.iter().position(|&place| place == bot.position))
            .map(|rank| ((bot.free_at.max(goal.deadline), rank), start));
        let mut budget = EXTRA_EXPANSIONS + 2 * fewest_moves(goal.centre - bot.position, slack);
        while let Some(Reverse(key)) = self.queue.pop() {
            let (parent, earliest) = ((key & 0xff_ffff) as u32, (key >> 34) as u32);
            let node = self.nodes[parent as usize];
            if bound(&node) != earliest {
                continue;
            }
            if fewest_moves(goal.centre - node.place, slack) <= 1 {
                for (rank, &place) in goal.places.iter().enumerate() {
                    let beats = |arrival: u32| best.is_none_or(|(best, _)| (arrival.max(goal.deadline), rank) < best);
                    if beats(node.arrival + 1)
                        && let Some((hop, arrival)) = single_hop(occupancy, node.place, node.arrival, place)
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
                for_each_hop(occupancy, node.place, node.arrival, goal.centre, |first, second, arrival| {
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

    /// Searches one voxel at a time from `places` back to a bot, then joins the path into moves.
    fn search_voxels(
        &mut self,
        schedule: &Schedule,
        places: &[Voxel],
        filter: BotFilter,
        node_limit: usize,
    ) -> Option<(u8, Route)> {
        let occupancy = &schedule.occupancy;
        let (aim, excluded) = match filter {
            BotFilter::Only(bot) => (Some(schedule.bot(bot).position), [].as_slice()),
            BotFilter::AnyBut(excluded) => (None, excluded),
        };
        let heading = aim.or_else(|| {
            let first = *places.first().filter(|_| self.has_heading)?;
            let bots = schedule.log.alive().map(|bot| schedule.bot(bot).position);
            bots.filter(|place| !excluded.contains(place)).min_by_key(|&place| (place - first).length())
        });
        let hop = Hop::new(Offset::ZERO, Offset::ZERO);
        let enter = |router: &mut Self, place: Voxel, length: u32, parent: u32| {
            let entry = router.entries[place] as usize;
            if router.nodes.get(entry).is_none_or(|known| known.place != place) {
                let bound = length + heading.map_or(0, |heading| 3 * (heading - place).length() as u32);
                router.visit(Node { place, arrival: length, parent, hop }, bound, 0);
            }
        };
        self.restart();
        places.iter().filter(|&&place| occupancy.is_open(place)).for_each(|&place| enter(self, place, 0, 0));
        while let Some(Reverse(key)) = self.queue.pop().filter(|_| self.nodes.len() < node_limit) {
            let entry = (key & 0xff_ffff) as u32;
            let node = self.nodes[entry as usize];
            for next in FACES.map(|face| node.place + face) {
                if occupancy.is_open(next) {
                    enter(self, next, node.arrival + 1, entry);
                } else if aim.is_none_or(|aim| aim == next)
                    && !excluded.contains(&next)
                    && occupancy.is_parked(occupancy.layout().cell(next))
                {
                    let bot = schedule.bot_at(next)?;
                    let back = |node: &Node| (node.arrival > 0).then(|| self.nodes[node.parent as usize]);
                    let path: Vec<Voxel> = std::iter::successors(Some(node), back).map(|node| node.place).collect();
                    return Some((bot, follow(occupancy, schedule.bot(bot), &path)?));
                }
            }
        }
        None
    }
}

struct GaveUp;

#[derive(Clone, Copy)]
enum BotFilter<'a> {
    Only(u8),
    AnyBut(&'a [Voxel]),
}

/// Turns a path of voxels into moves, greedily taking the longest move each time.
fn follow(occupancy: &Occupancy, bot: BotState, mut path: &[Voxel]) -> Option<Route> {
    let mut route = Route { hops: Vec::new(), end: bot.position, arrival: bot.free_at };
    while !path.is_empty() {
        let mut ahead = path.iter().enumerate().take(2 * LONG_REACH as usize).rev();
        let (index, (hop, arrival)) =
            ahead.find_map(|(index, &place)| Some((index, single_hop(occupancy, route.end, route.arrival, place)?)))?;
        route.hops.push(hop);
        (route.end, route.arrival, path) = (path[index], arrival, &path[index + 1..]);
    }
    Some(route)
}
