//! Writes a schedule's actions as a trace: gives the bots their ids and seeds, adds Flips, and fills the gaps with
//! Wait.

use super::{Action, ActionLog};
use crate::nanobots::{Command, Offset, Voxel};

pub struct Emitted {
    pub trace: Vec<u8>,
    /// The id of each of the log's bots.
    pub ids: Vec<u8>,
    /// The log's steps before which an extra step was inserted for a Flip.
    pub added_steps: Vec<u32>,
}

#[derive(Clone, Copy)]
struct TraceBot {
    id: u8,
    seeds: u64,
    position: Voxel,
}

/// `is_floating[step]` is true if that step leaves matter ungrounded. Missing entries count as false.
pub fn emit(log: &ActionLog, bots: u8, is_floating: &[bool]) -> Emitted {
    let seeds_needed = seeds_needed(log);
    let first = TraceBot { id: 1, seeds: (2..=bots).map(|seed| 1 << seed).sum(), position: Voxel::ORIGIN };
    let mut trace_bots = vec![first; log.bots.len()];
    let mut order: Vec<u32> = (0..log.actions.len() as u32).collect();
    order.sort_by_key(|&index| log.actions[index as usize].0);
    let mut upcoming = order.iter().map(|&index| log.actions[index as usize]).peekable();
    let mut writer = Writer {
        trace: Vec::new(),
        commands: [Command::Wait; 64],
        alive: 1 << 1,
        is_high: false,
        added_steps: Vec::new(),
    };
    for step in 0..log.steps() {
        let mut alive = writer.alive;
        while let Some((_, action)) = upcoming.next_if(|&(at, _)| at == step) {
            let mut assign = |trace_bot: TraceBot, command| writer.commands[usize::from(trace_bot.id)] = command;
            match action {
                Action::Move { bot, hop } => {
                    let (trace_bot, first, second) = (&mut trace_bots[usize::from(bot)], hop.0.get(), hop.1.get());
                    assign(
                        *trace_bot,
                        if second == Offset::ZERO { Command::SMove(first) } else { Command::LMove(first, second) },
                    );
                    trace_bot.position = trace_bot.position + first + second;
                }
                Action::Fission { bot, child, near } => {
                    let (parent, seeds) = (&mut trace_bots[usize::from(bot)], seeds_needed[usize::from(child)]);
                    assign(*parent, Command::Fission { near: near.get(), seeds });
                    let held = parent.seeds;
                    (0..=seeds).for_each(|_| parent.seeds &= parent.seeds.wrapping_sub(1));
                    let (id, position) = (held.trailing_zeros() as u8, parent.position + near.get());
                    trace_bots[usize::from(child)] =
                        TraceBot { id, seeds: held & !parent.seeds & !(1 << id), position };
                    alive |= 1 << id;
                }
                Action::Fusion { bot, other, near } => {
                    let (other, trace_bot) = (trace_bots[usize::from(other)], &mut trace_bots[usize::from(bot)]);
                    assign(*trace_bot, Command::FusionP(near.get()));
                    assign(other, Command::FusionS(near.get() * -1));
                    trace_bot.seeds |= other.seeds | 1 << other.id;
                    alive &= !(1 << other.id);
                }
                Action::Work { edit, region, team } => {
                    let region = region.get();
                    for (corner, bot) in region.corners().zip(team) {
                        let trace_bot = trace_bots[usize::from(bot)];
                        let (near, far) = (corner - trace_bot.position, (region.min - corner) + (region.max - corner));
                        assign(
                            trace_bot,
                            if far == Offset::ZERO {
                                Command::Single(edit, near)
                            } else {
                                Command::Group { edit, near, far }
                            },
                        );
                    }
                }
            }
        }
        writer.write_step(step, is_floating.get(step as usize) == Some(&true), alive);
    }
    Command::Halt.encode(&mut writer.trace);
    Emitted {
        trace: writer.trace,
        ids: trace_bots.iter().map(|trace_bot| trace_bot.id).collect(),
        added_steps: writer.added_steps,
    }
}

/// The seeds that each bot needs when it is created. Seeds are used again only after all the bots have become one.
fn seeds_needed(log: &ActionLog) -> Vec<u8> {
    let (mut needs, mut alive) = (vec![0; log.bots.len()], 1);
    for &(_, action) in log.actions.iter().rev() {
        match action {
            Action::Fission { bot, child, .. } => {
                needs[usize::from(bot)] += needs[usize::from(child)] + 1;
                alive -= 1;
            }
            Action::Fusion { bot, .. } => {
                needs[usize::from(bot)] *= u8::from(alive > 1);
                alive += 1;
            }
            _ => {}
        }
    }
    needs
}

struct Writer {
    trace: Vec<u8>,
    /// This step's commands, by id.
    commands: [Command; 64],
    /// Bit `id` is set for each active bot.
    alive: u64,
    is_high: bool,
    added_steps: Vec<u32>,
}

impl Writer {
    /// If the harmonics must change, an idle bot does the Flip. With no idle bot, a step is inserted for it.
    fn write_step(&mut self, step: u32, needs_high: bool, alive_after: u64) {
        let flips = needs_high != self.is_high;
        let idle = flips.then(|| ids(self.alive).find(|&id| self.commands[id] == Command::Wait)).flatten();
        if let Some(id) = idle {
            self.commands[id] = Command::Flip;
        } else if flips && needs_high {
            self.write_flip(step);
        }
        for id in ids(self.alive) {
            std::mem::replace(&mut self.commands[id], Command::Wait).encode(&mut self.trace);
        }
        (self.alive, self.is_high) = (alive_after, needs_high);
        if flips && !needs_high && idle.is_none() {
            self.write_flip(step + 1);
        }
    }

    fn write_flip(&mut self, before: u32) {
        self.added_steps.push(before);
        Command::Flip.encode(&mut self.trace);
        ids(self.alive).skip(1).for_each(|_| Command::Wait.encode(&mut self.trace));
    }
}

fn ids(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let id = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(id)
    })
}
