//! The bots: where they are, and for those that are singled out, their numbers, trails and next commands.

use super::palette::{BOT, ERROR};
use super::sprites::{self, Sprite};
use super::{extent, middle};
use crate::nanobots::{Bot, Command, FaultLocation, Region, Replay};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, TRANSLUCENT};
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, Label, Pixel, World, ease_in_out};
use std::f64::consts::TAU;
use three_d::{CoreError, InnerSpace, VectorSpace, Zero, vec2};

/// In voxels.
const WIDTH: f64 = 1.15;
/// However far away a bot is, it is drawn at least this many pixels wide, in a small picture and in a large one.
const MIN_PIXELS: [f64; 2] = [7.0, 12.0];
/// All the bots are numbered only if the picture has this many square pixels for each.
const LABEL_ROOM: f64 = 2500.0;
/// In voxels.
const TRAIL_LENGTH: f64 = 60.0;

/// In pixels, between a followed bot and the ring that marks it.
const RING_MARGIN: f64 = 10.0;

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

/// In voxels.
fn width(camera: &Camera, at: World) -> f64 {
    ((camera.area().sqrt() / 45.0).clamp(MIN_PIXELS[0], MIN_PIXELS[1]) * camera.pixel_length(at)).max(WIDTH)
}

/// Whether the bot is in the part that a cut has taken away. It is then only a dot, so that it hides nothing.
fn is_cut_away(bot: Bot, visible: Region) -> bool {
    !visible.contains(bot.position)
}

/// The bot that is drawn at `pixel`, unless `is_hidden` says that its place cannot be seen.
pub(super) fn pick(
    replay: &Replay,
    camera: &Camera,
    (phase, visible): (f64, Region),
    pixel: Pixel,
    is_hidden: impl Fn(World) -> bool,
) -> Option<u8> {
    let within_reach = replay.upcoming().filter(|&(bot, _)| !is_cut_away(bot, visible)).filter_map(|(bot, command)| {
        let at = position(bot, command, phase);
        let distance = (camera.project(at)? - pixel).magnitude();
        (distance < 3.0 + 0.5 * width(camera, at) / camera.pixel_length(at) && !is_hidden(at))
            .then_some((distance, bot))
    });
    within_reach.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, bot)| bot.id)
}

/// Towards its work, or the way that it is going.
fn gaze(bot: Bot, command: Option<Command>) -> World {
    let goal = match command {
        Some(Command::Single(_, near) | Command::Group { near, .. } | Command::Fission { near, .. }) => {
            bot.position + near
        }
        Some(Command::FusionP(near) | Command::FusionS(near)) => bot.position + near,
        Some(command) => command.route(bot.position)[2],
        None => bot.position,
    };
    middle(goal) - middle(bot.position)
}

pub(super) struct BotsPainter<'a> {
    pub replay: &'a Replay,
    pub camera: &'a Camera,
    pub visible: Region,
    /// From 0 to 1 through the next step.
    pub phase: f64,
    /// A bot's own colour, if the model is coloured by bot.
    pub own_colour: &'a dyn Fn(u8) -> Option<Colour>,
    /// The one that is followed, and the one that is hovered.
    pub singled_out: [Option<u8>; 2],
    /// Whether every bot shows its number, its trail and its next command.
    pub shows_trails: bool,
    /// Bots that are not its culprits are drawn faintly.
    pub fault: Option<&'a FaultLocation>,
}

