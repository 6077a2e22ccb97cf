//! Collision prevention and routing, checked against brute force and the simulator.

use super::*;
use crate::nanobots::planners::common::rng::Rng;
use crate::nanobots::{Offset, Problem, check, gallery};
use std::collections::HashSet;

fn fly(schedule: &mut Schedule, bot: u8, place: Voxel) -> Option<u32> {
    let route =
        Router::new(20).route(schedule, bot, &Goal { centre: place, places: &[place], deadline: 0 }, usize::MAX)?;
    schedule.fly(bot, &route);
    Some(route.arrival)
}

#[test]
fn the_count_of_moves_is_that_of_a_breadth_first_search() {
    let lines = |reach: i32| FACES.iter().flat_map(move |&direction| (1..=reach).map(move |length| direction * length));
    let moves: Vec<Offset> =
        lines(15).chain(lines(5).flat_map(|first| lines(5).map(move |second| first + second))).collect();
    let cube = Region::between(Voxel::ORIGIN, Voxel::new(21, 21, 21));
    let (mut seen, mut frontier) = (HashSet::from([Voxel::ORIGIN]), vec![Voxel::ORIGIN]);
    for count in 0..7 {
        assert!(frontier.iter().all(|&place| moves_between(Voxel::ORIGIN, place) == count));
        let next = frontier.iter().flat_map(|&place| moves.iter().map(move |&step| place + step));
        frontier = next.filter(|&place| cube.contains(place) && seen.insert(place)).collect();
    }
    assert_eq!(seen.len() as u32, cube.volume());
}

#[test]
fn the_second_to_ask_for_a_voxel_waits() {
    let mut schedule = Schedule::new(&Matrix::empty(20));
    schedule.place(1, Voxel::new(3, 0, 3), 0);
    schedule.place(2, Voxel::new(6, 0, 0), 0);
    schedule.perform(Action::Move { bot: 1, hop: Hop::new(Offset::new(9, 0, 0), Offset::ZERO) });
    schedule.perform(Action::Move { bot: 2, hop: Hop::new(Offset::new(0, 0, 9), Offset::ZERO) });
    assert_eq!([schedule.bot(1).free_at, schedule.bot(2).free_at], [1, 2]);
}

#[test]
fn a_bot_goes_round_another_and_knows_when_it_cannot() {
    let mut schedule = Schedule::new(&Matrix::empty(20));
    schedule.place(1, Voxel::new(1, 0, 0), 0);
    assert_eq!(fly(&mut schedule, 0, Voxel::new(3, 0, 0)), Some(2));
    (2..).zip([[0, 1, 0], [0, 0, 1]]).for_each(|(bot, place)| schedule.place(bot, place.into(), 0));
    assert_eq!(fly(&mut schedule, 0, Voxel::ORIGIN), None);
}

#[test]
fn forty_bots_crossing_a_sponge_never_clash() {
    let model = gallery::find("sponge").unwrap().generate();
    let (mut schedule, mut router, mut rng) = (Schedule::new(&model), Router::new(29), Rng::new(3, 0));
    let air: Vec<Voxel> = model.cube().voxels().filter(|&voxel| !model.is_full(voxel)).collect();
    let places: Vec<Voxel> = air.iter().copied().step_by(air.len() / 39).take(40).collect();
    let bots = spread(&mut schedule, &mut router, &mut rng, &places).unwrap();
    for &bot in bots.iter().cycle().take(400) {
        let place = air[rng.below(air.len() as u32) as usize];
        let route = router.route(&schedule, bot, &Goal { centre: place, places: &[place], deadline: 0 }, usize::MAX);
        route.inspect(|route| schedule.fly(bot, route));
    }
    hand_over([&mut schedule, &mut Schedule::new(&model)], &mut router, &mut rng).unwrap();
    let problem = Problem::new(Some(model.clone()), Some(model)).unwrap();
    let summary = check(&problem, &emit(&schedule.log, 40, &[]).trace).unwrap();
    assert!(summary.max_bots == 40 && schedule.log.actions.len() > 10 * summary.steps as usize);
}
