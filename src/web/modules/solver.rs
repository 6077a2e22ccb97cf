//! The module for the workers that plan and check traces.

fn main() {
    cubelab::web::start();
}
