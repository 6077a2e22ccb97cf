//! The contest's energy costs, and a run's total by category.

/// Charged in each step in Low harmonics, for each of the cube's R³ voxels.
pub const LOW_FIELD_PER_VOXEL: i64 = 3;
/// The same in High harmonics.
pub const HIGH_FIELD_PER_VOXEL: i64 = 30;
/// Charged in each step, for each active bot.
pub const ACTIVE_BOT: i64 = 20;
pub const FISSION: i64 = 24;
pub const FUSION: i64 = -24;
pub const MOVE_PER_VOXEL: i64 = 2;
/// An LMove's turn costs as much as moving two more voxels.
pub const TURN: i64 = 2 * MOVE_PER_VOXEL;
/// Filling a Void voxel.
pub const FILL: i64 = 12;
/// Filling a voxel that is already Full.
pub const REDUNDANT_FILL: i64 = 6;
/// Voiding a Full voxel.
pub const VOID: i64 = -12;
/// Voiding a voxel that is already Void.
pub const REDUNDANT_VOID: i64 = 3;

/// Energy spent, by category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Energy {
    /// The field, during steps in Low harmonics.
    pub low_field: i64,
    /// The field, during steps in High harmonics.
    pub high_field: i64,
    /// Active bots, fissions and fusions.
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
