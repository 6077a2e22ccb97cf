//! Writes a site's deeds as a trace: gives the bots their ids and seeds, and fills the gaps with Wait.

use super::{Deed, Log};
use crate::nanobots::{Command, Offset, Voxel};

pub struct Emitted {
    pub trace: Vec<u8>,
    /// For each of the log's bots, the id that it got.
    pub ids: Vec<u8>,
    /// The log's steps before which a step was added to flip the harmonics in.
    pub added_steps: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Member {
    id: u8,
    seeds: u64,
    position: Voxel,
}

/// `is_afloat` tells for each step whether it leaves matter ungrounded; steps past its end do not.
pub fn emit(log: &Log, bots: u8, is_afloat: &[bool]) -> Emitted {
    let dowries = dowries(log);
    let first = Member { id: 1, seeds: (2..=bots).map(|seed| 1 << seed).sum(), position: Voxel::ORIGIN };
    let mut members = vec![first; log.bots.len()];
    let mut order: Vec<u32> = (0..log.deeds.len() as u32).collect();
    order.sort_by_key(|&index| log.deeds[index as usize].0);
    let mut upcoming = order.iter().map(|&index| log.deeds[index as usize]).peekable();
    let mut writer = Writer {
        trace: Vec::new(),
        commands: [Command::Wait; 64],
        alive: 1 << 1,
        is_high: false,
        added_steps: Vec::new(),
    };
    for step in 0..log.steps() {
        let mut alive = writer.alive;
        while let Some((_, deed)) = upcoming.next_if(|&(at, _)| at == step) {
            let mut give = |member: Member, command| writer.commands[usize::from(member.id)] = command;
            match deed {
                Deed::Move { bot, hop } => {
                    let (member, first, second) = (&mut members[usize::from(bot)], hop.0.get(), hop.1.get());
                    give(
                        *member,
                        if second == Offset::ZERO { Command::SMove(first) } else { Command::LMove(first, second) },
                    );
                    member.position = member.position + first + second;
                }
                Deed::Split { bot, child, near } => {
                    let (parent, seeds) = (&mut members[usize::from(bot)], dowries[usize::from(child)]);
                    give(*parent, Command::Fission { near: near.get(), seeds });
                    let held = parent.seeds;
                    (0..=seeds).for_each(|_| parent.seeds &= parent.seeds.wrapping_sub(1));
                    let (id, position) = (held.trailing_zeros() as u8, parent.position + near.get());
                    members[usize::from(child)] = Member { id, seeds: held & !parent.seeds & !(1 << id), position };
                    alive |= 1 << id;
                }
                Deed::Merge { bot, other, near } => {
                    let (other, member) = (members[usize::from(other)], &mut members[usize::from(bot)]);
                    give(*member, Command::FusionP(near.get()));
                    give(other, Command::FusionS(near.get() * -1));
                    member.seeds |= other.seeds | 1 << other.id;
                    alive &= !(1 << other.id);
                }
                Deed::Work { edit, extent, team } => {
                    let region = extent.get();
                    for (corner, bot) in region.corners().zip(team) {
                        let member = members[usize::from(bot)];
                        let (near, far) = (corner - member.position, (region.min - corner) + (region.max - corner));
                        give(
                            member,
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
        writer.write_step(step, is_afloat.get(step as usize) == Some(&true), alive);
    }
    Command::Halt.encode(&mut writer.trace);
    Emitted {
        trace: writer.trace,
        ids: members.iter().map(|member| member.id).collect(),
        added_steps: writer.added_steps,
    }
}

/// For each bot, the seeds that it needs at birth. Bots that have fused split again only once all are one.
fn dowries(log: &Log) -> Vec<u8> {
    let mut needs = vec![0; log.bots.len()];
    for &(_, deed) in log.deeds.iter().rev() {
        match deed {
            Deed::Split { bot, child, .. } => needs[usize::from(bot)] += needs[usize::from(child)] + 1,
            Deed::Merge { bot, .. } => needs[usize::from(bot)] = 0,
            _ => {}
        }
    }
    needs
}

struct Writer {
    trace: Vec<u8>,
    /// By id.
    commands: [Command; 64],
    alive: u64,
    is_high: bool,
    added_steps: Vec<u32>,
}

impl Writer {
    /// A waiting bot flips the harmonics where there is one; otherwise that takes a step of its own.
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
