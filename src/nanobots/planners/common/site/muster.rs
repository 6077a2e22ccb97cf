//! Brings bots together at the origin, and sends them out from it, which is the same thing backwards.

use super::{Deed, Goal, Log, Router, Site, Worker, moves_between, moves_to_reach};
use crate::nanobots::command::{LONG_REACH, SHORT_REACH};
use crate::nanobots::geometry::NEAR;
use crate::nanobots::planners::common::chance::Chance;
use crate::nanobots::{Region, Voxel};

/// How many partners, and then how many meeting places, a bot weighs.
const PARTNERS: usize = 4;
const TRIES: usize = 6;
const PATIENCE: usize = 20_000;

#[derive(Clone, Copy)]
struct Meeting {
    host: u8,
    guest: u8,
    place: Voxel,
    /// When the fused bot could be home, in sixteenths of a step.
    cost: u32,
}

/// Fuses all bots into one at the origin.
fn gather(site: &mut Site, router: &mut Router, chance: &mut Chance) -> Option<()> {
    thin_out(site, router, chance, 1)?;
    let last = site.log.alive().next()?;
    fly_to(site, router, last, Voxel::ORIGIN, usize::MAX)
}

/// Turns the one bot at the origin of a new site into a bot at each of `places`, which must be different and open.
/// Gives the bots in the order of their places.
pub fn spread(site: &mut Site, router: &mut Router, chance: &mut Chance, places: &[Voxel]) -> Option<Vec<u8>> {
    site.retire(0, 0);
    (0..).zip(places).for_each(|(bot, &place)| site.place(bot, place, 0));
    gather(site, router, chance)?;
    let rehearsal = std::mem::take(&mut site.log);
    wipe(site, &rehearsal, places);
    site.place(0, Voxel::ORIGIN, 0);
    site.undo(&rehearsal, |_, _| {});
    places.iter().map(|&place| site.bot_at(place)).collect()
}

/// Leaves the bots of two sites, which hold the same matter, in the same places.
pub fn hand_over(sites: [&mut Site; 2], router: &mut Router, chance: &mut Chance) -> Option<()> {
    let [site, other] = sites;
    let count = site.log.alive().count().min(other.log.alive().count());
    // In a tight spot bots can block each other's posts, but one bot alone always gets through.
    match_posts(site, other, router, chance, count).or_else(|| match_posts(site, other, router, chance, 1))
}

fn match_posts(
    site: &mut Site,
    other: &mut Site,
    router: &mut Router,
    chance: &mut Chance,
    count: usize,
) -> Option<()> {
    thin_out(site, router, chance, count)?;
    thin_out(other, router, chance, count)?;
    let mut posts: Vec<Worker> = other.log.alive().map(|bot| other.bot(bot)).collect();
    let mut bots: Vec<u8> = site.log.alive().collect();
    bots.retain(|&bot| posts.iter().all(|post| post.position != site.bot(bot).position));
    posts.retain(|post| site.bot_at(post.position).is_none());
    // The post whose work begins first has the first pick.
    posts.sort_by_key(|post| std::cmp::Reverse(post.free_at));
    for Worker { position, .. } in posts {
        let arrival =
            |&index: &usize| site.bot(bots[index]).free_at + moves_between(site.bot(bots[index]).position, position);
        let bot = bots.swap_remove((0..bots.len()).min_by_key(arrival)?);
        fly_to(site, router, bot, position, if count == 1 { usize::MAX } else { PATIENCE })?;
    }
    Some(())
}

/// Removes every claim of a log that only moves and fuses bots that began at `places`.
fn wipe(site: &mut Site, log: &Log, places: &[Voxel]) {
    let mut places = places.to_vec();
    for &(_, deed) in &log.deeds {
        if let Deed::Move { bot, hop } = deed {
            let (legs, end) = hop.path(places[usize::from(bot)]);
            legs.iter().for_each(|&leg| site.air.set_air(leg, 0));
            places[usize::from(bot)] = end;
        }
    }
    places.iter().for_each(|&place| site.air.set_air(Region::at(place), 0));
}

fn fly_to(site: &mut Site, router: &mut Router, bot: u8, place: Voxel, patience: usize) -> Option<()> {
    let route = router.route(site, bot, &Goal { centre: place, places: &[place], deadline: 0 }, patience)?;
    site.fly(bot, &route);
    Some(())
}

fn home_at(bot: Worker) -> u32 {
    bot.free_at + moves_between(bot.position, Voxel::ORIGIN)
}

