mod autoplay;
mod moves;
mod solve;

use crate::{failure::Failure, format::Format};
use cubelab::tiles::change::{self, OPTIMAL_LIMIT};
use cubelab::tiles::{Family, FamilyError, Rules, Setup, maximum};
use num_bigint::BigUint;
use serde_json::json;
use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Call {
    /// Slide boards, adding no new tile
    ///
    /// Answers each line of standard input, such as {"before":[[2,2],[0,4]],"move":"left"}, with a line
    /// such as {"after":[[4,0],[4,0]],"points":4}. Rows run top to bottom, and 0 is an empty cell.
    Move {
        #[command(flatten)]
        game: GameOptions,
        /// Also give an error as a line of JSON
        #[arg(long)]
        json: bool,
    },
    /// Give the largest total that the abstract game can reach
    Max {
        /// powers-of-two, threes, fibonacci, moser-de-bruijn, 3-smooth, practical, primes, squares, mersenne,
        /// fives, a game's name, or a list of values such as 1,2,5,10
        #[arg(long, value_name = "NAME", value_parser = parse_family)]
        family: Family,
        #[command(flatten)]
        format: Format,
        /// The number of cells, up to 256
        #[arg(long, value_name = "N", value_parser = maximum::parse_cells)]
        cells: usize,
    },
    /// Pay an amount greedily, and with the fewest coins
    Change {
        /// A family's name, as for max, or a list of coins such as 1,5,10,25
        #[arg(long, visible_alias = "coins", value_name = "NAME", value_parser = change::parse_coins)]
        family: Family,
        #[command(flatten)]
        format: Format,
        /// A whole number; the fewest coins are worked out up to 100000
        #[arg(value_parser = change::parse_amount)]
        amount: BigUint,
    },
    /// Solve a game on a small board: the best expected score, and the best chance of each tile
    Solve(solve::SolveOptions),
    /// Rate each move from a position: exactly on a small board, and otherwise by an estimate
    Hint(solve::HintOptions),
    /// Let the expectimax player play whole games
    Autoplay(autoplay::Options),
}

#[derive(clap::Args)]
pub struct GameOptions {
    /// 2048, threes, 987, a family's name, or a list of values such as 1,2,5,10
    #[arg(long, default_value = "2048")]
    game: Rules,
    /// Which neighbours merge [default: pair, or group where 1 + 1 is no tile]
    #[arg(long, value_parser = ["pair", "group"])]
    merge: Option<String>,
}

impl GameOptions {
    fn setup(&self, size: Option<&str>) -> Result<Setup, Failure> {
        Setup::parse(&self.game.to_string(), size, self.merge.as_deref())
            .map_err(|cause| Failure::Usage(cause.to_string()))
    }
}

/// A game's name stands for its family.
fn parse_family(text: &str) -> Result<Family, FamilyError> {
    text.parse::<Rules>().map(|rules| rules.family).or_else(|_| text.parse())
}

pub fn run(call: &Call, out: &mut impl Write) -> Result<(), Failure> {
    match call {
        Call::Move { game, json } => {
            let outcome = game.setup(None).and_then(|setup| moves::run(&setup.rules, out));
            Format { json: *json }.or_error(outcome, out)
        }
        Call::Max { family, format, cells } => print_maximum(family, format, *cells, out),
        Call::Change { family, format, amount } => print_change(family, format, amount, out),
        Call::Solve(options) => solve::run_solve(options, out),
        Call::Hint(options) => solve::run_hint(options, out),
        Call::Autoplay(options) => autoplay::run(options, out),
    }
}

fn print_maximum(family: &Family, format: &Format, cells: usize, out: &mut impl Write) -> Result<(), Failure> {
    let maximum = maximum::on_cells(family, cells);
    let total = maximum.total.to_string();
    match (format.json, maximum.is_exact()) {
        (true, true) => writeln!(out, "{}", json!({ "max_total": total }))?,
        (true, false) => writeln!(out, "{}", json!({ "max_total": null, "at_least": total }))?,
        (false, is_exact) => {
            writeln!(
                out,
                "{}{total}\n{}",
                if is_exact { "" } else { "at least " },
                maximum::explanation(family, &maximum)
            )?;
        }
    }
    Ok(())
}

fn print_change(family: &Family, format: &Format, amount: &BigUint, out: &mut impl Write) -> Result<(), Failure> {
    let words = |coins: Vec<BigUint>| coins.iter().map(BigUint::to_string).collect::<Vec<_>>();
    let greedy = format.or_error(change::greedy(family, amount).map_err(|cause| Failure::wrong(amount, cause)), out)?;
    let (left, optimal) = (change::shortfall(&greedy, amount), change::optimal(family, amount).map(words));
    let (greedy, is_paid) = (words(greedy), left == BigUint::ZERO);
    if format.json {
        return Ok(writeln!(out, "{}", json!({ "greedy": is_paid.then_some(greedy), "optimal": optimal.ok() }))?);
    }
    let sum = |coins: &[String]| if coins.is_empty() { "no coins".to_owned() } else { coins.join(" + ") };
    let stuck = if is_paid { String::new() } else { format!(", and stuck with {left} left") };
    writeln!(out, "greedy   {}{stuck}", sum(&greedy))?;
    writeln!(out, "optimal  {}", optimal.as_deref().map_or_else(ToString::to_string, sum))?;
    if let Some(optimal) = optimal.ok().filter(|_| is_paid) {
        writeln!(out, "coins    {} greedy, {} optimal", greedy.len(), optimal.len())?;
    }
    match change::first_greedy_loss(family) {
        Some(amount) => writeln!(out, "Greedy first loses at {amount}.")?,
        None if !family.contains(1) => writeln!(out, "Greedy is never beaten on any amount up to {OPTIMAL_LIMIT}.")?,
        None => writeln!(out, "Greedy is optimal for every amount up to {OPTIMAL_LIMIT}.")?,
    }
    if let Some([x, y]) = change::interleaved(family, amount) {
        writeln!(out, "As x + 2y: {x} + 2 × {y}, from the even and odd bits of {amount:b}.")?;
    }
    Ok(())
}
