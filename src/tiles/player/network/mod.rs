//! The model for standard 2048: an n-tuple network that estimates the risk of losing in the next few hundred moves.
//! `scripts/train-player.rs` makes its weights.

mod features;

pub use features::{FEATURES, Features, WEIGHTS, features};

use super::GameModel;
use super::bitboard::Bitboard;
use crate::tiles::Direction;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use std::sync::LazyLock;

/// A stored weight is a whole number of these.
pub const WEIGHT_STEP: f32 = 1.0 / 4096.0;
/// The log-odds of losing where all the weights are 0.
const PRIOR_LOG_ODDS: f32 = -4.0;
/// A move is searched further only if its risk is within this factor of the best one's.
const RIVAL_RISK: f32 = 1.4;

static STORED: LazyLock<Vec<i16>> = LazyLock::new(|| unpack(include_bytes!("weights.deflate")));

/// Deflates all the weights' low bytes, and then all the high ones. With the sign in the lowest bit, most of those are 0.
pub fn pack(weights: &[i16]) -> Vec<u8> {
    let codes = weights.iter().map(|&weight| weight.unsigned_abs() << 1 | u16::from(weight < 0));
    let bytes: Vec<u8> = codes.clone().map(|code| code as u8).chain(codes.map(|code| (code >> 8) as u8)).collect();
    compress_to_vec(&bytes, 9)
}

fn unpack(packed: &[u8]) -> Vec<i16> {
    let bytes = decompress_to_vec(packed).unwrap_or_default();
    let (lows, highs) = bytes.split_at(bytes.len() / 2);
    let weight = |code: u16| if code & 1 == 1 { -((code >> 1) as i16) } else { (code >> 1) as i16 };
    lows.iter().zip(highs).map(|(&low, &high)| weight(u16::from_le_bytes([low, high]))).collect()
}

/// The risk on a board whose weights add up to `sum`.
#[inline]
pub fn risk(sum: f32) -> f32 {
    1.0 / (1.0 + (-PRIOR_LOG_ODDS - sum).exp())
}

pub struct Network<'a>(pub &'a [i16]);

impl Network<'_> {
    pub fn trained() -> Self {
        Self(&STORED)
    }

    #[inline]
    pub fn sum(&self, features: &Features) -> f32 {
        let steps: i32 = features.as_flattened().iter().map(|&index| i32::from(self.0[index as usize])).sum();
        steps as f32 * WEIGHT_STEP
    }
}

impl GameModel for Network<'_> {
    type Board = Bitboard;
    type Afterstate = Bitboard;

    #[inline]
    fn slide(&self, board: &Bitboard, direction: Direction) -> Option<Bitboard> {
        board.slide(direction)
    }

    #[inline]
    fn spawn(&self, slid: &Bitboard, _: bool, mut each: impl FnMut(&Bitboard, f32)) {
        let share = 1.0 / slid.spawns().len() as f32;
        for [two, four] in slid.spawns() {
            each(&two, 0.9 * share);
            each(&four, 0.1 * share);
        }
    }

    #[inline]
    fn heuristic(&self, slid: &Bitboard) -> f32 {
        1.0 - risk(self.sum(&features(*slid)))
    }

    #[inline]
    fn is_rival(&self, value: f32, best: f32) -> bool {
        1.0 - value <= RIVAL_RISK * (1.0 - best)
    }

    #[inline]
    fn key(&self, slid: &Bitboard) -> u64 {
        slid.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_come_back_as_they_were_packed_and_the_stored_ones_are_whole() {
        let weights: Vec<i16> = (-i16::MAX..=i16::MAX).collect();
        assert_eq!(unpack(&pack(&weights)), weights);
        assert_eq!(STORED.len(), WEIGHTS);
    }

    #[test]
    fn large_tiles_above_a_gap_count_by_their_order_alone() {
        // 1024 beside 16384 and beside 2048, and then a 256 and a 512 that could go on to merge with the 1024.
        assert_eq!(features(Bitboard(0x0012_34ae)), features(Bitboard(0x0012_34ab)));
        assert_ne!(features(Bitboard(0x0012_98ae)), features(Bitboard(0x0012_98ab)));
    }
}
