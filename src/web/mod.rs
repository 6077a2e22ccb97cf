//! What the page's TypeScript may call. These types convert and forward; they decide nothing.

mod expogo;
mod nanobots;
mod renderer;
mod tiles;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(message: &str);
}

/// A panic reaches the page only as "unreachable", so its own words go to the console.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| console_error(&panic.to_string())));
}

/// An entry of a menu.
#[derive(serde::Serialize, tsify::Tsify)]
pub struct Titled {
    name: &'static str,
    title: &'static str,
}
