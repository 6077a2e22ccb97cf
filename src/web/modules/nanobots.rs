//! The module that draws and replays nanobots in the page.

fn main() {
    cubelab::web::start();
}
