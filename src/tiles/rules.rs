//! A game as data: its tiles, and how they merge, slide and arrive.

use super::{Board, BoardError, Family, FamilyError, MAX_TILE, Size, Spawns, SpawnsError, Tile, maximum};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MergeRule {
    /// Two neighbours whose sum is a tile.
    Pair,
    /// The longest run of neighbours whose sum is a tile.
    Group,
    /// The abstract game: any chosen tiles whose sum is a tile, with no sliding.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SlideRule {
    ToTheWall,
    OneCell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SpawnRule {
    /// On any empty cell: values with their relative weights.
    Weighted(&'static [(Tile, u32)]),
    /// Drawn from Threes' deck, shown in advance, and placed at the far end of a line that moved.
    Deck,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    name: String,
    pub family: Family,
    /// Tiles are the family's values times this.
    pub unit: Tile,
    pub merge: MergeRule,
    pub(super) slide: SlideRule,
    pub(super) spawn: SpawnRule,
    pub(super) goal: Option<Tile>,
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
    #[error(transparent)]
    Spawns(#[from] SpawnsError),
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

    /// In ascending order, up to the limit.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let values = self.family.values().map_while(|value| Tile::try_from(value * self.unit).ok());
        values.take_while(|&tile| tile <= MAX_TILE)
    }

    /// Whether tiles with this sum merge. In Threes, 2 is a tile but 1 + 1 does not merge.
    pub(super) fn merges_into(&self, sum: Tile) -> bool {
        self.is_tile(sum) && !(self.spawn == SpawnRule::Deck && sum == 2)
    }

    /// The new tiles with their relative weights. Empty if they come from a deck.
    pub(super) fn new_tiles(&self) -> &'static [(Tile, u32)] {
        if let SpawnRule::Weighted(weights) = self.spawn { weights } else { &[] }
    }

    pub fn is_abstract(&self) -> bool {
        self.merge == MergeRule::Any
    }

    /// Whether a new tile can be larger than the least tile. The theorem assumes that it cannot.
    pub fn has_larger_spawns(&self) -> bool {
        !self.is_abstract() && !matches!(self.spawn, SpawnRule::Weighted([_]))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let plain = |family: Family| Self {
            name: family.to_string(),
            unit: 1,
            // If 2 is not a tile, no pair of new tiles could ever merge.
            merge: if family.contains(2) { MergeRule::Pair } else { MergeRule::Group },
            slide: SlideRule::ToTheWall,
            spawn: SpawnRule::Weighted(&[(1, 1)]),
            goal: None,
            family,
        };
        let name = text.trim().to_ascii_lowercase();
        Ok(match name.as_str() {
            "2048" => Self {
                name,
                unit: 2,
                spawn: SpawnRule::Weighted(&[(2, 9), (4, 1)]),
                goal: Some(2048),
                ..plain(Family::PowersOfTwo)
            },
            "987" => Self {
                name,
                spawn: SpawnRule::Weighted(&[(1, 9), (2, 1)]),
                goal: Some(987),
                ..plain(Family::Fibonacci)
            },
            "threes" => {
                Self { slide: SlideRule::OneCell, spawn: SpawnRule::Deck, goal: Some(768), ..plain(Family::Threes) }
            }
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

impl MergeRule {
    const NAMES: [(&str, Self); 3] = [("pair", Self::Pair), ("group", Self::Group), ("any", Self::Any)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl FromStr for MergeRule {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let found = Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|(_, merge)| merge).ok_or_else(|| RulesError::UnknownMerge(text.chars().take(40).collect()))
    }
}

/// The rules together with a board size, and whatever an author has fixed that is usually left to chance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    pub size: Size,
    /// The position to start from, in place of a deal.
    pub opening: Option<Board>,
    pub spawns: Spawns,
}

impl Setup {
    /// An absent size or merge rule takes the game's default.
    pub fn parse(game: &str, size: Option<&str>, merge: Option<&str>) -> Result<Self, RulesError> {
        let mut rules: Rules = game.parse()?;
        rules.merge = merge.map_or(Ok(rules.merge), str::parse)?;
        let default_size = match (&rules.family, rules.merge) {
            // On a larger board, the maximum total of these families is not known.
            (Family::Primes | Family::Practical, MergeRule::Any) => "2",
            (Family::MoserDeBruijn, _) => "3",
            _ => "4",
        };
        Ok(Self { rules, size: size.unwrap_or(default_size).parse()?, opening: None, spawns: Spawns::Random })
    }

    /// Starts from `board`, which sets the size, and takes new tiles from `spawns`, as far as they are given.
    pub fn arranged(mut self, board: Option<&str>, spawns: Option<&str>) -> Result<Self, RulesError> {
        if let Some(board) = board {
            let board = Board::parse(board, &self.rules)?;
            (self.size, self.opening) = (board.size(), Some(board));
        }
        // In the abstract game it is the player who adds tiles.
        if let Some(spawns) = spawns.filter(|_| !self.rules.is_abstract()) {
            self.spawns = Spawns::parse(spawns, &self.rules, self.size)?;
        }
        Ok(self)
    }

    /// The theorem's maximum total for this family and board, multiplied by the game's unit.
    pub fn maximum(&self) -> maximum::Maximum {
        let mut maximum = maximum::on_cells(&self.rules.family, self.size.cells().count());
        maximum.total *= self.rules.unit;
        maximum
    }
}
