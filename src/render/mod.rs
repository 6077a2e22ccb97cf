//! Draws the exhibits with three-d.
//!
//! The world is left-handed, like the contest's: x right, y up, z away. Positions stay in `f64` until
//! the camera has been subtracted. Screen positions are CSS pixels from the top left. Times are in
//! milliseconds. Text is not drawn here: scenes return [`Label`]s for the page to draw.

mod camera;
mod colour;
#[cfg(any(test, feature = "expogo"))]
pub mod expogo;
mod framing;
mod gpu;
mod label;
#[cfg(any(test, feature = "nanobots", feature = "editor", feature = "pilot"))]
pub mod nanobots;
mod shape_batch;
#[cfg(any(test, feature = "tiles"))]
pub mod tiles;
mod view;

pub use camera::{Camera, Pixel, Pose};
pub use colour::Theme;
pub use gpu::{Detail, Frame, Gpu};
pub use label::Label;

pub type World = three_d::Vector3<f64>;

/// How far `now` is through a span of time, from 0 to 1.
fn progress(now: f64, start: f64, duration: f64) -> f64 {
    ((now - start) / duration).clamp(0.0, 1.0)
}

fn ease_in_out(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}

fn ease_out(t: f64) -> f64 {
    1.0 - (1.0 - t).powi(3)
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
