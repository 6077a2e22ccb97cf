use crate::render::{Detail, Frame, Gpu, Label};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use three_d::{Context, CoreError};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

/// The surface to draw on, and the moment to draw.
#[derive(Deserialize, Tsify)]
pub struct Canvas {
    pixels: [u32; 2],
    /// In CSS pixels.
    size: [f64; 2],
    /// The colour behind the picture, which decides the theme.
    background: [u8; 3],
    now: f64,
    detail: Detail,
}

/// What is left for the page to do after a frame.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    labels: Vec<Label>,
    moving: bool,
    unfinished: bool,
    /// Absent once the picture cannot be refined.
    next_detail: Option<Detail>,
}

#[wasm_bindgen]
pub struct Renderer(Gpu);

#[wasm_bindgen]
impl Renderer {
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext) -> Result<Self, JsError> {
        static GENERATION: AtomicU32 = AtomicU32::new(1);
        #[expect(clippy::arc_with_non_send_sync, reason = "three-d asks for an Arc")]
        let context = Context::from_gl_context(Arc::new(three_d::context::Context::from_webgl2_context(context)))?;
        Ok(Self(Gpu::new(context, GENERATION.fetch_add(1, Ordering::Relaxed))))
    }
}

impl Renderer {
    pub(super) fn paint(
        &mut self,
        canvas: &Ts<Canvas>,
        draw: impl FnOnce(&mut Frame) -> Result<(), CoreError>,
    ) -> Result<Ts<Picture>, JsError> {
        let Canvas { pixels, size, background, now, detail } = canvas.to_rust()?;
        let mut frame = self.0.begin(pixels, size.into(), background, now);
        frame.detail = detail;
        draw(&mut frame)?;
        let Frame { labels, is_moving: moving, is_unfinished: unfinished, next_detail, .. } = frame;
        Ok(Picture { labels, moving, unfinished, next_detail }.into_ts()?)
    }
}
