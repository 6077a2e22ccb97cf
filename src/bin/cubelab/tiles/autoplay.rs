use super::GameOptions;
use crate::{failure::Failure, format::Format};
use cubelab::tiles::player::evaluate;
use cubelab::tiles::{Setup, SlidingGame};
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;
use std::io::Write;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    game: GameOptions,
    /// One side, or columns and rows such as 5x3 [default: the game's own]
    #[arg(long)]
    size: Option<String>,
    /// How many games to play, on all cores
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first game's seed; each further game takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Milliseconds to think about each move; 0 looks one move ahead
    #[arg(long, value_name = "MS", default_value_t = 5.0, value_parser = crate::format::parse_duration)]
    move_ms: f64,
    /// Stop a game after this many moves, since one on a large board could last for years
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_moves: u32,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct GameResult {
    score: u64,
    max_tile: u64,
    moves: u32,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let setup = options.game.setup(options.size.as_deref())?;
    let seeds = (0..options.games).into_par_iter().with_max_len(1).map(|game| options.seed.wrapping_add(game.into()));
    let games: Vec<GameResult> =
        seeds.map(|seed| play(&setup, seed, options)).progress_with(ProgressBar::new(options.games.into())).collect();
    if options.format.json {
        return Ok(writeln!(out, "{}", serde_json::json!({ "games": games }))?);
    }
    writeln!(out, "{:>6}{:>12}{:>10}{:>9}", "game", "score", "max tile", "moves")?;
    for (GameResult { score, max_tile, moves }, number) in games.iter().zip(1..) {
        writeln!(out, "{number:>6}{score:>12}{max_tile:>10}{moves:>9}")?;
    }
    Ok(writeln!(out, "{}", summary(&games))?)
}

/// The mean score, and how many games reached each of the three largest tiles that any ended with.
fn summary(games: &[GameResult]) -> String {
    let mean = games.iter().map(|game| game.score as f64).sum::<f64>() / games.len() as f64;
    let tiles: BTreeSet<u64> = games.iter().map(|game| game.max_tile).collect();
    let reached = |&tile: &u64| format!("{tile} in {}", games.iter().filter(|game| game.max_tile >= tile).count());
    let counts: Vec<String> = tiles.iter().rev().take(3).map(reached).collect();
    format!("Mean score {mean:.0}. Reached {} of {}.", counts.join(", "), games.len())
}

fn play(setup: &Setup, seed: u64, options: &Options) -> GameResult {
    #[expect(clippy::disallowed_methods, reason = "the command is never WebAssembly")]
    let start = Instant::now();
    let clock = || start.elapsed().as_secs_f64() * 1000.0;
    let (mut game, mut moves) = (SlidingGame::deal(setup, seed), 0);
    while moves < options.max_moves
        && let Some(direction) = evaluate(&game.board, game.preview, &setup.rules, options.move_ms, &clock).best()
    {
        game.play(setup, direction);
        moves += 1;
    }
    GameResult { score: game.score, max_tile: game.board.largest_tile(), moves }
}
