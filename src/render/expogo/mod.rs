//! The Expogo plane. The cell (x, y) is centred on the world point (x, 0, y).

mod arcs;
mod cursor;
mod jumper;
mod labels;
mod map;
mod markers;
mod painter;
mod picking;
mod plane;
mod route;
mod strokes;
mod trail;
mod viewpoint;

pub use map::MapKind;
pub use picking::{cell_at, direction_on_screen, is_on_target, next_jump_at, project};
pub use viewpoint::{camera, keep_in_view, set_flat};

use super::{Camera, Frame, World, ease_in_out, progress};
use crate::expogo::{Attempt, Direction, NextJump, Path, Point, halving};
use cursor::{Cube, Cursor};
use jumper::Jumper;
use map::MapTexture;
use painter::{GREEN, Painter, RED};
use plane::Grid;
use route::{Drawn, Route};
use three_d::{CoreError, vec3};
use trail::{Hop, Swings, Trail};

/// The largest coordinate that is drawn. Up to here an `f64` is accurate to a thousandth of a cell.
const REACH: i64 = 4_000_000_000_000;
pub const MAX_KEPT: usize = 24;

/// `None` if the cell is too far to draw.
fn world_point(cell: &Point) -> Option<World> {
    let [x, y] = [&cell.x, &cell.y].map(|part| i64::try_from(part).ok().filter(|part| (-REACH..=REACH).contains(part)));
    Some(vec3(x? as f64, 0.0, y? as f64))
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
    /// False if the reader prefers reduced motion.
    pub is_animated: bool,
    /// The numbers, from 1, of the current path's jumps that stand out.
    pub highlighted: Vec<usize>,
}

/// How far a step has got. In halving it has three phases: the jump, the origin's move, and the halving itself.
#[derive(Clone, Copy)]
struct Moment {
    step: usize,
    /// Jumps done, with a fraction for one in progress.
    position: f64,
    moved: f64,
    halved: f64,
}

impl Moment {
    fn new(position: f64, is_halving: bool) -> Self {
        let step = position as usize;
        if !is_halving {
            return Self { step, position, moved: 0.0, halved: 0.0 };
        }
        let phase = |from: f64, to: f64| progress(position.fract(), from, to - from);
        let (moved, halved) = (ease_in_out(phase(0.35, 0.62)), ease_in_out(phase(0.62, 1.0)));
        Self { step, position: position.floor() + phase(0.0, 0.35), moved, halved }
    }
}

#[derive(Default)]
pub struct Scene {
    /// The next jump that a click would make.
    pub aim: Option<Direction>,
    current: Option<Route>,
    kept: Vec<Route>,
    /// Those open to the reader at the end of the current path.
    next_jumps: Vec<NextJump>,
    cursor: Option<Cursor>,
    swings: Swings,
    /// The grid that the camera tracked in the last frame.
    tracked_grid: Option<Grid>,
    map_texture: Option<MapTexture>,
}

impl Scene {
    /// Returns false if the target or the path is too far away to draw.
    pub fn show(&mut self, target: &Point, path: Path) -> bool {
        self.next_jumps.clear();
        self.show_route(target, path, false)
    }

    /// Like `show`, for the reader's own jumps.
    pub fn show_attempt(&mut self, attempt: &Attempt) -> bool {
        self.next_jumps = attempt.next_jumps();
        self.show_route(attempt.target(), attempt.path().clone(), true)
    }

    fn show_route(&mut self, target: &Point, path: Path, is_attempt: bool) -> bool {
        let trail = world_point(target).and_then(|_| Trail::new(&path));
        let is_drawn = trail.is_some();
        let colour = self.kept.last().map_or(0, |last| last.colour + 1);
        let trail = trail.unwrap_or_default();
        self.current = Some(Route { target: target.clone(), path, trail, is_attempt, colour, highlighted: Vec::new() });
        self.aim = None;
        is_drawn
    }

    pub fn hover(&mut self, cell: Option<&Point>) {
        self.cursor = cell.and_then(Cursor::new);
    }

