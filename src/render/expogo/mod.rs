//! The Expogo plane. The cell (x, y) is centred on the world point (x, 0, y).

mod markers;
mod pattern;
mod plane;
mod trail;

pub use pattern::Pattern;

use super::camera::{Limits, Pose};
use super::colour::Colour;
use super::gpu::OVERLAY;
use super::shape_batch::ShapeBatch;
use super::{Camera, Frame, Label, Pixel, Theme, World, ease_in_out, progress};
use crate::expogo::{Direction, Path, Point, halving, is_reachable, shortest_path};
use markers::RED;
use pattern::Sheet;
use plane::Grid;
use three_d::{CoreError, InnerSpace, VectorSpace, vec2, vec3};
use trail::{Hop, Trail};

/// Out to here an `f64` still places a point within a thousandth of a cell.
const REACH: i64 = 4_000_000_000_000;
const HOME: Pose = Pose { centre: vec3(0.0, 0.0, 0.0), distance: 20.0, yaw: 0.34, pitch: 0.86 };
/// For the light theme and the dark. None is near the cursor's red or green.
const PATH_COLOURS: [[u32; 2]; 6] = [
    [0x5548e0, 0x9d95ff],
    [0xb97200, 0xffc15e],
    [0x0a85c2, 0x62c8ff],
    [0xb536b8, 0xf08df2],
    [0x55606f, 0xc3cad8],
    [0x7d7a00, 0xd9d65a],
];
pub const MAX_KEPT: usize = 24;

pub fn camera() -> Camera {
    let reach = REACH as f64;
    Camera::new(HOME, Limits { distance: [6.0, 32.0 * reach], pitch: [0.25, 1.57], reach, anchors_to_ground: true })
}

/// `None` if the cell is too far to draw.
fn place(cell: &Point) -> Option<World> {
    let [x, y] = [&cell.x, &cell.y].map(|part| i64::try_from(part).ok().filter(|part| (-REACH..=REACH).contains(part)));
    Some(vec3(x? as f64, 0.0, y? as f64))
}

/// One cell, or more where a cell would be too small to see.
fn cell_side(camera: &Camera, at: World) -> f64 {
    (18.0 * camera.pixel_length(at)).max(1.0)
}

pub fn cell_at(camera: &Camera, pixel: Pixel) -> Option<Point> {
    camera.ground_at(pixel).map(|ground| Point::new(ground.x.round() as i64, ground.z.round() as i64))
}

pub fn project(camera: &Camera, x: f64, y: f64) -> Option<Pixel> {
    camera.project(vec3(x, 0.0, y))
}

/// Whether `pixel` is close enough to `cell` for a finger to have meant it.
pub fn is_near(camera: &Camera, cell: &Point, pixel: Pixel) -> bool {
    let is_close = |at: World| {
        camera.project(at).is_some_and(|seen| (seen - pixel).magnitude() < (0.6 / camera.pixel_length(at)).max(20.0))
    };
    place(cell).is_some_and(is_close)
}

/// The direction that looks most like this many quarter turns clockwise from up the screen.
pub fn direction_on_screen(camera: &Camera, quarter_turns: u8) -> Direction {
    let turned = (camera.pose().yaw / std::f64::consts::FRAC_PI_2).round() + f64::from(quarter_turns);
    Direction::ALL[turned.rem_euclid(4.0) as usize]
}

/// Pans just enough to keep `cell` in sight.
pub fn keep_in_sight(camera: &mut Camera, cell: &Point) {
    if let Some(centre) = place(cell).filter(|&at| !camera.sees(at + (at - camera.pose().centre) * 0.2)) {
        camera.go_to(Pose { centre, ..camera.pose() }, true);
    }
}

/// What the camera keeps up with as the jumps are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Escort {
    /// The jumper, drawing back as the jumps grow.
    Jumper,
    /// The plane of the halving method, which is drawn in place of the plain one.
    Halving,
}

pub struct Look {
    /// Jumps made, with a fraction for one under way.
    pub made: f64,
    pub escort: Option<Escort>,
    pub pattern: Option<Pattern>,
    /// The jumps to offer from the path's end, each with whether it is the hint.
    pub offers: Vec<(Direction, bool)>,
}

/// A target and the jumps to draw for it.
struct Journey {
    target: Point,
    path: Path,
    trail: Trail,
    colour: usize,
}

impl Journey {
    fn colour(&self, theme: Theme) -> Colour {
        let [light, dark] = PATH_COLOURS[self.colour % PATH_COLOURS.len()];
        theme.pick(light, dark)
    }

