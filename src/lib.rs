//! The rules, renderer and browser bindings behind Cubelab.
//!
//! This library is shared by the `cubelab` command and the custom elements, which are the supported
//! interfaces. It is not one itself: see `docs/architecture.md`.
#![doc(hidden)]
// No one module uses all that the exhibits share. Clippy sees them together.
#![cfg_attr(all(target_arch = "wasm32", not(clippy)), allow(dead_code, unused_imports))]

// A WebAssembly module compiles only its own core, so that a change to another does not rebuild it.
#[cfg(any(not(target_arch = "wasm32"), feature = "expogo"))]
pub mod expogo;
#[cfg(any(not(target_arch = "wasm32"), feature = "nanobots", feature = "solver"))]
pub mod nanobots;
#[cfg(any(not(target_arch = "wasm32"), feature = "tiles"))]
pub mod tiles;

// Native builds leave the renderer out, but its geometry is tested natively.
#[cfg(any(target_arch = "wasm32", test))]
pub mod render;
#[cfg(target_arch = "wasm32")]
pub mod web;
