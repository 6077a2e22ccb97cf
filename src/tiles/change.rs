//! Paying an amount in a family's coins. Coins are listed largest first.

use super::{Family, FamilyError};
use num_bigint::BigUint;

/// The dynamic programme visits every amount up to the one wanted.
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
    let is_sound = groups[1..].iter().all(|group| group.len() == 3)
        && digits.len() <= MAX_DIGITS
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_sound).ok_or_else(|| ChangeError::NotAnAmount(text.chars().take(40).collect()))
}

/// Always takes the largest coin that fits.
pub fn greedy(family: &Family, amount: &BigUint) -> Result<Vec<BigUint>, ChangeError> {
    let (mut coins, mut rest) = (Vec::new(), amount.clone());
    while rest != BigUint::ZERO {
        let coin = family.floor(&rest)?;
        let count = usize::try_from(&rest / &coin).ok().filter(|count| *count <= MAX_COINS - coins.len());
        rest %= &coin;
        coins.extend(std::iter::repeat_n(coin, count.ok_or(ChangeError::TooManyCoins)?));
    }
    Ok(coins)
}

/// For each amount so far, the fewest coins that pay it and the largest coin among them.
struct Table<'a> {
    family: &'a Family,
    coins: Vec<usize>,
    best: Vec<(usize, usize)>,
}

impl<'a> Table<'a> {
    fn new(family: &'a Family) -> Self {
        Self { family, coins: Vec::new(), best: vec![(0, 0)] }
    }

    fn extend(&mut self) {
        let amount = self.best.len();
        self.coins.extend(self.family.contains(amount as u64).then_some(amount));
        let mut best = (amount + 2, 0);
        for &coin in self.coins.iter().rev() {
            // Fewer coins than the best, none larger than this, would not reach the amount.
            if (best.0 as u64 - 1) * (coin as u64) < amount as u64 || best.0 == 2 {
                break;
            }
            if self.best[amount - coin].0 + 1 < best.0 {
                best = (self.best[amount - coin].0 + 1, coin);
            }
        }
        self.best.push(best);
    }
}

/// The fewest coins. `None` above [`OPTIMAL_LIMIT`].
pub fn optimal(family: &Family, amount: &BigUint) -> Option<Vec<BigUint>> {
    let mut rest = usize::try_from(amount).ok().filter(|&amount| amount <= OPTIMAL_LIMIT)?;
    let mut table = Table::new(family);
    (0..rest).for_each(|_| table.extend());
    let mut coins = Vec::new();
    while rest > 0 {
        coins.push(table.best[rest].1.into());
        rest -= table.best[rest].1;
    }
    Some(coins)
}

/// The least amount, up to [`OPTIMAL_LIMIT`], for which greedy change takes more coins than it needs.
pub fn first_greedy_loss(family: &Family) -> Option<usize> {
    let mut table = Table::new(family);
    (1..=OPTIMAL_LIMIT).find(|&amount| {
        table.extend();
        // Greedy is optimal on all smaller amounts, so it loses just where its first coin is not the best.
        table.coins.last() != Some(&table.best[amount].1)
    })
}

/// The `x` and `y` of the plain Moser–de Bruijn sequence for which `amount` is `x + 2y`: its even and odd bits.
pub fn interleaved(amount: &BigUint) -> [BigUint; 2] {
    let even_places = (BigUint::from(1u8) << (2 * amount.bits())) / 3u8;
    [amount & &even_places, (amount >> 1u8) & even_places]
}
