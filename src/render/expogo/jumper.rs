//! The jumper on its pogo stick. Its pose follows from the playback's position alone, so it can be scrubbed.

use super::labels::Rect;
use super::painter::{Painter, Spot};
use super::strokes::{Knot, Paint};
use super::trail::{Arc, FLIGHT};
use crate::render::colour::Colour;
use crate::render::{Pixel, World};
use std::f64::consts::{PI, TAU};
use three_d::{InnerSpace, vec2};

/// In pixels, at a scale of 1.
pub(super) const HEIGHT: f64 = 68.0;
/// The least that it shrinks to beside a short hop, and the most that it grows to.
const SCALES: [f64; 2] = [0.58, 1.25];
/// The parts are measured in tenths of the height, from the tip of the stick.
const UNIT: f64 = HEIGHT / 10.0;
const SPRING: f64 = 2.5;
const BODY_RADIUS: f64 = 2.55;
const BODY: Colour = Colour::hex(0xffcf3f);
const LIMBS: Colour = Colour::hex(0xf5b52a);
const CHEEKS: Colour = Colour::hex(0xff9a5a);
const PUPILS: Colour = Colour::hex(0x1e2433);

#[derive(Clone, Copy, Debug)]
pub(super) struct Jumper {
    pub foot: World,
    /// Where it is heading, which it looks and tilts towards. Zero at rest.
    heading: World,
    /// 1 when fully squashed, and below 0 when stretched.
    squash: f64,
    /// Above 0 when it leans into the jump, and below when it leans back to land.
    tilt: f64,
}

impl Jumper {
    pub fn resting(foot: World) -> Self {
        Self { foot, heading: foot * 0.0, squash: 0.0, tilt: 0.0 }
    }

    /// `fraction` of the way through a step.
    pub fn jumping(arc: &Arc, fraction: f64) -> Self {
        let (flown, landed) = ((fraction / FLIGHT).min(1.0), ((fraction - FLIGHT) / (1.0 - FLIGHT)).max(0.0));
        // It stretches where it is fastest, as it leaves the floor and as it comes down.
        let stretch = (TAU * flown).sin().abs() * (1.0 - 0.5 * flown);
        Self {
            foot: arc.at(flown),
            heading: (arc.hop.to - arc.hop.from).normalize_to((4.0 * (PI * fraction).sin()).min(1.0)),
            squash: (PI * landed.powf(0.75)).sin() - 0.55 * stretch,
            tilt: (TAU * flown).sin(),
        }
    }
}

/// The room that a jumper takes when it stands at `spot`.
fn bounds(spot: Spot) -> Rect {
    let height = HEIGHT * spot.scale;
    Rect { centre: spot.at - vec2(0.0, height / 2.0), reach: vec2(0.28, 0.5) * height }
}

