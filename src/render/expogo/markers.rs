//! What lies on the floor: the origin, the landings, the target, and where a possible jump would land.

use super::labels::{Rect, badge_reach, beside};
use super::painter::{Painter, RED, Spot};
use super::strokes::{FLOOR, Paint};
use super::trail::Hop;
use crate::render::colour::Colour;
use crate::render::{Label, Pixel, World};
use three_d::{InnerSpace, vec2, vec3};

/// Radii in pixels, at a scale of 1.
pub(super) const PAD: f64 = 14.5;
pub(super) const TARGET: f64 = 27.0;
/// A pad's thickness, as a fraction of its radius.
const PAD_HEIGHT: f64 = 0.26;
/// A pad is drawn over all that comes within this many radii of it, and so over the ends of its arcs.
pub(super) const PAD_REACH: f64 = 4.0;
/// A smaller pad has no number.
const LEAST_NUMBERED_PIXELS: f64 = 7.5;

/// The radius in pixels of a mark at the end of `hop`, which must stay clear of the mark at its start.
fn pad_radius(hop: &Hop, spot: Spot) -> f64 {
    (PAD * spot.scale).min(1.0 + 0.4 * hop.length() / spot.pixel)
}

/// A disc that the arcs end behind.
pub(super) struct Pad {
    top: Pixel,
    radius: f64,
    depth: f64,
    colour: Colour,
}

