//! The fissions and flights that take one bot from the origin to a bot at each corner of a region. Everything is done as
//! late as it can be, since a bot costs energy for as long as it is there.

use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::distance::moves_between;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Action, Hop, Team};
use crate::nanobots::simulator::energy;
use crate::nanobots::{Matrix, Offset, Region, Voxel};

const MAX_NODES: usize = 15;

/// A fission, or a bot's arrival at its corner.
#[derive(Clone, Copy)]
pub struct Node {
    pub place: Voxel,
    /// For a fission, the next nodes of the bot itself and of the new one, and the offset at which that appears.
    pub children: [usize; 2],
    pub near: Offset,
    /// Orders the moves and waits that lead here.
    pub seed: u32,
}

/// The arrivals come first in `nodes`, in the order of the region's corners.
#[derive(Clone, Copy)]
pub struct FissionTree {
    pub nodes: [Node; MAX_NODES],
    pub corners: usize,
    pub root: usize,
}

/// A tree's timetable, for a step by which all must have arrived.
#[derive(Default)]
pub struct Timetable {
    /// The step of each node. If the tree is late, some are negative.
    steps: [i32; MAX_NODES],
    /// The steps by which the bots would be late, summed over the corners.
    pub lateness: i32,
    /// That of the flights and of the bots.
    pub energy: i32,
}

/// A flight to a node, and the bot that makes it.
#[derive(Clone, Copy)]
struct Branch {
    node: usize,
    from: Voxel,
    first_step: i32,
    bot: u8,
}

impl FissionTree {
    /// All the fissions are at the origin.
    pub fn new(places: &[Voxel]) -> Self {
        let corners = places.len();
        let nodes = std::array::from_fn(|index| Node {
            place: places.get(index).copied().unwrap_or(Voxel::ORIGIN),
            children: [0, 1].map(|side| 2 * index.saturating_sub(corners) + side),
            near: Offset::new(0, 1, 0),
            seed: 0,
        });
        Self { nodes, corners, root: 2 * corners - 2 }
    }

    pub fn node_count(&self) -> usize {
        2 * self.corners - 1
    }

    /// The fission that leads to `node`, and which of its children that is.
    pub fn parent(&self, node: usize) -> Option<(usize, usize)> {
        let side = |fission: usize| self.nodes[fission].children.iter().position(|&child| child == node);
        (self.corners..self.node_count()).find_map(|fission| Some((fission, side(fission)?)))
    }

    /// Where the flight to `node` starts.
    pub fn start_of(&self, node: usize) -> Voxel {
        self.parent(node).map_or(Voxel::ORIGIN, |(fission, side)| self.exit(fission, side))
    }

    /// Where the flight to that child of the fission starts.
    pub fn exit(&self, fission: usize, side: usize) -> Voxel {
        self.nodes[fission].place + self.nodes[fission].near * side as i32
    }

    pub fn timetable(&self, arrival: i32) -> Timetable {
        let mut timetable = Timetable::default();
        self.time(self.root, (Voxel::ORIGIN, 0), arrival, &mut timetable);
        timetable.energy += energy::ACTIVE_BOT as i32 * timetable.steps[self.root];
        timetable
    }

    /// Returns the last step at which the flight to `node` can start. `earliest` is the first.
    fn time(&self, node: usize, (from, earliest): (Voxel, i32), arrival: i32, timetable: &mut Timetable) -> i32 {
        let Node { place, children, .. } = self.nodes[node];
        let moves = moves_between(from, place) as i32;
        let Offset { x, y, z } = place - from;
        let turns = [x, y, z].map(|part| (part.abs() + LONG_REACH - 1) / LONG_REACH).iter().sum::<i32>() - moves;
        timetable.energy += energy::MOVE_PER_VOXEL as i32 * (place - from).length() + energy::TURN as i32 * turns;
        let mut step = arrival;
        if node < self.corners {
            timetable.lateness += (earliest + moves - arrival).max(0);
        } else {
            for (side, child) in children.into_iter().enumerate() {
                step =
                    step.min(self.time(child, (self.exit(node, side), earliest + moves + 1), arrival, timetable) - 1);
            }
            let alive: i32 = children.iter().map(|&child| timetable.steps[child] - step).sum();
            timetable.energy += energy::ACTIVE_BOT as i32 * alive;
        }
        timetable.steps[node] = step;
        step - moves
    }

