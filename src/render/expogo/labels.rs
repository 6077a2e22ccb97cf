//! Finds room for text. The page draws it over the picture, so it must keep off the hops and the markers.

use crate::render::{Label, Pixel};
use std::ops::Range;
use three_d::{InnerSpace, VectorSpace, vec2};

/// The side, in pixels, of the squares in which room is counted.
const SQUARE: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub centre: Pixel,
    /// Half the width and half the height.
    pub reach: Pixel,
}

impl Rect {
    pub fn square(centre: Pixel, reach: f64) -> Self {
        Self { centre, reach: vec2(reach, reach) }
    }

    fn overlaps(self, other: Self) -> bool {
        (0..2).all(|axis| (self.centre[axis] - other.centre[axis]).abs() < self.reach[axis] + other.reach[axis])
    }
}

/// Half the size of a badge. The font is the page's, so its letters are taken to be wide.
pub(super) fn badge_reach(text: &str, size: f64) -> Pixel {
    vec2((0.62 * text.chars().count() as f64 + 1.2).max(1.7), 1.7) * size / 2.0
}

pub(super) struct Labels {
    size: Pixel,
    columns: usize,
    /// For each square, the depth of the nearest thing that covers it.
    depths: Vec<f32>,
    /// Things that move. Labels do not dodge them, which would be restless, but are left out while they overlap.
    moving: Vec<Rect>,
    placed: Vec<(Rect, Label)>,
}

impl Labels {
    pub fn new(size: Pixel) -> Self {
        let [columns, rows] = [size.x, size.y].map(|side| (side / SQUARE).ceil() as usize);
        Self { size, columns, depths: vec![f32::MAX; columns * rows], moving: Vec::new(), placed: Vec::new() }
    }

    /// The indices of the squares that `rect` touches, row by row.
    fn rows(&self, rect: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let span = |axis: usize| {
            let count = (self.size[axis] / SQUARE).ceil();
            let edge = |sign: f64| ((rect.centre[axis] + sign * rect.reach[axis]) / SQUARE).clamp(0.0, count);
            edge(-1.0) as usize..edge(1.0).ceil() as usize
        };
        let (across, columns) = (span(0), self.columns);
        span(1).map(move |row| row * columns + across.start..row * columns + across.end)
    }

    pub fn cover(&mut self, rect: Rect, depth: f64) {
        for row in self.rows(rect) {
            self.depths[row].iter_mut().for_each(|nearest| *nearest = nearest.min(depth as f32));
        }
    }

    pub fn cover_line(&mut self, [from, to]: [Pixel; 2], radius: f64, depth: f64) {
        let bounds = Rect { centre: (from + to) / 2.0, reach: (to - from).map(|span| span.abs() / 2.0 + radius) };
        if bounds.overlaps(Rect { centre: self.size / 2.0, reach: self.size / 2.0 }) {
            let steps = ((to - from).magnitude() / (1.5 * SQUARE)).clamp(1.0, 1000.0).ceil();
            for step in 0..=steps as u32 {
                self.cover(Rect::square(from.lerp(to, f64::from(step) / steps), radius), depth);
            }
        }
    }

    pub fn add_moving(&mut self, rect: Rect) {
        self.moving.push(rect);
    }

    /// Whether `rect` is within the picture, with nothing in front of `depth`.
    pub fn is_clear(&self, rect: Rect, depth: f64) -> bool {
        (0..2).all(|axis| (rect.reach[axis]..self.size[axis] - rect.reach[axis]).contains(&rect.centre[axis]))
            && self.rows(rect).all(|row| self.depths[row].iter().all(|&nearest| nearest >= depth as f32))
    }

    /// The first of `centres` at which a label of this `reach` would cover nothing.
    pub fn find_room(&self, reach: Pixel, centres: impl IntoIterator<Item = Pixel>) -> Option<Rect> {
        centres.into_iter().map(|centre| Rect { centre, reach }).find(|&rect| self.is_clear(rect, f32::MAX.into()))
    }

    pub fn add(&mut self, rect: Rect, label: Label) {
        self.cover(rect, 0.0);
        self.placed.push((rect, label));
    }

    pub fn finish(self) -> impl Iterator<Item = Label> {
        let is_shown = move |(rect, _): &(Rect, Label)| !self.moving.iter().any(|moving| moving.overlaps(*rect));
        self.placed.into_iter().filter(is_shown).map(|(_, label)| label)
    }
}

/// The centre of a label with round ends that lies `gap` pixels from `anchor`, in the direction of the unit vector `away`.
pub(super) fn beside(anchor: Pixel, away: Pixel, gap: f64, reach: Pixel) -> Pixel {
    anchor + away * (gap + reach.y + away.x.abs() * (reach.x - reach.y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::render::seeded())]

        #[test]
        fn a_label_gets_no_room_on_a_line_or_outside_the_picture(
            ends in [[-200.0..600.0, -200.0..500.0], [-200.0..600.0, -200.0..500.0f64]],
            centre in [-20.0..420.0, -20.0..320.0f64],
        ) {
            let (ends, centre, reach) = (ends.map(Pixel::from), Pixel::from(centre), vec2(20.0, 9.0));
            let mut labels = Labels::new(vec2(400.0, 300.0));
            labels.cover_line(ends, 4.0, 1.0);
            let comes_within = |margin: f64| {
                let mut offsets = (0..=2000).map(|step| ends[0].lerp(ends[1], f64::from(step) / 2000.0) - centre);
                offsets.any(|offset| offset.x.abs() < reach.x + margin && offset.y.abs() < reach.y + margin)
            };
            let is_inside = (20.0..380.0).contains(&centre.x) && (9.0..291.0).contains(&centre.y);
            match labels.find_room(reach, [centre]) {
                Some(_) => prop_assert!(is_inside && !comes_within(1.5)),
                None => prop_assert!(!is_inside || comes_within(8.0)),
            }
        }
    }
}
