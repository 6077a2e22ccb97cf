//! Draws a board, and animates the events of the move that led to it.

mod bridge;
mod burst;
mod layout;
mod motion;
mod oklch;
mod palette;
mod shapes;
mod sprite;
mod style;

pub use style::TileStyle;

use super::{Frame, Pixel, ease_out, progress};
use crate::tiles::{Board, Cell, Event, Family, Position, Rules};
use bridge::Bridge;
use burst::Burst;
use layout::Layout;
use motion::{SETTLE_MS, SLIDE_MS};
use num_bigint::BigUint;
use shapes::Shapes;
use three_d::CoreError;

/// A new largest tile gets sparks from this heat up. The first few come too easily.
const SPARKS_FROM: f64 = 0.24;

/// What to point out on the board. Cells are numbered row by row.
pub struct Highlights<'a> {
    /// Whether to join the pairs of tiles that can merge.
    pub shows_bridges: bool,
    pub selected: &'a [usize],
    /// What the author points at.
    pub highlighted: &'a [usize],
    pub cursor: Option<usize>,
}

pub struct Scene {
    board: Board<Option<TileStyle>>,
    board_colours: [[u32; 2]; 2],
    has_cards: bool,
    /// Each pair once, in reading order.
    bridges: Vec<[Cell; 2]>,
    /// Emptied when their animation ends.
    events: Vec<Event<TileStyle>>,
    /// Set by the first frame that shows `events`.
    start: Option<f64>,
    /// Those of this move, which wait for the slide to end.
    coming_bursts: Vec<Burst>,
    bursts: Vec<Burst>,
}

impl Scene {
    /// Plays `events` from the first frame that is drawn, and then rests on `position`.
    pub fn new(position: &Position, events: &[Event<BigUint>], rules: &Rules) -> Self {
        let board = position.board();
        let largest = board.largest_first().into_iter().next().unwrap_or_default();
        let style = |value: &BigUint| TileStyle::of(value, &largest, &rules.family, rules.unit);
        let mut bridges = Vec::new();
        for [a, b] in position.sliding().map(|game| game.bridges(rules)).unwrap_or_default() {
            let pair = if board.size().index_of(a) < board.size().index_of(b) { [a, b] } else { [b, a] };
            if !bridges.contains(&pair) {
                bridges.push(pair);
            }
        }
        let is_record =
            |made: &BigUint| !events.iter().any(|event| matches!(event, Event::Slide { value, .. } if value >= made));
        let burst = |event: &Event<BigUint>| {
            let Event::Merge { at, value } = event else { return None };
            let style = style(value);
            Some(Burst { cell: *at, has_sparks: style.heat >= SPARKS_FROM && is_record(value), style, start: None })
        };
        Self {
            board: board.map(|value| (*value != BigUint::ZERO).then(|| style(value))),
            board_colours: palette::board(&rules.family),
            has_cards: rules.family == Family::Threes,
            bridges,
            events: events.iter().map(|event| event.clone().map(|value| style(&value))).collect(),
            start: None,
            coming_bursts: events.iter().filter_map(burst).collect(),
            bursts: Vec::new(),
        }
    }

    /// Takes over what is left of the bursts of the move before, if this scene shows a move too.
    pub fn follow(&mut self, previous: &mut Self) {
        // A scene that was never drawn is skipped whole, so that unseen moves do not pile up.
        if !self.events.is_empty() && previous.start.is_some() {
            self.bursts.append(&mut previous.bursts);
            self.bursts.append(&mut previous.coming_bursts);
        }
    }

    /// The number, row by row, of the cell at `pixel` in a picture of this size.
    pub fn cell_at(&self, picture: Pixel, pixel: Pixel) -> Option<usize> {
        Layout::new(self.board.size(), self.has_cards, picture).cell_at(pixel)
    }

    pub fn draw(&mut self, frame: &mut Frame, highlights: &Highlights) -> Result<(), CoreError> {
        let layout = Layout::new(self.board.size(), self.has_cards, frame.size);
        let (theme, now) = (frame.theme, frame.now);
        let start = *self.start.get_or_insert(now);
        let slid = if self.events.is_empty() { 1.0 } else { progress(now, start, SLIDE_MS) };
        let settled = if self.events.is_empty() { 1.0 } else { progress(now, start + SLIDE_MS, SETTLE_MS) };
        if slid >= 1.0 {
            let timed = |burst| Burst { start: Some(start + SLIDE_MS), ..burst };
            self.bursts.extend(self.coming_bursts.drain(..).map(timed));
        }
        if settled >= 1.0 {
            self.events.clear();
        }

        let mut shapes = Shapes::default();
        let [board, empty] = self.board_colours.map(|[light, dark]| frame.tint(light, dark));
        shapes.fill(layout.board(), board);
        layout.size.cells().for_each(|cell| shapes.fill(layout.tile(cell), empty));
        let sprites = if slid < 1.0 {
            motion::sliding(&self.events, slid, &layout)
        } else {
            motion::settling(&self.board, &self.events, settled, &layout)
        };
        // Bridges are drawn where the tiles rest, so they wait until the tiles are nearly there.
        let grown = ease_out(progress(settled, 0.55, 0.45));
        let bridge = |&cells: &[Cell; 2]| {
            let [first, second] = cells.map(|cell| self.board[cell].as_ref().map(|style| style.colours(theme)));
            Some(Bridge { cells, colours: [first?, second?], grown })
                .filter(|_| highlights.shows_bridges && grown > 0.0)
        };
        let bridges: Vec<Bridge> = self.bridges.iter().filter_map(bridge).collect();
        sprites.iter().for_each(|sprite| sprite.draw_underlay(&mut shapes, &layout, theme));
        bridges.iter().for_each(|bridge| bridge.draw_underlay(&mut shapes, &layout));
        frame.labels.extend(sprites.iter().map(|sprite| sprite.draw(&mut shapes, &layout, theme)));
        bridges.iter().for_each(|bridge| bridge.draw(&mut shapes, &layout));
        self.bursts.retain_mut(|burst| burst.draw(&mut shapes, &layout, theme, now));
        draw_outlines(&mut shapes, &layout, frame, highlights);
        frame.is_moving |= !self.events.is_empty() || !self.bursts.is_empty();
        shapes.draw(frame)
    }
}

/// The highlighted cells, the chosen tiles, and the keyboard's cursor.
fn draw_outlines(shapes: &mut Shapes, layout: &Layout, frame: &Frame, highlights: &Highlights) {
    let (theme, width) = (frame.theme, 0.04 * layout.pitch);
    let tile = |&number: &usize| Some(layout.tile(layout.size.cells().nth(number)?));
    for tile in highlights.highlighted.iter().filter_map(tile) {
        shapes.outline(tile.grown(0.7 * width), 0.9 * width, theme.ink());
    }
    for tile in highlights.selected.iter().filter_map(tile) {
        shapes.outline(tile.grown(1.2 * width), 1.3 * width, theme.pick(0x5548e0, 0x9d95ff));
    }
    if let Some(tile) = highlights.cursor.as_ref().and_then(tile) {
        shapes.outline(tile.grown(2.1 * width), 0.7 * width, theme.ink());
    }
}
