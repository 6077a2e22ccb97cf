//! Paying an amount in a family's coins. Coins are listed largest first.

mod comparison;

pub use comparison::{Comparison, Stack, VerdictPage};

use super::{Family, FamilyError, Rules};
use num_bigint::BigUint;

/// The largest amount for which the fewest coins are computed, since that visits every smaller amount.
pub const OPTIMAL_LIMIT: usize = 100_000;
const MAX_DIGITS: usize = 100;
const MAX_COINS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChangeError {
    #[error("\"{0}\" is not an amount; give a whole number, 0 or more, of up to {MAX_DIGITS} digits")]
    NotAnAmount(String),
    #[error("this amount takes more than {MAX_COINS} coins, which is the limit")]
    TooManyCoins,
    #[error(transparent)]
    Family(#[from] FamilyError),
}

/// Reads `1000`, `1,000`, `1 000` or `+1000`.
pub fn parse_amount(text: &str) -> Result<BigUint, ChangeError> {
    let groups: Vec<&str> = text.trim().trim_start_matches('+').split([',', '_', ' ', '\u{a0}', '\u{202f}']).collect();
    let digits = groups.concat();
    let is_valid = groups[1..].iter().all(|group| group.len() == 3)
        && digits.len() <= MAX_DIGITS
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_valid).ok_or_else(|| ChangeError::NotAnAmount(text.chars().take(40).collect()))
}

/// Reads the name of a game or a family, or a list of values, which need not include 1.
pub fn parse_coins(text: &str) -> Result<Family, FamilyError> {
    text.parse::<Rules>().map(|rules| rules.family).or_else(|_| Family::of_coins(text))
}

/// Always takes the largest coin that fits. Without a coin of 1, it may stop short of the amount.
pub fn greedy(family: &Family, amount: &BigUint) -> Result<Vec<BigUint>, ChangeError> {
    let (mut coins, mut rest) = (Vec::new(), amount.clone());
    while rest != BigUint::ZERO {
        let coin = family.floor(&rest)?;
        if coin == BigUint::ZERO {
            break;
        }
        let count = usize::try_from(&rest / &coin).ok().filter(|count| *count <= MAX_COINS - coins.len());
        rest %= &coin;
        coins.extend(std::iter::repeat_n(coin, count.ok_or(ChangeError::TooManyCoins)?));
    }
    Ok(coins)
}

/// The part of `amount` that `coins` do not pay.
pub fn shortfall(coins: &[BigUint], amount: &BigUint) -> BigUint {
    amount - coins.iter().sum::<BigUint>()
}

/// The coin count of an amount that cannot be paid.
const UNPAYABLE: usize = usize::MAX;

#[derive(Clone, Copy)]
struct Entry {
    /// The number of coins in an optimal payment.
    fewest: usize,
    /// The largest coin of that payment.
    coin: usize,
    /// The number of coins that greedy takes.
    greedy: usize,
}

/// The dynamic programming table, indexed by amount.
struct Table<'a> {
    family: &'a Family,
    coins: Vec<usize>,
    entries: Vec<Entry>,
}

impl<'a> Table<'a> {
    fn new(family: &'a Family) -> Self {
        Self { family, coins: Vec::new(), entries: vec![Entry { fewest: 0, coin: 0, greedy: 0 }] }
    }

    /// Computes the entry for the next amount.
    fn extend(&mut self) -> Entry {
        let amount = self.entries.len();
        self.coins.extend(self.family.contains(amount as u64).then_some(amount));
        let greedy = self.coins.last().map_or(UNPAYABLE, |coin| self.entries[amount - coin].greedy.saturating_add(1));
        let mut best = Entry { fewest: UNPAYABLE, coin: 0, greedy };
        for &coin in self.coins.iter().rev() {
            // Coins this small cannot reach the amount in fewer than the best count so far.
            if (best.fewest - 1).saturating_mul(coin) < amount || best.fewest == 2 {
                break;
            }
            let fewest = self.entries[amount - coin].fewest.saturating_add(1);
            if fewest < best.fewest {
                best = Entry { fewest, coin, greedy };
            }
        }
        self.entries.push(best);
        best
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoOptimum {
    #[error("cannot be paid in these coins")]
    Unpayable,
    #[error("worked out up to {OPTIMAL_LIMIT} only")]
    TooLarge,
}

/// Pays `amount` with the fewest coins.
pub fn optimal(family: &Family, amount: &BigUint) -> Result<Vec<BigUint>, NoOptimum> {
    let Some(mut rest) = usize::try_from(amount).ok().filter(|&amount| amount <= OPTIMAL_LIMIT) else {
        // If the amount is itself a coin, one of these two is 0.
        let [x, y] = interleaved(family, amount).ok_or(NoOptimum::TooLarge)?;
        let mut coins: Vec<BigUint> = [x, y << 1u8].into_iter().filter(|coin| *coin != BigUint::ZERO).collect();
        coins.sort_by(|a, b| b.cmp(a));
        return Ok(coins);
    };
    let mut table = Table::new(family);
    while table.entries.len() <= rest {
        table.extend();
    }
    let mut coins = Vec::new();
    while rest > 0 {
        let coin = Some(table.entries[rest].coin).filter(|&coin| coin > 0).ok_or(NoOptimum::Unpayable)?;
        coins.push(coin.into());
        rest -= coin;
    }
    Ok(coins)
}

/// How greedy change does on an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Fewest,
    /// It takes more coins than it needs, or stops short of an amount that can be paid.
    Loses,
    Unpayable,
}

/// The verdicts for the amounts 1, 2, 3… up to [`OPTIMAL_LIMIT`].
pub fn verdicts(family: &Family) -> impl Iterator<Item = Verdict> {
    let mut table = Table::new(family);
    (1..=OPTIMAL_LIMIT).map(move |_| match table.extend() {
        Entry { fewest: UNPAYABLE, .. } => Verdict::Unpayable,
        Entry { fewest, greedy, .. } if fewest < greedy => Verdict::Loses,
        _ => Verdict::Fewest,
    })
}

/// The least amount, up to [`OPTIMAL_LIMIT`], on which greedy change loses.
pub fn first_greedy_loss(family: &Family) -> Option<usize> {
    verdicts(family).position(|verdict| verdict == Verdict::Loses).map(|index| index + 1)
}

/// Splits `amount` into `x + 2y`, where `x` and `y` are Moser–de Bruijn numbers: its even bits and its odd bits.
/// `None` for any other family, in which those two are not coins.
pub fn interleaved(family: &Family, amount: &BigUint) -> Option<[BigUint; 2]> {
    let even_places = (BigUint::from(1u8) << (2 * amount.bits())) / 3u8;
    (*family == Family::MoserDeBruijn).then(|| [amount & &even_places, (amount >> 1u8) & even_places])
}
