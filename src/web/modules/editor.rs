//! The module that draws the voxel editor and an import's preview in the page.

fn main() {
    cubelab::web::start();
}
