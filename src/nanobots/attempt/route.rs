//! Finds a flight of the fewest moves for one bot while the others stand still: A* over whole SMoves and LMoves.

use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::distance::fewest_moves;
use crate::nanobots::flood::flood;
use crate::nanobots::geometry::FACES;
use crate::nanobots::simulator::energy::{MOVE_PER_VOXEL, TURN};
use crate::nanobots::{Command, Matrix, Offset, Voxel};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// The search gives up after this many, which only a large maze takes.
const MAX_EXPANSIONS: usize = 5000;
/// How many more it makes after it has found a goal, for a better one that is as few moves away.
const EXTRA_EXPANSIONS: usize = 16;

/// The air that can be reached from `start`, without passing any of `obstacles`.
pub(super) fn airspace(matter: &Matrix, start: Voxel, obstacles: impl Iterator<Item = Voxel>) -> Matrix {
    let mut cube = Matrix::empty(matter.resolution());
    let mut reached = cube.clone();
    cube.set_all(matter.cube(), true);
    let mut air = cube.without(matter);
    obstacles.for_each(|voxel| air.set(voxel, false));
    flood(&air, &mut reached, &mut vec![air.span(start)]);
    reached
}

#[derive(Clone, Copy)]
struct Node {
    /// The moves from the start, and their energy.
    cost: (u32, i64),
    previous: Option<(Voxel, Command)>,
}

/// The moves from `start` to one of `goals`, which must be other places in `air`, at most `slack` from `centre` along each axis.
/// Of goals that are as few moves away, it takes the one of the lowest rank.
pub(super) fn route(
    air: &Matrix,
    start: Voxel,
    goals: &[(Voxel, i32)],
    (centre, slack): (Voxel, u32),
) -> Option<Vec<Command>> {
    let rank_of = |place: Voxel| goals.iter().find(|goal| goal.0 == place).map(|goal| goal.1);
    let mut nodes = HashMap::from([(start, Node { cost: (0, 0), previous: None })]);
    let mut queue = BinaryHeap::from([Reverse((0, 0, (0, 0), <[i32; 3]>::from(start)))]);
    let (mut best, mut budget) = (None::<((u32, i32, i64), Voxel)>, MAX_EXPANSIONS);
    while let Some(Reverse((bound, _, cost, place))) = queue.pop() {
        let place = Voxel::from(place);
        if budget == 0 || best.is_some_and(|((moves, ..), _)| moves < bound) {
            break;
        }
        if nodes[&place].cost != cost {
            continue;
        }
        budget -= 1;
        for_each_move(air, place, |command, energy| {
            let (next, cost) = (command.route(place)[2], (cost.0 + 1, cost.1 + energy));
            let left = fewest_moves(centre - next, slack);
            let is_too_late = best.is_some_and(|((moves, ..), _)| moves < cost.0 + left);
            if is_too_late || nodes.get(&next).is_some_and(|known| known.cost <= cost) {
                return;
            }
            nodes.insert(next, Node { cost, previous: Some((place, command)) });
            match Some(next).filter(|_| left == 0).and_then(rank_of) {
                Some(rank) if best.is_none_or(|(key, _)| (cost.0, rank, cost.1) < key) => {
                    best = Some(((cost.0, rank, cost.1), next));
                    budget = budget.min(EXTRA_EXPANSIONS);
                }
                Some(_) => {}
                None => queue.push(Reverse((cost.0 + left.max(1), (centre - next).length(), cost, next.into()))),
            }
        });
    }
    let back = std::iter::successors(nodes[&best?.1].previous, |(place, _)| nodes[place].previous);
    let mut moves: Vec<Command> = back.map(|(_, command)| command).collect();
    moves.reverse();
    Some(moves)
}

/// Visits each move from `start` through `air`, with its energy.
fn for_each_move(air: &Matrix, start: Voxel, mut visit: impl FnMut(Command, i64)) {
    let lines = |from: Voxel, direction: Offset, reach: i32| {
        (1..=reach).map(move |length| direction * length).take_while(move |&line| air.is_full(from + line))
    };
    let energy = |length: i32| MOVE_PER_VOXEL * i64::from(length);
    for direction in FACES {
        for first in lines(start, direction, LONG_REACH) {
            visit(Command::SMove(first), energy(first.length()));
            let turns = FACES.into_iter().filter(|&turn| turn != direction && turn != direction * -1);
            for turn in turns.filter(|_| first.length() <= SHORT_REACH) {
                for second in lines(start + first, turn, SHORT_REACH) {
                    visit(Command::LMove(first, second), energy((first + second).length()) + TURN);
                }
            }
        }
    }
}
