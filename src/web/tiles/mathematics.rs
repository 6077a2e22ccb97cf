//! The change-maker's and the theorem's figures. `game` is a game's name, of which only the family counts.

use super::status::Chip;
use crate::tiles::maximum::{self, Basis, Maximum};
use crate::tiles::{Family, Rules, change};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const MOST_CELLS: usize = 64;
const SHOWN_VALUES: usize = 14;

#[wasm_bindgen(js_name = mostCells)]
pub fn most_cells() -> usize {
    MOST_CELLS
}

fn family_rules(game: &str) -> Result<Rules, JsError> {
    Ok(game.parse::<Rules>()?.family.to_string().parse()?)
}

#[derive(Serialize, Tsify)]
pub struct Stack {
    coin: Chip,
    count: u32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ChangeMade {
    amount: String,
    coins: String,
    greedy: Vec<Stack>,
    /// Absent above `limit`.
    optimal: Option<Vec<Stack>>,
    limit: u32,
    first_loss: Option<u32>,
    /// For Moser–de Bruijn: x, y, and the amount in binary.
    interleaved: Option<[String; 3]>,
}

#[wasm_bindgen(js_name = makeChange)]
pub fn make_change(game: &str, amount: &str) -> Result<Ts<ChangeMade>, JsError> {
    let (rules, amount) = (family_rules(game)?, change::parse_amount(amount)?);
    let family = &rules.family;
    let stacks = |coins: Vec<BigUint>| {
        coins
            .chunk_by(PartialEq::eq)
            .map(|same| Stack { coin: Chip::of(&same[0], &rules), count: same.len() as u32 })
            .collect()
    };
    let [x, y] = change::interleaved(&amount).map(|part| part.to_string());
    let made = ChangeMade {
        amount: amount.to_string(),
        coins: first_values(family),
        greedy: stacks(change::greedy(family, &amount)?),
        optimal: change::optimal(family, &amount).map(stacks),
        limit: change::OPTIMAL_LIMIT as u32,
        first_loss: change::first_greedy_loss(family).map(|amount| amount as u32),
        interleaved: (*family == Family::MoserDeBruijn).then(|| [x, y, amount.to_str_radix(2)]),
    };
    Ok(made.into_ts()?)
}

fn first_values(family: &Family) -> String {
    let values: Vec<String> = family.values().take(SHOWN_VALUES).map(|value| value.to_string()).collect();
    values.join(", ") + if family.values().nth(SHOWN_VALUES).is_some() { "…" } else { "" }
}

/// The theorem on some number of cells.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Limit {
    total: String,
    is_exact: bool,
    /// The value that this cell adds and the width of the gap after it.
    gap: Option<[String; 2]>,
    outlook: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Growth {
    values: String,
    /// For 1, 2, 3… cells.
    limits: Vec<Limit>,
}

#[wasm_bindgen]
pub fn growth(game: &str) -> Result<Ts<Growth>, JsError> {
    let family = family_rules(game)?.family;
    let limit = |maximum: Maximum| Limit {
        total: maximum.total.to_string(),
        is_exact: maximum.is_exact(),
        outlook: maximum::outlook(&family, &maximum),
        gap: if let Basis::Gap { after, width } = maximum.basis {
            Some([after.to_string(), width.to_string()])
        } else {
            None
        },
    };
    Ok(Growth { values: first_values(&family), limits: maximum::totals(&family).take(MOST_CELLS).map(limit).collect() }
        .into_ts()?)
}

/// The fewest cells on which the best play lasts this many moves, if a board of ours is enough.
#[wasm_bindgen(js_name = cellsFor)]
pub fn cells_for(game: &str, moves: &str) -> Result<Option<usize>, JsError> {
    Ok(maximum::cells_for(&family_rules(game)?.family, &change::parse_amount(moves)?, MOST_CELLS))
}
