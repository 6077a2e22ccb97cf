//! The Expogo plane. The cell (x, y) is centred on the world point (x, 0, y).

mod map;
mod markers;
mod plane;
mod trail;

pub use map::MapKind;

use super::camera::{Limits, Pose};
use super::colour::Colour;
use super::gpu::OVERLAY;
use super::shape_batch::ShapeBatch;
use super::{Camera, Frame, Label, Pixel, Theme, World, ease_in_out, progress};
use crate::expogo::{Attempt, Direction, NextJump, Path, Point, halving, is_reachable, shortest_path};
use map::MapTexture;
use markers::RED;
use plane::Grid;
use three_d::{CoreError, InnerSpace, VectorSpace, vec2, vec3};
use trail::{Hop, Trail};

/// The largest coordinate that is drawn. Up to here an `f64` is accurate to a thousandth of a cell.
const REACH: i64 = 4_000_000_000_000;
const HOME: Pose = Pose { centre: vec3(0.0, 0.0, 0.0), distance: 20.0, yaw: 0.34, pitch: 0.86 };
/// For the light theme and the dark. None resembles the cursor's red or green.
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
fn world_point(cell: &Point) -> Option<World> {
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

/// Whether `pixel` is close enough to `cell` to count as a tap on it.
pub fn is_near(camera: &Camera, cell: &Point, pixel: Pixel) -> bool {
    let is_close = |at: World| {
        camera.project(at).is_some_and(|seen| (seen - pixel).magnitude() < (0.6 / camera.pixel_length(at)).max(20.0))
    };
    world_point(cell).is_some_and(is_close)
}

/// The reader's next jump that lands near `pixel`.
pub fn next_jump_at(camera: &Camera, attempt: &Attempt, pixel: Pixel) -> Option<Direction> {
    let mut directions = attempt.next_jumps().into_iter().map(|jump| jump.direction);
    directions.find(|&direction| is_near(camera, &attempt.landing(direction), pixel))
}

/// The compass direction nearest to a screen direction, given as quarter turns clockwise from up.
pub fn direction_on_screen(camera: &Camera, quarter_turns: u8) -> Direction {
    let turned = (camera.pose().yaw / std::f64::consts::FRAC_PI_2).round() + f64::from(quarter_turns);
    Direction::ALL[turned.rem_euclid(4.0) as usize]
}

/// Turns the camera to look straight down, or back to its initial angle.
pub fn set_flat(camera: &mut Camera, is_flat: bool, is_animated: bool) {
    camera.set_flat(is_flat);
    camera.go_to(Pose { yaw: HOME.yaw, pitch: HOME.pitch, ..camera.destination() }, is_animated);
}

/// Centres the camera on `cell` if that is near the edge of the picture, or beyond it.
pub fn keep_in_view(camera: &mut Camera, cell: &Point) {
    if let Some(centre) = world_point(cell).filter(|&at| !camera.sees(at + (at - camera.pose().centre) * 0.2)) {
        camera.go_to(Pose { centre, ..camera.pose() }, true);
    }
}

/// What the camera follows as the jumps are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Tracking {
    /// The jumper, zooming out as the jumps grow.
    Jumper,
    /// The halving method's grid, which is drawn in place of the unit grid.
    Halving,
}

pub struct DrawOptions {
    /// Jumps done, with a fraction for one in progress.
    pub position: f64,
    pub tracking: Option<Tracking>,
    pub map: Option<MapKind>,
    /// Drawn dashed from the path's end.
    pub next_jumps: Vec<NextJump>,
}

/// A target and the jumps to draw for it.
struct Route {
    target: Point,
    path: Path,
    trail: Trail,
    colour: usize,
}

impl Route {
    fn colour(&self, theme: Theme) -> Colour {
        let [light, dark] = PATH_COLOURS[self.colour % PATH_COLOURS.len()];
        theme.pick(light, dark)
    }

    fn key_points(&self) -> impl Iterator<Item = World> {
        world_point(&self.target).into_iter().chain(self.trail.key_points())
    }
}

#[derive(Default)]
pub struct Scene {
    pub hover: Option<Point>,
    current: Option<Route>,
    kept: Vec<Route>,
    /// The grid that the camera tracked in the last frame.
    tracked_grid: Option<Grid>,
    map_texture: Option<MapTexture>,
}