    /// How often a bot would meet another or the model's matter, or leave the cube.
    pub fn collisions(&self, timetable: &Timetable, model: &Matrix) -> i32 {
        let (mut claims, mut collisions): (Vec<(i32, usize, Region)>, i32) = (Vec::with_capacity(128), 0);
        for branch @ Branch { node, .. } in self.branches(timetable) {
            let mut place = branch.from;
            for (step, hop) in (branch.first_step..).zip(self.hops(branch, timetable)) {
                let (legs, end) = hop.path(place);
                claims.extend(
                    legs.iter().take(1 + usize::from(hop.1.get() != Offset::ZERO)).map(|&leg| (step, node, leg)),
                );
                place = end;
            }
            let sides = 0..1 + usize::from(node >= self.corners);
            claims.extend(sides.map(|side| (timetable.steps[node], node, Region::at(self.exit(node, side)))));
        }
        claims.sort_unstable_by_key(|&(step, ..)| step);
        for (index, &(step, node, region)) in claims.iter().enumerate() {
            let rivals = claims[index + 1..].iter().take_while(|other| other.0 == step);
            collisions += rivals.filter(|other| other.1 != node && other.2.overlap(region).is_some()).count() as i32;
            let is_clear =
                model.contains(region.min) && model.contains(region.max) && model.bounds_in(region).is_none();
            collisions += i32::from(!is_clear);
        }
        collisions
    }

    /// The actions in order of step, and the bots that end at the corners.
    pub fn actions(&self, timetable: &Timetable) -> (Vec<(u32, Action)>, Team) {
        let (mut actions, mut team) = (Vec::new(), [0; 8]);
        for branch @ Branch { node, bot, .. } in self.branches(timetable) {
            let hops = (branch.first_step..).zip(self.hops(branch, timetable));
            let moves = hops.filter(|(_, hop)| hop.0.get() != Offset::ZERO);
            actions.extend(moves.map(|(step, hop)| (step as u32, Action::Move { bot, hop })));
            if node < self.corners {
                team[node] = bot;
            } else {
                let fission = Action::Fission { bot, child: self.new_bot(node), near: self.nodes[node].near.into() };
                actions.push((timetable.steps[node] as u32, fission));
            }
        }
        actions.sort_by_key(|&(step, _)| step);
        (actions, team)
    }

    fn new_bot(&self, fission: usize) -> u8 {
        (fission + 1 - self.corners) as u8
    }

    fn branches(&self, timetable: &Timetable) -> impl Iterator<Item = Branch> {
        let mut waiting = vec![Branch { node: self.root, from: Voxel::ORIGIN, first_step: 0, bot: 0 }];
        std::iter::from_fn(move || {
            let branch @ Branch { node, bot, .. } = waiting.pop()?;
            if node >= self.corners {
                waiting.extend([bot, self.new_bot(node)].into_iter().enumerate().map(|(side, bot)| Branch {
                    node: self.nodes[node].children[side],
                    from: self.exit(node, side),
                    first_step: timetable.steps[node] + 1,
                    bot,
                }));
            }
            Some(branch)
        })
    }

    /// One for each step of the branch. A wait is a hop of no length.
    fn hops(&self, Branch { node, from, first_step, .. }: Branch, timetable: &Timetable) -> Vec<Hop> {
        let Node { place, seed, .. } = self.nodes[node];
        let (Offset { x, y, z }, mut rng) = (place - from, Rng::new(seed.into(), 0));
        let mut axes = [Offset::new(x, 0, 0), Offset::new(0, y, 0), Offset::new(0, 0, z)];
        rng.shuffle(&mut axes);
        let (mut hops, mut short) = (Vec::with_capacity(8), None);
        for line in axes {
            let (unit, length) = (line.signum(), line.length());
            hops.extend((0..length / LONG_REACH).map(|_| Hop::new(unit * LONG_REACH, Offset::ZERO)));
            match length % LONG_REACH {
                0 => {}
                rest if rest > SHORT_REACH => hops.push(Hop::new(unit * rest, Offset::ZERO)),
                rest => match short.take() {
                    Some(first) => hops.push(Hop::new(first, unit * rest)),
                    None => short = Some(unit * rest),
                },
            }
        }
        hops.extend(short.map(|line| Hop::new(line, Offset::ZERO)));
        let steps = (timetable.steps[node] - first_step).max(0) as usize;
        hops.resize(steps.max(hops.len()), Hop::new(Offset::ZERO, Offset::ZERO));
        rng.shuffle(&mut hops);
        hops
    }
}
