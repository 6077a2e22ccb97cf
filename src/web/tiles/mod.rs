//! The tiles' bindings. Numbers that can be large travel as text. Only `scene` needs the renderer.

mod game;
mod mathematics;
mod player;
mod scene;
mod status;
