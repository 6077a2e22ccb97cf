//! Who filled each voxel, and when.

use crate::nanobots::matrix::Span;
use crate::nanobots::{MAX_BOTS, Matrix};
use std::collections::BTreeSet;

const BLOCK: usize = 16;
const BOTS: u32 = MAX_BOTS as u32 + 1;
/// Past this many, a voxel filled again is still put down to its earlier fill. That bounds memory.
const MAX_REFILLS: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filling {
    pub step: u32,
    /// For a group, its first bot.
    pub bot: u8,
}

impl Filling {
    /// Orders fillings by step. `None` past about 100 million steps.
    fn stamp(self) -> Option<u32> {
        self.step.checked_mul(BOTS)?.checked_add(self.bot.into())
    }
}

pub(super) struct Provenance {
    /// For each run of [`BLOCK`] voxels, its place in `first_fills`. Place 0 stays blank.
    blocks: Vec<u32>,
    first_fills: Vec<[u32; BLOCK]>,
    /// Each a voxel's index and a stamp.
    refills: BTreeSet<(u32, u32)>,
}

fn indices(Span { word, mut bits }: Span) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = 64 * word + bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(index)
    })
}

impl Provenance {
    pub fn new(matrix: &Matrix) -> Self {
        Self {
            blocks: vec![0; matrix.words.len() * 64 / BLOCK],
            first_fills: vec![[0; BLOCK]],
            refills: BTreeSet::new(),
        }
    }

    /// Tells whether any of the voxels had been filled before.
    pub fn record(&mut self, span: Span, filling: Filling) -> bool {
        let Some(stamp) = filling.stamp() else { return false };
        let mut is_refill = false;
        for index in indices(span) {
            let block = &mut self.blocks[index / BLOCK];
            if *block == 0 {
                *block = self.first_fills.len() as u32;
                self.first_fills.push([0; BLOCK]);
            }
            let first = &mut self.first_fills[*block as usize][index % BLOCK];
            if *first == 0 {
                *first = stamp;
            } else if self.refills.len() < MAX_REFILLS {
                self.refills.insert((index as u32, stamp));
                is_refill = true;
            }
        }
        is_refill
    }

    /// The last filling of the voxel in `span` within the first `steps` steps.
    pub fn latest(&self, span: Span, steps: u32) -> Option<Filling> {
        let index = indices(span).next()?;
        let limit = Filling { step: steps, bot: MAX_BOTS }.stamp().unwrap_or(u32::MAX);
        let first = Some(self.first_fills[self.blocks[index / BLOCK] as usize][index % BLOCK])
            .filter(|stamp| (1..=limit).contains(stamp))?;
        let stamp = self
            .refills
            .range((index as u32, 0)..=(index as u32, limit))
            .next_back()
            .map_or(first, |&(_, stamp)| stamp);
        Some(Filling { step: stamp / BOTS, bot: (stamp % BOTS) as u8 })
    }
}