impl BotsPainter<'_> {
    pub fn draw(&self, frame: &mut Frame) -> Result<(), CoreError> {
        let [mut lines, mut x_ray] = [(); 2].map(|()| ShapeBatch::new(frame, self.camera));
        let has_room = self.camera.area() >= LABEL_ROOM * self.replay.state().bots.len() as f64;
        let accent = frame.theme.pick(0x5548e0, 0x9d95ff);
        let mut sprites = Vec::new();
        for (bot, command) in self.replay.upcoming() {
            let rank = self.fault.and_then(|fault| fault.culprits.iter().position(|&id| id == bot.id));
            // Floating matter is found a step late, so the command to blame is the last one and not the next.
            let is_cause = rank.is_some() && self.fault.is_some_and(|fault| fault.is_floating);
            let cause = self.replay.recent(bot.id).next().filter(|_| is_cause).map(|(_, command)| command);
            let command = cause.or(command);
            let (own_colour, centre) = ((self.own_colour)(bot.id), position(bot, command, self.phase));
            let is_singled_out = rank.is_some() || self.singled_out.contains(&Some(bot.id));
            let ink = if rank.is_some() { ERROR } else { own_colour.unwrap_or(accent) };
            let colour = if is_singled_out { ink.mixed(BOT, 0.3) } else { own_colour.unwrap_or(BOT) };
            let (width, pixel_length) = (width(self.camera, centre), self.camera.pixel_length(centre));
            let sprite = Sprite { centre, width, gaze: gaze(bot, command), colour, is_on_top: is_singled_out };
            if !is_singled_out && is_cut_away(bot, self.visible) {
                lines.cube(centre, 3.0 * pixel_length, frame.theme.ink().faded(0.3));
                continue;
            }
            if !is_singled_out && self.fault.is_some() {
                sprites.push(Sprite { colour: colour.faded(0.45), ..sprite });
                continue;
            }
            sprites.push(sprite);
            sprites.extend(self.offspring(bot, command));
            if command == Some(Command::Flip) && self.phase > 0.0 {
                let radius = width * (0.9 + 8.0 * self.phase);
                lines.ring(centre, [radius, radius + 2.5 * pixel_length], ink.faded(1.0 - self.phase));
            }
            if !is_singled_out && !self.shows_trails {
                continue;
            }
            let batch = if is_singled_out { &mut x_ray } else { &mut lines };
            self.add_trail(batch, bot, command, ink);
            self.add_command(batch, bot, command.unwrap_or(Command::Wait), ink);
            let mut radius = 0.7 * width / pixel_length;
            if self.singled_out[0] == Some(bot.id) {
                radius += RING_MARGIN;
                self.add_ring(batch, centre, radius * pixel_length, [frame.theme.background(), ink]);
            }
            if let Some(pixel) = self.camera.project(centre).filter(|_| has_room || is_singled_out) {
                // Two culprits are often side by side, and neither label may hide the other.
                let lift = 11.0 + 18.0 * rank.unwrap_or(0) as f64 + radius;
                let text = cause.map_or_else(|| bot.id.to_string(), |command| format!("bot {}: {command}", bot.id));
                // Where badges overlap, the earlier one is kept.
                let place = if is_singled_out { 0 } else { frame.labels.len() };
                frame.labels.insert(place, Label::badge(text.as_str(), pixel - vec2(0.0, lift), ink).sized(10.0));
            }
        }
        x_ray.draw(frame, OVERLAY)?;
        sprites::draw(frame, self.camera, &mut sprites)?;
        lines.draw(frame, TRANSLUCENT)
    }

    /// The bot that a fission is making.
    fn offspring(&self, bot: Bot, command: Option<Command>) -> Option<Sprite> {
        let Some(Command::Fission { near, .. }) = command.filter(|_| self.phase > 0.0) else { return None };
        let grown = ease_in_out(self.phase);
        let centre = middle(bot.position).lerp(middle(bot.position + near), grown);
        let colour = bot.seed_ids().next().and_then(self.own_colour).unwrap_or(BOT);
        Some(Sprite {
            centre,
            width: grown * width(self.camera, centre),
            gaze: World::zero(),
            colour,
            is_on_top: false,
        })
    }

    /// A circle that faces the camera, on a halo so that it shows against any colour.
    fn add_ring(&self, batch: &mut ShapeBatch, centre: World, radius: f64, [halo, colour]: [Colour; 2]) {
        let [right, up, _] = self.camera.axes();
        let mut points = Vec::new();
        for side in 0..33 {
            let (sin, cos) = (TAU / 32.0 * f64::from(side)).sin_cos();
            points.push(centre + (right * cos + up * sin) * radius);
        }
        batch.line(&points, 7.0, halo);
        batch.line(&points, 3.0, colour);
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
                batch.line(pair, 2.0, colour.faded(0.7 * freshness));
            }
            length += (pair[1] - pair[0]).magnitude();
        }
    }

    /// Where the bot is about to go, or what it is about to reach for.
    fn add_command(&self, batch: &mut ShapeBatch, bot: Bot, command: Command, colour: Colour) {
        let here = middle(bot.position);
        if let Command::SMove(_) | Command::LMove(..) = command {
            let route = command.route(bot.position).map(middle);
            batch.line(&route, 1.2, colour);
            batch.cube(route[2], 0.25 * width(self.camera, route[2]), colour);
        } else {
            batch.line(&[here, here + gaze(bot, Some(command))], 2.0, colour);
        }
        if let Some([min, max]) = command.work(bot.position).map(|(_, region)| extent(region)) {
            batch.wire_box(min, max, 1.5, colour);
        }
    }
}
