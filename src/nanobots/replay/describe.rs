//! What a bot is about to do, in words.

use crate::nanobots::planners::Activity;
use crate::nanobots::{Bot, Command, Edit, Offset};

/// Completes "Bot 3 is …": the plan's `activity` if it has one, and otherwise the command.
pub fn describe_action(bot: Bot, command: Command, activity: Option<Activity>) -> String {
    if let Some(activity) = activity {
        return activity.to_string();
    }
    if let Some((edit, region)) = command.work(bot.position) {
        let verb = if edit == Edit::Fill { "filling" } else { "clearing" };
        let Offset { x, y, z } = region.max - region.min + Offset::new(1, 1, 1);
        return match region.dimension() {
            0 => format!("{verb} the voxel at {}", region.min),
            1 => format!("{verb} a line of {} with another bot", x * y * z),
            2 => format!("{verb} a plane of {} with three others", x * y * z),
            _ => format!("{verb} a box of {} with seven others", x * y * z),
        };
    }
    match command {
        Command::SMove(_) | Command::LMove(..) => format!("flying to {}", command.route(bot.position)[2]),
        Command::Fission { .. } => format!("splitting off bot {}", bot.seed_ids().next().unwrap_or(0)),
        Command::FusionP(near) | Command::FusionS(near) => format!("fusing with the bot at {}", bot.position + near),
        Command::Flip => "flipping the field".to_owned(),
        Command::Halt => "halting".to_owned(),
        _ => "waiting".to_owned(),
    }
}
