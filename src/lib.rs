//! The rules, renderer and browser bindings behind Cubelab.
//!
//! This library is shared by the `cubelab` command and the custom elements, which are the supported
//! interfaces. It is not one itself: see `docs/architecture.md`.
#![doc(hidden)]

pub mod expogo;
pub mod nanobots;
pub mod tiles;

// Native builds leave the renderer out, but its geometry is tested natively.
#[cfg(any(target_arch = "wasm32", test))]
pub mod render;
#[cfg(target_arch = "wasm32")]
mod web;
