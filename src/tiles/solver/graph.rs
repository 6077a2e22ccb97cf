//! A whole small game as positions and the moves between them.

use super::packing::Key;
use super::{Aim, ExactMove, Policy, SolveError, first_tiles, legal_moves, spawned};
use crate::tiles::{Board, Setup, slide};
use std::collections::{BTreeMap, BTreeSet};

/// More positions than this make no picture.
const MAX_NODES: u64 = 2000;

/// A position, which stands for its mirror images and turns too.
pub struct Node {
    /// The image with the largest tiles first.
    pub board: Board,
    /// The expected points to come with the best play.
    pub points: f64,
    /// The nodes that the best move and its new tile can lead to.
    pub best: Vec<usize>,
    /// The same for all the moves.
    pub next: Vec<usize>,
}

pub struct Graph {
    /// In ascending order of their totals.
    pub nodes: Vec<Node>,
    /// Every board that can come up, with its node.
    pub boards: Vec<(Board, usize)>,
}

impl Graph {
    /// From the deal, whatever opening the setup has.
    pub fn new(setup: &Setup) -> Result<Self, SolveError> {
        let (rules, policy) =
            (&setup.rules, Policy::new(&Setup { opening: None, ..setup.clone() }, MAX_NODES, &mut |_| {})?);
        let place = |board: &Board| (board.total(), policy.packing.key_of(board).unwrap_or_default());
        let mut images = BTreeMap::<(u64, Key), Vec<Board>>::new();
        let mut waiting = first_tiles(rules, setup.size);
        while let Some(slid) = waiting.pop() {
            for (board, _) in spawned(&slid, rules) {
                let known = images.entry(place(&board)).or_default();
                if !known.contains(&board) {
                    waiting.extend(legal_moves(&board, rules).map(|(_, moved)| moved.board));
                    known.push(board);
                }
            }
        }
        let places: Vec<_> = images.keys().copied().collect();
        let outcomes = |board: &Board, moves: &[ExactMove]| {
            let next = moves.iter().flat_map(|rated| spawned(&slide(board, rated.direction, rules).board, rules));
            let nodes = next.map(|(board, _)| places.partition_point(|other| *other < place(&board)));
            nodes.collect::<BTreeSet<_>>().into_iter().collect()
        };
        let node = |images: &Vec<Board>| {
            let board = images.iter().max_by_key(|board| board.values())?.clone();
            let moves = policy.ranked(&board, Aim::Points)?;
            let (best, next) = (outcomes(&board, &moves[..moves.len().min(1)]), outcomes(&board, &moves));
            Some(Node { points: moves.first().map_or(0.0, |best| best.points), board, best, next })
        };
        let nodes = images.values().filter_map(node).collect();
        let boards = images.into_values().zip(0..).flat_map(|(all, node)| all.into_iter().map(move |one| (one, node)));
        Ok(Self { nodes, boards: boards.collect() })
    }
}