    fn outline(&self) -> impl Iterator<Item = World> {
        place(&self.target).into_iter().chain(self.trail.outline())
    }
}

#[derive(Default)]
pub struct Scene {
    pub hover: Option<Point>,
    current: Option<Journey>,
    kept: Vec<Journey>,
    /// The grid that the camera was last handed to.
    escorted: Option<Grid>,
    sheet: Option<Sheet>,
}

impl Scene {
    /// Tells whether it is all near enough to draw.
    pub fn show(&mut self, target: &Point, path: Path) -> bool {
        let trail = place(target).and_then(|_| Trail::new(&path));
        let is_drawn = trail.is_some();
        let colour = self.kept.last().map_or(0, |last| last.colour + 1);
        self.current = Some(Journey { target: target.clone(), path, trail: trail.unwrap_or_default(), colour });
        is_drawn
    }

    /// Leaves the current path on the plane, so that the next one gets a new colour.
    pub fn keep(&mut self) {
        self.kept.extend(self.current.take());
        self.kept.drain(..self.kept.len().saturating_sub(MAX_KEPT));
    }

    pub fn clear(&mut self) {
        self.current = None;
        self.kept.clear();
    }

    fn outline(&self) -> Vec<World> {
        self.current.iter().flat_map(Journey::outline).chain([HOME.centre]).collect()
    }

    pub fn is_in_view(&self, camera: &Camera, offers: &[(Direction, bool)]) -> bool {
        self.outline().into_iter().chain(self.offered(offers).map(|(hop, _)| hop.to)).all(|point| camera.sees(point))
    }

    /// Brings all the paths into view, from the first angle if `is_reset`.
    pub fn fit(&mut self, camera: &mut Camera, offers: &[(Direction, bool)], is_reset: bool, is_animated: bool) {
        let mut points = self.outline();
        points.extend(self.kept.iter().flat_map(Journey::outline).chain(self.offered(offers).map(|(hop, _)| hop.to)));
        let extreme = |pick: fn(f64, f64) -> f64| points.iter().fold(HOME.centre, |a, &b| a.zip(b, pick));
        let centre = World { y: 0.0, ..(extreme(f64::min) + extreme(f64::max)) / 2.0 };
        let angle = if is_reset { HOME } else { camera.pose() };
        camera.go_to(camera.fitted(Pose { centre, distance: HOME.distance, ..angle }, points), is_animated);
        self.escorted = None;
    }

    /// Comes down to where single cells can be told apart at the target.
    pub fn visit_target(&mut self, camera: &mut Camera, is_animated: bool) {
        if let Some(centre) = self.current.as_ref().and_then(|journey| place(&journey.target)) {
            camera.go_to(Pose { centre, distance: HOME.distance, ..camera.pose() }, is_animated);
        }
    }

    /// Puts the camera where an escort starts: on the first jumps, and on the target too if that is near.
    pub fn begin_escort(&mut self, camera: &mut Camera, escort: Escort) {
        let target = self.current.as_ref().and_then(|journey| place(&journey.target));
        let subject = target.filter(|at| escort == Escort::Halving && at.magnitude() < 12.0).unwrap_or(HOME.centre);
        let margin = vec3(1.5, 0.0, 1.5);
        let pose = Pose { centre: subject * 0.5, distance: 11.0, ..camera.pose() };
        camera.go_to(camera.fitted(pose, [subject * 1.2, -margin, margin]), false);
        self.escorted = Some(Grid::PLAIN);
    }

