//! Coordinates cross as text, because they may have any number of digits. Directions are numbered clockwise from north.
//!
//! Only `scene` needs the renderer.

mod cases;
mod lessons;
mod scene;
mod solve;
