//! The activity log's lookups and its flat form. `worms.rs` checks a real log against its trace.

use cubelab::nanobots::planners::{Activity, ActivityLog, Stretch, Topic};

const FILLING: Activity = Activity::Filling { layer: 2 };
const SPINNING: Activity = Activity::Spinning { layer: 9 };

#[test]
fn an_activity_lasts_until_the_next_begins() {
    let log = ActivityLog::new(&[vec![], vec![(0, Activity::Spreading)], vec![(3, FILLING), (5, SPINNING)]]);
    let found = [2, 3, 4, 5, 900].map(|step| log.activity(2, step));
    assert_eq!(found, [None, Some(FILLING), Some(FILLING), Some(SPINNING), Some(SPINNING)]);
    assert_eq!([0, 1, 3].map(|id| log.activity(id, 4)), [None, Some(Activity::Spreading), None]);
}

#[test]
fn the_longest_stretch_is_the_first_of_equals_and_never_a_last_activity() {
    let log = ActivityLog::new(&[
        vec![],
        vec![(0, SPINNING), (1, FILLING), (10, SPINNING), (14, FILLING), (15, SPINNING), (19, Activity::WaitingForWay)],
        vec![(0, SPINNING), (4, Activity::WaitingForWay), (6, Activity::WaitingForGround { bot: 1 }), (9, FILLING)],
    ]);
    let longest = |name| log.longest(Topic::from_name(name).unwrap());
    assert_eq!(longest("yarn"), Some(Stretch { bot: 1, step: 10, length: 4 }));
    assert_eq!(longest("work"), Some(Stretch { bot: 1, step: 1, length: 9 }));
    // Two activities on one topic are separate stretches.
    assert_eq!(longest("wait"), Some(Stretch { bot: 2, step: 6, length: 3 }));
    assert_eq!((longest("plug"), Topic::from_name("nap")), (None, None));
}

#[test]
fn every_activity_survives_the_flat_form() {
    let activities = [
        Activity::Spreading,
        Activity::Filling { layer: 249 },
        Activity::Helping { bot: 40, layer: 248 },
        Activity::Spinning { layer: 247 },
        Activity::Plugging { hollow: 250 * 250 * 250 },
        Activity::Clearing { layer: 246 },
        Activity::Gathering,
        Activity::WaitingForGround { bot: 39 },
        Activity::WaitingForWay,
        Activity::WaitingToPlug { hollow: 70_000 },
        Activity::WaitingToFuse,
    ];
    let changes: Vec<(u32, Activity)> = (0..).step_by(100_000_000).zip(activities).collect();
    let log = ActivityLog::from_words(ActivityLog::new(&[vec![], changes.clone()]).as_words().to_vec());
    for (step, activity) in changes {
        assert_eq!(log.activity(1, step), Some(activity));
    }
}

#[test]
fn malformed_words_give_no_activity() {
    for words in [vec![], vec![2, 0, 0, 5], vec![u32::MAX, 0, 0], vec![2, 0, 255, 7, 255]] {
        let log = ActivityLog::from_words(words);
        assert_eq!((log.activity(0, 1), log.longest(Topic::Work)), (None, None));
    }
}