    fn offered<'a>(&'a self, offers: &'a [(Direction, bool)]) -> impl Iterator<Item = (Hop, bool)> {
        self.current.iter().filter(|_| !offers.is_empty()).flat_map(move |Journey { path, .. }| {
            let from = path.landings().last().unwrap_or_default();
            offers
                .iter()
                .filter_map(move |&(direction, is_hint)| Some((Hop::new(&from, direction, path.0.len())?, is_hint)))
        })
    }

    pub fn draw(&mut self, frame: &mut Frame, camera: &mut Camera, look: &Look) -> Result<(), CoreError> {
        let no_trail = Trail::default();
        let trail = self.current.as_ref().map_or(&no_trail, |journey| &journey.trail);
        let made = look.made.min(trail.hops.len() as f64);
        // A halving step takes its turns: the jump, the origin's move, and the halving itself.
        let (whole, turn) = (made.floor(), |from: f64, to: f64| progress(made.fract(), from, to - from));
        let (made, moved, halved) = match look.escort {
            Some(Escort::Halving) => {
                (whole + turn(0.0, 0.35), ease_in_out(turn(0.35, 0.62)), ease_in_out(turn(0.62, 1.0)))
            }
            _ => (made, 0.0, 0.0),
        };
        let halving_grid =
            Grid { origin: trail.position(whole).lerp(trail.position(whole + 1.0), moved), cell: whole.exp2() };
        let escorted = look.escort.map(|escort| match escort {
            Escort::Jumper => {
                Grid { origin: World { y: 0.0, ..trail.position(made) }, cell: (made - 1.5).max(0.0).exp2() }
            }
            Escort::Halving => Grid { cell: (whole + halved).exp2(), ..halving_grid },
        });
        if let (Some(from), Some(to)) = (std::mem::replace(&mut self.escorted, escorted), escorted) {
            from.hand_over(to, camera);
        }

        let is_halving = look.escort == Some(Escort::Halving);
        let grid = if is_halving { halving_grid } else { Grid::PLAIN };
        let sheet = Sheet::covering(frame, camera, look.pattern.filter(|_| !is_halving), self.sheet.take());
        grid.draw(frame, camera, &sheet, 1.0 - halved)?;
        if halved > 0.0 {
            Grid { cell: 2.0 * grid.cell, ..grid }.draw(frame, camera, &sheet, halved)?;
        }
        self.sheet = Some(sheet);

        let mut batch = ShapeBatch::new(frame, camera);
        markers::origin(&mut batch, camera, grid.origin, frame.theme.ink());
        self.add_journeys(frame, &mut batch, camera, made);
        if is_halving && moved < 1.0 {
            self.add_rejected(frame, &mut batch, camera, whole as usize, 1.0 - moved);
        }
        for (hop, is_hint) in self.offered(&look.offers).filter(|_| made >= trail.hops.len() as f64) {
            let colour = if is_hint { markers::GREEN } else { frame.theme.ink().faded(0.45) };
            hop.add_unmade(&mut batch, camera, colour);
        }
        if let Some((cell, at)) = self.hover.as_ref().and_then(|cell| Some((cell, place(cell)?))) {
            if let Some(ghost) = shortest_path(cell).as_ref().and_then(Trail::new) {
                ghost.add_arcs(&mut batch, camera, f64::INFINITY, frame.theme.ink().faded(0.4), None);
            }
            markers::cursor(&mut batch, camera, at, is_reachable(cell));
        }
        batch.draw(frame, OVERLAY)
    }

    fn add_journeys(&self, frame: &mut Frame, batch: &mut ShapeBatch, camera: &Camera, made: f64) {
        let kept = self.kept.iter().map(|journey| (journey, f64::INFINITY));
        for (journey, made) in kept.chain(self.current.iter().map(|journey| (journey, made))) {
            let (colour, Some(target)) = (journey.colour(frame.theme), place(&journey.target)) else { continue };
            markers::target(batch, camera, target, if is_reachable(&journey.target) { colour } else { RED });
            journey.trail.add_arcs(batch, camera, made, colour, Some(frame.background));
            journey.trail.label(frame, camera, made, colour);
            if made.is_finite() && is_reachable(&journey.target) {
                markers::jumper(batch, camera, journey.trail.position(made), colour);
            }
        }
    }

    fn add_rejected(
        &self,
        frame: &mut Frame,
        batch: &mut ShapeBatch,
        camera: &Camera,
        jump: usize,
        opacity: f64,
    ) -> Option<()> {
        let Journey { target, path, trail, .. } = self.current.as_ref()?;
        let taken = trail.hops.get(jump)?;
        let step = halving::steps(target).nth(jump)?;
        let from = path.landings().take(jump).last().unwrap_or_default();
        let (rejected, colour) = (Hop::new(&from, step.rejected.direction, jump)?, RED.faded(opacity));
        taken.add_unmade(batch, camera, markers::GREEN.faded(opacity));
        rejected.add_unmade(batch, camera, colour);
        let (at, start) = (camera.project(rejected.to)?, camera.project(rejected.from)?);
        let text = format!("✕ {}", step.objection());
        let away = (at - start).normalize();
        // The objection is the point of the picture, so it must not run off a narrow one.
        let half_width = (8.0 + 3.6 * text.len() as f64).min(frame.size.x / 2.0);
        let at = at + vec2(away.x * (8.0 + half_width), away.y * 34.0);
        let at = vec2(at.x.clamp(half_width, frame.size.x - half_width), at.y);
        frame.labels.insert(0, Label::badge(text, at, frame.theme.pick(0xc22531, 0xff8a90).faded(opacity)));
        Some(())
    }
}
