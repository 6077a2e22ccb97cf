//! The values that tiles, or coins, can have. A family of tiles must include 1; one of coins need not.

use super::{MAX_TILE, Tile};
use num_bigint::BigUint;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::iter::successors;
use std::str::FromStr;

const MAX_TYPED: usize = 500;
/// How many values of an endless family [`Family::listing`] gives.
const LISTED_VALUES: usize = 14;
/// The limit for primes and practical numbers, which are found by testing one number after another.
const MAX_FACTORED: u64 = 1_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    PowersOfTwo,
    Threes,
    Fibonacci,
    /// The sequence and its doubles: the numbers whose 1 bits are all in even places, or all in odd places.
    MoserDeBruijn,
    ThreeSmooth,
    Practical,
    Primes,
    Squares,
    Mersenne,
    Fives,
    /// A list that the user typed, in ascending order.
    Typed(Vec<Tile>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FamilyError {
    #[error("\"{0}\" is neither a list of values, such as 1,2,5,10, nor one of: {names}", names = Family::NAMED.map(|entry| entry.0).join(", "))]
    Unknown(String),
    #[error("\"{0}\" is not a value for a tile or a coin; give whole numbers from 1 to {MAX_TILE}")]
    NotAValue(String),
    #[error("the list must hold 1, which is the value of every new tile")]
    NoUnit,
    #[error("the list has {0} values; the limit is {MAX_TYPED}")]
    TooMany(usize),
    #[error("this family is worked out up to {MAX_FACTORED} only")]
    TooLarge,
}

impl Family {
    /// The built-in families, each with its name and its title for menus.
    pub const NAMED: [(&str, &str, Self); 10] = [
        ("powers-of-two", "Powers of two", Self::PowersOfTwo),
        ("threes", "Threes", Self::Threes),
        ("fibonacci", "Fibonacci", Self::Fibonacci),
        ("moser-de-bruijn", "Moser–de Bruijn", Self::MoserDeBruijn),
        ("3-smooth", "3-smooth", Self::ThreeSmooth),
        ("practical", "Practical", Self::Practical),
        ("primes", "Primes", Self::Primes),
        ("squares", "Squares", Self::Squares),
        ("mersenne", "Mersenne", Self::Mersenne),
        ("fives", "Fives", Self::Fives),
    ];

    /// The usual term for a number's greedy form in this family.
    pub fn form_name(&self) -> &'static str {
        match self {
            Self::PowersOfTwo => "binary",
            Self::Fibonacci => "Zeckendorf",
            _ => "greedy form",
        }
    }

    pub fn contains(&self, value: Tile) -> bool {
        let doubles = |base: Tile| value.is_multiple_of(base) && (value / base).is_power_of_two();
        value > 0
            && match self {
                Self::PowersOfTwo => value.is_power_of_two(),
                Self::Threes => value < 3 || doubles(3),
                Self::Fives => value < 4 || doubles(5),
                Self::Fibonacci => {
                    let mut pairs = successors(Some((1, 2)), |&(a, b): &(Tile, Tile)| Some((b, a.checked_add(b)?)));
                    pairs.find(|&(a, _)| a >= value).is_some_and(|(a, _)| a == value)
                }
                Self::MoserDeBruijn => value & (Tile::MAX / 3) == 0 || value & !(Tile::MAX / 3) == 0,
                Self::ThreeSmooth => 3u64.pow(40).is_multiple_of(value >> value.trailing_zeros()),
                Self::Practical => is_practical(value),
                Self::Primes => value == 1 || primal_check::miller_rabin(value),
                Self::Squares => value.isqrt().pow(2) == value,
                Self::Mersenne => value & value.wrapping_add(1) == 0,
                Self::Typed(values) => values.binary_search(&value).is_ok(),
            }
    }

    /// All the values, in ascending order.
    pub fn values(&self) -> Box<dyn Iterator<Item = BigUint> + '_> {
        let doubling = |start: u8| successors(Some(BigUint::from(start)), |value| Some(value << 1u8));
        let after =
            |first: &'static [u8], start| first.iter().map(|&value| BigUint::from(value)).chain(doubling(start));
        match self {
            Self::PowersOfTwo => Box::new(doubling(1)),
            Self::Threes => Box::new(after(&[1, 2], 3)),
            Self::Fives => Box::new(after(&[1, 2, 3], 5)),
            Self::Mersenne => Box::new(doubling(2).map(|power| power - 1u8)),
            Self::Squares => Box::new((1u64..).map(|root| BigUint::from(root).pow(2))),
            Self::Fibonacci => {
                let pairs =
                    successors(Some((BigUint::from(1u8), BigUint::from(2u8))), |(a, b)| Some((b.clone(), a + b)));
                Box::new(pairs.map(|(value, _)| value))
            }
            Self::MoserDeBruijn => Box::new((0..).flat_map(|top: u32| {
                // Below the top bit, every second bit can be 0 or 1.
                let spread = move |free: u64| {
                    (0..top / 2).map(|bit| u128::from(free >> bit & 1) << (2 * bit + top % 2)).sum::<u128>()
                };
                (0..1 << (top / 2)).map(move |free| BigUint::from(1 << top | spread(free)))
            })),
            Self::ThreeSmooth => {
                let mut heap = BinaryHeap::from([Reverse(BigUint::from(1u8))]);
                Box::new(std::iter::from_fn(move || {
                    let Reverse(value) = heap.pop()?;
                    heap.extend(value.bit(0).then(|| Reverse(&value * 3u8)));
                    heap.push(Reverse(&value << 1u8));
                    Some(value)
                }))
            }
            Self::Practical | Self::Primes => Box::new((1..).filter(|&value| self.contains(value)).map(BigUint::from)),
            Self::Typed(values) => Box::new(values.iter().map(|&value| BigUint::from(value))),
        }
    }

    /// The first values as text, such as `1, 2, 4…`. A typed list is given whole, so that it can be edited.
    pub fn listing(&self) -> String {
        let count = if let Self::Typed(values) = self { values.len() } else { LISTED_VALUES };
        let values: Vec<String> = self.values().take(count).map(|value| value.to_string()).collect();
        values.join(", ") + if self.is_typed() { "" } else { "…" }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self, Self::Typed(_))
    }

    /// The largest value that is at most `limit`, or 0.
    pub fn floor(&self, limit: &BigUint) -> Result<BigUint, FamilyError> {
        Ok(match self {
            Self::Squares => limit.sqrt().pow(2),
            Self::MoserDeBruijn => {
                // Only every second bit from the top may be set. Copy those from the limit. Once the limit has
                // a 1 between them, the value is smaller whatever follows, so set all the rest.
                let (mut value, mut has_slack) = (BigUint::ZERO, false);
                for (depth, bit) in (0..limit.bits()).rev().enumerate() {
                    value.set_bit(bit, depth % 2 == 0 && (has_slack || limit.bit(bit)));
                    has_slack |= depth % 2 == 1 && limit.bit(bit);
                }
                value
            }
            Self::ThreeSmooth => {
                let powers =
                    successors(Some(BigUint::from(1u8)), |power| Some(power * 3u8)).take_while(|power| power <= limit);
                let doubled = |power: BigUint| {
                    let as_long = &power << (limit.bits() - power.bits());
                    if as_long <= *limit { as_long } else { as_long >> 1u8 }
                };
                powers.map(doubled).max().unwrap_or_default()
            }
            Self::Practical | Self::Primes => {
                let limit =
                    u64::try_from(limit).ok().filter(|&limit| limit <= MAX_FACTORED).ok_or(FamilyError::TooLarge)?;
                (1..=limit).rev().find(|&value| self.contains(value)).unwrap_or(0).into()
            }
            _ => self.values().take_while(|value| value <= limit).last().unwrap_or_default(),
        })
    }

    /// The largest amount that [`Self::floor`] accepts, if there is one.
    pub fn limit(&self) -> Option<u64> {
        matches!(self, Self::Practical | Self::Primes).then_some(MAX_FACTORED)
    }

    /// [`Self::contains`] for a value of any size.
    pub fn contains_big(&self, value: &BigUint) -> bool {
        u64::try_from(value).map_or_else(|_| self.floor(value).as_ref() == Ok(value), |value| self.contains(value))
    }
}

