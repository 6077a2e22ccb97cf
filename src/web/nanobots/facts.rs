//! What the page's tables, charts and legends show.

use crate::nanobots::{Bot, Chronicle, Command, Edit, Energy, Harmonics, Offset, Replay};
use crate::render::nanobots::{Colouring, MarkKind, layer_map};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct BotStatus {
    id: u8,
    x: i32,
    y: i32,
    z: i32,
    seeds: Vec<u8>,
    /// What it does in the next step; empty if the trace does not say.
    command: String,
}

impl BotStatus {
    fn new((bot, command): (Bot, Option<Command>)) -> Self {
        let ([x, y, z], command) = (bot.position.into(), command.map(|command| command.to_string()));
        Self { id: bot.id, x, y, z, seeds: bot.seed_ids().collect(), command: command.unwrap_or_default() }
    }
}

fn doing((bot, command): (Bot, Option<Command>)) -> String {
    let Some(command) = command else { return String::new() };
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

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub struct Moment {
    step: u32,
    energy: i64,
    spent_on: Vec<(&'static str, i64)>,
    voxels: u32,
    is_high: bool,
    working_layer: i32,
    bots: Vec<BotStatus>,
    /// For each bot, its next command in plain words.
    doings: Vec<String>,
}

impl Moment {
    pub(super) fn of(replay: &Replay) -> Self {
        let state = replay.state();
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
            working_layer: replay.chronicle().working_layer(state.steps),
            bots: replay.upcoming().map(BotStatus::new).collect(),
            doings: replay.upcoming().map(doing).collect(),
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
pub struct Overview {
    chart: Vec<ChartPoint>,
    layer_stops: Vec<LayerStop>,
    /// The ids of the bots that fill anything.
    builders: Vec<u8>,
}

impl Overview {
    pub(super) fn of(chronicle: &Chronicle) -> Self {
        let previous = chronicle.samples().take(1).chain(chronicle.samples());
        let chart = previous.zip(chronicle.samples()).map(|(before, now)| {
            let steps = f64::from((now.steps - before.steps).max(1));
            ChartPoint {
                step: now.steps,
                energy: now.energy as f64,
                voxels: now.voxels as f64,
                busy: (now.busy - before.busy) as f64 / steps,
                high: f64::from(now.high_steps - before.high_steps) / steps,
            }
        });
        let stops = chronicle.layer_stops().into_iter().map(|stop| LayerStop { layer: stop.layer, step: stop.step });
        Self { chart: chart.collect(), layer_stops: stops.collect(), builders: chronicle.builders().collect() }
    }
}

/// The CSS colour of a tone from 0 to 255. When colouring by bot, a bot's tone is its id.
#[wasm_bindgen(js_name = toneColour)]
pub fn tone_colour(colouring: Ts<Colouring>, tone: u8) -> Result<String, JsError> {
    Ok(colouring.to_rust()?.colour(tone).css())
}

#[wasm_bindgen(js_name = markColour)]
pub fn mark_colour(kind: Ts<MarkKind>, tone: u8) -> Result<String, JsError> {
    Ok(kind.to_rust()?.colour(tone).css())
}

/// Whether it colours the model itself, which only one mark can do at a time.
#[wasm_bindgen(js_name = isTint)]
pub fn is_tint(kind: Ts<MarkKind>) -> Result<bool, JsError> {
    Ok(kind.to_rust()?.is_tint())
}

/// CSS colours for what is built, what is still to fill and what is still to void.
#[wasm_bindgen(js_name = layerMapColours)]
pub fn layer_map_colours() -> Vec<String> {
    [layer_map::BUILT, layer_map::TO_FILL, layer_map::TO_VOID].map(|colour| colour.css()).to_vec()
}
