//! `tiles solve` and `tiles hint`.

use super::GameOptions;
use crate::format::{Format, parse_duration, progress_bar};
use crate::{failure::Failure, files};
use cubelab::tiles::player::{Advice, Effort, RISK_MOVES, advise};
use cubelab::tiles::solver::{MAX_POSITIONS, Outlook, Progress, Solution, solve};
use cubelab::tiles::{Board, Setup, Tile};
use serde_json::{Map, Value, json};
use std::io::Write;
use std::path::Path;
use std::time::Instant;

const MAX_BOARD_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct SolveOptions {
    #[command(flatten)]
    game: GameOptions,
    /// One side, or columns and rows such as 3x2
    #[arg(long)]
    size: String,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct HintOptions {
    #[command(flatten)]
    game: GameOptions,
    /// Rows from the top with 0 for an empty cell, such as 2,2,0/0,4,0, or - for standard input
    board: String,
    /// Milliseconds to search where the game cannot be solved
    #[arg(long, value_name = "MS", default_value_t = 150.0, value_parser = parse_duration)]
    move_ms: f64,
    #[command(flatten)]
    format: Format,
}

/// Runs `work` with a progress bar on standard error.
fn with_progress<T>(work: impl FnOnce(&mut dyn FnMut(Progress)) -> T) -> T {
    let bar = progress_bar(100, "{msg:28} {wide_bar} {percent:>3}%");
    work(&mut |progress| match progress {
        Progress::Listing { positions } => bar.set_message(format!("Listing {positions} positions")),
        Progress::Valuing { share } => {
            bar.set_message("Valuing them");
            bar.set_position((100.0 * share) as u64);
        }
    })
}

fn outlook_json(Outlook { expected_score, chances }: &Outlook) -> Value {
    let chances: Map<_, _> = chances.iter().map(|(tile, chance)| (tile.to_string(), json!(chance))).collect();
    json!({ "expected_score": expected_score, "chances": chances })
}

/// Rounding never makes a chance look certain or impossible.
fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 | 100.0 => format!("{}%", 100.0 * chance),
        ..0.0001 => "below 0.0001%".to_owned(),
        99.9999.. => "above 99.9999%".to_owned(),
        percent => format!("{percent:.4}%"),
    }
}

pub fn run_solve(SolveOptions { game, size, format }: &SolveOptions, out: &mut impl Write) -> Result<(), Failure> {
    let setup = format.or_error(game.setup(Some(size)), out)?;
    let solved = with_progress(|on_progress| solve(&setup.rules, setup.size, MAX_POSITIONS, on_progress));
    let Solution { positions, max_total, outlook } =
        format.or_error(solved.map_err(|cause| Failure::wrong("cannot solve", cause)), out)?;
    if format.json {
        let [score, chances] = ["expected_score", "chances"].map(|key| outlook_json(&outlook)[key].take());
        let report =
            json!({ "positions": positions, "expected_score": score, "max_total": max_total, "chances": chances });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "positions       {positions}\nexpected score  {:.3}", outlook.expected_score)?;
    writeln!(out, "largest total   {max_total}\n\n{:>8}  best chance", "tile")?;
    Ok(outlook.open_chances().iter().try_for_each(|&(tile, chance)| writeln!(out, "{tile:>8}  {}", percent(chance)))?)
}

pub fn run_hint(options: &HintOptions, out: &mut impl Write) -> Result<(), Failure> {
    let (board, Setup { rules, .. }) = options.format.or_error(read_board(options), out)?;
    #[expect(clippy::disallowed_methods, reason = "the command is never WebAssembly")]
    let start = Instant::now();
    let clock = &|| start.elapsed().as_secs_f64() * 1000.0;
    let effort = Effort { max_positions: MAX_POSITIONS, budget: options.move_ms, clock };
    let advice = with_progress(|on_progress| advise(&board, &rules, effort, on_progress));
    if options.format.json {
        return Ok(writeln!(out, "{}", advice_json(&advice))?);
    }
    match advice {
        Advice::Exact(moves) if moves.is_empty() => writeln!(out, "No move is left.")?,
        Advice::Exact(moves) => {
            writeln!(out, "Exact. The best move is first.")?;
            for (direction, outlook) in moves {
                let next = next_tile(&outlook, board.largest_tile());
                writeln!(out, "{:<6} {:.3} points to come{next}", direction.name(), outlook.expected_score)?;
            }
        }
        Advice::Estimate(moves) => {
            writeln!(out, "An estimate, since the game is too large to solve or has a deck. The best move is first.")?;
            for (direction, risk) in moves {
                writeln!(
                    out,
                    "{:<6} {} risk of dying within {RISK_MOVES} moves",
                    direction.name(),
                    percent(risk.into())
                )?;
            }
        }
    }
    Ok(())
}

fn read_board(HintOptions { game, board, .. }: &HintOptions) -> Result<(Board, Setup), Failure> {
    let setup = game.setup(None)?;
    let text = if board == "-" { files::read_text(Path::new("-"), MAX_BOARD_BYTES)? } else { board.clone() };
    Ok((Board::parse(&text, &setup.rules).map_err(|cause| Failure::wrong("the board", cause))?, setup))
}

/// The chance of the least tile that is larger than `largest`, if that can be made.
fn next_tile(outlook: &Outlook, largest: Tile) -> String {
    let next = outlook.chances.iter().find(|&&(tile, _)| tile > largest);
    next.map(|&(tile, chance)| format!(", {} chance of {tile}", percent(chance))).unwrap_or_default()
}

fn advice_json(advice: &Advice) -> Value {
    let moves: Map<_, _> = match advice {
        Advice::Exact(moves) => {
            moves.iter().map(|(direction, outlook)| (direction.name().to_owned(), outlook_json(outlook))).collect()
        }
        Advice::Estimate(moves) => {
            let rated = moves.iter().zip(1..);
            rated
                .map(|((direction, risk), rank)| (direction.name().to_owned(), json!({ "rank": rank, "risk": risk })))
                .collect()
        }
    };
    json!({ "best": moves.keys().next(), "exact": matches!(advice, Advice::Exact(_)), "moves": moves })
}