impl Scene {
    /// Returns false if the target or the path is too far away to draw.
    pub fn show(&mut self, target: &Point, path: Path) -> bool {
        let trail = world_point(target).and_then(|_| Trail::new(&path));
        let is_drawn = trail.is_some();
        let colour = self.kept.last().map_or(0, |last| last.colour + 1);
        self.current = Some(Route { target: target.clone(), path, trail: trail.unwrap_or_default(), colour });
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

    fn key_points(&self) -> Vec<World> {
        self.current.iter().flat_map(Route::key_points).chain([HOME.centre]).collect()
    }

    pub fn is_in_view(&self, camera: &Camera, next_jumps: &[NextJump]) -> bool {
        self.key_points()
            .into_iter()
            .chain(self.next_hops(next_jumps).map(|(hop, _)| hop.to))
            .all(|point| camera.sees(point))
    }

    /// Brings all the paths into view, from the initial angle if `resets_angle`.
    pub fn fit(&mut self, camera: &mut Camera, next_jumps: &[NextJump], resets_angle: bool, is_animated: bool) {
        let mut points = self.key_points();
        points.extend(
            self.kept.iter().flat_map(Route::key_points).chain(self.next_hops(next_jumps).map(|(hop, _)| hop.to)),
        );
        let extreme = |pick: fn(f64, f64) -> f64| points.iter().fold(HOME.centre, |a, &b| a.zip(b, pick));
        let centre = World { y: 0.0, ..(extreme(f64::min) + extreme(f64::max)) / 2.0 };
        let angle = if resets_angle { HOME } else { camera.pose() };
        camera.go_to(camera.framed(Pose { centre, distance: HOME.distance, ..angle }, points), is_animated);
        self.tracked_grid = None;
    }

    /// Zooms in on the target until single cells are visible.
    pub fn visit_target(&mut self, camera: &mut Camera, is_animated: bool) {
        if let Some(centre) = self.current.as_ref().and_then(|route| world_point(&route.target)) {
            camera.go_to(Pose { centre, distance: HOME.distance, ..camera.pose() }, is_animated);
        }
    }

    /// Puts the camera where tracking starts: on the first jumps, and on the target too if that is near.
    pub fn begin_tracking(&mut self, camera: &mut Camera, tracking: Tracking) {
        let target = self.current.as_ref().and_then(|route| world_point(&route.target));
        let focus = target.filter(|at| tracking == Tracking::Halving && at.magnitude() < 12.0).unwrap_or(HOME.centre);
        let margin = vec3(1.5, 0.0, 1.5);
        let pose = Pose { centre: focus * 0.5, distance: 11.0, ..camera.pose() };
        camera.go_to(camera.fitted(pose, [focus * 1.2, -margin, margin]), false);
        self.tracked_grid = Some(Grid::UNIT);
    }

    fn next_hops<'a>(&'a self, next_jumps: &'a [NextJump]) -> impl Iterator<Item = (Hop, bool)> {
        self.current.iter().filter(|_| !next_jumps.is_empty()).flat_map(move |Route { path, .. }| {
            let from = path.landings().last().unwrap_or_default();
            next_jumps.iter().filter_map(move |&NextJump { direction, is_hint }| {
                Some((Hop::new(&from, direction, path.0.len())?, is_hint))
            })
        })
    }

