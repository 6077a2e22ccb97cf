//! Fusing bots and spreading them out. Spreading is planned as a gathering at the origin, and then reversed.

use super::{Action, ActionLog, BotState, Goal, Router, Schedule, moves_between, moves_to_reach};
use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::{Region, Voxel};

/// A bot considers this many partners, and tries this many of the best meetings with them.
const PARTNERS_TO_TRY: usize = 4;
const MEETINGS_TO_TRY: usize = 6;
const ROUTE_NODE_LIMIT: usize = 20_000;

/// A planned fusion: the host flies to `place`, and the guest to a position next to it.
#[derive(Clone, Copy)]
struct Meeting {
    host: u8,
    guest: u8,
    place: Voxel,
    /// When the fused bot could be home, in sixteenths of a step.
    cost: u32,
}

/// Fuses all bots into one at the origin.
fn gather(schedule: &mut Schedule, router: &mut Router, rng: &mut Rng) -> Option<()> {
    fuse_down_to(schedule, router, rng, 1)?;
    let last = schedule.log.alive().next()?;
    fly_to(schedule, router, last, Voxel::ORIGIN, usize::MAX)
}

/// On a new schedule, splits the bot at the origin into a bot at each of `places`, which must be distinct and open.
/// Returns the bots in the order of `places`.
pub fn spread(schedule: &mut Schedule, router: &mut Router, rng: &mut Rng, places: &[Voxel]) -> Option<Vec<u8>> {
    schedule.remove_bot(0, 0);
    (0..).zip(places).for_each(|(bot, &place)| schedule.place(bot, place, 0));
    gather(schedule, router, rng)?;
    let gathering = std::mem::take(&mut schedule.log);
    erase_claims(schedule, &gathering, places);
    schedule.place(0, Voxel::ORIGIN, 0);
    schedule.undo(&gathering, |_, _| {});
    places.iter().map(|&place| schedule.bot_at(place)).collect()
}

/// Fuses and moves bots until both schedules have theirs at the same positions, so that one can continue by undoing the
/// other. Both must end with the same matter.
pub fn hand_over(schedules: [&mut Schedule; 2], router: &mut Router, rng: &mut Rng) -> Option<()> {
    let [schedule, other] = schedules;
    let count = schedule.log.alive().count().min(other.log.alive().count());
    // In a tight space bots can block each other's destinations, but a single bot always gets through.
    match_positions(schedule, other, router, rng, count).or_else(|| match_positions(schedule, other, router, rng, 1))
}

fn match_positions(
    schedule: &mut Schedule,
    other: &mut Schedule,
    router: &mut Router,
    rng: &mut Rng,
    count: usize,
) -> Option<()> {
    fuse_down_to(schedule, router, rng, count)?;
    fuse_down_to(other, router, rng, count)?;
    let mut targets: Vec<BotState> = other.log.alive().map(|bot| other.bot(bot)).collect();
    let mut bots: Vec<u8> = schedule.log.alive().collect();
    bots.retain(|&bot| targets.iter().all(|target| target.position != schedule.bot(bot).position));
    targets.retain(|target| schedule.bot_at(target.position).is_none());
    // The position that is needed soonest, once `other` is reversed, picks its bot first.
    targets.sort_by_key(|target| std::cmp::Reverse(target.free_at));
    for BotState { position, .. } in targets {
        let arrival = |&index: &usize| {
            schedule.bot(bots[index]).free_at + moves_between(schedule.bot(bots[index]).position, position)
        };
        let bot = bots.swap_remove((0..bots.len()).min_by_key(arrival)?);
        fly_to(schedule, router, bot, position, if count == 1 { usize::MAX } else { ROUTE_NODE_LIMIT })?;
    }
    Some(())
}

/// Erases the claims of `log`, which must hold only moves and fusions of bots that began at `places`.
fn erase_claims(schedule: &mut Schedule, log: &ActionLog, places: &[Voxel]) {
    let mut places = places.to_vec();
    for &(_, action) in &log.actions {
        if let Action::Move { bot, hop } = action {
            let (legs, end) = hop.path(places[usize::from(bot)]);
            legs.iter().for_each(|&leg| schedule.occupancy.set_air(leg, 0));
            places[usize::from(bot)] = end;
        }
    }
    places.iter().for_each(|&place| schedule.occupancy.set_air(Region::at(place), 0));
}

fn fly_to(schedule: &mut Schedule, router: &mut Router, bot: u8, place: Voxel, node_limit: usize) -> Option<()> {
    let route = router.route(schedule, bot, &Goal { centre: place, places: &[place], deadline: 0 }, node_limit)?;
    schedule.fly(bot, &route);
    Some(())
}

fn home_at(bot: BotState) -> u32 {
    bot.free_at + moves_between(bot.position, Voxel::ORIGIN)
}

