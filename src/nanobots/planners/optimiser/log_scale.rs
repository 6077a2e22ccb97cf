//! Base-2 logarithms in fixed point. Tables stand in for `exp` and `ln`, whose last bits differ between platforms.

/// The logarithm of 2.
pub const BIT: i32 = 256;
/// Stands for the logarithm of 0. Adding a few of them does not overflow.
pub const NOTHING: i32 = i32::MIN / 4;
/// 2^(1/256).
const RATIO: f64 = 1.002_711_275_050_202_5;
/// A term this far below another adds nothing to it.
const NEGLIGIBLE: usize = 9 * BIT as usize;

const POWERS: [f32; BIT as usize] = {
    let (mut table, mut power, mut index) = ([0.0; BIT as usize], 1.0, 0);
    while index < table.len() {
        (table[index], power, index) = (power as f32, power * RATIO, index + 1);
    }
    table
};

/// Entry `gap` is the logarithm of 1 + 2^(−gap/256).
static EXCESS: [u16; NEGLIGIBLE + 1] = {
    let (mut table, mut term, mut gap) = ([0; NEGLIGIBLE + 1], 1.0, 0);
    let (mut excess, mut power) = (BIT as u16, 2.0);
    while gap < NEGLIGIBLE {
        while excess > 0 && (power + power / RATIO) / 2.0 > 1.0 + term {
            (excess, power) = (excess - 1, power / RATIO);
        }
        (table[gap], term, gap) = (excess, term / RATIO, gap + 1);
    }
    table
};

/// The logarithm of the sum.
#[inline]
pub fn add(a: i32, b: i32) -> i32 {
    a.max(b) + i32::from(EXCESS[(a.abs_diff(b) as usize).min(NEGLIGIBLE)])
}

/// The number whose logarithm this is, within 2^±40.
#[inline]
pub fn value(logarithm: i32) -> f32 {
    let logarithm = logarithm.clamp(-40 * BIT, 40 * BIT);
    POWERS[logarithm.rem_euclid(BIT) as usize] * f32::from_bits(((logarithm.div_euclid(BIT) + 127) as u32) << 23)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_the_standard_library() {
        let exact = |logarithm: i32| (f64::from(logarithm) / f64::from(BIT)).exp2();
        for logarithm in -3000..3000 {
            assert!((f64::from(value(logarithm)) / exact(logarithm) - 1.0).abs() < 1e-6);
            let sum = (exact(logarithm) + exact(7)).log2() * f64::from(BIT);
            assert!((f64::from(add(logarithm, 7)) - sum).abs() < 0.75);
        }
    }
}