    pub fn draw(&mut self, frame: &mut Frame, camera: &mut Camera, options: &DrawOptions) -> Result<(), CoreError> {
        let no_trail = Trail::default();
        let trail = self.current.as_ref().map_or(&no_trail, |route| &route.trail);
        let position = options.position.min(trail.hops.len() as f64);
        // A halving step has three phases: the jump, the origin's move, and the halving itself.
        let (whole, phase) = (position.floor(), |from: f64, to: f64| progress(position.fract(), from, to - from));
        let (position, moved, halved) = match options.tracking {
            Some(Tracking::Halving) => {
                (whole + phase(0.0, 0.35), ease_in_out(phase(0.35, 0.62)), ease_in_out(phase(0.62, 1.0)))
            }
            _ => (position, 0.0, 0.0),
        };
        let halving_grid =
            Grid { origin: trail.point_at(whole).lerp(trail.point_at(whole + 1.0), moved), cell: whole.exp2() };
        let tracked_grid = options.tracking.map(|tracking| match tracking {
            Tracking::Jumper => {
                Grid { origin: World { y: 0.0, ..trail.point_at(position) }, cell: (position - 1.5).max(0.0).exp2() }
            }
            Tracking::Halving => Grid { cell: (whole + halved).exp2(), ..halving_grid },
        });
        if let (Some(from), Some(to)) = (std::mem::replace(&mut self.tracked_grid, tracked_grid), tracked_grid) {
            from.move_camera_to(to, camera);
        }

        let is_halving = options.tracking == Some(Tracking::Halving);
        let grid = if is_halving { halving_grid } else { Grid::UNIT };
        let map_texture =
            MapTexture::covering(frame, camera, options.map.filter(|_| !is_halving), self.map_texture.take());
        grid.draw(frame, camera, &map_texture, 1.0 - halved)?;
        if halved > 0.0 {
            Grid { cell: 2.0 * grid.cell, ..grid }.draw(frame, camera, &map_texture, halved)?;
        }
        self.map_texture = Some(map_texture);

        let mut batch = ShapeBatch::new(frame, camera);
        markers::origin(&mut batch, camera, grid.origin, frame.theme.ink());
        self.add_routes(frame, &mut batch, camera, position);
        if is_halving && moved < 1.0 {
            self.add_rejected(frame, &mut batch, camera, whole as usize, 1.0 - moved);
        }
        for (hop, is_hint) in self.next_hops(&options.next_jumps).filter(|_| position >= trail.hops.len() as f64) {
            let colour = if is_hint { markers::GREEN } else { frame.theme.ink().faded(0.45) };
            hop.add_dashed(&mut batch, camera, colour);
        }
        if let Some((cell, at)) = self.hover.as_ref().and_then(|cell| Some((cell, world_point(cell)?))) {
            if let Some(preview) = shortest_path(cell).as_ref().and_then(Trail::new) {
                preview.add_arcs(&mut batch, camera, f64::INFINITY, frame.theme.ink().faded(0.4), None);
            }
            markers::cursor(&mut batch, camera, at, is_reachable(cell));
        }
        batch.draw(frame, OVERLAY)
    }

    fn add_routes(&self, frame: &mut Frame, batch: &mut ShapeBatch, camera: &Camera, position: f64) {
        let kept = self.kept.iter().map(|route| (route, f64::INFINITY));
        for (route, position) in kept.chain(self.current.iter().map(|route| (route, position))) {
            let (colour, Some(target)) = (route.colour(frame.theme), world_point(&route.target)) else { continue };
            markers::target(batch, camera, target, if is_reachable(&route.target) { colour } else { RED });
            route.trail.add_arcs(batch, camera, position, colour, Some(frame.background));
            route.trail.label(frame, camera, position, colour);
            if position.is_finite() && is_reachable(&route.target) {
                markers::jumper(batch, camera, route.trail.point_at(position), colour);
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
        let Route { target, path, trail, .. } = self.current.as_ref()?;
        let taken = trail.hops.get(jump)?;
        let step = halving::steps(target).nth(jump)?;
        let from = path.landings().take(jump).last().unwrap_or_default();
        let (rejected, colour) = (Hop::new(&from, step.rejected.direction, jump)?, RED.faded(opacity));
        taken.add_dashed(batch, camera, markers::GREEN.faded(opacity));
        rejected.add_dashed(batch, camera, colour);
        let (at, start) = (camera.project(rejected.to)?, camera.project(rejected.from)?);
        let text = format!("✕ {}", step.rejection_reason());
        let away = (at - start).normalize();
        // This label matters most, so it is kept inside a narrow picture.
        let half_width = (8.0 + 3.6 * text.len() as f64).min(frame.size.x / 2.0);
        let at = at + vec2(away.x * (8.0 + half_width), away.y * 34.0);
        let at = vec2(at.x.clamp(half_width, frame.size.x - half_width), at.y);
        frame.labels.insert(0, Label::badge(text, at, frame.theme.pick(0xc22531, 0xff8a90).faded(opacity)));
        Some(())
    }
}
