//! The module for the workers that open text files and import other programs' models.

fn main() {
    cubelab::web::start();
}
