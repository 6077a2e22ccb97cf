//! The one graphics context that every exhibit shares.

use super::colour::Colour;
use super::{Label, Pixel, Theme};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, ClearState, Context, CoreError, Cull, DepthTest, ElementBuffer,
    Interpolation, Program, RenderStates, RenderTarget, Texture2D, TextureDataType, Viewport, Wrapping, WriteMask,
};

/// The most quads that one draw call takes.
pub(super) const MAX_QUADS: usize = 3 * 32 * 32 * 33;

/// Blends premultiplied colours over what is there, ignoring depth.
pub(super) const OVERLAY: RenderStates = RenderStates {
    write_mask: WriteMask::COLOR,
    depth_test: DepthTest::Always,
    cull: Cull::None,
    blend: Blend::Enabled {
        source_rgb_multiplier: BlendMultiplierType::One,
        source_alpha_multiplier: BlendMultiplierType::One,
        destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
        destination_alpha_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
        rgb_equation: BlendEquationType::Add,
        alpha_equation: BlendEquationType::Add,
    },
};
pub(super) const TRANSLUCENT: RenderStates = RenderStates { depth_test: DepthTest::LessOrEqual, ..OVERLAY };
pub(super) const SOLID: RenderStates = RenderStates { write_mask: WriteMask::COLOR_AND_DEPTH, ..TRANSLUCENT };

pub(super) struct Shader {
    pub vertex: &'static str,
    pub fragment: &'static str,
}

/// How much work a scene should put into its light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    Draft,
    /// Draws no picture, but does some of the work that `Full` needs. Only a scene that asks for it is given it.
    Preparing,
    Full,
}

pub struct Gpu {
    context: Context,
    programs: HashMap<*const Shader, Rc<Program>>,
    quad_corners: ElementBuffer<u32>,
    /// Differs for each context, so that a scene can detect buffers made for a lost one.
    generation: u32,
}

impl Gpu {
    pub fn new(context: Context, generation: u32) -> Self {
        let corners: Vec<u32> =
            (0..MAX_QUADS as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| 4 * quad + at)).collect();
        let quad_corners = ElementBuffer::new_with_data(&context, &corners);
        Self { context, programs: HashMap::new(), quad_corners, generation }
    }

    /// Clears `pixels` of the context's bottom left corner for a picture of `size` CSS pixels.
    pub fn begin(&mut self, pixels: [u32; 2], size: Pixel, background: [u8; 3], now: f64) -> Frame<'_> {
        let background = Colour::hex(u32::from_be_bytes([0, background[0], background[1], background[2]]));
        let theme = if background.text_colour() == Colour::WHITE { Theme::Dark } else { Theme::Light };
        let clear = ClearState::color_and_depth(background.rgb.x, background.rgb.y, background.rgb.z, 1.0, 1.0);
        // Enlarging the picture blends in the pixels just beyond it.
        RenderTarget::screen(&self.context, pixels[0] + 1, pixels[1] + 1).clear(clear);
        let viewport = Viewport::new_at_origo(pixels[0], pixels[1]);
        Frame {
            gpu: self,
            viewport,
            size,
            theme,
            background,
            now,
            detail: Detail::Draft,
            next_detail: None,
            labels: Vec::new(),
            is_moving: false,
            is_unfinished: false,
        }
    }
}

/// A picture that is being drawn.
pub struct Frame<'a> {
    gpu: &'a mut Gpu,
    pub(super) viewport: Viewport,
    pub(super) size: Pixel,
    pub(super) theme: Theme,
    pub(super) background: Colour,
    pub now: f64,
    pub detail: Detail,
    /// Set if the same picture would be better for being drawn again with this detail.
    pub next_detail: Option<Detail>,
    pub labels: Vec<Label>,
    /// Set by anything that is animating, to request another frame.
    pub is_moving: bool,
    /// Set when there was too much to prepare in one go. Nothing was drawn, and the last picture should stay.
    pub is_unfinished: bool,
}

impl Frame<'_> {
    pub(super) fn context(&self) -> &Context {
        &self.gpu.context
    }

    /// The theme's colour of the two, shifted by as much as the actual background differs from the theme's.
    pub(super) fn tint(&self, light: u32, dark: u32) -> Colour {
        let rgb = self.theme.pick(light, dark).rgb + self.background.rgb - self.theme.background().rgb;
        Colour { rgb: rgb.map(|channel| channel.clamp(0.0, 1.0)), alpha: 1.0 }
    }

    pub(super) fn generation(&self) -> u32 {
        self.gpu.generation
    }

    pub(super) fn program(&mut self, shader: &'static Shader) -> Result<Rc<Program>, CoreError> {
        if let Some(program) = self.gpu.programs.get(&std::ptr::from_ref(shader)) {
            return Ok(program.clone());
        }
        let program = Rc::new(Program::from_source(self.context(), shader.vertex, shader.fragment)?);
        self.gpu.programs.insert(shader, program.clone());
        Ok(program)
    }

    /// Draws each four of the program's vertices as a quad.
    pub(super) fn draw_quads(&self, program: &Program, states: RenderStates, vertices: u32) {
        program.draw_subset_of_elements(states, self.viewport, &self.gpu.quad_corners, 0, vertices / 4 * 6);
    }

    /// Draws a range of the program's vertices as quads, `count` times over.
    pub(super) fn draw_instances(
        &self,
        program: &Program,
        states: RenderStates,
        viewport: Viewport,
        vertices: Range<u32>,
        count: u32,
    ) {
        let [start, end] = [vertices.start, vertices.end].map(|vertex| vertex / 4 * 6);
        // three-d takes the start in bytes.
        let (corners, offset) = (&self.gpu.quad_corners, start * size_of::<u32>() as u32);
        if count == 1 {
            program.draw_subset_of_elements(states, viewport, corners, offset, end - start);
        } else {
            program.draw_subset_of_elements_instanced(states, viewport, corners, offset, end - start, count);
        }
    }

    /// Call after drawing to a texture.
    pub(super) fn bind_screen(&self) -> Result<(), CoreError> {
        RenderTarget::screen(self.context(), self.viewport.width, self.viewport.height).write(|| Ok(())).map(drop)
    }
}

/// `data` lists the rows from the top.
pub(super) fn texture<T: TextureDataType>(
    frame: &Frame,
    data: &[T],
    [width, height]: [u32; 2],
    filter: Interpolation,
) -> Texture2D {
    let edge = Wrapping::ClampToEdge;
    let texture = Texture2D::new_empty::<T>(frame.context(), width, height, filter, filter, None, edge, edge);
    texture.fill(data);
    texture
}