impl Painter<'_> {
    /// How far in front of `spot` a thing must be sorted to cover all that is within `pixels` of it.
    pub fn in_front(&self, spot: Spot, pixels: f64) -> f64 {
        spot.depth - pixels * spot.pixel / self.camera.pose().distance
    }

    fn pad(&mut self, spot: Spot, radius: f64, colour: Colour) -> Pad {
        // Seen from low down, a true disc would be too thin for its number.
        let height = self.floor_circle(spot, 1.0)[1].y.clamp(0.72, 1.0);
        let axes = [vec2(radius, 0.0), vec2(0.0, radius * height)];
        let rise = vec2(0.0, -radius * PAD_HEIGHT * self.camera.pose().pitch.cos() / 0.75);
        let (top, depth) = (spot.at + rise / 2.0, self.in_front(spot, PAD_REACH * radius));
        let shadow = Paint::blurred(self.shadow_colour(), 0.6 * radius);
        self.strokes.ellipse(spot.at + vec2(-0.1, 0.26) * radius, axes.map(|axis| axis * 1.05), FLOOR, shadow);
        for level in [spot.at - rise / 2.0, spot.at] {
            self.strokes.ellipse(level, axes, depth, Paint::matte(colour.shaded(0.68)));
        }
        self.strokes.ellipse(top, axes, depth, Paint::matte(colour.mixed(Colour::WHITE, 0.28)));
        self.strokes.ellipse(top + vec2(0.0, 0.4), axes.map(|axis| axis * 0.92), depth, Paint::matte(colour));
        Pad { top, radius, depth, colour }
    }

    pub fn origin(&mut self) -> Option<()> {
        let spot = self.spot(vec3(0.0, 0.0, 0.0))?;
        let radius = (0.7 * PAD * spot.scale).min(3.5 + 0.2 / spot.pixel);
        let pad = self.pad(spot, radius, self.theme.pick(0x4a5268, 0xaab2c5));
        self.labels.cover(Rect::square(spot.at, radius), pad.depth);
        Some(())
    }

    /// `growth` is the fraction of its size that it has so far.
    pub fn landing(&mut self, hop: &Hop, colour: Colour, growth: f64) -> Option<Pad> {
        let spot = self.spot(hop.to)?;
        let radius = pad_radius(hop, spot);
        self.labels.cover(Rect::square(spot.at, radius), self.in_front(spot, PAD_REACH * radius));
        (growth > 0.0).then(|| self.pad(spot, radius * growth, colour))
    }

    /// Writes a number on a pad, or beside it if an arc passes in front.
    pub fn number(&mut self, pad: &Pad, number: usize) -> Option<()> {
        let text = Some(number.to_string()).filter(|_| pad.radius >= LEAST_NUMBERED_PIXELS)?;
        let size = (pad.radius * 0.92).clamp(9.0, 15.0);
        let rect = Rect { centre: pad.top, reach: vec2(0.3 * text.len() as f64, 0.36) * size };
        if self.labels.is_clear(rect, pad.depth) {
            let label = Label::plain(text, pad.top, size, pad.colour.text_colour());
            self.labels.add(rect, label.within(1.5 * pad.radius));
        } else {
            let reach = badge_reach(&text, 9.0);
            let rect = self.labels.find_room(reach, around(pad.top, vec2(0.0, 1.0), pad.radius + 5.0, reach))?;
            self.labels.add(rect, Label::badge(text, rect.centre, pad.colour).sized(9.0));
        }
        Some(())
    }

    /// The ring that spreads from a landing, as `age` goes from 0 to 1.
    pub fn ripple(&mut self, hop: &Hop, colour: Colour, age: f64) -> Option<()> {
        let spot = self.spot(hop.to)?;
        let radius = pad_radius(hop, spot) * (1.2 + 2.0 * age.sqrt());
        self.disc(spot, radius, Paint::ring(colour.faded(0.6 * (1.0 - age)), 0.7 + 0.24 * age as f32));
        Some(())
    }

    /// A ring that stays wide enough to drag, with a cross if no path reaches it.
    pub fn target(&mut self, at: World, colour: Option<Colour>) -> Option<()> {
        let spot = self.spot(at)?;
        let (radius, shown) = (TARGET * spot.scale, colour.unwrap_or(RED));
        self.disc(spot, 1.15 * radius, Paint::blurred(shown.faded(0.2), 1.1 * radius));
        self.disc(spot, radius, Paint::ring(shown, 0.87));
        if colour.is_none() {
            self.cross(spot, 0.36 * radius, RED);
        }
        self.cover_disc(spot, radius);
        Some(())
    }

    /// Where a jump would land. `fill` is the opacity inside the ring.
    pub fn possible_landing(&mut self, hop: &Hop, colour: Colour, fill: f64) -> Option<()> {
        let spot = self.spot(hop.to)?;
        let radius = 1.15 * pad_radius(hop, spot);
        self.disc(spot, radius, Paint::matte(colour.faded(fill)));
        self.disc(spot, radius, Paint::ring(colour, 1.0 - (2.6 / radius).min(0.4) as f32));
        self.cover_disc(spot, radius);
        Some(())
    }

    /// Writes a possible jump's direction beyond its landing.
    pub fn name_landing(&mut self, hop: &Hop, colour: Colour) -> Option<()> {
        let (spot, text) = (self.spot(hop.to)?, hop.direction.letter().to_string());
        let (reach, away) = (badge_reach(&text, 12.0), spot.at - self.camera.project(hop.from)?);
        let rect = self.labels.find_room(reach, around(spot.at, away, 1.15 * pad_radius(hop, spot) + 3.0, reach))?;
        self.caption(text, rect, 12.0, colour, 1.0);
        Some(())
    }

    /// Crosses out a landing, and says why, on the far side from the jumper if there is room.
    pub fn reject(&mut self, hop: &Hop, reason: String, opacity: f64) -> Option<()> {
        let (spot, start) = (self.spot(hop.to)?, self.camera.project(hop.from)?);
        let radius = pad_radius(hop, spot);
        self.cross(spot, 0.42 * radius, RED.faded(opacity));
        let (reach, away, size) = (badge_reach(&reason, 12.0), spot.at - start, self.camera.size());
        // This label matters most, so it slides along the edge of a narrow picture.
        let inside = |at: Pixel| vec2(at.x.min(size.x - reach.x - 2.0).max(reach.x + 1.0), at.y);
        let centres = |gap: f64| around(spot.at, away, 1.15 * radius + gap, reach).map(inside);
        let rect = self.labels.find_room(reach, [6.0, 16.0, 30.0, 56.0].into_iter().flat_map(centres));
        let rect = rect.unwrap_or(Rect { centre: centres(6.0).next()?, reach });
        let label = Label::badge(reason, rect.centre, self.theme.pick(0xc92a38, 0xff8a90).faded(opacity));
        self.labels.add(rect, label.within(2.0 * reach.x - 12.0));
        Some(())
    }

    /// An arrow at the edge of the picture, if `target` lies beyond it.
    pub fn point_to(&mut self, target: World, colour: Colour) -> Option<()> {
        let (camera, pose) = (self.camera, self.camera.pose());
        let half = camera.size() / 2.0;
        let is_beyond =
            camera.project(target).is_none_or(|at| (0..2).any(|axis| (at[axis] - half[axis]).abs() > half[axis]));
        let ahead = Some((target - pose.centre).normalize_to(0.1 * pose.distance)).filter(|_| is_beyond)?;
        let (start, [first, last]) = (camera.project(pose.centre)?, camera.free_area());
        let along = (camera.project(pose.centre + ahead)? - start).normalize();
        let room = |axis: usize| {
            let edge = if along[axis] < 0.0 { first[axis] + 14.0 } else { last[axis] - 14.0 };
            ((edge - start[axis]) / along[axis]).abs()
        };
        let tip = start + along * room(0).min(room(1));
        for side in [-1.0, 1.0] {
            let end = tip + (vec2(-along.y, along.x) * side - along) * 6.5;
            self.strokes.rod([tip, end], 1.7, 0.0, Paint::matte(colour));
        }
        let reach = badge_reach("target", 11.0);
        let rect =
            self.labels.find_room(reach, [13.0, 22.0].into_iter().flat_map(|gap| around(tip, -along, gap, reach)));
        self.labels.cover(Rect::square(tip, 8.0), 0.0);
        self.caption("target".to_owned(), rect?, 11.0, colour, 1.0);
        Some(())
    }

    fn cross(&mut self, spot: Spot, reach: f64, colour: Colour) {
        let [right, down] = self.floor_circle(spot, reach);
        for arm in [right + down, right - down] {
            self.strokes.rod([spot.at - arm, spot.at + arm], 0.6 + 0.14 * reach, FLOOR, Paint::matte(colour));
        }
    }

    fn cover_disc(&mut self, spot: Spot, radius: f64) {
        let reach = vec2(radius, self.floor_circle(spot, radius)[1].y.abs());
        self.labels.cover(Rect { centre: spot.at, reach }, FLOOR);
    }
}

/// Places for a label on each side of `anchor`, starting with those that lie towards `away`.
fn around(anchor: Pixel, away: Pixel, gap: f64, reach: Pixel) -> impl Iterator<Item = Pixel> {
    let [across, down] = [vec2(away.x.signum(), 0.0), vec2(0.0, away.y.signum())];
    let sides =
        if away.x.abs() > away.y.abs() { [across, down, -down, -across] } else { [down, across, -across, -down] };
    sides.into_iter().map(move |side| beside(anchor, side, gap, reach))
}
