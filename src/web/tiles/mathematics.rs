//! Making change, and the maximum total. `values` is a game's name, a family's name or a list of values.

use crate::tiles::Size;
use crate::tiles::change::{self, Comparison, VerdictPage};
use crate::tiles::maximum::{self, Basis, Maximum};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The coins of one value in a payment.
#[derive(Serialize, Tsify)]
pub struct Stack {
    coin: String,
    count: u32,
    /// What is still to pay after this stack.
    remaining: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ChangeReport {
    amount: String,
    family: String,
    /// The first coins, as text.
    listing: String,
    greedy: Vec<Stack>,
    /// What greedy leaves unpaid.
    shortfall: String,
    /// Absent above `optimalLimit`, and for an amount that cannot be paid.
    optimal: Option<Vec<Stack>>,
    greedy_loses: bool,
    is_unpayable: bool,
    optimal_limit: u32,
    /// The least amount on which greedy loses.
    first_loss: Option<u32>,
    /// The amount that the first of `verdicts` is for.
    first_amount: u32,
    #[tsify(type = "(\"fewest\" | \"loses\" | \"unpayable\")[]")]
    verdicts: Vec<change::Verdict>,
    /// For Moser–de Bruijn: the x and y for which the amount is x + 2y, and the amount in binary.
    interleaved: Option<[String; 3]>,
}

fn convert_stacks(stacks: &[change::Stack]) -> Vec<Stack> {
    let convert = |stack: &change::Stack| Stack {
        coin: stack.coin.to_string(),
        count: stack.count as u32,
        remaining: stack.remaining.to_string(),
    };
    stacks.iter().map(convert).collect()
}

#[wasm_bindgen(js_name = makeChange)]
pub fn make_change(values: &str, amount: &str) -> Result<Ts<ChangeReport>, JsError> {
    let (family, amount) = (&change::parse_coins(values)?, &change::parse_amount(amount)?);
    let comparison = Comparison::new(family, amount)?;
    let VerdictPage { first_amount, verdicts } = VerdictPage::containing(family, amount);
    let report = ChangeReport {
        amount: amount.to_string(),
        family: family.to_string(),
        listing: family.listing(),
        greedy: convert_stacks(&comparison.greedy),
        shortfall: comparison.shortfall.to_string(),
        optimal: comparison.optimal.as_deref().ok().map(convert_stacks),
        greedy_loses: comparison.greedy_loses(),
        is_unpayable: matches!(comparison.optimal, Err(change::NoOptimum::Unpayable)),
        optimal_limit: change::OPTIMAL_LIMIT as u32,
        first_loss: change::first_greedy_loss(family).map(|amount| amount as u32),
        first_amount: first_amount as u32,
        verdicts,
        interleaved: change::interleaved(family, amount)
            .map(|[x, y]| [x.to_string(), y.to_string(), amount.to_str_radix(2)]),
    };
    Ok(report.into_ts()?)
}

#[wasm_bindgen(js_name = maxCells)]
pub fn max_cells() -> usize {
    Size::MAX_CELLS
}

/// The maximum total on one number of cells.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MaximumRow {
    total: String,
    is_exact: bool,
    /// The value that the last cell adds, and the width of the gap after that value.
    gap: Option<[String; 2]>,
    explanation: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct MaximumTable {
    /// The first tiles, as text.
    listing: String,
    /// For 1, 2, 3… cells, up to the number that was asked for.
    rows: Vec<MaximumRow>,
}

#[wasm_bindgen(js_name = maximumTable)]
pub fn maximum_table(values: &str, cells: &str) -> Result<Ts<MaximumTable>, JsError> {
    let cells = maximum::parse_cells(cells)?;
    let family = change::parse_coins(values)?;
    let row = |maximum: Maximum| MaximumRow {
        total: maximum.total.to_string(),
        is_exact: maximum.is_exact(),
        explanation: maximum::explanation(&family, &maximum),
        gap: if let Basis::Gap { after, width } = maximum.basis {
            Some([after.to_string(), width.to_string()])
        } else {
            None
        },
    };
    let rows = maximum::totals(&family).take(cells).map(row).collect();
    Ok(MaximumTable { listing: family.listing(), rows }.into_ts()?)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SuitableBoard {
    cells: u32,
    /// False if fewer cells might do.
    is_fewest: bool,
    columns: u32,
    rows: u32,
}

/// A board on which the best play lasts this many moves. Absent if none is known to.
#[wasm_bindgen(js_name = suitableBoard)]
pub fn suitable_board(values: &str, moves: &str) -> Result<Option<Ts<SuitableBoard>>, JsError> {
    let board = maximum::suitable_board(&change::parse_coins(values)?, &change::parse_amount(moves)?);
    let convert = |maximum::SuitableBoard { cells, is_fewest, size }| {
        SuitableBoard { cells: cells as u32, is_fewest, columns: size.columns() as u32, rows: size.rows() as u32 }
            .into_ts()
    };
    Ok(board.map(convert).transpose()?)
}
