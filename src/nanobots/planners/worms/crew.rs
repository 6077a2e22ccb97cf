//! The expected-value choice of how many bots to use.

use crate::nanobots::{Matrix, Voxel};

/// The predicted energy with one bot, with two, and so on up to `most`.
pub fn predict(model: &Matrix, most: u8) -> Vec<f64> {
    let (volume, voxels) = (f64::from(model.resolution()).powi(3), model.count() as f64);
    let far_corner = model.bounds().map_or(Voxel::ORIGIN, |bounds| bounds.max);
    let layers = f64::from(far_corner.y + 1);
    let journey = f64::from((far_corner - Voxel::ORIGIN).length()) / 9.0;
    let energy = |bots: u8| {
        let count = f64::from(bots);
        let muster = journey + 1.2 * f64::from(bots.next_power_of_two().ilog2() + bots.ilog2());
        // A bot moves between stands, and the less of a layer is its own, the fewer voxels a stand serves.
        let share = voxels / (count * layers);
        let utilisation = 0.8 * share / (share + 0.6);
        let waiting = 0.06 * layers * (count - 1.0).sqrt();
        let steps = 1.0 + muster + voxels / (count * utilisation.max(0.1)) + waiting;
        steps * (3.0 * volume + 20.0 * count) + 12.0 * voxels
    };
    (1..=most).map(energy).collect()
}

/// The count whose prediction is least.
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
