//! What tells one game from another.

use super::Tile;

#[derive(Debug)]
pub struct Rules {
    pub name: &'static str,
    pub(super) is_tile: fn(Tile) -> bool,
    /// New tiles, each with its relative weight.
    pub(super) spawns: &'static [(Tile, u32)],
    pub(super) starting_tiles: usize,
    /// Making this tile wins.
    pub goal: Tile,
}

static GAMES: [Rules; 1] = [Rules {
    name: "2048",
    is_tile: |value| value >= 2 && value.is_power_of_two(),
    spawns: &[(2, 9), (4, 1)],
    starting_tiles: 2,
    goal: 2048,
}];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no game called \"{0}\"; the games are: {names}", names = Rules::names().join(", "))]
pub struct UnknownGame(String);

impl Rules {
    pub fn named(name: &str) -> Result<&'static Self, UnknownGame> {
        let found = GAMES.iter().find(|rules| rules.name == name.trim());
        found.ok_or_else(|| UnknownGame(name.to_owned()))
    }

    fn names() -> Vec<&'static str> {
        GAMES.iter().map(|rules| rules.name).collect()
    }

    /// Two tiles merge when their sum is a tile.
    pub(super) fn merge(&self, a: Tile, b: Tile) -> Option<Tile> {
        a.checked_add(b).filter(|&sum| (self.is_tile)(sum))
    }
}
