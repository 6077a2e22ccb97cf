//! Takes apart a model that fits in one region. Such a plan is all spreading and gathering, and so short that one
//! collision spoils it. So this anneals a [`FissionTree`] with exact timing, and gathers by undoing that.

use super::fission_tree::FissionTree;
use super::params::PieceLimits;
use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::distance::moves_between;
use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::finished::Finished;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Action, ActionLog, BotState};
use crate::nanobots::{Edit, Matrix, Offset, Problem, Region, Round, Voxel};

const CHANGES_PER_ATTEMPT: u32 = 60_000;
/// These are all in units of energy.
const FIRST_TEMPERATURE: f32 = 130.0;
const LATENESS_PENALTY: i32 = 450;
const COLLISION_PENALTY: i32 = 30;

pub struct SingleVoid<'a> {
    model: &'a Matrix,
    region: Region,
    /// For each corner, where its bot can stand.
    places: Vec<Vec<Voxel>>,
}

impl<'a> SingleVoid<'a> {
    /// Returns `None` unless one group command solves the problem.
    pub fn new(problem: &'a Problem, limits: PieceLimits) -> Option<Self> {
        let model = problem.source();
        (problem.round() == Round::Full && problem.target().count() == 0).then_some(())?;
        let region = model.bounds().filter(|&region| region.dimension() > 0 && limits.allows(region))?;
        let is_free = |&place: &Voxel| model.contains(place) && !region.contains(place);
        let places = region.corners().map(|corner| NEAR.iter().map(|&near| corner + near).filter(is_free).collect());
        Some(Self { model, region, places: places.collect() })
    }

    /// Looks for a plan that costs `cost` or less.
    pub fn attempt(&self, cost: u32, rng: &mut Rng) -> Option<Finished> {
        let arrival = (cost.checked_sub(1)? / 2) as i32;
        let mut tree = FissionTree::new(&self.places.iter().map(|places| places[0]).collect::<Vec<_>>());
        let (mut price, mut best) = (i32::MAX / 2, None);
        for left in (0..CHANGES_PER_ATTEMPT).rev() {
            let share = left as f32 / CHANGES_PER_ATTEMPT as f32;
            let temperature = FIRST_TEMPERATURE * share * share;
            let (limit, changed) = (price + (temperature * rng.exponential()) as i32, self.changed(tree, rng));
            let timetable = changed.timetable(arrival);
            let least = timetable.energy + LATENESS_PENALTY * timetable.lateness;
            if least > limit {
                continue;
            }
            let total = least + COLLISION_PENALTY * changed.collisions(&timetable, self.model);
            if total <= limit {
                (tree, price) = (changed, total);
            }
            if total == timetable.energy && best.is_none_or(|(energy, _)| total < energy) {
                best = Some((total, changed));
            }
        }
        best.map(|(_, tree)| self.plan(&tree, arrival))
    }

    fn plan(&self, tree: &FissionTree, arrival: i32) -> Finished {
        let ((spreading, team), arrival) = (tree.actions(&tree.timetable(arrival)), arrival as u32);
        let void = (arrival, Action::Work { edit: Edit::Void, region: self.region.into(), team });
        let gathering = spreading.iter().rev().map(|&(step, action)| (2 * arrival - step, action.undone(|bot| bot)));
        let actions = spreading.iter().copied().chain([void]).chain(gathering).collect();
        let bots = vec![BotState { position: Voxel::ORIGIN, free_at: 2 * arrival + 1, is_alive: false }; tree.corners];
        Finished { log: ActionLog { actions, bots }, is_floating: Vec::new() }
    }

    fn changed(&self, mut tree: FissionTree, rng: &mut Rng) -> FissionTree {
        let (before, node) = (tree, rng.below(tree.node_count() as u32) as usize);
        let fission = tree.corners + rng.below(tree.corners as u32 - 1) as usize;
        match rng.below(8) {
            0 => tree.nodes[node].seed = rng.below(u32::MAX),
            1 if node < tree.corners => tree.nodes[node].place = *rng.choose(&self.places[node]),
            1 => tree.nodes[node].children.reverse(),
            2 => tree.nodes[fission].near = *rng.choose(&NEAR),
            3 | 4 => regraft(&mut tree, node, rng),
            _ => tree.nodes[fission].place = shifted(&tree, fission, rng),
        }
        if rng.below(4) > 0 {
            let root = tree.root;
            self.follow(&mut tree, &before, root, rng);
        }
        tree
    }

    /// From `node` down, a bot that did not fly before still does not, and a corner's bot takes the nearest place.
    fn follow(&self, tree: &mut FissionTree, before: &FissionTree, node: usize, rng: &mut Rng) {
        let (start, old_start) = (tree.start_of(node), before.start_of(node));
        if node >= tree.corners {
            if start != old_start && before.nodes[node].place == old_start {
                tree.nodes[node].place = start;
            }
            tree.nodes[node].children.into_iter().for_each(|child| self.follow(tree, before, child, rng));
        } else if start != old_start {
            let rank = |&place: &Voxel| (moves_between(start, place), (place - start).length() + rng.below(2) as i32);
            tree.nodes[node].place = self.places[node].iter().copied().min_by_key(rank).unwrap_or(start);
        }
    }
}

/// Has `node`'s bot split off from another flight.
fn regraft(tree: &mut FissionTree, node: usize, rng: &mut Rng) {
    let other = rng.below(tree.node_count() as u32) as usize;
    let Some((fission, side)) = tree.parent(node) else { return };
    let mut ancestors = std::iter::successors(Some(other), |&below| tree.parent(below).map(|(above, _)| above));
    if other == fission || ancestors.any(|above| above == node) {
        return;
    }
    let sibling = tree.nodes[fission].children[1 - side];
    tree.nodes[fission].children = [node; 2];
    replace(tree, fission, sibling);
    let (start, ends) = (tree.start_of(other), [other, node].map(|end| <[i32; 3]>::from(tree.nodes[end].place)));
    replace(tree, other, fission);
    tree.nodes[fission].children[1 - side] = other;
    let parts = <[i32; 3]>::from(start);
    let median =
        [0, 1, 2].map(|axis| parts[axis].clamp(ends[0][axis].min(ends[1][axis]), ends[0][axis].max(ends[1][axis])));
    tree.nodes[fission].place = *rng.choose(&[start, median.into()]);
}

/// Makes the flight that leads to `old` lead to `new`.
fn replace(tree: &mut FissionTree, old: usize, new: usize) {
    match tree.parent(old) {
        Some((fission, side)) => tree.nodes[fission].children[side] = new,
        None => tree.root = new,
    }
}

/// A nearby place for the fission, or one that lines up with an end of its flights along some axes.
fn shifted(tree: &FissionTree, fission: usize, rng: &mut Rng) -> Voxel {
    let own = tree.nodes[fission];
    let [main, branch] = own.children.map(|child| tree.nodes[child].place);
    let Offset { x, y, z } = *rng.choose(&[tree.start_of(fission), main, branch + own.near * -1]) - own.place;
    let axes = 1 + rng.below(7);
    let mut shift = |axis: u32, gap: i32| match (axes >> axis & 1, rng.below(6)) {
        (0, _) => 0,
        (_, 0) => 2 * rng.below(2) as i32 - 1,
        (_, 1) => gap - gap.signum() * *rng.choose(&[SHORT_REACH, LONG_REACH]),
        _ => gap,
    };
    own.place + Offset::new(shift(0, x), shift(1, y), shift(2, z))
}
