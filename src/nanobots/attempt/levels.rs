//! Tiny problems that each teach one idea. A stored attempt belongs to its level's models, so they must not change.

use super::{Action, Tool};
use crate::nanobots::{Edit, Matrix, Model, Problem, Region, Voxel};

const PALETTE: [[u8; 3]; 6] = [
    [0xf2, 0xb9, 0x3c],
    [0xd0, 0x9a, 0x5b],
    [0xf4, 0xe9, 0xd3],
    [0xc9, 0x66, 0x3f],
    [0x6a, 0x8f, 0xe0],
    [0xa9, 0xc4, 0xf0],
];
const GOLD: u8 = 1;
const OAK: u8 = 2;
const IVORY: u8 = 3;
const TERRACOTTA: u8 = 4;
const BLUE: u8 = 5;
const PALE_BLUE: u8 = 6;

type Cell = [i32; 3];
/// Two opposite corners of a box, and its tone.
type Block = (Cell, Cell, u8);

pub struct Level {
    pub title: &'static str,
    pub lesson: &'static str,
    /// The first is chosen at the start.
    pub tools: &'static [Tool],
    pub has_flip: bool,
    pub bots: u8,
    resolution: i32,
    source: fn() -> Vec<Block>,
    target: fn() -> Vec<Block>,
    /// What the hints follow.
    pub solution: &'static [Action],
}

impl Level {
    /// The source and the target. An empty one is `None`.
    pub fn models(&self) -> [Option<Model>; 2] {
        [self.source, self.target].map(|blocks| {
            let mut model = Model::from(Matrix::empty(self.resolution));
            model.palette = PALETTE.to_vec();
            for (from, to, tone) in blocks() {
                Region::between(from.into(), to.into()).voxels().for_each(|voxel| model.fill(voxel, tone));
            }
            model.has_tones().then_some(model)
        })
    }

    pub fn problem(&self) -> Option<Problem> {
        let [source, target] = self.models().map(|model| model.map(|model| model.matrix));
        Some(Problem::new(source, target).ok()?.with_bots(self.bots))
    }
}

const fn voxel([x, y, z]: Cell) -> Voxel {
    Voxel::new(x, y, z)
}

const fn fly(bot: u8, to: Cell) -> Action {
    Action::Move { bot, to: voxel(to) }
}

const fn fill(bot: u8, at: Cell) -> Action {
    Action::Single { bot, edit: Edit::Fill, at: voxel(at) }
}

const fn void(bot: u8, at: Cell) -> Action {
    Action::Single { bot, edit: Edit::Void, at: voxel(at) }
}

const fn split(bot: u8, at: Cell) -> Action {
    Action::Fission { bot, at: voxel(at), seeds: None }
}

const fn group(edit: Edit, from: Cell, to: Cell) -> Action {
    Action::Group { edit, corners: [voxel(from), voxel(to)] }
}

fn single(at: Cell, tone: u8) -> Block {
    (at, at, tone)
}

/// The smallest closed hut, round the one voxel from which all of it can be reached.
fn hut() -> Vec<Block> {
    let sides = [[2, 3], [4, 3], [3, 2], [3, 4]];
    let walls = sides.into_iter().flat_map(|[x, z]| [single([x, 0, z], IVORY), single([x, 1, z], TERRACOTTA)]);
    walls.chain([single([3, 1, 3], TERRACOTTA)]).collect()
}

/// Two clusters whose voxels touch only at their edges, so that no line is among them.
fn clusters() -> Vec<Block> {
    let gold = [[1, 0, 5], [3, 0, 5], [2, 0, 6]].map(|at| single(at, GOLD));
    gold.into_iter().chain([[5, 0, 1], [5, 0, 3], [6, 0, 2]].map(|at| single(at, BLUE))).collect()
}

/// A chain that winds up a wall, row by row.
fn zigzag() -> Vec<Block> {
    let row = |y: i32| (1..=9).map(move |x| (if y % 4 == 0 { x } else { 10 - x }, y));
    chain((0..=8).flat_map(|y| row(y - y % 2).skip(if y % 2 == 0 { 0 } else { 8 }).map(move |(x, _)| (x, y))))
}

