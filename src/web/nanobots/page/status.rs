//! What the page's tables and chart show.

use crate::nanobots::planners::ActivityLog;
use crate::nanobots::{Bot, Command, Energy, Harmonics, Replay, TraceIndex, describe_action};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct BotStatus {
    id: u8,
    x: i32,
    y: i32,
    z: i32,
    seeds: Vec<u8>,
    /// Its next command as text, or empty if the trace has none.
    command: String,
}

impl BotStatus {
    fn new((bot, command): (Bot, Option<Command>)) -> Self {
        let ([x, y, z], command) = (bot.position.into(), command.map(|command| command.to_string()));
        Self { id: bot.id, x, y, z, seeds: bot.seed_ids().collect(), command: command.unwrap_or_default() }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct StepStatus {
    step: u32,
    energy: i64,
    spent_on: Vec<(&'static str, i64)>,
    voxels: u32,
    is_high: bool,
    working_layer: i32,
    bots: Vec<BotStatus>,
    /// For each bot, what it is about to do, in words.
    actions: Vec<Option<String>>,
}

impl StepStatus {
    pub(super) fn of(replay: &Replay, activities: &ActivityLog) -> Self {
        let state = replay.state();
        let action = |(bot, command): (Bot, Option<Command>)| {
            Some(describe_action(bot, command?, activities.activity(bot.id, state.steps)))
        };
        let Energy { low_field, high_field, bots, moves, matter } = state.energy;
        Self {
            step: state.steps,
            energy: state.energy.total(),
            spent_on: vec![
                ("Field in High", high_field),
                ("Field in Low", low_field),
                ("Active bots", bots),
                ("Moves", moves),
                ("Fill and Void", matter),
            ],
            voxels: replay.matrix().count() as u32,
            is_high: state.harmonics == Harmonics::High,
            working_layer: replay.index().working_layer(state.steps),
            bots: replay.upcoming().map(BotStatus::new).collect(),
            actions: replay.upcoming().map(action).collect(),
        }
    }
}

/// The run up to `step`. `busy` and `high` are means since the point before.
#[derive(Serialize, Tsify)]
pub struct ChartPoint {
    step: u32,
    energy: f64,
    voxels: f64,
    busy: f64,
    high: f64,
}

#[derive(Serialize, Tsify)]
pub struct LayerStop {
    layer: i32,
    step: u32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TraceOverview {
    chart: Vec<ChartPoint>,
    layer_stops: Vec<LayerStop>,
    /// The ids of the bots that fill anything.
    builders: Vec<u8>,
}

impl TraceOverview {
    pub(super) fn of(index: &TraceIndex) -> Self {
        let previous = index.samples().take(1).chain(index.samples());
        let chart = previous.zip(index.samples()).map(|(before, now)| {
            let steps = f64::from((now.steps - before.steps).max(1));
            ChartPoint {
                step: now.steps,
                energy: now.energy as f64,
                voxels: now.voxels as f64,
                busy: (now.busy - before.busy) as f64 / steps,
                high: f64::from(now.high_steps - before.high_steps) / steps,
            }
        });
        let stops = index.layer_stops().into_iter().map(|stop| LayerStop { layer: stop.layer, step: stop.step });
        Self { chart: chart.collect(), layer_stops: stops.collect(), builders: index.builders().collect() }
    }
}
