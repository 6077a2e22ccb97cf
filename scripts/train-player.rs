//! Trains the 2048 player's network by self-play, and writes its weights into the source:
//!
//!     cargo run --release --example train-player -- MILLIONS_OF_MOVES
//!
//! It goes on from its last run, which it keeps in `target`. The cores share the weights without locks, so no two runs
//! give the same ones. `docs/tiles.md` has the method.
#![allow(clippy::unwrap_used)]

use cubelab::tiles::Direction;
use cubelab::tiles::player::bitboard::{Bitboard, TOP_RANK};
use cubelab::tiles::player::network::{FEATURES, Features, Network, WEIGHT_STEP, WEIGHTS, features, pack, risk};
use rand_pcg::{Pcg32, rand_core::Rng};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CHECKPOINT: &str = "target/train-player.checkpoint";
const OUTPUT: &str = "src/tiles/player/network/weights.deflate";

/// A loss that is a move further off counts this much of a nearer one.
const DISCOUNT: f32 = 1.0 - 1.0 / 400.0;
/// The λ of TD(λ): how far an update trusts what really followed over the next estimate.
const TRACE_DECAY: f32 = 0.5;
/// The errors are divided by the slope of the risk, and by at least this, so that small risks are learned too.
const MIN_SLOPE: f32 = 0.03;
const LEARNING_RATE: f32 = 0.5;
const MOVES_PER_UPDATE: usize = 50;
/// Half the lost games are taken up again from up to this many moves earlier, so that hard positions get more practice.
const MAX_RETREAT: u32 = 2000;
const MILLIONS_PER_REPORT: u64 = 200;
const TEST_GAMES: u64 = 500;
/// The steps in a unit for a weight with the mean number of updates. It sets the size of the file.
const PRECISION: f32 = 700.0;

#[derive(Default)]
struct Shared(AtomicU32);

impl Shared {
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    fn add(&self, change: f32) {
        self.0.store((self.get() + change).to_bits(), Relaxed);
    }
}

/// Each weight, the sum of its errors, the sum of their sizes, and the number of its updates.
struct Learner(Vec<[Shared; 4]>);

impl Learner {
    fn resume() -> Self {
        let learner = Self((0..WEIGHTS).map(|_| Default::default()).collect());
        let bytes = std::fs::read(CHECKPOINT).unwrap_or_default();
        let saved = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        learner.0.iter().flatten().zip(saved).for_each(|(number, saved)| number.add(saved));
        learner
    }

    fn checkpoint(&self) -> Vec<u8> {
        self.0.iter().flatten().flat_map(|number| number.get().to_le_bytes()).collect()
    }

    /// The rarer a weight, the more coarsely it is rounded. Most become 0, which takes almost no room.
    fn stored_weights(&self) -> Vec<i16> {
        let mean_updates = self.0.iter().map(|entry| f64::from(entry[3].get())).sum::<f64>() / WEIGHTS as f64;
        let rounded = |[weight, _, _, updates]: &[Shared; 4]| {
            let steps = PRECISION * (updates.get() / mean_updates as f32).powf(0.7);
            let steps = steps.log2().floor().exp2().clamp(1.0, 1.0 / WEIGHT_STEP);
            ((weight.get() * steps).round() / steps / WEIGHT_STEP) as i16
        };
        self.0.iter().map(rounded).collect()
    }

    /// A sum for each image keeps the loop short, so that more of its cache misses overlap.
    #[inline(always)]
    fn sum(&self, features: &Features) -> f32 {
        let mut sums = [0.0; 8];
        for group in features {
            sums.iter_mut().zip(group).for_each(|(sum, &index)| *sum += self.0[index as usize][0].get());
        }
        sums.iter().sum()
    }

