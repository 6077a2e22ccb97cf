//! A path as arcs over the plane.

use super::plane::abbreviate;
use super::{cell_side, world_point};
use crate::expogo::{Direction, Path, Point};
use crate::render::colour::Colour;
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label, World};
use three_d::{InnerSpace, VectorSpace, vec2, vec3};

/// An arc's height as a fraction of its length.
const ARC_HEIGHT: f64 = 0.34;

pub(super) struct Hop {
    pub from: World,
    pub to: World,
    letter: char,
}

impl Hop {
    /// Jump number `jump`. `None` if it goes too far to draw.
    pub fn new(from: &Point, direction: Direction, jump: usize) -> Option<Self> {
        Some(Self {
            from: world_point(from)?,
            to: world_point(&direction.landing(from, jump))?,
            letter: direction.letter(),
        })
    }

    /// For a jump that is only possible, or is rejected.
    pub fn add_dashed(&self, batch: &mut ShapeBatch, camera: &Camera, colour: Colour) {
        const DASHES: u8 = 9;
        let at = |half_dashes: u8| self.at(f64::from(half_dashes) / f64::from(2 * DASHES - 1));
        (0..DASHES).for_each(|dash| batch.line(&[at(2 * dash), at(2 * dash + 1)], 2.5, colour));
        let side = cell_side(camera, self.to);
        batch.ring(self.to, [0.2 * side, 0.3 * side], colour);
    }

    pub fn length(&self) -> f64 {
        (self.to - self.from).magnitude()
    }

    pub fn at(&self, t: f64) -> World {
        self.from.lerp(self.to, t) + World::unit_y() * (4.0 * t * (1.0 - t) * (ARC_HEIGHT * self.length() + 0.7))
    }

    /// The arc up to `end`, sampled more finely near the camera: a hop may be far longer than the view.
    fn points(&self, end: f64, camera: &Camera) -> Vec<World> {
        let pose = camera.pose();
        let nearest = (pose.centre - self.from).dot(self.to - self.from) / self.length().powi(2);
        let finest = (self.length() / camera.pixel_length(self.from) / 3.0).clamp(2.0, 40.0).recip();
        let mut points = vec![self.from];
        let mut t = 0.0;
        while t < end {
            t += (0.3 * (t - nearest).abs() + 0.05 * pose.distance / self.length()).min(finest);
            points.push(self.at(t.min(end)));
        }
        points
    }
}

#[derive(Default)]
pub(super) struct Trail {
    pub hops: Vec<Hop>,
}

impl Trail {
    /// `None` if the path goes too far to draw.
    pub fn new(path: &Path) -> Option<Self> {
        let starts = [Point::default()].into_iter().chain(path.landings());
        let hops = starts.zip(&path.0).enumerate().map(|(jump, (from, &direction))| Hop::new(&from, direction, jump));
        Some(Self { hops: hops.collect::<Option<_>>()? })
    }

    /// The hops that have started by `position`, each with the fraction of it that is done.
    fn begun(&self, position: f64) -> impl Iterator<Item = (&Hop, f64)> {
        let fractions =
            self.hops.iter().zip(0..).map(move |(hop, index)| (hop, (position - f64::from(index)).min(1.0)));
        fractions.take_while(|&(_, fraction)| fraction > 0.0)
    }

    pub fn point_at(&self, position: f64) -> World {
        self.begun(position).last().map_or(vec3(0.0, 0.0, 0.0), |(hop, fraction)| hop.at(fraction))
    }

    /// The points that the camera must see to show the whole path.
    pub fn key_points(&self) -> impl Iterator<Item = World> {
        self.hops.iter().flat_map(|hop| [hop.from, hop.at(0.3), hop.at(0.5), hop.at(0.7), hop.to])
    }

    /// With an `outline` colour, which sets them off from a map, the arcs are bold. Without, they are thin.
    pub fn add_arcs(
        &self,
        batch: &mut ShapeBatch,
        camera: &Camera,
        position: f64,
        colour: Colour,
        outline: Option<Colour>,
    ) {
        let width = if outline.is_some() { 4.0 } else { 2.0 };
        for (hop, fraction) in self.begun(position) {
            let arc = hop.points(fraction, camera);
            let shadow: Vec<World> = arc.iter().map(|&point| World { y: 0.0, ..point }).collect();
            batch.line(&shadow, width + 1.0, colour.faded(0.2));
            if let Some(outline) = outline {
                batch.line(&arc, width + 3.0, outline.faded(0.85));
            }
            batch.line(&arc, width, colour);
        }
        for (hop, _) in self.begun(position).filter(|&(_, fraction)| fraction >= 1.0) {
            let radius = (0.2 * cell_side(camera, hop.to)).max(4.0 * camera.pixel_length(hop.to));
            batch.ring(hop.to, [0.0, radius], colour);
        }
    }

    /// Labels each hop that is long enough on screen, with its length where there is room.
    pub fn label(&self, frame: &mut Frame, camera: &Camera, position: f64, colour: Colour) {
        for (hop, _) in self.begun(position).filter(|&(_, fraction)| fraction > 0.5) {
            let pixels = hop.length() / camera.pixel_length(hop.at(0.5));
            if let Some(at) = camera.project(hop.at(0.5)).filter(|_| pixels > 18.0 && camera.sees(hop.at(0.5))) {
                let length = abbreviate(hop.length() as i64);
                let is_roomy = pixels > 70.0 + 9.0 * length.len() as f64;
                let text = if is_roomy { format!("{} {length}", hop.letter) } else { hop.letter.to_string() };
                frame.labels.push(Label::badge(text, at - vec2(0.0, 4.0), colour).sized(11.0));
            }
        }
    }
}
