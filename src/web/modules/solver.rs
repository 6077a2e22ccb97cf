//! The module for the nanobots' workers: planners, importers and the checker.

fn main() {
    cubelab::web::start();
}
