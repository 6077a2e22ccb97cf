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
        let is_horizontal = matches!(self, Self::Left | Self::Right);
        let (count, length) = if is_horizontal { (size.rows(), size.columns()) } else { (size.columns(), size.rows()) };
        (0..count).map(move |index| Line { direction: self, index, length })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    direction: Direction,
    index: usize,
    pub length: usize,
}

impl Line {
    /// The cell this many places from the wall that tiles slide to.
    pub fn cell(self, place: usize) -> Cell {
        match self.direction {
            Direction::Left => Cell { row: self.index, column: place },
            Direction::Right => Cell { row: self.index, column: self.length - 1 - place },
            Direction::Up => Cell { row: place, column: self.index },
            Direction::Down => Cell { row: self.length - 1 - place, column: self.index },
        }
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
    let mut events = Vec::new();
    let after = slide_board(board, direction, rules, |event| events.push(event));
    let points = if rules.spawn == SpawnRule::Deck {
        threes_score(&after).saturating_sub(threes_score(board))
    } else {
        events.iter().map(|event| if let Event::Merge { value, .. } = event { *value } else { 0 }).sum()
    };
    SlideOutcome { board: after, points, events }
}

/// Threes scores the board itself: 3·2ⁱ is worth 3ⁱ⁺¹.
pub(super) fn threes_score(board: &Board) -> u64 {
    let worth = |value: &Tile| (value / 3).checked_ilog2().map_or(0, |doublings| 3u64.saturating_pow(doublings + 1));
    board.values().iter().map(worth).fold(0, u64::saturating_add)
}

/// [`slide`] without the scoring or a list of events, which the search does not need.
pub(super) fn slide_board(
    board: &Board,
    direction: Direction,
    rules: &Rules,
    mut on_event: impl FnMut(Event),
) -> Board {
    let mut after = Board::empty(board.size());
    for line in direction.lines(board.size()) {
        let value = |place: usize| board[line.cell(place)];
        let (mut places, mut count) = ([0; 8], 0);
        for place in (0..line.length).filter(|&place| value(place) != 0) {
            places[count] = place;
            count += 1;
        }
        let (mut rest, mut next_free) = (&places[..count], 0);
        while let [first, ..] = *rest {
            // In a one-cell slide, only tiles that are packed against the wall can merge.
            let (to, packed) = match rules.slide {
                SlideRule::ToTheWall => (next_free, rest.len()),
                SlideRule::OneCell if first > next_free => (first - 1, 1),
                SlideRule::OneCell => {
                    (first, rest.iter().zip(first..).take_while(|&(&place, wanted)| place == wanted).count())
                }
            };
            let longest = if rules.merge == MergeRule::Pair { packed.min(2) } else { packed };
            let sum = |run: usize| rest[..run].iter().map(|&place| value(place)).sum();
            let run = (2..=longest).rev().find(|&run| rules.merges_into(sum(run))).unwrap_or(1);
            let (at, total) = (line.cell(to), sum(run));
            after[at] = total;
            rest[..run]
                .iter()
                .for_each(|&place| on_event(Event::Slide { from: line.cell(place), to: at, value: value(place) }));
            if run > 1 {
                on_event(Event::Merge { at, value: total });
            }
            (rest, next_free) = (&rest[run..], to + 1);
        }
    }
    after
}

/// The cells where Threes' new tile may enter: the far ends of the lines that moved.
pub(super) fn entry_cells(before: &Board, after: &Board, direction: Direction) -> impl Iterator<Item = Cell> {
    let has_moved = |line: &Line| (0..line.length).any(|place| before[line.cell(place)] != after[line.cell(place)]);
    direction.lines(before.size()).filter(has_moved).map(|line| line.cell(line.length - 1))
}
