//! Small models for the tests of the Worms modules.

use crate::nanobots::{Matrix, Region};

pub fn gallery(name: &str) -> Matrix {
    crate::nanobots::gallery::find(name).expect("it is in the gallery").generate()
}

pub fn block(min: [i32; 3], max: [i32; 3]) -> Region {
    Region::between(min.into(), max.into())
}

pub fn solid(resolution: i32, min: [i32; 3], max: [i32; 3]) -> Matrix {
    let mut model = Matrix::empty(resolution);
    model.set_all(block(min, max), true);
    model
}

pub fn carve(model: &mut Matrix, min: [i32; 3], max: [i32; 3]) {
    model.set_all(block(min, max), false);
}