    /// Moves the board's risk towards `target`, and returns the new risk. By temporal coherence, a weight learns more
    /// slowly the more its errors cancel.
    fn update(&self, slid: Bitboard, target: f32) -> f32 {
        let features = features(slid);
        let mut sum = self.sum(&features);
        let error = (target - risk(sum)) / (risk(sum) * (1.0 - risk(sum)) + MIN_SLOPE);
        for &index in features.as_flattened() {
            let [weight, errors, sizes, updates] = &self.0[index as usize];
            let coherence = if sizes.get() > 0.0 { errors.get().abs() / sizes.get() } else { 1.0 };
            let change = LEARNING_RATE * coherence * error / FEATURES as f32;
            weight.add(change);
            errors.add(error);
            sizes.add(error.abs());
            updates.add(1.0);
            sum += change;
        }
        risk(sum)
    }

    fn train(&self, mut moves_left: u64, rng: &mut Pcg32) {
        let mut game = Vec::new();
        while moves_left > 0 {
            game.extend(game.is_empty().then(|| spawn(Bitboard(0), rng)));
            let first = game.len() - 1;
            let later =
                std::iter::successors(Some(game[first]), |&slid| next(slid, rng, |features| self.sum(features)));
            game.splice(first.., later.take(MOVES_PER_UPDATE + 1).collect::<Vec<_>>());
            let (is_lost, last) = (game.len() - first <= MOVES_PER_UPDATE, game[game.len() - 1]);
            let mut target = if is_lost { 1.0 } else { DISCOUNT * risk(self.sum(&features(last))) };
            for &slid in game[first..].iter().take(MOVES_PER_UPDATE).rev() {
                target = DISCOUNT * (TRACE_DECAY * target + (1.0 - TRACE_DECAY) * self.update(slid, target));
                moves_left = moves_left.saturating_sub(1);
            }
            if is_lost && rng.next_u32().is_multiple_of(2) {
                game.truncate(game.len().saturating_sub((20 + rng.next_u32() % MAX_RETREAT) as usize));
            } else if is_lost || last.ranks().contains(&(TOP_RANK as u8)) && last.ranks().contains(&13) {
                game.clear();
            }
        }
    }
}

fn spawn(slid: Bitboard, rng: &mut Pcg32) -> Bitboard {
    let cell = rng.next_u32() as usize % slid.spawns().len();
    slid.spawns().nth(cell).unwrap()[usize::from(rng.next_u32().is_multiple_of(10))]
}

/// The board after a new tile and the move with the least `sum`. `None` if the game is lost.
fn next(slid: Bitboard, rng: &mut Pcg32, sum: impl Fn(&Features) -> f32) -> Option<Bitboard> {
    let board = spawn(slid, rng);
    let moves = Direction::ALL.map(|direction| board.slide(direction).map(|slid| (slid, features(slid))));
    moves
        .iter()
        .flatten()
        .map(|(slid, features)| (*slid, sum(features)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|best| best.0)
}

/// How many games without any search reach 8192, 16384 and 32768.
fn test(network: &Network) -> [usize; 3] {
    let largest_rank = |seed| {
        let rng = &mut Pcg32::new(seed, 0);
        let game = std::iter::successors(Some(spawn(Bitboard(0), rng)), |&slid| next(slid, rng, |at| network.sum(at)));
        game.take(16_000).last().unwrap().ranks().into_iter().max().unwrap()
    };
    let ranks: Vec<u8> = (0..TEST_GAMES).into_par_iter().map(largest_rank).collect();
    [13, 14, 15].map(|least| ranks.iter().filter(|&&rank| rank >= least).count())
}

fn main() {
    let millions: u64 = std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("give millions of moves");
    let (learner, mut done) = (Learner::resume(), 0);
    loop {
        let batch = MILLIONS_PER_REPORT.min(millions - done);
        rayon::broadcast(|core| {
            learner.train(batch * 1_000_000 / core.num_threads() as u64, &mut Pcg32::new(done, core.index() as u64));
        });
        done += batch;
        let weights = learner.stored_weights();
        let packed = pack(&weights);
        std::fs::write(CHECKPOINT, learner.checkpoint()).unwrap();
        std::fs::write(OUTPUT, &packed).unwrap();
        let reached = test(&Network(&weights));
        println!("{done} million moves, {} bytes: {reached:?} of {TEST_GAMES} reach 8192, 16384, 32768", packed.len());
        if done == millions {
            break;
        }
    }
}