    /// Leaves the current path on the plane, so that the next one gets a new colour.
    pub fn keep(&mut self) {
        self.kept.extend(self.current.take().map(|route| Route { highlighted: Vec::new(), ..route }));
        self.kept.drain(..self.kept.len().saturating_sub(MAX_KEPT));
    }

    pub fn clear(&mut self) {
        self.current = None;
        self.kept.clear();
    }

    /// Each with whether it is the hint.
    fn next_hops(&self) -> impl Iterator<Item = (Hop, bool)> {
        self.current.iter().filter(|_| !self.next_jumps.is_empty()).flat_map(|Route { path, .. }| {
            let from = path.landings().last().unwrap_or_default();
            self.next_jumps.iter().filter_map(move |&NextJump { direction, is_hint }| {
                Some((Hop::new(&from, direction, path.0.len())?, is_hint))
            })
        })
    }

    pub fn draw(&mut self, frame: &mut Frame, camera: &mut Camera, options: &DrawOptions) -> Result<(), CoreError> {
        self.current.iter_mut().for_each(|route| route.highlighted.clone_from(&options.highlighted));
        let no_trail = Trail::default();
        let trail = self.current.as_ref().map_or(&no_trail, |route| &route.trail);
        let is_halving = options.tracking == Some(Tracking::Halving);
        let moment = Moment::new(options.position.min(trail.hops.len() as f64), is_halving);
        let Moment { step, position, moved, halved } = moment;
        let grid = match is_halving {
            true => Grid { origin: trail.ground_at(step as f64 + moved), cell: (step as f64).exp2() },
            false => Grid::UNIT,
        };
        let tracked_grid = options.tracking.map(|tracking| match tracking {
            Tracking::Jumper => Grid { origin: trail.ground_at(position), cell: (position - 1.5).max(0.0).exp2() },
            Tracking::Halving => Grid { cell: grid.cell * halved.exp2(), ..grid },
        });
        if let (Some(from), Some(to)) = (std::mem::replace(&mut self.tracked_grid, tracked_grid), tracked_grid) {
            from.move_camera_to(to, camera);
        }

        let map = options.map.filter(|_| !is_halving);
        self.map_texture = map.map(|kind| MapTexture::covering(frame, camera, kind, self.map_texture.take()));
        let coarser = Some((Grid { cell: 2.0 * grid.cell, ..grid }, halved)).filter(|_| halved > 0.0);
        for (grid, opacity) in [(grid, 1.0)].into_iter().chain(coarser) {
            grid.draw(frame, camera, self.map_texture.as_ref(), opacity)?;
        }

        let mut painter = Painter::new(frame, camera, tracked_grid.map_or(1.0, |grid| grid.cell));
        let cube = self.cursor.as_mut().and_then(|cursor| cursor.cube(frame, &painter, options.is_animated));
        let mut swings = std::mem::take(&mut self.swings);
        swings.begin_frame(frame.now, options.is_animated);
        self.paint(&mut painter, &mut swings, moment, options.tracking, cube.as_ref());
        frame.is_moving |= swings.is_moving;
        self.swings = swings;
        let (grid, opacity) = coarser.filter(|_| halved > 0.5).unwrap_or((grid, 1.0 - halved));
        grid.number_axes(&mut painter, 2.0 * opacity - 1.0);

        if let Some(cube) = cube {
            painter.strokes.draw_behind(frame, cube.depth)?;
            cube.draw(frame, camera)?;
        }
        painter.strokes.draw_behind(frame, 0.0)?;
        frame.labels.extend(painter.labels.finish());
        Ok(())
    }

