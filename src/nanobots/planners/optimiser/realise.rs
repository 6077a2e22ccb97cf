//! Turns a graph into a collision-free schedule.
//!
//! Bots can wall each other in where matter appears, but not where it goes. So the graph is cut in two, about where
//! its fills meet its voids, and each [`Half`] is scheduled from its own end towards the cut.

use super::graph::{AFTER, BEFORE, END, FIRST_JOB, Graph, Kind, Layout, START, STEP};
use super::half::Half;
use super::order::Rules;
use super::timing::Timing;
use crate::nanobots::Edit;
use crate::nanobots::planners::common::schedule::{Action, ActionLog, BotState, Router, Schedule};

const EVENTS_PER_STOP_CHECK: u32 = 1024;

/// `schedules` are empty, and hold the matter at each end of the graph. Returns `None` if it is
/// stopped, or a bot is shut in.
pub fn realise(
    (rules, graph, timing): (&Rules, &Graph, &Timing),
    router: &mut Router,
    schedules: [Schedule; 2],
    should_stop: &dyn Fn() -> bool,
) -> Option<Layout> {
    let (early, late) = timing.order.split_at(cut(rules, graph, &timing.order));
    let [first_schedule, second_schedule] = schedules;
    // For each event, the first step of its half that its precedences allow, and its step once it is added.
    let mut steps = vec![0; graph.events.len()];
    let mut second = Half::new(rules, graph, AFTER, second_schedule);
    let mut is_late = vec![false; graph.events.len()];
    let go_on = |event: u32| (!event.is_multiple_of(EVENTS_PER_STOP_CHECK) || !should_stop()).then_some(());
    for &event in late.iter().rev() {
        go_on(event)?;
        is_late[event as usize] = true;
        if event != END {
            let earliest = timing.order_after(event).map(|(later, gap)| steps[later as usize] + gap).max();
            steps[event as usize] = second.add(router, event, earliest.unwrap_or(0))?;
        }
    }
    let (mut first, mut length) = (Half::new(rules, graph, BEFORE, first_schedule), 0);
    for &event in early.iter().filter(|&&event| event != START) {
        go_on(event)?;
        let step = first.add(router, event, steps[event as usize])?;
        steps[event as usize] = step;
        for (later, gap) in timing.order_after(event) {
            match &mut steps[later as usize] {
                later_step if is_late[later as usize] => length = length.max(step + gap + *later_step + 1),
                earliest => *earliest = (step + gap).max(*earliest),
            }
        }
    }
    let partners = first.meet(router, &second)?;
    let log = join([first.schedule, second.schedule], &partners, length);
    late.iter().for_each(|&event| steps[event as usize] = log.steps().wrapping_sub(steps[event as usize] + 1));

    // The jobs of one step keep their order.
    let (mut times, mut ranks) = (vec![0; rules.jobs.list.len()], vec![0; log.steps() as usize]);
    for &event in timing.order.iter().filter(|&&event| graph.kind(event) == Kind::Job) {
        let step = steps[event as usize];
        times[(event - FIRST_JOB) as usize] = step as i32 * STEP + ranks[step as usize];
        ranks[step as usize] += 1;
    }
    Some(Layout { log, jobs: first.jobs.into_iter().chain(second.jobs.into_iter().rev()).collect(), times })
}

/// The place in `order` that leaves the fewest jobs in a half where they make matter appear.
fn cut(rules: &Rules, graph: &Graph, order: &[u32]) -> usize {
    let (mut best, mut balance) = ((0, 1), 0);
    for (index, &event) in order[..order.len() - 1].iter().enumerate() {
        if graph.kind(event) == Kind::Job {
            balance += if (rules.job(event).edit == Edit::Fill) == rules.terrain.is_mirrored { 1 } else { -1 };
        }
        best = best.max((balance, index + 1));
    }
    best.1
}

/// The first schedule followed by the second backwards, in `length` steps or as few more as they need. `partners` pairs
/// the second's bots with the first's that stand in the same places.
fn join([first, second]: [Schedule; 2], partners: &[[u8; 2]], length: u32) -> ActionLog {
    let together = |&[ours, theirs]: &[u8; 2]| first.bot(ours).free_at + second.bot(theirs).free_at;
    let length =
        partners.iter().map(together).fold(length.max(first.occupancy.steps_with(&second.occupancy)), u32::max);
    let mut log = first.log;
    let mut fresh = log.bots.len() as u8..;
    let number = |bot: u8| partners.iter().find(|pair| pair[1] == bot).map(|pair| pair[0]).or_else(|| fresh.next());
    let numbers: Vec<u8> = (0..second.log.bots.len() as u8).filter_map(number).collect();
    let undone = |&(step, action): &(u32, Action)| (length - 1 - step, action.undone(|bot| numbers[usize::from(bot)]));
    log.actions.extend(second.log.actions.iter().rev().map(undone));
    log.bots = vec![BotState { free_at: length, ..log.bots[0] }; fresh.start.into()];
    log
}
