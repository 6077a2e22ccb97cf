//! The contest's scoring.

/// The points that each of `energies` earns on one problem. Energies are capped at `default`, that of the contest's
/// default trace.
pub fn points(resolution: i32, default: i64, energies: &[i64]) -> Vec<i64> {
    let best = energies.iter().copied().fold(default - 1, i64::min);
    let full_marks = 1000 * i128::from(resolution.ilog2());
    let score = |&energy: &i64| {
        full_marks * (i128::from(default) - i128::from(energy.min(default))) / (i128::from(default) - i128::from(best))
    };
    energies.iter().map(|energy| score(energy) as i64).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_best_gets_full_marks_and_the_default_none() {
        let default = 2_000_000_000_000_000_000;
        assert_eq!(super::points(220, default, &[0, default / 2, default, default + 1]), [7000, 3500, 0, 0]);
        assert_eq!(super::points(20, 100, &[100, 100]), [0, 0]);
    }
}
