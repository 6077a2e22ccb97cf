//! The largest total that the abstract game can reach on `n` cells: by Eppstein's theorem, the least amount
//! for which greedy change takes `n` coins.
//!
//! If `T` is that amount for one cell fewer, the next is `a + T` for the first value `a` that is followed by
//! a gap wider than `T`: only there does greedy take `a` and have all of `T` left.

use super::{Family, Size};
use num_bigint::BigUint;

/// Primes and practical numbers are searched for gaps up to here. The next useful gap is billions further on.
const SEARCH_LIMIT: u32 = 100_000;
/// Each cell doubles the digits for the squares; this allows 20 cells.
const MAX_BITS: u64 = 60_000;
const MAX_CELLS: usize = 256;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a number of cells from 1 to {MAX_CELLS}")]
pub struct InvalidCells(String);

pub fn parse_cells(text: &str) -> Result<usize, InvalidCells> {
    text.trim()
        .parse()
        .ok()
        .filter(|cells| (1..=MAX_CELLS).contains(cells))
        .ok_or_else(|| InvalidCells(text.to_owned()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maximum {
    pub total: BigUint,
    pub basis: Basis,
}

/// What set the step from the maximum on one cell fewer to this one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The total adds the value `after`, which is followed by a gap this wide.
    Gap { after: BigUint, width: BigUint },
    /// The total adds the last value of a typed list, beyond which nothing merges.
    EndOfList,
    /// No wide enough gap was found within the limits, so the true total is at least this.
    LowerBound,
}

impl Maximum {
    pub fn is_exact(&self) -> bool {
        self.basis != Basis::LowerBound
    }
}

/// Pairs of consecutive values, in ascending order. Pairs whose gap sets no new record may be left out.
fn gaps(family: &Family) -> Box<dyn Iterator<Item = (BigUint, BigUint)> + '_> {
    let pairs = family.values().zip(family.values().skip(1));
    match family {
        // The widest gaps run from 1010…₂ to the next power of two.
        Family::MoserDeBruijn => {
            Box::new((1u32..).map(|bits| ((BigUint::from(2u8) << bits) / 3u8, BigUint::from(1u8) << bits)))
        }
        Family::Primes | Family::Practical => {
            Box::new(pairs.take_while(|(value, _)| *value < BigUint::from(SEARCH_LIMIT)))
        }
        _ => Box::new(pairs),
    }
}

/// The maximum totals for 1, 2, 3… cells.
pub fn totals(family: &Family) -> impl Iterator<Item = Maximum> {
    let (mut total, mut gaps) = (BigUint::ZERO, gaps(family).fuse().peekable());
    std::iter::repeat_with(move || {
        let gap = if *family == Family::Squares {
            // The gap after k² is 2k + 1, so there is no need to search.
            let root = ((&total + 1u8) >> 1u8).max(BigUint::from(1u8));
            (total.bits() < MAX_BITS).then(|| (root.pow(2), (root + 1u8).pow(2)))
        } else {
            while gaps.next_if(|(value, next)| next - value <= total).is_some() {}
            gaps.peek().cloned()
        };
        let (added, basis) = match (gap, family) {
            (Some((after, next)), _) => (after.clone(), Basis::Gap { width: next - &after, after }),
            (None, Family::Typed(_)) => (family.values().last().unwrap_or_default(), Basis::EndOfList),
            // No gap here is wider than the value before it, so that value is at least the total.
            (None, _) => (total.clone().max(SEARCH_LIMIT.into()), Basis::LowerBound),
        };
        total += added;
        Maximum { total: total.clone(), basis }
    })
}

/// The maximum total on `cells` cells, of which there must be at least one.
pub fn on_cells(family: &Family, cells: usize) -> Maximum {
    totals(family).take(cells).last().unwrap_or(Maximum { total: BigUint::ZERO, basis: Basis::EndOfList })
}

/// Says in words why the game ends, and whether `maximum` is exact.
pub fn explanation(family: &Family, maximum: &Maximum) -> &'static str {
    match (family, &maximum.basis) {
        (_, Basis::EndOfList) => {
            "A typed list is finite, so the game always ends. On this board no gap in the list is wide enough to jam it, and it ends only because nothing merges past the last value."
        }
        (Family::Typed(_), _) => {
            "A typed list is finite, so the game always ends. On this board it jams at a gap within the list, so adding larger values would not change the total."
        }
        (Family::Primes, Basis::LowerBound) => {
            "The gaps between primes grow without bound, so the game does end. But the gap that ends it on this board lies beyond the search, so the total is only a lower bound. Published searches for prime gaps settle five cells, at 401,429,925,999,155,061 (OEIS A066352)."
        }
        (_, Basis::LowerBound) => {
            "The gaps between these values grow without bound, so the game does end. But the gap that ends it on this board lies beyond the search, so the total is only a lower bound."
        }
        _ => "The gaps between these values grow without bound, so the game ends on every board.",
    }
}

/// A board on which the best play lasts a wanted number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuitableBoard {
    /// The fewest cells that are known to be enough.
    pub cells: usize,
    /// False if fewer might do, because their maximum is only a lower bound.
    pub is_fewest: bool,
    pub size: Size,
}

/// Each move adds 1 to the total. `None` if even the largest board is not known to last that long.
pub fn suitable_board(family: &Family, moves: &BigUint) -> Option<SuitableBoard> {
    let mut is_fewest = true;
    for (cells, maximum) in (1..=Size::MAX_CELLS).zip(totals(family)) {
        if maximum.total >= *moves {
            return Some(SuitableBoard { cells, is_fewest, size: Size::holding(cells)? });
        }
        is_fewest = maximum.is_exact();
    }
    None
}
