//! Chooses how many bots Worms uses, by predicting the energy for each number.

use crate::nanobots::simulator::energy;
use crate::nanobots::{Matrix, Voxel};

// These constants are fitted to plans for thirty of the contest's smaller models, with eleven sizes of crew.
const STEPS_PER_DISTANCE: f64 = 0.3;
const STEPS_PER_DOUBLING: f64 = 0.6;
const CROWDING: f64 = 0.1;
/// The share of a working bot's steps that are fills.
const UTILISATION: f64 = 0.84;
/// Steps lost in each layer for each doubling of the crew.
const WAITING: f64 = 0.17;

/// The predicted energy with one bot, with two, and so on up to `most`.
pub fn predict(model: &Matrix, most: u8) -> Vec<f64> {
    let (volume, voxels) = (f64::from(model.resolution()).powi(3), model.count() as f64);
    let far_corner = model.bounds().map_or(Voxel::ORIGIN, |bounds| bounds.max);
    let (layers, distance) = (f64::from(far_corner.y + 1), f64::from((far_corner - Voxel::ORIGIN).length()));
    let predicted = |bots: u8| {
        // A piecewise-linear logarithm, since `log2` can differ between platforms.
        let (count, whole) = (f64::from(bots), bots.ilog2());
        let doublings = f64::from(whole) + count / f64::from(1u8 << whole) - 1.0;
        let spread_and_gather = 1.0 + STEPS_PER_DISTANCE * distance + STEPS_PER_DOUBLING * doublings + CROWDING * count;
        let steps = spread_and_gather + voxels / (count * UTILISATION) + WAITING * layers * doublings;
        let step_energy = energy::LOW_FIELD_PER_VOXEL as f64 * volume + energy::ACTIVE_BOT as f64 * count;
        steps * step_energy + energy::FILL as f64 * voxels
    };
    (1..=most).map(predicted).collect()
}

/// The number of bots with the lowest prediction.
pub fn choose(predictions: &[f64]) -> u8 {
    (1..).zip(predictions).min_by(|a, b| a.1.total_cmp(b.1)).map_or(1, |(bots, _)| bots)
}

#[cfg(test)]
mod tests {
    use super::super::samples::solid;
    use super::*;

    #[test]
    fn more_work_calls_for_more_bots() {
        let counts = [1, 3, 38].map(|side| choose(&predict(&solid(40, [1, 0, 1], [side, side - 1, side]), 40)));
        assert!(counts[0] == 1 && (2..20).contains(&counts[1]) && counts[2] == 40, "{counts:?}");
    }
}
