//! A game as data: its tiles, and how they merge, slide and arrive.

use super::{BoardError, Family, FamilyError, Size, Tile, maximum};
use num_bigint::BigUint;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// Two neighbours whose sum is a tile.
    Pair,
    /// The longest run of neighbours whose sum is a tile.
    Group,
    /// The abstract game: any chosen tiles whose sum is a tile, with no sliding.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slide {
    ToTheWall,
    OneCell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spawn {
    /// On any empty cell: values with their relative weights.
    Weighted(&'static [(Tile, u32)]),
    /// From Threes' deck, shown in advance, at the far end of a line that moved.
    Deck,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    name: String,
    pub family: Family,
    /// Tiles are the family's values times this.
    pub unit: Tile,
    pub merge: Merge,
    pub(super) slide: Slide,
    pub(super) spawn: Spawn,
    goal: Option<Tile>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("there is no game called \"{0}\"; give a list of values, such as 1,2,5,10, or one of: {names}", names = Rules::catalogue().map(|entry| entry.0).collect::<Vec<_>>().join(", "))]
    UnknownGame(String),
    #[error("\"{0}\" is not a merge rule; use pair, group or any")]
    UnknownMerge(String),
    #[error(transparent)]
    Family(FamilyError),
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl Rules {
    /// The name and title of each game.
    pub fn catalogue() -> impl Iterator<Item = (&'static str, &'static str)> {
        let families = Family::NAMED.into_iter().filter(|(.., family)| *family != Family::Threes);
        [("2048", "2048"), ("threes", "Threes"), ("987", "987")]
            .into_iter()
            .chain(families.map(|(name, title, _)| (name, title)))
    }

    pub fn is_tile(&self, value: Tile) -> bool {
        value.is_multiple_of(self.unit) && self.family.contains(value / self.unit)
    }

    /// Whether tiles of this sum merge. In Threes a 2 is only ever dealt, so 1 + 1 does not.
    pub(super) fn merges_into(&self, sum: Tile) -> bool {
        self.is_tile(sum) && !(self.spawn == Spawn::Deck && sum == 2)
    }

    /// Whether a new tile can be more than the least one, which the theorem does not allow for.
    pub fn has_larger_spawns(&self) -> bool {
        self.merge != Merge::Any && !matches!(self.spawn, Spawn::Weighted([_]))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let plain = |family: Family| Self {
            name: family.to_string(),
            unit: 1,
            // Where 1 + 1 is no tile, pairs could never get started.
            merge: if family.contains(2) { Merge::Pair } else { Merge::Group },
            slide: Slide::ToTheWall,
            spawn: Spawn::Weighted(&[(1, 1)]),
            goal: None,
            family,
        };
        let name = text.trim().to_ascii_lowercase();
        Ok(match name.as_str() {
            "2048" => Self {
                name,
                unit: 2,
                spawn: Spawn::Weighted(&[(2, 9), (4, 1)]),
                goal: Some(2048),
                ..plain(Family::PowersOfTwo)
            },
            "987" => {
                Self { name, spawn: Spawn::Weighted(&[(1, 9), (2, 1)]), goal: Some(987), ..plain(Family::Fibonacci) }
            }
            "threes" => Self { slide: Slide::OneCell, spawn: Spawn::Deck, goal: Some(768), ..plain(Family::Threes) },
            _ => plain(text.parse().map_err(|error| match error {
                FamilyError::Unknown(name) => RulesError::UnknownGame(name),
                other => RulesError::Family(other),
            })?),
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Merge {
    const NAMES: [(&str, Self); 3] = [("pair", Self::Pair), ("group", Self::Group), ("any", Self::Any)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl FromStr for Merge {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let found = Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|(_, merge)| merge).ok_or_else(|| RulesError::UnknownMerge(text.chars().take(40).collect()))
    }
}

/// Rules on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    pub size: Size,
}

impl Setup {
    /// What is left out follows the game.
    pub fn parse(game: &str, size: Option<&str>, merge: Option<&str>) -> Result<Self, RulesError> {
        let mut rules: Rules = game.parse()?;
        rules.merge = merge.map_or(Ok(rules.merge), str::parse)?;
        let usual = match (&rules.family, rules.merge) {
            // Any more cells, and the total at which these jam is not known.
            (Family::Primes | Family::Practical, Merge::Any) => "2",
            (Family::MoserDeBruijn, _) => "3",
            _ => "4",
        };
        Ok(Self { rules, size: size.unwrap_or(usual).parse()? })
    }

    /// The theorem's limit for this family and board, in the game's own units.
    pub fn maximum(&self) -> maximum::Maximum {
        let mut maximum = maximum::on_cells(&self.rules.family, self.size.cells().count());
        maximum.total *= self.rules.unit;
        maximum
    }

    /// The tile that wins: the game's own, or else one that takes some skill on this board.
    pub fn goal(&self) -> Tile {
        self.rules.goal.unwrap_or_else(|| {
            let cells = self.size.cells().count() as u32;
            let reach = (self.maximum().total / 4u8).clamp(4u8.into(), BigUint::from(4 * cells * cells));
            self.rules.family.floor(&reach).ok().and_then(|goal| goal.try_into().ok()).unwrap_or(1).max(2)
        })
    }
}
