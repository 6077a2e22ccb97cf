//! Schedules a graph's events from one of its ends. Their flights are routed again among the other bots. Where a bot is
//! in the way, another takes a different place or swaps roles with it.

use super::graph::{AFTER, BEFORE, END, FIRST_JOB, Graph, Kind, NONE, START};
use super::order::Rules;
use crate::nanobots::distance::moves_between;
use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::schedule::{Action, Goal, Router, Schedule};
use crate::nanobots::{Edit, Region, Voxel};
use std::cmp::Reverse;
use std::collections::VecDeque;

const ROUTE_NODE_LIMIT: usize = 1500;
const SWAP_NODE_LIMIT: usize = 30_000;
/// In a tight space, teammates can take each other's places this often.
const MAX_FLIGHTS_PER_VISIT: usize = 4;

/// A bot's next visit, and the moves that it is expected to take.
#[derive(Clone, Copy)]
struct Role {
    visit: u32,
    moves: u32,
}

pub struct Half<'a> {
    rules: &'a Rules,
    graph: &'a Graph,
    /// The end that it starts from.
    side: usize,
    pub schedule: Schedule,
    /// For each Work action of the schedule, its job.
    pub jobs: Vec<u32>,
    /// For each bot.
    roles: Vec<Role>,
    /// For each visit that is some bot's next, that bot.
    bots: Vec<u8>,
}

impl<'a> Half<'a> {
    pub fn new(rules: &'a Rules, graph: &'a Graph, side: usize, schedule: Schedule) -> Self {
        let mut half = Self {
            rules,
            graph,
            side,
            schedule,
            jobs: Vec::new(),
            roles: Vec::new(),
            bots: vec![0; graph.visits.len()],
        };
        half.roles.push(half.role_after([START, END][side]));
        half
    }

    /// Schedules an event whose bots' earlier events are done. Returns its step, which is `earliest` or later.
    pub fn add(&mut self, router: &mut Router, event: u32, earliest: u32) -> Option<u32> {
        let (graph, visits) = (self.graph, self.graph.visits_of(event));
        let mut arriving: Vec<u32> =
            visits.clone().filter(|&visit| graph.visit(visit).links[self.side] != NONE).collect();
        // The latest bot flies first, so that the others can use their spare steps to get around it.
        arriving.sort_by_key(|&visit| Reverse(self.due(visit)));
        let mut step = self.due(arriving[0]).max(earliest);
        let flights = MAX_FLIGHTS_PER_VISIT * arriving.len();
        let (mut waiting, mut placed) = (VecDeque::from(arriving), Vec::new());
        for _ in 0..flights {
            let Some(visit) = waiting.pop_front() else { break };
            let displaced = self.bring(router, visit, step, &placed)?;
            step = step.max(self.schedule.bot(self.bots[visit as usize]).free_at);
            waiting.extend(placed.extract_if(.., |&mut other| other == displaced));
            placed.push(visit);
        }
        waiting.is_empty().then_some(())?;
        let (main, bot) = (visits.start, self.bots[visits.start as usize]);
        match graph.kind(event) {
            Kind::Fork { side } if side == self.side => {
                let other = self.bots[main as usize + 1];
                let near = (self.schedule.bot(other).position - self.schedule.bot(bot).position).into();
                self.schedule.perform(Action::Fusion { bot, other, near });
            }
            Kind::Fork { .. } => self.split(main, bot)?,
            _ => self.work(router, event, earliest)?,
        }
        let onwards = 1 - self.side;
        for visit in visits.filter(|&visit| graph.visit(visit).links[onwards] != NONE) {
            self.assign(self.bots[visit as usize], self.role_after(visit));
        }
        Some(self.schedule.bot(bot).free_at - 1)
    }

