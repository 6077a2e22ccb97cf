//! The tiles' bindings. Numbers that can be large travel as text. Only `scene` needs the renderer.

#[cfg(feature = "tiles")]
mod game;
mod inputs;
#[cfg(feature = "tiles")]
mod mathematics;
#[cfg(any(feature = "player", feature = "expert"))]
mod player;
#[cfg(feature = "tiles")]
mod scene;
#[cfg(feature = "player")]
mod solver;
#[cfg(feature = "tiles")]
mod status;
