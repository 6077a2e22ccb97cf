//! The module in which the reader commands the bots, and that draws their attempt in the page.

fn main() {
    cubelab::web::start();
}
