//! The change-maker's and the theorem's figures. `game` is a game's name, of which only the family counts,
//! or for the change-maker any list of coins.

use super::status::Chip;
use crate::tiles::maximum::{self, Basis, Maximum};
use crate::tiles::{Family, Rules, change};
use num_bigint::BigUint;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const MOST_CELLS: usize = 64;
const SHOWN_VALUES: usize = 14;
const SHOWN_VERDICTS: usize = 100;

#[wasm_bindgen(js_name = mostCells)]
pub fn most_cells() -> usize {
    MOST_CELLS
}

/// Whether tiles can be played with these values.
#[wasm_bindgen(js_name = isGame)]
pub fn is_game(text: &str) -> bool {
    text.parse::<Rules>().is_ok()
}

#[derive(Serialize, Tsify)]
pub struct Stack {
    coin: Chip,
    count: u32,
    /// What is still to pay after this stack.
    left: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ChangeMade {
    amount: String,
    coins: String,
    greedy: Vec<Stack>,
    /// What greedy cannot pay.
    shortfall: String,
    /// Absent above `limit`, and for an amount that cannot be paid.
    optimal: Option<Vec<Stack>>,
    is_unpayable: bool,
    limit: u32,
    first_loss: Option<u32>,
    /// The amount of the first verdict. They are for the hundred that `amount` is in, or else the first.
    first_amount: u32,
    #[tsify(type = "(\"fewest\" | \"loses\" | \"unpayable\")[]")]
    verdicts: Vec<change::Verdict>,
    /// For Moser–de Bruijn: x, y, and the amount in binary.
    interleaved: Option<[String; 3]>,
}

#[wasm_bindgen(js_name = makeChange)]
pub fn make_change(game: &str, amount: &str) -> Result<Ts<ChangeMade>, JsError> {
    let (family, amount) = (&change::parse_coins(game)?, change::parse_amount(amount)?);
    let stacks = |coins: &[BigUint]| {
        let mut left = amount.clone();
        let stack = |same: &[BigUint]| {
            left = change::shortfall(same, &left);
            Stack { coin: Chip::of(&same[0], family, 1), count: same.len() as u32, left: left.to_string() }
        };
        coins.chunk_by(PartialEq::eq).map(stack).collect()
    };
    let (greedy, optimal) = (change::greedy(family, &amount)?, change::optimal(family, &amount));
    let near = usize::try_from(&amount).ok().filter(|&amount| amount <= change::OPTIMAL_LIMIT);
    let skipped = near.unwrap_or(0).saturating_sub(1) / SHOWN_VERDICTS * SHOWN_VERDICTS;
    let [x, y] = change::interleaved(&amount).map(|part| part.to_string());
    let made = ChangeMade {
        amount: amount.to_string(),
        coins: first_values(family),
        greedy: stacks(&greedy),
        shortfall: change::shortfall(&greedy, &amount).to_string(),
        optimal: optimal.as_deref().ok().map(stacks),
        is_unpayable: optimal == Err(change::NoOptimum::Unpayable),
        limit: change::OPTIMAL_LIMIT as u32,
        first_loss: change::first_greedy_loss(family).map(|amount| amount as u32),
        first_amount: skipped as u32 + 1,
        verdicts: change::verdicts(family).skip(skipped).take(SHOWN_VERDICTS).collect(),
        interleaved: (*family == Family::MoserDeBruijn).then(|| [x, y, amount.to_str_radix(2)]),
    };
    Ok(made.into_ts()?)
}

/// A typed list is given whole, since it can be edited.
fn first_values(family: &Family) -> String {
    let shown = if let Family::Typed(values) = family { values.len() } else { SHOWN_VALUES };
    let values: Vec<String> = family.values().take(shown).map(|value| value.to_string()).collect();
    values.join(", ") + if family.values().nth(shown).is_some() { "…" } else { "" }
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
    let family = change::parse_coins(game)?;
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
    Ok(maximum::cells_for(&change::parse_coins(game)?, &change::parse_amount(moves)?, MOST_CELLS))
}