/// Fuses bots until `count` are left. As in a Huffman code, those with time to spare fuse first, so the latest bot
/// takes part in the fewest fusions.
fn fuse_down_to(schedule: &mut Schedule, router: &mut Router, rng: &mut Rng, count: usize) -> Option<()> {
    while schedule.log.alive().count() > count {
        let bot = schedule.log.alive().min_by_key(|&bot| 4 * home_at(schedule.bot(bot)) + rng.below(4))?;
        let meetings = meetings(schedule, rng, bot);
        if !meetings.iter().any(|&meeting| try_meeting(schedule, router, meeting).is_some()) {
            let here = schedule.bot(bot).position;
            let (other, route) = router.nearest_bot(schedule, &near_positions(here), &[here], usize::MAX)?;
            schedule.fly(other, &route);
            fuse(schedule, bot, other);
        }
    }
    Some(())
}

/// The positions within reach of `place`, the nearest to the origin last.
fn near_positions(place: Voxel) -> [Voxel; 18] {
    let mut places = NEAR.map(|near| place + near);
    places.sort_by_key(|place| -(place.x + place.y + place.z));
    places
}

fn meetings(schedule: &Schedule, rng: &mut Rng, bot: u8) -> Vec<Meeting> {
    let mut evaluate = |host: u8, guest: u8, place: Voxel| {
        let (first, second) = (schedule.bot(host), schedule.bot(guest));
        let host_ready = first.free_at + moves_between(first.position, place);
        let guest_ready = second.free_at + moves_to_reach(second.position, place);
        let step = host_ready.max(guest_ready).max(schedule.occupancy.free_at(place) + 1);
        let home_step = step + moves_between(place, Voxel::ORIGIN);
        // Ties go to the meeting nearest the bots, since the space near the origin gets crowded.
        let journey = (step - first.free_at.max(second.free_at)).min(5);
        Meeting { host, guest, place, cost: 16 * home_step + rng.below(6) + 2 * journey }
    };
    let here = schedule.bot(bot).position;
    let lowest_corner = |other: u8| Region::between(here, schedule.bot(other).position).min;
    let mut partners: Vec<Meeting> = schedule
        .log
        .alive()
        .filter(|&other| other != bot)
        .map(|other| evaluate(bot, other, lowest_corner(other)))
        .collect();
    partners.sort_by_key(|meeting| meeting.cost);
    let mut meetings = Vec::new();
    for &Meeting { guest: other, .. } in partners.iter().take(PARTNERS_TO_TRY) {
        for (host, guest) in [(bot, other), (other, bot)] {
            let [from, to] = [host, guest].map(|bot| <[i32; 3]>::from(schedule.bot(bot).position));
            let [xs, ys, zs] = [0, 1, 2].map(|axis| meeting_coordinates(from[axis], to[axis]));
            for &x in &xs {
                let places = ys.iter().flat_map(|&y| zs.iter().map(move |&z| Voxel::new(x, y, z)));
                let free =
                    places.filter(|&place| schedule.occupancy.is_open(place) || place == schedule.bot(host).position);
                meetings.extend(free.map(|place| evaluate(host, guest, place)));
            }
        }
    }
    if meetings.len() > MEETINGS_TO_TRY {
        meetings.select_nth_unstable_by_key(MEETINGS_TO_TRY, |meeting| meeting.cost);
        meetings.truncate(MEETINGS_TO_TRY);
    }
    meetings.sort_by_key(|meeting| meeting.cost);
    meetings
}

/// The coordinates on one axis at which a host and a guest could meet without either wasting part of a move.
fn meeting_coordinates(host: i32, guest: i32) -> Vec<i32> {
    let low = host.min(guest);
    let whole_moves = |from: i32| from - (from - low + LONG_REACH - 1).max(0) / LONG_REACH * LONG_REACH;
    let mut meeting_coordinates = vec![
        host,
        low,
        guest - 1,
        whole_moves(host),
        whole_moves(guest - 1),
        low - low % LONG_REACH,
        low - SHORT_REACH,
    ];
    meeting_coordinates.iter_mut().for_each(|coordinate| *coordinate = (*coordinate).max(0));
    meeting_coordinates.sort_unstable();
    meeting_coordinates.dedup();
    meeting_coordinates
}

fn try_meeting(
    schedule: &mut Schedule,
    router: &mut Router,
    Meeting { host, guest, place, .. }: Meeting,
) -> Option<()> {
    let places = near_positions(place);
    let goal = Goal { centre: place, places: &places, deadline: 0 };
    // Check that the guest has a route before committing the host to its flight.
    router.route(schedule, guest, &goal, ROUTE_NODE_LIMIT)?;
    fly_to(schedule, router, host, place, ROUTE_NODE_LIMIT)?;
    let route = router.route(schedule, guest, &goal, ROUTE_NODE_LIMIT)?;
    schedule.fly(guest, &route);
    fuse(schedule, host, guest);
    Some(())
}

/// The bot that is nearer the origin survives.
fn fuse(schedule: &mut Schedule, first: u8, second: u8) {
    let distance = |bot: u8| {
        let place = schedule.bot(bot).position;
        (moves_between(place, Voxel::ORIGIN), (place - Voxel::ORIGIN).length())
    };
    let (bot, other) = if distance(first) <= distance(second) { (first, second) } else { (second, first) };
    schedule.perform(Action::Fusion {
        bot,
        other,
        near: (schedule.bot(other).position - schedule.bot(bot).position).into(),
    });
}
