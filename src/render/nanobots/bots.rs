//! The bots, part of the way through their next commands.

use super::{corner, middle};
use crate::nanobots::{Bot, Command, Edit, Region};
use crate::render::colour::Colour;
use crate::render::sketch::Sketch;
use crate::render::{Camera, World, ease_in_out};
use three_d::{VectorSpace, vec3};

const COLOUR: Colour = Colour::hex(0xff5a36);

fn position(bot: Bot, command: Option<Command>, t: f64) -> World {
    let start = middle(bot.position);
    match command {
        Some(Command::SMove(line)) => start.lerp(middle(bot.position + line), t),
        Some(Command::LMove(first, second)) => {
            let (bend, end) = (middle(bot.position + first), middle(bot.position + first + second));
            let covered = t * f64::from(first.length() + second.length()) - f64::from(first.length());
            if covered < 0.0 {
                bend.lerp(start, -covered / f64::from(first.length()))
            } else {
                bend.lerp(end, covered / f64::from(second.length()))
            }
        }
        Some(Command::FusionS(near)) => start.lerp(middle(bot.position + near), t),
        _ => start,
    }
}

/// `phase` runs from 0 to 1 through the step.
pub(super) fn sketch(sketch: &mut Sketch, camera: &Camera, bot: Bot, command: Option<Command>, phase: f64) {
    let t = ease_in_out(phase);
    let at = position(bot, command, t);
    sketch.cube(at, (9.0 * camera.pixel_length(at)).max(0.8), COLOUR);
    let (edit, region) = match command.filter(|_| phase > 0.0) {
        Some(Command::Single(edit, near)) => (edit, Region::at(bot.position + near)),
        Some(Command::Group { edit, near, far }) => {
            (edit, Region::between(bot.position + near, bot.position + near + far))
        }
        _ => return,
    };
    let colour = if edit == Edit::Fill { COLOUR } else { Colour::hex(0x8892a8) };
    sketch.cage(corner(region.min), corner(region.max) + vec3(1.0, 1.0, 1.0), 1.5, colour);
}
