//! The tiles' module, for the page and its workers.

fn main() {
    cubelab::web::start();
}
