mod autoplay;
mod moves;

use crate::{failure::Failure, format::Format};
use cubelab::tiles::change::{self, OPTIMAL_LIMIT};
use cubelab::tiles::{Family, Rules, Setup, maximum};
use num_bigint::BigUint;
use serde_json::json;
use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Call {
    /// Slide boards, adding no new tile
    ///
    /// Answers each line of standard input, such as {"before":[[2,2],[0,4]],"move":"left"}, with a line
    /// such as {"after":[[4,0],[4,0]],"points":4}. Rows run top to bottom, and 0 is an empty cell.
    Move(Game),
    /// Give the largest total that the abstract game can reach
    Max {
        #[command(flatten)]
        coins: Coins,
        /// The number of cells
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
        cells: u16,
    },
    /// Pay an amount greedily, and with the fewest coins
    Change {
        #[command(flatten)]
        coins: Coins,
        /// A whole number; the fewest coins are worked out up to 100000
        #[arg(value_parser = change::parse_amount)]
        amount: BigUint,
    },
    /// Let the expectimax player play whole games
    Autoplay(autoplay::Options),
}

#[derive(clap::Args)]
pub struct Game {
    /// 2048, threes, 987, a family's name, or a list of values such as 1,2,5,10
    #[arg(long, default_value = "2048")]
    game: Rules,
    /// Which neighbours merge [default: pair, or group where 1 + 1 is no tile]
    #[arg(long, value_parser = ["pair", "group"])]
    merge: Option<String>,
}

#[derive(clap::Args)]
pub struct Coins {
    /// powers-of-two, threes, fibonacci, moser-de-bruijn, 3-smooth, practical, primes, squares, mersenne,
    /// fives, or a list of values such as 1,2,5,10
    #[arg(long, value_name = "NAME")]
    family: Family,
    #[command(flatten)]
    format: Format,
}

impl Game {
    fn setup(&self, size: Option<&str>) -> Result<Setup, Failure> {
        Setup::parse(&self.game.to_string(), size, self.merge.as_deref())
            .map_err(|cause| Failure::Usage(cause.to_string()))
    }
}

pub fn run(call: &Call, out: &mut impl Write) -> Result<(), Failure> {
    match call {
        Call::Move(game) => moves::run(&game.setup(None)?.rules, out),
        Call::Max { coins, cells } => print_maximum(coins, usize::from(*cells), out),
        Call::Change { coins, amount } => print_change(coins, amount, out),
        Call::Autoplay(options) => autoplay::run(options, out),
    }
}

fn print_maximum(Coins { family, format }: &Coins, cells: usize, out: &mut impl Write) -> Result<(), Failure> {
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
                maximum::outlook(family, &maximum)
            )?;
        }
    }
    Ok(())
}

fn print_change(Coins { family, format }: &Coins, amount: &BigUint, out: &mut impl Write) -> Result<(), Failure> {
    let words = |coins: Vec<BigUint>| coins.iter().map(BigUint::to_string).collect::<Vec<_>>();
    let greedy = format.or_error(change::greedy(family, amount).map_err(|cause| Failure::wrong(amount, cause)), out)?;
    let (greedy, optimal) = (words(greedy), change::optimal(family, amount).map(words));
    if format.json {
        return Ok(writeln!(out, "{}", json!({ "greedy": greedy, "optimal": optimal }))?);
    }
    let sum = |coins: Vec<String>| if coins.is_empty() { "no coins".to_owned() } else { coins.join(" + ") };
    let optimal = optimal.map_or_else(|| format!("worked out up to {OPTIMAL_LIMIT} only"), sum);
    writeln!(out, "greedy   {}\noptimal  {optimal}", sum(greedy))?;
    match change::first_greedy_loss(family) {
        Some(amount) => writeln!(out, "Greedy first loses at {amount}.")?,
        None => writeln!(out, "Greedy is optimal for every amount up to {OPTIMAL_LIMIT}.")?,
    }
    if *family == Family::MoserDeBruijn {
        let [x, y] = change::interleaved(amount);
        writeln!(out, "As x + 2y: {x} + 2 × {y}, from the even and odd bits of {amount:b}.")?;
    }
    Ok(())
}
