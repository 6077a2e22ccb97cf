//! A target and the jumps towards it, in a colour of their own.

use super::markers::Pad;
use super::painter::Painter;
use super::trail::{Arc, FLIGHT, Trail};
use super::world_point;
use crate::expogo::{Path, Point, is_reachable};
use crate::render::colour::Colour;
use crate::render::{Theme, ease_out, progress};

/// Where each path's colour starts and ends, for the light theme and the dark. None resembles the cursor's red or green.
const COLOURS: [[[u32; 2]; 2]; 6] = [
    [[0x2f74f5, 0x7a3cf0], [0x5aa7ff, 0xb18aff]],
    [[0xd99400, 0xc26a05], [0xffd25e, 0xffa64d]],
    [[0x0aa5b8, 0x0a7fa8], [0x5fe3e8, 0x45bde6]],
    [[0xb93fd0, 0xc92f9b], [0xe694ff, 0xff8ad6]],
    [[0x77839a, 0x4d586e], [0xd5dbe8, 0xa3adc2]],
    [[0x9a9a10, 0x757200], [0xe3e070, 0xc4c040]],
];
/// The colour changes over at most this many hops, since no more can be seen at once.
const SHADED_HOPS: f64 = 5.0;

pub(super) struct Route {
    pub target: Point,
    pub path: Path,
    pub trail: Trail,
    /// Whether the jumps are the reader's own, and so may not end on the target.
    pub is_attempt: bool,
    pub colour: usize,
    /// The numbers, from 1, of the jumps that stand out. The others fade.
    pub highlighted: Vec<usize>,
}

/// A route that is drawn but for its text, which waits until everything that it must avoid is known.
pub(super) struct Drawn<'a> {
    route: &'a Route,
    position: f64,
    pub arcs: Vec<Arc>,
    /// With their numbers.
    pads: Vec<(usize, Pad)>,
}

impl Route {
    /// The colour after `position` jumps.
    pub fn colour_at(&self, theme: Theme, position: f64) -> Colour {
        let hops = (self.trail.hops.len() as f64).max(1.0);
        let span = hops.min(SHADED_HOPS);
        let ends = &COLOURS[self.colour % COLOURS.len()][usize::from(theme == Theme::Dark)];
        Colour::ramp(ends, progress(position, hops - span, span) as f32)
    }

    /// The colour of the jump with this index, at `position`.
    fn hop_colour(&self, theme: Theme, index: usize, position: f64) -> Colour {
        let colour = self.colour_at(theme, position);
        let stands_out = self.highlighted.is_empty() || self.highlighted.contains(&(index + 1));
        if stands_out { colour } else { colour.mixed(theme.pick(0xd3d4da, 0x3b4050), 0.88) }
    }

    /// Draws the jumps up to `position`, along `arcs`.
    pub fn draw(&self, painter: &mut Painter, arcs: Vec<Arc>, position: f64) -> Drawn<'_> {
        let theme = painter.theme;
        if let Some(target) = world_point(&self.target) {
            painter.target(target, is_reachable(&self.target).then(|| self.colour_at(theme, f64::MAX)));
        }
        let mut pads = Vec::new();
        for (index, arc) in arcs.iter().enumerate() {
            let (start, end) = (index as f64, index as f64 + 1.0);
            let colour = |position: f64| self.hop_colour(theme, index, position);
            let (flown, landed) = (progress(position, start, FLIGHT), progress(position, start + FLIGHT, 1.0 - FLIGHT));
            painter.reserve(arc);
            if flown > 0.0 {
                painter.tube(arc, flown, [colour(start), colour(end)], 1.0);
            }
            if landed > 0.0 && position < end {
                painter.ripple(&arc.hop, colour(end), landed);
            }
            let pad = painter.landing(&arc.hop, colour(end), ease_out(landed));
            // Until the jumper leaves, it stands on the number.
            pads.extend(pad.filter(|_| position > end).map(|pad| (index + 1, pad)));
        }
        Drawn { route: self, position, arcs, pads }
    }
}

impl Drawn<'_> {
    /// The later hops are the larger, and have the first choice of room.
    pub fn label(&self, painter: &mut Painter) {
        for (number, pad) in self.pads.iter().rev() {
            painter.number(pad, *number);
        }
        for (index, arc) in self.arcs.iter().enumerate().rev() {
            let opacity = progress(self.position, index as f64 + 0.5, 0.3);
            if opacity > 0.0 {
                painter.label_hop(arc, self.route.hop_colour(painter.theme, index, index as f64 + 0.5), opacity);
            }
        }
    }
}