    /// Adds all that stands on the floor, and then its text, from the most important to the least.
    fn paint(
        &self,
        painter: &mut Painter,
        swings: &mut Swings,
        moment: Moment,
        tracking: Option<Tracking>,
        cube: Option<&Cube>,
    ) {
        let camera = painter.camera;
        let mut arc_of = |hop: Hop| swings.arc(hop, camera);
        let routes = self.kept.iter().map(|route| (route, f64::MAX));
        let routes = routes.chain(self.current.iter().map(|route| (route, moment.position)));
        painter.origin();
        let drawn: Vec<Drawn> = routes
            .map(|(route, position)| {
                route.draw(painter, route.trail.hops.iter().copied().map(&mut arc_of).collect(), position)
            })
            .collect();
        let arcs = drawn.last().filter(|_| self.current.is_some()).map_or(&[][..], |drawn| &drawn.arcs);

        let mut choices = Vec::new();
        for (hop, is_hint) in self.next_hops().filter(|_| moment.step >= arcs.len()) {
            let (arc, is_aimed_at) = (arc_of(hop), self.aim == Some(hop.direction));
            let colour = match self.current.as_ref().filter(|_| is_aimed_at) {
                _ if is_hint => GREEN,
                Some(route) => route.colour_at(painter.theme, f64::MAX),
                None => painter.theme.pick(0x8f97ab, 0x8a94ad),
            };
            painter.possible_hop(&arc, colour, is_hint || is_aimed_at);
            choices.push((hop, colour));
        }

        let resting = arcs[..moment.position as usize].last().map_or(vec3(0.0, 0.0, 0.0), |arc| arc.hop.to);
        let jumper = match arcs.get(moment.position as usize).filter(|_| moment.position.fract() > 0.0) {
            Some(arc) => Jumper::jumping(arc, moment.position.fract()),
            None => Jumper::resting(cube.filter(|cube| cube.base == resting).map_or(resting, Cube::top)),
        };
        let has_hops = !arcs.is_empty() || self.next_hops().next().is_some();
        // The hop to keep in sight is the last, or in halving one that may pass behind the jumper.
        let length = match tracking {
            Some(Tracking::Halving) => 0.6 * moment.position.exp2(),
            _ => (moment.position - 0.6).max(0.0).exp2(),
        };
        painter.jumper(jumper, if has_hops { length } else { f64::INFINITY });
        let rests =
            arcs.last().map(|arc| arc.hop.to).into_iter().chain((moment.position.fract() == 0.0).then_some(resting));
        rests.for_each(|at| painter.reserve_for_jumper(at));

        if tracking == Some(Tracking::Halving) && moment.moved < 1.0 {
            self.paint_choice(painter, &mut arc_of, arcs, moment);
        }
        if let Some(route) = self.current.as_ref().filter(|route| route.is_attempt || tracking.is_some()) {
            world_point(&route.target).and_then(|at| painter.point_to(at, route.colour_at(painter.theme, f64::MAX)));
        }
        for (hop, colour) in choices {
            painter.name_landing(&hop, colour);
        }
        drawn.iter().rev().for_each(|drawn| drawn.label(painter));
        if let (Some(cursor), Some(cube)) = (&self.cursor, cube) {
            cursor.preview.hops.iter().for_each(|&hop| painter.preview(&hop.arc(camera)));
            cube.add_surroundings(painter);
        }
    }

    /// In halving: the jump to take, and the opposite one with the reason against it.
    fn paint_choice(
        &self,
        painter: &mut Painter,
        mut arc_of: impl FnMut(Hop) -> trail::Arc,
        arcs: &[trail::Arc],
        Moment { step, position, moved, .. }: Moment,
    ) -> Option<()> {
        let (Route { target, path, .. }, taken) = (self.current.as_ref()?, arcs.get(step)?);
        let choice = halving::steps(target).nth(step)?;
        let from = path.landings().take(step).last().unwrap_or_default();
        let rejected = arc_of(Hop::new(&from, choice.rejected.direction, step)?);
        painter.possible_hop(taken, GREEN.faded(1.0 - progress(position, step as f64, trail::FLIGHT)), true);
        painter.possible_hop(&rejected, RED.faded(1.0 - moved), true);
        painter.reject(&rejected.hop, choice.rejection_reason(), 1.0 - moved)
    }
}
