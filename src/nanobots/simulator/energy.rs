/// Energy spent, by what it went on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Energy {
    /// 3R³ for each step in Low harmonics.
    pub low_field: i64,
    /// 30R³ for each step in High harmonics.
    pub high_field: i64,
    /// Keeping bots active, and their fissions less their fusions.
    pub bots: i64,
    pub moves: i64,
    /// Filling and voiding. Voiding gives energy back, so this can be negative.
    pub matter: i64,
}

impl Energy {
    pub fn total(self) -> i64 {
        self.low_field + self.high_field + self.bots + self.moves + self.matter
    }
}