/// As in a Huffman code, the bots with time to spare fuse first, and the latest fuses least often.
fn thin_out(site: &mut Site, router: &mut Router, chance: &mut Chance, count: usize) -> Option<()> {
    while site.log.alive().count() > count {
        let bot = site.log.alive().min_by_key(|&bot| 4 * home_at(site.bot(bot)) + chance.below(4))?;
        let meetings = meetings(site, chance, bot);
        if !meetings.iter().any(|&meeting| meet(site, router, meeting).is_some()) {
            let here = site.bot(bot).position;
            let (other, route) = router.nearest_bot(site, &beside(here), &[here], usize::MAX)?;
            site.fly(other, &route);
            fuse(site, bot, other);
        }
    }
    Some(())
}

/// The places within reach, the nearest to the origin last.
fn beside(place: Voxel) -> [Voxel; 18] {
    let mut places = NEAR.map(|near| place + near);
    places.sort_by_key(|place| -(place.x + place.y + place.z));
    places
}

fn meetings(site: &Site, chance: &mut Chance, bot: u8) -> Vec<Meeting> {
    let mut weigh = |host: u8, guest: u8, place: Voxel| {
        let (first, second) = (site.bot(host), site.bot(guest));
        let host_ready = first.free_at + moves_between(first.position, place);
        let guest_ready = second.free_at + moves_to_reach(second.position, place);
        let step = host_ready.max(guest_ready).max(site.air.free_at(place) + 1);
        let lateness = step + moves_between(place, Voxel::ORIGIN);
        // Of equals, the meeting nearest the bots is best, since the way home gets crowded.
        let journey = (step - first.free_at.max(second.free_at)).min(5);
        Meeting { host, guest, place, cost: 16 * lateness + chance.below(6) + 2 * journey }
    };
    let here = site.bot(bot).position;
    let crossing = |other: u8| Region::between(here, site.bot(other).position).min;
    let mut partners: Vec<Meeting> =
        site.log.alive().filter(|&other| other != bot).map(|other| weigh(bot, other, crossing(other))).collect();
    partners.sort_by_key(|meeting| meeting.cost);
    let mut meetings = Vec::new();
    for &Meeting { guest: other, .. } in partners.iter().take(PARTNERS) {
        for (host, guest) in [(bot, other), (other, bot)] {
            let [from, to] = [host, guest].map(|bot| <[i32; 3]>::from(site.bot(bot).position));
            let [xs, ys, zs] = [0, 1, 2].map(|axis| stops(from[axis], to[axis]));
            for &x in &xs {
                let places = ys.iter().flat_map(|&y| zs.iter().map(move |&z| Voxel::new(x, y, z)));
                let free = places.filter(|&place| site.air.is_open(place) || place == site.bot(host).position);
                meetings.extend(free.map(|place| weigh(host, guest, place)));
            }
        }
    }
    if meetings.len() > TRIES {
        meetings.select_nth_unstable_by_key(TRIES, |meeting| meeting.cost);
        meetings.truncate(TRIES);
    }
    meetings.sort_by_key(|meeting| meeting.cost);
    meetings
}

/// Where along one axis a host and a guest could meet without either wasting part of a move.
fn stops(host: i32, guest: i32) -> Vec<i32> {
    let low = host.min(guest);
    let whole_moves = |from: i32| from - (from - low + LONG_REACH - 1).max(0) / LONG_REACH * LONG_REACH;
    let mut stops = vec![
        host,
        low,
        guest - 1,
        whole_moves(host),
        whole_moves(guest - 1),
        low - low % LONG_REACH,
        low - SHORT_REACH,
    ];
    stops.iter_mut().for_each(|stop| *stop = (*stop).max(0));
    stops.sort_unstable();
    stops.dedup();
    stops
}

fn meet(site: &mut Site, router: &mut Router, Meeting { host, guest, place, .. }: Meeting) -> Option<()> {
    let places = beside(place);
    let goal = Goal { centre: place, places: &places, deadline: 0 };
    // Trying the guest first keeps the host from a journey in vain.
    router.route(site, guest, &goal, PATIENCE)?;
    fly_to(site, router, host, place, PATIENCE)?;
    let route = router.route(site, guest, &goal, PATIENCE)?;
    site.fly(guest, &route);
    fuse(site, host, guest);
    Some(())
}

/// The one that is nearer home lives on.
fn fuse(site: &mut Site, first: u8, second: u8) {
    let distance = |bot: u8| {
        let place = site.bot(bot).position;
        (moves_between(place, Voxel::ORIGIN), (place - Voxel::ORIGIN).length())
    };
    let (bot, other) = if distance(first) <= distance(second) { (first, second) } else { (second, first) };
    site.perform(Deed::Merge { bot, other, near: (site.bot(other).position - site.bot(bot).position).into() });
}
