//! The module for the worker that gives hints in standard 2048. It is apart because its network is large.

fn main() {
    cubelab::web::start();
}
