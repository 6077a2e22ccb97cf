//! The bots: where they have been, and what they are doing.

use super::palette::{Colouring, ERROR, NEUTRAL};
use super::{extent, middle};
use crate::nanobots::{Bot, Command, Edit, Replay};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, SOLID, TRANSLUCENT};
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label, World, ease_in_out};
use three_d::{CoreError, InnerSpace, VectorSpace, vec2};

/// However far away a bot is, it is drawn at least this many pixels wide.
const MIN_PIXELS: f64 = 9.0;
/// Bots are numbered only if the picture has this many square pixels for each.
const LABEL_ROOM: f64 = 5000.0;
/// In voxels.
const TRAIL_LENGTH: f64 = 60.0;

/// The points that a bot has passed `phase` of the way through a command, latest last.
fn travelled(bot: Bot, command: Option<Command>, phase: f64) -> Vec<World> {
    let [start, bend, end] = match command {
        Some(Command::FusionS(near)) => [bot.position, bot.position, bot.position + near],
        other => other.unwrap_or(Command::Wait).route(bot.position),
    }
    .map(middle);
    let (first, second) = ((bend - start).magnitude(), (end - bend).magnitude());
    match ease_in_out(phase) * (first + second) {
        0.0 => vec![start],
        covered if covered <= first => vec![start, start.lerp(bend, covered / first)],
        covered => vec![start, bend, bend.lerp(end, (covered - first) / second)],
    }
}

pub(super) fn position(bot: Bot, command: Option<Command>, phase: f64) -> World {
    travelled(bot, command, phase).pop().unwrap_or(middle(bot.position))
}

pub(super) struct BotsPainter<'a> {
    pub replay: &'a Replay,
    pub camera: &'a Camera,
    /// From 0 to 1 through the next step.
    pub phase: f64,
    /// At a fault, the ids of the bots whose next commands break a rule. The others are then drawn faintly.
    pub culprits: Option<&'a [u8]>,
}

impl BotsPainter<'_> {
    pub fn draw(&self, frame: &mut Frame) -> Result<(), CoreError> {
        let [mut solid, mut translucent, mut x_ray] = [(); 3].map(|()| ShapeBatch::new(frame, self.camera));
        let has_room = self.camera.area() >= LABEL_ROOM * self.replay.state().bots.len() as f64;
        for (bot, command) in self.replay.upcoming() {
            let (colour, at) = (Colouring::Bot.colour(bot.id), position(bot, command, self.phase));
            let side = self.side(at);
            let rank = self.culprits.map(|culprits| culprits.iter().position(|&id| id == bot.id));
            if rank == Some(None) {
                translucent.cube(at, side, NEUTRAL.faded(0.45));
                continue;
            }
            solid.cube(at, side, colour);
            // A bot inside the model still shows through it.
            x_ray.cube(at, side, colour.faded(0.45));
            let half = World::new(side, side, side) / 2.0;
            translucent.wire_box(at - half, at + half, 1.5, frame.theme.ink());
            self.add_trail(&mut translucent, bot, command, colour);
            let is_culprit = rank.is_some();
            if let Some(command) = command {
                let (batch, colour) = if is_culprit { (&mut x_ray, ERROR) } else { (&mut translucent, colour) };
                self.add_command(batch, bot, command, colour);
            }
            if let Some(pixel) = self.camera.project(at).filter(|_| has_room || is_culprit) {
                // Two culprits are often side by side, and neither label may hide the other.
                let lift = 11.0 + 18.0 * rank.flatten().unwrap_or(0) as f64;
                let above = pixel - vec2(0.0, lift + 0.8 * side / self.camera.pixel_length(at));
                frame.labels.push(Label::badge(bot.id, above, if is_culprit { ERROR } else { colour }).sized(10.0));
            }
        }
        x_ray.draw(frame, OVERLAY)?;
        solid.draw(frame, SOLID)?;
        translucent.draw(frame, TRANSLUCENT)
    }

    fn side(&self, at: World) -> f64 {
        (MIN_PIXELS * self.camera.pixel_length(at)).max(0.72)
    }

    fn add_trail(&self, batch: &mut ShapeBatch, bot: Bot, command: Option<Command>, colour: Colour) {
        let earlier =
            self.replay.recent(bot.id).flat_map(|(bot, command)| command.route(bot.position).into_iter().rev());
        let mut points: Vec<World> =
            travelled(bot, command, self.phase).into_iter().rev().chain(earlier.map(middle)).collect();
        points.dedup();
        let mut length = 0.0;
        for (age, pair) in (0..).zip(points.windows(2)) {
            let freshness = 1.0 - f64::max(length / TRAIL_LENGTH, f64::from(age) / 16.0);
            if freshness > 0.0 {
                batch.line(pair, 2.5, colour.faded(0.8 * freshness));
            }
            length += (pair[1] - pair[0]).magnitude();
        }
    }

    /// At phase 0 this previews the command, and after that it animates it.
    fn add_command(&self, batch: &mut ShapeBatch, bot: Bot, command: Command, colour: Colour) {
        let (t, here) = (ease_in_out(self.phase), middle(bot.position));
        let ripple = |batch: &mut ShapeBatch, at: World, size: f64, reach: f64| {
            let radius = self.side(at) * (0.9 + reach * size);
            batch.ring(at, [radius, radius + 2.5 * self.camera.pixel_length(at)], colour.faded(1.0 - 0.7 * size));
        };
        match command {
            Command::Halt | Command::Wait => {}
            Command::SMove(_) | Command::LMove(..) => {
                let route = command.route(bot.position).map(middle);
                batch.line(&route, 1.2, colour);
                batch.cube(route[2], 0.3 * self.side(route[2]), colour);
            }
            Command::Flip => ripple(batch, here, t, 8.0),
            Command::Fission { near, .. } => {
                let at = here.lerp(middle(bot.position + near), t);
                ripple(batch, at, t, 2.0);
                batch.cube(at, t * self.side(at), Colouring::Bot.colour(bot.seed_ids().next().unwrap_or(0)));
            }
            Command::FusionP(_) => ripple(batch, here, 1.0 - t, 2.0),
            Command::FusionS(near) => batch.line(&[here, middle(bot.position + near)], 2.0, colour),
            Command::Single(_, near) | Command::Group { near, .. } => {
                let Some((edit, region)) = command.work(bot.position) else { return };
                let [min, max] = extent(region);
                batch.line(&[here, middle(bot.position + near)], 2.0, colour);
                batch.wire_box(min, max, 1.5, colour);
                // Every bot of a group draws the region, so each draws it faintly.
                let share = 0.85 / f64::from(1 + region.dimension());
                match edit {
                    Edit::Fill if t > 0.0 => {
                        batch.block(min.lerp(max, 0.5 - t / 2.0), min.lerp(max, 0.5 + t / 2.0), colour.faded(share))
                    }
                    Edit::Fill => {}
                    Edit::Void => batch.block(min, max, Colour::hex(0x10131c).faded(share * t)),
                }
            }
        }
    }
}
