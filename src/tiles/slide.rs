//! One move, without the new tile that follows it.

use super::rules::{SlideRule, SpawnRule};
use super::{Board, Cell, MergeRule, Rules, Size, Tile};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a move; use left, right, up or down")]
pub struct UnknownDirection(String);

impl FromStr for Direction {
    type Err = UnknownDirection;

    fn from_str(text: &str) -> Result<Self, UnknownDirection> {
        let found = Self::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| UnknownDirection(text.to_owned()))
    }
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// The rows or columns that tiles slide along.
    pub(super) fn lines(self, size: Size) -> impl Iterator<Item = Line> {
        let (columns, rows) = (size.columns(), size.rows());
        let (count, spacing, length, wall, stride) = match self {
            Self::Left => (rows, columns, columns, 0, 1),
            Self::Right => (rows, columns, columns, columns - 1, -1),
            Self::Up => (columns, 1, rows, 0, columns as isize),
            Self::Down => (columns, 1, rows, (rows - 1) * columns, -(columns as isize)),
        };
        (0..count).map(move |index| Line { wall: wall + index * spacing, stride, length })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    wall: usize,
    stride: isize,
    pub length: usize,
}

impl Line {
    /// The number of the cell this many places from the wall that tiles slide to.
    pub fn cell(self, place: usize) -> usize {
        self.wall.wrapping_add_signed(place as isize * self.stride)
    }
}

/// What happened to the tiles, in enough detail to animate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<Value = Tile> {
    /// Every tile on the board gets one; `to` equals `from` for a tile that stays.
    Slide {
        from: Cell,
        to: Cell,
        value: Value,
    },
    /// The tiles that slid to `at` become one.
    Merge {
        at: Cell,
        value: Value,
    },
    Spawn {
        at: Cell,
        value: Value,
    },
}

impl<Value> Event<Value> {
    pub fn map<Other>(self, convert: impl FnOnce(Value) -> Other) -> Event<Other> {
        match self {
            Self::Slide { from, to, value } => Event::Slide { from, to, value: convert(value) },
            Self::Merge { at, value } => Event::Merge { at, value: convert(value) },
            Self::Spawn { at, value } => Event::Spawn { at, value: convert(value) },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlideOutcome {
    pub board: Board,
    pub points: u64,
    pub events: Vec<Event>,
}

/// Tiles nearest the wall merge first, and no tile merges twice.
pub fn slide(board: &Board, direction: Direction, rules: &Rules) -> SlideOutcome {
    let (mut after, mut events) = (board.clone(), Vec::new());
    let slid = slide_in_place(&mut after, direction, rules, &mut MergeTest::new(rules), Some(&mut events));
    let is_threes = rules.spawn == SpawnRule::Deck;
    let points = if is_threes { threes_score(&after).saturating_sub(threes_score(board)) } else { slid.merged };
    SlideOutcome { board: after, points, events }
}

/// Threes scores the board itself: 3·2ⁱ is worth 3ⁱ⁺¹.
pub(super) fn threes_score(board: &Board) -> u64 {
    let worth = |value: &Tile| (value / 3).checked_ilog2().map_or(0, |doublings| 3u64.saturating_pow(doublings + 1));
    board.values().iter().map(worth).fold(0, u64::saturating_add)
}

/// [`slide`] without the scoring or a list of events, which the search does not need.
pub(super) fn slide_board(board: &Board, direction: Direction, rules: &Rules) -> Board {
    let mut after = board.clone();
    slide_in_place(&mut after, direction, rules, &mut MergeTest::new(rules), None);
    after
}

/// Tells whether tiles with a sum merge. That is slow in some families, so for a long game it remembers its answers.
pub(super) struct MergeTest<'a> {
    rules: &'a Rules,
    known: Vec<(Tile, bool)>,
}

impl<'a> MergeTest<'a> {
    const SLOT_BITS: u32 = 12;

    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, known: Vec::new() }
    }

    pub fn remembering(rules: &'a Rules) -> Self {
        Self { rules, known: vec![(0, false); 1 << Self::SLOT_BITS] }
    }

    #[inline(always)]
    fn passes(&mut self, sum: Tile) -> bool {
        let slot = sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::SLOT_BITS);
        let Some(known) = self.known.get_mut(slot as usize) else { return self.rules.merges_into(sum) };
        if known.0 != sum {
            *known = (sum, self.rules.merges_into(sum));
        }
        known.1
    }
}

pub(super) struct Slid {
    /// Bit `n` is set if line number `n` changed.
    pub moved_lines: u8,
    /// The sum of the tiles that were made.
    pub merged: Tile,
}

/// Opening a save runs this for every move, so it allocates nothing but the events.
pub(super) fn slide_in_place(
    board: &mut Board,
    direction: Direction,
    rules: &Rules,
    merges: &mut MergeTest,
    mut events: Option<&mut Vec<Event>>,
) -> Slid {
    let (size, cells, mut slid) = (board.size(), board.values_mut(), Slid { moved_lines: 0, merged: 0 });
    let longest_run = if rules.merge == MergeRule::Pair { 2 } else { 8 };
    for (number, line) in direction.lines(size).enumerate() {
        // The tiles' places, and before each the sum of those that are nearer the wall.
        let (mut places, mut sums, mut count) = ([0; 9], [0; 9], 0);
        for place in 0..line.length {
            let tile = std::mem::take(&mut cells[line.cell(place)]);
            (places[count], sums[count + 1]) = (place, sums[count] + tile);
            count += usize::from(tile != 0);
        }
        let (mut first, mut next_free) = (0, 0);
        while first < count {
            // In a one-cell slide, only tiles that are packed against the wall can merge.
            let from = places[first];
            let (to, packed) = match rules.slide {
                SlideRule::ToTheWall => (next_free, count - first),
                SlideRule::OneCell if from > next_free => (from - 1, 1),
                SlideRule::OneCell => (from, (first..count).take_while(|&at| places[at] - from == at - first).count()),
            };
            let mut end = first + packed.min(longest_run);
            while end > first + 1 && !merges.passes(sums[end] - sums[first]) {
                end -= 1;
            }
            let (total, is_merge) = (sums[end] - sums[first], end > first + 1);
            cells[line.cell(to)] = total;
            slid.moved_lines |= u8::from(is_merge || to != from) << number;
            slid.merged += if is_merge { total } else { 0 };
            if let Some(events) = &mut events {
                let cell = |place| size.cell(line.cell(place));
                let slide = |at| Event::Slide { from: cell(places[at]), to: cell(to), value: sums[at + 1] - sums[at] };
                events.extend((first..end).map(slide));
                events.extend(is_merge.then(|| Event::Merge { at: cell(to), value: total }));
            }
            (first, next_free) = (end, to + 1);
        }
    }
    slid
}

/// The cells that a new tile may take after a slide, as a mask of their numbers: any empty one, or in Threes the far
/// ends of the lines that moved.
pub(super) fn entry_cells(board: &Board, direction: Direction, rules: &Rules, slid: &Slid) -> u64 {
    if rules.spawn != SpawnRule::Deck {
        return board.vacant_mask();
    }
    let moved = direction.lines(board.size()).zip(0..).filter(|(_, number)| slid.moved_lines >> number & 1 == 1);
    moved.fold(0, |mask, (line, _)| mask | 1 << line.cell(line.length - 1))
}