/// Stewart's test: each prime factor is at most one more than the sum of the divisors of the part before it.
fn is_practical(mut rest: Tile) -> bool {
    let mut divisor_sum: u128 = 1;
    for prime in 2.. {
        if rest == 1 || u128::from(prime) > divisor_sum + 1 {
            break;
        }
        if prime * prime > rest {
            return u128::from(rest) <= divisor_sum + 1;
        }
        let mut powers = 1;
        while rest.is_multiple_of(prime) {
            rest /= prime;
            powers = powers * u128::from(prime) + 1;
        }
        divisor_sum *= powers;
    }
    rest == 1
}

impl FromStr for Family {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        Some(Self::of_coins(text)?).filter(|family| family.contains(1)).ok_or(FamilyError::NoUnit)
    }
}

impl Family {
    /// Reads a family's name, or a list of values in any order. Unlike `parse`, it accepts a list without 1.
    pub fn of_coins(text: &str) -> Result<Self, FamilyError> {
        let excerpt = |text: &str| text.chars().take(40).collect();
        let text = text.trim();
        if let Some((.., family)) = Self::NAMED.into_iter().find(|(name, ..)| name.eq_ignore_ascii_case(text)) {
            return Ok(family);
        }
        // Lists come as arguments or pasted text, which no file decoder sees, so U+FEFF can still be there.
        let words = text.split(|c: char| c.is_whitespace() || ",;[]{}…\u{feff}".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.trim_matches('.').is_empty()).collect();
        // Parsing a float to tell this would add 13 KB to the first picture.
        let is_numeral = |word: &&str| {
            word.bytes().all(|byte| b"0123456789+-.eE".contains(&byte)) && word.contains(|c: char| c.is_ascii_digit())
        };
        if !words.first().is_some_and(is_numeral) {
            return Err(FamilyError::Unknown(excerpt(text)));
        }
        let value = |word: &&str| {
            word.parse()
                .ok()
                .filter(|value| (1..=MAX_TILE).contains(value))
                .ok_or_else(|| FamilyError::NotAValue(excerpt(word)))
        };
        let mut values = words.iter().map(value).collect::<Result<Vec<Tile>, _>>()?;
        values.sort_unstable();
        values.dedup();
        match values.len() {
            ..=MAX_TYPED => Ok(Self::Typed(values)),
            count => Err(FamilyError::TooMany(count)),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(.., family)| family == self) {
            Some((name, ..)) => f.write_str(name),
            None => f.write_str(&self.values().map(|value| value.to_string()).collect::<Vec<_>>().join(",")),
        }
    }
}