    /// Flies the bots to where `other`'s are, which has all the other events. Returns each bot with its counterpart.
    pub fn meet(&mut self, router: &mut Router, other: &Self) -> Option<Vec<[u8; 2]>> {
        let visit_of = |theirs: u8| self.graph.visit(other.roles[usize::from(theirs)].visit).links[AFTER];
        let mut waiting: Vec<(u32, u8)> = other.schedule.log.alive().map(|theirs| (visit_of(theirs), theirs)).collect();
        let end = |&(visit, theirs): &(u32, u8)| self.due(visit) + other.schedule.bot(theirs).free_at;
        waiting.sort_by_key(|pair| Reverse(end(pair)));
        let (length, flights) = (end(waiting.first()?), MAX_FLIGHTS_PER_VISIT * waiting.len());
        let (mut waiting, mut placed) = (VecDeque::from(waiting), Vec::new());
        for _ in 0..flights {
            let Some((visit, theirs)) = waiting.pop_front() else { break };
            let (goal, bot) = (other.schedule.bot(theirs), self.bots[visit as usize]);
            let step = length - goal.free_at;
            if !self.fly_as_planned(router, bot, goal.position, step) {
                let taken: Vec<Voxel> = placed.iter().map(|&(_, theirs)| other.schedule.bot(theirs).position).collect();
                let goal = Goal { centre: goal.position, places: &[goal.position], deadline: step };
                let displaced = self.fly_any(router, bot, &goal, (&taken, &[]))?;
                waiting.extend(placed.extract_if(.., |&mut (other, _)| other == displaced));
            }
            placed.push((visit, theirs));
        }
        waiting.is_empty().then(|| placed.iter().map(|&(visit, theirs)| [self.bots[visit as usize], theirs]).collect())
    }

    fn role_after(&self, visit: u32) -> Role {
        let onwards = 1 - self.side;
        Role { visit: self.graph.visit(visit).links[onwards], moves: self.graph.flight(visit, onwards).moves }
    }

    fn assign(&mut self, bot: u8, role: Role) {
        (self.roles[usize::from(bot)], self.bots[role.visit as usize]) = (role, bot);
    }

    /// When the visit's bot would get there with no other in its way.
    fn due(&self, visit: u32) -> u32 {
        let bot = self.bots[visit as usize];
        self.schedule.bot(bot).free_at + self.roles[usize::from(bot)].moves
    }

    /// Flies a bot to where it can make the visit, by `step` if possible. The bots for the visits `placed` are there
    /// already. Returns the visit whose bot had to come instead, or [`NONE`].
    fn bring(&mut self, router: &mut Router, visit: u32, step: u32, placed: &[u32]) -> Option<u32> {
        let (planned, bot) = (self.graph.visit(visit), self.bots[visit as usize]);
        let taken: Vec<Voxel> =
            placed.iter().map(|&other| self.schedule.bot(self.bots[other as usize]).position).collect();
        let (centre, regions): (Voxel, &[Region]) = match (self.graph.kind(planned.event), taken.as_slice()) {
            (Kind::Job, _) => (planned.corner, &self.rules.job(planned.event).regions),
            (Kind::Fork { .. }, &[partner]) => (partner, &[]),
            _ => (planned.place, &[]),
        };
        let is_allowed = |place: Voxel| {
            let near = place - centre;
            near == near.signum() && near.length() <= 2 && !regions.iter().any(|region| region.contains(place))
        };
        if is_allowed(planned.place)
            && !taken.contains(&planned.place)
            && self.fly_as_planned(router, bot, planned.place, step)
        {
            return Some(NONE);
        }
        let is_usable = |&place: &Voxel| is_allowed(place) && self.schedule.occupancy.is_outside(place);
        let (mut places, occupied): (Vec<Voxel>, Vec<Voxel>) = NEAR
            .iter()
            .map(|&near| centre + near)
            .chain([centre])
            .filter(is_usable)
            .partition(|place| !taken.contains(place));
        let next =
            self.graph.visits.get(planned.links[1 - self.side] as usize).map_or(planned.place, |next| next.place);
        places.sort_by_key(|&place| (place != planned.place, moves_between(place, next)));
        self.fly_any(router, bot, &Goal { centre, places: &places, deadline: step }, (&taken, &occupied))
    }

    fn fly_as_planned(&mut self, router: &mut Router, bot: u8, place: Voxel, step: u32) -> bool {
        let (state, occupancy) = (self.schedule.bot(bot), &self.schedule.occupancy);
        let is_clear = |cell: usize, left: u32| occupancy.opens_at(cell).is_some_and(|opens| opens + left <= step);
        let planned = self.roles[usize::from(bot)].moves;
        let most = step.saturating_sub(state.free_at).min(planned + 1);
        let is_found = (planned.min(most)..=most)
            .any(|moves| router.flights.find([state.position, place], moves, 8 + 4 * moves, &is_clear));
        router.flights.hops.iter().for_each(|&hop| self.schedule.perform(Action::Move { bot, hop }));
        is_found
    }

