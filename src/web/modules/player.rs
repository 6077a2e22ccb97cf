//! The module for the worker that solves, rates and reviews the tile games.

fn main() {
    cubelab::web::start();
}
