//! Draws an arc: as a tube once it is jumped, or as a row of beads while it is only possible.

use super::labels::{badge_reach, beside};
use super::painter::{Painter, Spot};
use super::strokes::{FLOOR, Knot, Paint};
use super::trail::Arc;
use crate::render::colour::Colour;
use crate::render::{World, progress};
use three_d::{InnerSpace, vec2};

const LABEL_SIZE: f64 = 12.0;
/// Pixels between an arc and its label. A sloping arc needs the larger.
const LABEL_GAPS: [f64; 3] = [4.0, 8.0, 12.0];
/// A hop that is shorter on screen has no label.
const LEAST_LABELLED_PIXELS: f64 = 26.0;
/// In radii.
const BEAD_SPACING: f64 = 3.1;

impl Painter<'_> {
    /// A tube is thickest at the top, and thicker for a longer hop.
    fn tube_radius(arc: &Arc, spot: Spot, t: f64) -> f64 {
        let pixels = arc.hop.length() / spot.pixel;
        let widest = (2.2 * spot.scale + 0.24 * pixels.sqrt()).min(7.0 * spot.scale).min(0.8 + 0.09 * pixels);
        widest * (0.55 + 0.45 * 4.0 * t * (1.0 - t))
    }

    /// The shadow of a ball at `point`. The higher that is, the softer and fainter its shadow.
    fn shadow_knot(&self, point: World, radius: f64, strength: f64) -> Option<Knot> {
        let spot = self.spot(self.shadow_of(point))?;
        let height = (point.y / spot.pixel / 130.0).min(1.0);
        let colour = self.shadow_colour().faded(strength * (1.0 - 0.35 * height));
        let radius = radius * (0.9 + 0.3 * height);
        Some(Knot { at: spot.at, depth: FLOOR, radius, paint: Paint::blurred(colour, radius * (0.4 + 1.5 * height)) })
    }

    /// The arc up to `end`, with its shadow. Its colour runs from the first of `colours` to the second.
    pub fn tube(&mut self, arc: &Arc, end: f64, colours: [Colour; 2], thickness: f64) {
        let (mut knots, mut shadow) = (Vec::new(), Vec::new());
        for t in arc.samples(end, self.camera) {
            let point = arc.at(t);
            let Some(spot) = self.spot(point) else { continue };
            let radius = thickness * Self::tube_radius(arc, spot, t);
            let paint = Paint::glossy(colours[0].mixed(colours[1], t as f32));
            knots.push(Knot { at: spot.at, depth: spot.depth, radius, paint });
            shadow.extend(self.shadow_knot(point, radius, thickness));
        }
        self.strokes.tube(&shadow);
        if let Some(&tip) = knots.last().filter(|_| end < 1.0) {
            self.strokes.ball(tip);
        }
        self.strokes.tube(&knots);
    }

    /// A jump that is not made, or not yet.
    pub fn possible_hop(&mut self, arc: &Arc, colour: Colour, is_stressed: bool) {
        self.beads(arc, colour, if is_stressed { 1.15 } else { 0.8 });
        self.possible_landing(&arc.hop, colour, if is_stressed { 0.24 } else { 0.08 });
        self.reserve(arc);
    }

    /// A hop of the path to the cursor.
    pub fn preview(&mut self, arc: &Arc) {
        let colour = self.theme.pick(0x98a0b3, 0x7d879f);
        self.tube(arc, 1.0, [colour; 2], 0.4);
        if let Some(spot) = self.spot(arc.hop.to) {
            self.disc(spot, (6.0 * spot.scale).min(0.3 * arc.hop.length() / spot.pixel), Paint::matte(colour));
        }
        self.reserve(arc);
    }

    /// The beads are evenly spaced on screen, where an arc that is seen from one end would bunch them up.
    fn beads(&mut self, arc: &Arc, colour: Colour, thickness: f64) -> Option<()> {
        const STEPS: usize = 32;
        let (mut lengths, mut last) = ([0.0; STEPS + 1], self.camera.project(arc.at(0.0))?);
        for step in 1..=STEPS {
            let at = self.camera.project(arc.at(step as f64 / STEPS as f64))?;
            (lengths[step], last) = (lengths[step - 1] + (at - last).magnitude(), at);
        }
        let (length, scale) = (lengths[STEPS], self.spot(arc.at(0.5))?.scale);
        let radius = thickness * (2.8 * scale).min(1.0 + length / 45.0);
        let count = (length / (BEAD_SPACING * radius)).clamp(2.0, 80.0).round();
        for bead in 1..count as u32 {
            let along = length * f64::from(bead) / count;
            let step = lengths.partition_point(|&before| before < along).max(1) - 1;
            let part = progress(along, lengths[step], lengths[step + 1] - lengths[step]);
            let point = arc.at((step as f64 + part) / STEPS as f64);
            let spot = self.spot(point)?;
            self.strokes.ball(self.shadow_knot(point, 0.8 * radius, 0.7 * f64::from(colour.alpha))?);
            self.strokes.ball(Knot { at: spot.at, depth: spot.depth, radius, paint: Paint::glossy(colour) });
        }
        Some(())
    }

    /// Keeps labels off the whole arc, even before it is jumped, so that they need not move later.
    pub fn reserve(&mut self, arc: &Arc) {
        let mut last: Option<Spot> = None;
        for t in arc.samples(1.0, self.camera) {
            let spot = self.spot(arc.at(t));
            if let (Some(from), Some(to)) = (std::mem::replace(&mut last, spot), spot) {
                self.labels.cover_line([from.at, to.at], Self::tube_radius(arc, to, t), to.depth);
            }
        }
    }

    /// Names the hop's direction and length beside its arc: outside it if there is room, and near its top.
    pub fn label_hop(&mut self, arc: &Arc, colour: Colour, opacity: f64) -> Option<()> {
        let (hop, top) = (arc.hop, self.spot(arc.at(0.5))?);
        let pixels = Some(hop.length() / top.pixel).filter(|&pixels| pixels > LEAST_LABELLED_PIXELS)?;
        let letter = hop.direction.letter().to_string();
        let full = format!("{letter} {}", power_of_two(hop.length() as u64));
        let size = LABEL_SIZE * top.scale.clamp(0.92, 1.1);
        let outwards = top.at - self.camera.project((hop.from + hop.to) / 2.0)?;
        let anchor = |t: f64| {
            let spot = self.spot(arc.at(t))?;
            let along = self.camera.project(arc.at(t + 0.01))? - spot.at;
            let across = vec2(-along.y, along.x).normalize();
            Some((spot.at, across * across.dot(outwards).signum(), Self::tube_radius(arc, spot, t)))
        };
        let anchors = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8].map(anchor);
        let (text, rect) = [full, letter].into_iter().find_map(|text| {
            let reach = Some(badge_reach(&text, size)).filter(|reach| 2.0 * reach.x < pixels)?;
            let on = |side: f64| {
                anchors.iter().flatten().flat_map(move |&(at, out, radius)| {
                    LABEL_GAPS.map(|gap| beside(at, out * side, radius + gap, reach))
                })
            };
            Some((text, self.labels.find_room(reach, on(1.0).chain(on(-1.0)))?))
        })?;
        self.caption(text, rect, size, colour, opacity);
        Some(())
    }
}

/// Written as a power once it has five digits.
fn power_of_two(number: u64) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let exponent = number.ilog2() as usize;
    if number < 10_000 { number.to_string() } else { format!("2{}{}", RAISED[exponent / 10], RAISED[exponent % 10]) }
}

#[test]
fn long_lengths_are_written_as_powers() {
    assert_eq!([1, 8192, 16_384, 1_099_511_627_776].map(power_of_two), ["1", "8192", "2¹⁴", "2⁴⁰"]);
}