    /// Flies `bot` to the goal. If it cannot get there, the nearest bot goes and they swap roles: preferably one that is
    /// not at `taken`, and at worst one at `occupied`. Returns the visit that `bot` is then to make, or [`NONE`].
    fn fly_any(
        &mut self,
        router: &mut Router,
        bot: u8,
        goal: &Goal,
        (taken, occupied): (&[Voxel], &[Voxel]),
    ) -> Option<u32> {
        let own = router.route(&self.schedule, bot, goal, ROUTE_NODE_LIMIT).map(|route| (bot, route));
        let (other, route) = own.or_else(|| {
            let mut nearest = |places, taken| router.nearest_bot(&self.schedule, places, taken, SWAP_NODE_LIMIT);
            nearest(goal.places, taken).or_else(|| nearest(goal.places, &[])).or_else(|| nearest(occupied, &[]))
        })?;
        self.schedule.fly(other, &route);
        if other == bot {
            return Some(NONE);
        }
        let visits = [other, bot].map(|bot| self.roles[usize::from(bot)].visit);
        for (bot, visit) in [bot, other].into_iter().zip(visits) {
            let moves = moves_between(self.schedule.bot(bot).position, self.graph.visit(visit).place);
            self.assign(bot, Role { visit, moves });
        }
        Some(visits[0])
    }

    fn split(&mut self, main: u32, bot: u8) -> Option<()> {
        let (here, planned, role) =
            (self.schedule.bot(bot), self.graph.visit(main + 1).place, self.role_after(main + 1));
        let (occupancy, next) = (&self.schedule.occupancy, self.graph.visit(role.visit).place);
        let places = NEAR.iter().map(|&near| here.position + near).filter(|&place| occupancy.is_open(place));
        let place = places.min_by_key(|&place| {
            (occupancy.free_at(place).max(here.free_at), place != planned, moves_between(place, next))
        })?;
        let child = self.roles.len() as u8;
        self.schedule.perform(Action::Fission { bot, child, near: (place - here.position).into() });
        self.roles.push(role);
        self.bots[main as usize + 1] = child;
        Some(())
    }

    fn work(&mut self, router: &mut Router, event: u32, earliest: u32) -> Option<()> {
        let (job, terrain) = (self.rules.job(event), &self.rules.terrain);
        let is_forwards = terrain.is_mirrored != (self.side == BEFORE);
        for &region in &job.regions {
            let is_inside = |&bot: &u8| region.contains(self.schedule.bot(bot).position);
            for bot in self.schedule.log.alive().filter(is_inside).collect::<Vec<u8>>() {
                let route = router.route_out(&self.schedule, bot, region, &job.regions)?;
                self.schedule.fly(bot, &route);
            }
        }
        let team = self.graph.visits_of(event).map(|visit| self.bots[visit as usize]).collect::<Vec<u8>>();
        let mut step = team.iter().map(|&bot| self.schedule.bot(bot).free_at).fold(earliest, u32::max);
        if job.regions.len() > 1 {
            step = job.regions.iter().map(|&region| self.schedule.occupancy.all_free_at(region)).fold(step, u32::max);
        }
        let mut rest = team.as_slice();
        for &region in &job.regions {
            let own = rest.split_off(..1 << region.dimension())?;
            let team = std::array::from_fn(|slot| own[slot % own.len()]);
            match (job.edit, is_forwards) {
                (Edit::Void, true) => _ = self.schedule.clear(region, team, step, |_| false),
                (Edit::Fill, false) => {
                    _ = self.schedule.clear(region, team, step, |cell| !terrain.is_opened_by(cell, event))
                }
                (Edit::Fill, true) => self.schedule.restore(region, team, step, |_| true),
                (Edit::Void, false) => {
                    self.schedule.restore(region, team, step, |cell| terrain.is_closed_by(cell, event))
                }
            }
            self.jobs.push(event - FIRST_JOB);
        }
        Some(())
    }
}