impl Painter<'_> {
    /// Keeps labels off a place where the jumper rests.
    pub fn reserve_for_jumper(&mut self, at: World) {
        if let Some(spot) = self.spot(at) {
            self.labels.cover(bounds(spot), spot.depth);
        }
    }

    /// It shrinks beside a `hop_length` that is short on screen, so as not to hide that hop.
    pub fn jumper(&mut self, jumper: Jumper, hop_length: f64) -> Option<()> {
        let Jumper { foot, heading, squash, tilt } = jumper;
        let mut spot = self.spot(foot)?;
        spot.scale = spot.scale.min((0.66 * hop_length / spot.pixel / HEIGHT).clamp(SCALES[0], SCALES[1]));
        let unit = UNIT * spot.scale;
        self.labels.add_moving(bounds(spot));
        if let Some(below) = self.spot(self.shadow_of(foot + World::unit_y() * 4.0 * unit * spot.pixel)) {
            let height = (foot.y / spot.pixel / 150.0).min(1.0);
            let colour = self.shadow_colour().faded(0.8 - 0.35 * height);
            self.disc(below, unit * (2.3 + 0.6 * squash), Paint::blurred(colour, unit * (2.0 + 2.0 * height)));
        }

        let [right, up, _] = self.camera.axes();
        let look = vec2(heading.dot(right), heading.dot(up));
        let (sin, cos) = (0.3 * tilt * look.x).sin_cos();
        let (across, along) = (vec2(cos, sin) * unit, vec2(sin, -cos) * unit);
        let place = |x: f64, y: f64| spot.at + across * x + along * y;
        let depth = self.in_front(spot, 16.0 * unit);
        let strokes = &mut self.strokes;
        let mut blob = |centre: Pixel, width: f64, height: f64, paint: Paint| {
            strokes.ellipse(centre, [across * width, along * -height], depth, paint);
        };

        let pegs = 0.6 + SPRING * (1.0 - 0.62 * squash);
        let (wide, tall) = (BODY_RADIUS * (1.0 + 0.26 * squash), BODY_RADIUS * (1.0 - 0.28 * squash));
        let hips = pegs + 1.7 - 0.9 * squash;
        let middle = hips + 0.92 * tall;
        let handle = middle - 0.84 * tall;
        blob(place(0.0, middle), wide, tall, Paint::glossy(BODY));
        for side in [-1.0, 1.0] {
            let eye = place((0.34 * side + 0.26 * look.x) * wide, middle + (0.2 + 0.14 * look.y) * tall);
            // It screws up its eyes as it lands.
            let open = 1.0 - 0.75 * squash.max(0.0);
            blob(eye + across * 0.62 * side - along * 0.72, 0.42, 0.28, Paint::blurred(CHEEKS.faded(0.5), 0.3 * unit));
            blob(eye, 0.33, 0.47 * open, Paint::matte(PUPILS));
            blob(eye + across * 0.1 + along * 0.16 * open, 0.11, 0.11 * open, Paint::matte(Colour::WHITE));
        }

        let smile = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|x: f64| {
            let at = place(0.26 * look.x * wide + 0.46 * x, middle + (0.14 * look.y - 0.2 + 0.1 * x * x) * tall);
            Knot { at, depth, radius: 0.1 * unit, paint: Paint::matte(PUPILS) }
        });
        self.strokes.tube(&smile);

        let (frame, steel) = (self.theme.pick(0x3a4258, 0xd5dbe8), self.theme.pick(0x8a93a8, 0x8e98b0));
        let mut rod = |from: Pixel, to: Pixel, radius: f64, colour: Colour| {
            self.strokes.rod([from, to], radius * unit, depth, Paint::glossy(colour));
        };
        for side in [-1.0, 1.0] {
            let knee = place(side * (1.15 + 0.8 * squash.max(0.0)), (pegs + hips) / 2.0 + 0.3);
            rod(place(side, hips + 0.3), knee, 0.27, LIMBS);
            rod(knee, place(side * 0.85, pegs + 0.45), 0.27, LIMBS);
            rod(place(side * 0.75, pegs + 0.45), place(side * 1.3, pegs + 0.42), 0.34, LIMBS);
        }
        rod(place(0.0, 0.2), place(0.0, pegs), 0.17, steel);
        const HALF_TURNS: u8 = 7;
        let coil = |half_turn: u8| {
            let side = if half_turn.is_multiple_of(2) { -0.62 } else { 0.62 };
            place(side, 0.7 + (pegs - 0.9) * f64::from(half_turn) / f64::from(HALF_TURNS))
        };
        (0..HALF_TURNS).for_each(|half_turn| rod(coil(half_turn), coil(half_turn + 1), 0.14, frame));
        rod(place(0.0, 0.25), place(0.0, 0.45), 0.3, frame);
        rod(place(0.0, pegs), place(0.0, handle), 0.24, frame);
        rod(place(-1.4, pegs), place(1.4, pegs), 0.19, frame);
        rod(place(-1.5, handle), place(1.5, handle), 0.21, frame);
        for side in [-1.0, 1.0] {
            rod(place(side * 1.75, handle + 0.3), place(side * 1.45, handle), 0.42, LIMBS);
        }
        Some(())
    }
}

#[test]
fn the_jumper_springs_flies_squashes_on_the_landing_and_ends_as_it_rests() {
    use super::trail::Hop;
    use crate::expogo::{Direction, Point};
    let hop = Hop::new(&Point::new(1, 0), Direction::North, 1).unwrap();
    let poses: Vec<_> =
        (0..=100).map(|step| Jumper::jumping(&hop.arc(&super::camera()), f64::from(step) / 100.0)).collect();
    for (pose, foot) in [(poses[0], hop.from), (poses[100], hop.to)] {
        assert!((pose.foot - foot).magnitude() + pose.squash.abs() + pose.tilt.abs() + pose.heading.magnitude() < 1e-9);
    }
    assert!(poses.iter().any(|pose| pose.squash < -0.3 && pose.foot.y > 0.0));
    assert!(poses.iter().any(|pose| pose.squash > 0.9));
    assert!(poses.iter().all(|pose| pose.squash < 1e-9 || pose.foot == hop.to), "only the floor squashes it");
}
