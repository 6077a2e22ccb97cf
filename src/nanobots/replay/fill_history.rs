//! Who filled each voxel, and when.

use crate::nanobots::matrix::Span;
use crate::nanobots::{MAX_BOTS, Matrix};
use std::collections::BTreeSet;

const BLOCK: usize = 16;
const BOTS: u32 = MAX_BOTS as u32 + 1;
/// Past this many, further refills are not recorded. That bounds memory.
const MAX_REFILLS: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FillRecord {
    pub step: u32,
    /// For a group, its first bot.
    pub bot: u8,
}

impl FillRecord {
    /// Packs both fields so that keys sort by step. `None` past about 100 million steps.
    fn key(self) -> Option<u32> {
        self.step.checked_mul(BOTS)?.checked_add(self.bot.into())
    }
}

pub(super) struct FillHistory {
    /// For each run of [`BLOCK`] voxels, its index in `first_fills`. Index 0 stays blank.
    blocks: Vec<u32>,
    first_fills: Vec<[u32; BLOCK]>,
    /// A voxel's index, and the key of a later fill.
    refills: BTreeSet<(u32, u32)>,
}

fn indices(Span { word, mut bits }: Span) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = 64 * word + bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(index)
    })
}

impl FillHistory {
    pub fn new(matrix: &Matrix) -> Self {
        Self {
            blocks: vec![0; matrix.words.len() * 64 / BLOCK],
            first_fills: vec![[0; BLOCK]],
            refills: BTreeSet::new(),
        }
    }

    /// Returns whether any of the voxels had been filled before.
    pub fn record(&mut self, span: Span, fill: FillRecord) -> bool {
        let Some(key) = fill.key() else { return false };
        let mut is_refill = false;
        for index in indices(span) {
            let block = &mut self.blocks[index / BLOCK];
            if *block == 0 {
                *block = self.first_fills.len() as u32;
                self.first_fills.push([0; BLOCK]);
            }
            let first = &mut self.first_fills[*block as usize][index % BLOCK];
            if *first == 0 {
                *first = key;
            } else if self.refills.len() < MAX_REFILLS {
                self.refills.insert((index as u32, key));
                is_refill = true;
            }
        }
        is_refill
    }

    /// The last fill of the voxel in `span` within the first `steps` steps.
    pub fn latest(&self, span: Span, steps: u32) -> Option<FillRecord> {
        let index = indices(span).next()?;
        let limit = FillRecord { step: steps, bot: MAX_BOTS }.key().unwrap_or(u32::MAX);
        let first = Some(self.first_fills[self.blocks[index / BLOCK] as usize][index % BLOCK])
            .filter(|key| (1..=limit).contains(key))?;
        let key =
            self.refills.range((index as u32, 0)..=(index as u32, limit)).next_back().map_or(first, |&(_, key)| key);
        Some(FillRecord { step: key / BOTS, bot: (key % BOTS) as u8 })
    }
}
