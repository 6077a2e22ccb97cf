//! Reads a trace back into actions, the reverse of `emit`.

use super::{Action, ActionLog, BotState, Hop};
use crate::nanobots::{Command, Offset, Voxel};

#[derive(Clone, Copy)]
struct TraceBot {
    id: u32,
    seeds: u64,
    number: u8,
}

impl ActionLog {
    /// The actions of a valid trace, in order of step and without its Flips. Each fission makes a bot with a new
    /// number. Returns `None` if that takes more than `bots` numbers, or there are more than `max_actions`.
    pub fn read(trace: &[u8], bots: u8, max_actions: usize) -> Option<Self> {
        let origin = BotState { position: Voxel::ORIGIN, free_at: 0, is_alive: true };
        let mut log = Self { actions: Vec::new(), bots: vec![origin] };
        let mut active = vec![TraceBot { id: 1, seeds: (2..=bots).map(|seed| 1 << seed).sum(), number: 0 }];
        let mut offset = 0;
        for step in 0.. {
            let first_action = Some(log.actions.len()).filter(|&count| count <= max_actions)?;
            for index in 0..active.len() {
                let bot = active[index].number;
                let position = log.bots[usize::from(bot)].position;
                let command = Command::decode(trace, &mut offset).ok()?;
                log.bots[usize::from(bot)].position = command.route(position)[2];
                let action = match command {
                    Command::Halt => {
                        log.bots[usize::from(bot)].free_at = step;
                        return Some(log);
                    }
                    Command::Wait | Command::Flip | Command::FusionS(_) => continue,
                    Command::SMove(line) => Action::Move { bot, hop: Hop::new(line, Offset::ZERO) },
                    Command::LMove(first, second) => Action::Move { bot, hop: Hop::new(first, second) },
                    Command::Fission { near, seeds } => {
                        let child = Some(log.bots.len() as u8).filter(|&child| child < bots)?;
                        log.bots.push(BotState { position: position + near, ..origin });
                        let held = active[index].seeds;
                        (0..=seeds).for_each(|_| active[index].seeds &= active[index].seeds.wrapping_sub(1));
                        let id = held.trailing_zeros();
                        active.push(TraceBot { id, seeds: held & !active[index].seeds & !(1 << id), number: child });
                        Action::Fission { bot, child, near: near.into() }
                    }
                    Command::FusionP(near) => {
                        let is_there =
                            |other: &&TraceBot| log.bots[usize::from(other.number)].position == position + near;
                        let other = *active.iter().find(is_there)?;
                        active[index].seeds |= other.seeds | 1 << other.id;
                        log.bots[usize::from(other.number)].is_alive = false;
                        Action::Fusion { bot, other: other.number, near: near.into() }
                    }
                    Command::Single(_, near) | Command::Group { near, .. } => {
                        let (edit, region) = command.work(position)?;
                        let slot = region.corners().position(|corner| corner == position + near)?;
                        let known = log.actions[first_action..].iter_mut().find_map(|(_, action)| match action {
                            Action::Work { region: known, team, .. } if known.get() == region => Some(team),
                            _ => None,
                        });
                        if let Some(team) = known {
                            team[slot] = bot;
                            continue;
                        }
                        Action::Work { edit, region: region.into(), team: [bot; 8] }
                    }
                };
                log.actions.push((step, action));
            }
            active.retain(|bot| log.bots[usize::from(bot.number)].is_alive);
            active.sort_unstable_by_key(|bot| bot.id);
        }
        None
    }

    /// The same plan with time running backwards. Only the number of its steps is kept of the bots' states.
    pub fn mirrored(mut self) -> Self {
        let steps = self.steps();
        self.actions.reverse();
        self.actions.iter_mut().for_each(|entry| *entry = (steps - 1 - entry.0, entry.1.undone(|bot| bot)));
        self
    }
}