/// A chain that winds inwards, so that no row or column can go before those inside it.
fn spiral() -> Vec<Block> {
    let direction = |turn: usize| [(0, 1), (1, 0), (0, -1), (-1, 0)][turn % 4];
    let steps = (0..8).flat_map(|turn| std::iter::repeat_n(direction(turn), 8 - turn / 2 * 2));
    chain([(0, 0)].into_iter().chain(steps).scan((1, 0), |link, (x, y)| {
        *link = (link.0 + x, link.1 + y);
        Some(*link)
    }))
}

/// `links` are x and y. The chain changes between the planes z = 5 and z = 6 at every other link.
fn chain(links: impl Iterator<Item = (i32, i32)>) -> Vec<Block> {
    let planes = |index: usize| [&[5, 6][..], &[5], &[5, 6], &[6]][index % 4];
    let tone = |z| if z == 5 { BLUE } else { PALE_BLUE };
    links
        .enumerate()
        .flat_map(|(index, (x, y))| planes(index).iter().map(move |&z| single([x, y, z], tone(z))))
        .collect()
}

const SOLO: Level = Level {
    title: "",
    lesson: "",
    tools: &[Tool::Fill, Tool::Move],
    has_flip: false,
    bots: 1,
    resolution: 7,
    source: Vec::new,
    target: Vec::new,
    solution: &[],
};
const PLANES: Level = Level {
    tools: &[Tool::Fission, Tool::GroupVoid, Tool::Void, Tool::Move, Tool::Fusion],
    has_flip: true,
    bots: 5,
    resolution: 11,
    ..SOLO
};
const GROUP_TOOLS: &[Tool] = &[Tool::Fission, Tool::GroupFill, Tool::Fill, Tool::Move, Tool::Fusion];

