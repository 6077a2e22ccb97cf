//! Greedy change set beside optimal change, for one amount and for the amounts around it.

use super::{ChangeError, NoOptimum, OPTIMAL_LIMIT, Verdict, greedy, optimal, shortfall, verdicts};
use crate::tiles::Family;
use num_bigint::BigUint;

const VERDICTS_PER_PAGE: usize = 100;

/// The coins of one value in a payment.
#[derive(Debug, PartialEq, Eq)]
pub struct Stack {
    pub coin: BigUint,
    pub count: usize,
    /// What is still to pay after this stack and the larger ones.
    pub remaining: BigUint,
}

/// The two payments of an amount.
#[derive(Debug, PartialEq, Eq)]
pub struct Comparison {
    pub greedy: Vec<Stack>,
    /// What greedy leaves unpaid.
    pub shortfall: BigUint,
    pub optimal: Result<Vec<Stack>, NoOptimum>,
}

impl Comparison {
    pub fn new(family: &Family, amount: &BigUint) -> Result<Self, ChangeError> {
        let greedy = greedy(family, amount)?;
        Ok(Self {
            greedy: stacks(&greedy, amount),
            shortfall: shortfall(&greedy, amount),
            optimal: optimal(family, amount).map(|coins| stacks(&coins, amount)),
        })
    }

    /// Whether an optimal payment is known, and greedy gets stuck or takes more coins than it.
    pub fn greedy_loses(&self) -> bool {
        let count = |stacks: &[Stack]| stacks.iter().map(|stack| stack.count).sum::<usize>();
        let is_stuck = self.shortfall != BigUint::ZERO;
        self.optimal.as_ref().is_ok_and(|optimal| is_stuck || count(optimal) < count(&self.greedy))
    }
}

fn stacks(coins: &[BigUint], amount: &BigUint) -> Vec<Stack> {
    let mut remaining = amount.clone();
    let stack = |same: &[BigUint]| {
        remaining = shortfall(same, &remaining);
        Stack { coin: same[0].clone(), count: same.len(), remaining: remaining.clone() }
    };
    coins.chunk_by(PartialEq::eq).map(stack).collect()
}

/// The verdicts on a hundred consecutive amounts: 1 to 100, 101 to 200, and so on.
#[derive(Debug, PartialEq, Eq)]
pub struct VerdictPage {
    pub first_amount: usize,
    pub verdicts: Vec<Verdict>,
}

impl VerdictPage {
    /// Returns the first page for an amount that has no verdict: 0, or one above [`OPTIMAL_LIMIT`].
    pub fn containing(family: &Family, amount: &BigUint) -> Self {
        let amount = usize::try_from(amount).ok().filter(|&amount| amount <= OPTIMAL_LIMIT).unwrap_or(0);
        let skipped = amount.saturating_sub(1) / VERDICTS_PER_PAGE * VERDICTS_PER_PAGE;
        Self { first_amount: skipped + 1, verdicts: verdicts(family).skip(skipped).take(VERDICTS_PER_PAGE).collect() }
    }
}
