//! Plans in which one team flies to the corners of the models' bounding box, and does all the work from there. Such a
//! plan is nearly all spreading and gathering, and so short that one collision spoils it. So this anneals a
//! [`FissionTree`] with exact timing, and gathers by undoing that.

use super::fission_tree::FissionTree;
use super::params::PieceLimits;
use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::distance::moves_between;
use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::finished::Finished;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::planners::common::schedule::{Action, ActionLog, BotState};
use crate::nanobots::{Edit, Matrix, Offset, Problem, Region, Round, Voxel, floating_part};

const CHANGES_PER_ATTEMPT: u32 = 60_000;
/// These are all in units of energy.
const FIRST_TEMPERATURE: f32 = 130.0;
const LATENESS_PENALTY: i32 = 450;
const COLLISION_PENALTY: i32 = 30;

/// The axes along which a box, its faces and its edges extend. The upright ones come first, since they hold up the rest.
const SHAPES: [[i32; 3]; 7] = [[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1]];

pub struct StandingTeam {
    /// Both models together.
    matter: Matrix,
    bounds: Region,
    /// What the team does in each step.
    work: Vec<(Edit, Vec<Region>)>,
    /// For each corner, where its bot can stand.
    places: Vec<Vec<Voxel>>,
}

impl StandingTeam {
    /// Returns `None` unless the models fit one region, and the target consists of that, its faces and its edges.
    pub fn new(problem: &Problem, limits: PieceLimits) -> Option<Self> {
        let (source, target) = (problem.source(), problem.target());
        let matter = source.joined_with(target);
        let is_allowed =
            |&bounds: &Region| problem.round() == Round::Full && bounds.dimension() > 0 && limits.allows(bounds);
        let bounds = matter.bounds().filter(is_allowed)?;
        let (mut work, mut built) = (Vec::new(), source.clone());
        if !target.includes(source) {
            work.push((Edit::Void, vec![bounds]));
            built.set_all(bounds, false);
        }
        for shape in SHAPES {
            let mut parts: Vec<Region> = parts_of(bounds, shape).collect();
            parts.retain(|&part| target.has_all(part) && !built.has_all(part));
            parts.iter().for_each(|&part| built.set_all(part, true));
            (floating_part(&built).count() == 0).then_some(())?;
            work.extend((!parts.is_empty()).then_some((Edit::Fill, parts)));
        }
        let is_free = |&place: &Voxel| matter.contains(place) && !bounds.contains(place);
        let places = bounds.corners().map(|corner| NEAR.iter().map(|&near| corner + near).filter(is_free).collect());
        let places = places.collect();
        (built == *target).then_some(Self { matter, bounds, work, places })
    }

    /// Looks for a plan that costs `cost` or less.
    pub fn attempt(&self, cost: u32, rng: &mut Rng) -> Option<Finished> {
        let arrival = (cost.checked_sub(self.work.len() as u32)? / 2) as i32;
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
            let total = least + COLLISION_PENALTY * changed.collisions(&timetable, &self.matter);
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
        let last = 2 * arrival + self.work.len() as u32 - 1;
        let mut actions = spreading.clone();
        for (step, &(edit, ref regions)) in (arrival..).zip(&self.work) {
            for &region in regions {
                let mut own = self.bounds.corners().zip(team).filter(|&(corner, _)| region.contains(corner));
                let team = std::array::from_fn(|_| own.next().map_or(0, |(_, bot)| bot));
                actions.push((step, Action::Work { edit, region: region.into(), team }));
            }
        }
        actions.extend(spreading.iter().rev().map(|&(step, action)| (last - step, action.undone(|bot| bot))));
        let bots = vec![BotState { position: Voxel::ORIGIN, free_at: last + 1, is_alive: false }; tree.corners];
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

/// The box itself, or its faces or edges that extend along the axes of `shape`.
fn parts_of(bounds: Region, [x, y, z]: [i32; 3]) -> impl Iterator<Item = Region> {
    let size = bounds.max - bounds.min;
    let extent = Offset::new(x * size.x, y * size.y, z * size.z);
    let starts = Region { max: bounds.max + extent * -1, ..bounds };
    starts.corners().map(move |min| Region { min, max: min + extent })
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