pub static LEVELS: [Level; 9] = [
    Level {
        title: "First voxel",
        lesson: "Fly next to the faint voxel and fill it. Then fly back to the corner and halt. Every step costs energy.",
        tools: &[Tool::Move, Tool::Fill],
        resolution: 5,
        target: || vec![single([2, 0, 2], GOLD)],
        solution: &[fly(1, [1, 0, 1]), fill(1, [2, 0, 2]), fly(1, [0, 0, 0]), Action::Halt],
        ..SOLO
    },
    Level {
        title: "An overhang",
        lesson: "Nothing may float, so the lamp has to wait for its arm. A bot reaches 18 voxels: stand well, and fly less.",
        target: || vec![([2, 0, 3], [2, 2, 3], OAK), ([3, 2, 3], [4, 2, 3], OAK), single([4, 1, 3], GOLD)],
        solution: &[
            fill(1, [2, 0, 3]),
            fly(1, [3, 1, 3]),
            fill(1, [2, 1, 3]),
            fill(1, [2, 2, 3]),
            fill(1, [3, 2, 3]),
            fill(1, [4, 2, 3]),
            fill(1, [4, 1, 3]),
            Action::GoHome,
        ],
        ..SOLO
    },
    Level {
        title: "A way out",
        lesson: "All of this hut can be reached from inside it. But a bot cannot fly through matter, and it has to get home.",
        target: hut,
        solution: &[
            fly(1, [3, 0, 3]),
            fill(1, [4, 0, 3]),
            fill(1, [3, 0, 4]),
            fill(1, [2, 0, 3]),
            fill(1, [4, 1, 3]),
            fill(1, [3, 1, 4]),
            fill(1, [2, 1, 3]),
            fill(1, [3, 1, 3]),
            fill(1, [3, 1, 2]),
            fly(1, [3, 0, 1]),
            fill(1, [3, 0, 2]),
            Action::GoHome,
        ],
        ..SOLO
    },
    Level {
        title: "Two bots",
        lesson: "Fission splits a bot in two, and Fusion joins them again. Command them in turn: they work in the same steps.",
        tools: &[Tool::Fission, Tool::Fill, Tool::Move, Tool::Fusion],
        bots: 2,
        resolution: 8,
        target: clusters,
        solution: &[
            split(1, [1, 0, 0]),
            fly(1, [2, 0, 5]),
            fill(1, [1, 0, 5]),
            fill(1, [3, 0, 5]),
            fill(1, [2, 0, 6]),
            fly(2, [5, 0, 2]),
            fill(2, [6, 0, 2]),
            fill(2, [5, 0, 3]),
            fill(2, [5, 0, 1]),
            Action::GoHome,
        ],
        ..SOLO
    },
    Level {
        title: "A line",
        lesson: "Two bots fill the whole line between them in one step. Split, choose Group fill, and pick both ends of a line.",
        tools: GROUP_TOOLS,
        bots: 2,
        resolution: 9,
        target: || {
            vec![([2, 0, 4], [2, 3, 4], IVORY), ([6, 0, 4], [6, 3, 4], IVORY), ([1, 4, 4], [7, 4, 4], TERRACOTTA)]
        },
        solution: &[
            split(1, [0, 1, 1]),
            group(Edit::Fill, [2, 0, 4], [2, 3, 4]),
            group(Edit::Fill, [6, 0, 4], [6, 3, 4]),
            group(Edit::Fill, [1, 4, 4], [7, 4, 4]),
            Action::GoHome,
        ],
        ..SOLO
    },
    Level {
        title: "A box",
        lesson: "Eight bots fill a box in one step. Split every bot, three times over, and then pick two opposite corners.",
        tools: GROUP_TOOLS,
        bots: 8,
        resolution: 9,
        target: || vec![([3, 0, 3], [6, 2, 6], BLUE), ([3, 3, 3], [6, 3, 6], PALE_BLUE)],
        solution: &[
            split(1, [1, 0, 1]),
            split(1, [0, 1, 0]),
            split(2, [2, 0, 1]),
            split(1, [1, 0, 0]),
            split(6, [0, 1, 1]),
            split(2, [1, 0, 2]),
            split(3, [2, 1, 2]),
            group(Edit::Fill, [3, 0, 6], [6, 3, 3]),
            Action::GoHome,
        ],
        ..SOLO
    },
    Level {
        title: "Taking apart",
        lesson: "Void takes a voxel away. What is left must stay joined to the floor, so work from the tips to the trunk.",
        tools: &[Tool::Void, Tool::Move],
        source: || {
            let fruit = [single([1, 1, 3], GOLD), single([5, 3, 3], GOLD)];
            [([3, 0, 3], [3, 1, 3], OAK), ([1, 2, 3], [5, 2, 3], OAK)].into_iter().chain(fruit).collect()
        },
        solution: &[
            fly(1, [4, 3, 3]),
            void(1, [5, 3, 3]),
            void(1, [5, 2, 3]),
            void(1, [4, 2, 3]),
            fly(1, [2, 1, 3]),
            void(1, [1, 1, 3]),
            void(1, [1, 2, 3]),
            void(1, [2, 2, 3]),
            void(1, [3, 2, 3]),
            void(1, [3, 1, 3]),
            void(1, [3, 0, 3]),
            Action::GoHome,
        ],
        ..SOLO
    },
    Level {
        title: "A plane at a time",
        lesson: "Four bots void a whole plane in one step, air and all. Take this chain's rows from the top, so that nothing floats.",
        source: zigzag,
        solution: &[
            split(1, [1, 0, 1]),
            split(1, [0, 1, 0]),
            split(2, [1, 0, 2]),
            group(Edit::Void, [1, 8, 5], [9, 8, 6]),
            void(1, [1, 7, 6]),
            group(Edit::Void, [1, 6, 5], [9, 6, 6]),
            void(2, [9, 5, 5]),
            group(Edit::Void, [1, 4, 5], [9, 4, 6]),
            void(1, [1, 3, 6]),
            group(Edit::Void, [1, 2, 5], [9, 2, 6]),
            void(2, [9, 1, 5]),
            group(Edit::Void, [1, 0, 5], [9, 0, 6]),
            Action::GoHome,
        ],
        ..PLANES
    },
    Level {
        title: "When High pays",
        lesson: "Four bots can void either upright plane of this spiral, but the other would float. A fifth can flip to High, where \
                 it may, at ten times the cost of a step. Stay there for just one.",
        source: spiral,
        solution: &[
            split(1, [1, 0, 1]),
            split(1, [0, 1, 0]),
            split(2, [1, 0, 2]),
            split(1, [1, 0, 0]),
            Action::Flip,
            group(Edit::Void, [1, 0, 5], [9, 8, 5]),
            group(Edit::Void, [1, 0, 6], [9, 8, 6]),
            Action::GoHome,
        ],
        ..PLANES
    },
];
