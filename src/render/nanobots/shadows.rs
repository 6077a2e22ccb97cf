//! Shadow maps for the sun and for 32 points of the sky. They do not depend on the camera, so they are drawn again
//! only when voxels change. light.glsl describes what they hold.

use super::voxels::VoxelMesh;
use crate::render::Frame;
use crate::render::gpu::{Detail, SOLID, Shader};
use std::rc::Rc;
use three_d::{
    Blend, ClearState, CoreError, Cull, DepthTexture2D, Program, RenderStates, ScissorBox, Viewport, Wrapping,
    WriteMask, f16, vec3,
};

/// A shader that reads the maps: first as a draft, then in full.
macro_rules! shadowed_shaders {
    ($vertex:literal, $fragment:literal) => {
        [shadowed_shaders!("", $vertex, $fragment), shadowed_shaders!("#define FULL\n", $vertex, $fragment)]
    };
    ($defines:literal, $vertex:literal, $fragment:literal) => {
        Shader {
            vertex: concat!(include_str!("light.glsl"), include_str!($vertex)),
            fragment: concat!(
                $defines,
                "#define SHADOWED\n",
                include_str!("light.glsl"),
                include_str!("shadows.glsl"),
                include_str!($fragment)
            ),
        }
    };
}
pub(super) use shadowed_shaders;

static SHADER: Shader =
    Shader { vertex: concat!(include_str!("light.glsl"), include_str!("shadow_map.vert")), fragment: "void main() {}" };

const DEPTH_ONLY: RenderStates =
    RenderStates { write_mask: WriteMask::DEPTH, blend: Blend::Disabled, cull: Cull::Back, ..SOLID };

const SKY_MAPS: u32 = 32;
const SKY_COLUMNS: u32 = 8;
const SKY_MAP_SIZE: u32 = 256;
/// The vertices that one frame draws into the sky's maps, so that a large model never holds up the page for long.
const SKY_BUDGET: u32 = 1_200_000;

pub(super) struct Shadows {
    resolution: i32,
    sun: DepthTexture2D,
    /// Made when it is first needed, which is after the first picture.
    sky: Option<DepthTexture2D>,
    is_sun_stale: bool,
    /// The sky's maps below this one may be used, though some may lack the newest voxels.
    usable: u32,
    /// This many of them, from `next` on and round again, have yet to be drawn.
    stale: u32,
    next: u32,
}

impl Shadows {
    pub fn new(frame: &Frame, resolution: i32) -> Self {
        let size = if resolution <= 64 { 512 } else { 1024 };
        let sun = depth_texture(frame, size, size);
        Self { resolution, sun, sky: None, is_sun_stale: true, usable: 0, stale: SKY_MAPS, next: 0 }
    }

    pub fn resolution(&self) -> i32 {
        self.resolution
    }

    /// An old map only lacks some shadows if voxels were added, but shows false ones if any were taken away.
    pub fn invalidate(&mut self, has_only_grown: bool) {
        (self.is_sun_stale, self.stale) = (true, SKY_MAPS);
        if !has_only_grown {
            (self.usable, self.next) = (0, 0);
        }
    }

    /// Draws as many maps as the frame's detail asks for, and says what detail should follow.
    pub fn update(&mut self, frame: &mut Frame, mesh: &VoxelMesh) -> Result<(), CoreError> {
        if std::mem::take(&mut self.is_sun_stale) {
            self.draw_maps(frame, mesh, &self.sun, &[self.sun.as_depth_target().scissor_box()], -1)?;
        }
        if frame.detail != Detail::Draft && self.stale > 0 {
            let [width, height] = [SKY_COLUMNS, SKY_MAPS / SKY_COLUMNS].map(|maps| maps * SKY_MAP_SIZE);
            let sky = self.sky.take().unwrap_or_else(|| depth_texture(frame, width, height));
            let count = (SKY_BUDGET / mesh.vertex_count().max(1)).clamp(1, self.stale.min(SKY_MAPS - self.next));
            let tiles: Vec<ScissorBox> = (self.next..self.next + count).map(sky_tile).collect();
            self.draw_maps(frame, mesh, &sky, &tiles, self.next as i32)?;
            self.usable = self.usable.max(self.next + count);
            (self.sky, self.stale, self.next) = (Some(sky), self.stale - count, (self.next + count) % SKY_MAPS);
        }
        frame.next_detail = match frame.detail {
            _ if self.stale > 0 => Some(Detail::Preparing),
            Detail::Full => None,
            _ => Some(Detail::Full),
        };
        Ok(())
    }

    /// The one of `shaders` that suits the frame, with the maps bound.
    pub fn program(&self, frame: &mut Frame, shaders: &'static [Shader; 2]) -> Result<Rc<Program>, CoreError> {
        let sky = self.sky.as_ref().filter(|_| frame.detail == Detail::Full);
        let program = frame.program(&shaders[usize::from(sky.is_some())])?;
        program.use_uniform("side", self.resolution as f32);
        // The sun's slope stretches its map by this much at most.
        program.use_uniform_if_required("sunTexel", 1.76 * self.resolution as f32 / self.sun.width() as f32);
        program.use_depth_texture("sunMap", &self.sun);
        if let Some(sky) = sky {
            program.use_depth_texture("skyAtlas", sky);
            program.use_uniform("skyMapsDrawn", self.usable as i32);
        }
        Ok(program)
    }

    fn draw_maps(
        &self,
        frame: &mut Frame,
        mesh: &VoxelMesh,
        texture: &DepthTexture2D,
        tiles: &[ScissorBox],
        first_map: i32,
    ) -> Result<(), CoreError> {
        let target = texture.as_depth_target();
        for &tile in tiles {
            target.clear_partially(tile, ClearState::depth(1.0));
        }
        if mesh.vertex_count() > 0 {
            let program = frame.program(&SHADER)?;
            program.use_uniform("side", self.resolution as f32);
            program.use_uniform("firstMap", first_map);
            let viewport = Viewport::new_at_origo(texture.width(), texture.height());
            // Only the signs matter: the sun shines on +x, +y and -z, and the sky on every face but -y.
            let [low, high] =
                if first_map < 0 { [vec3(1e3, 1e3, -1e3); 2] } else { [vec3(-1e3, 1e3, -1e3), vec3(1e3, 1e3, 1e3)] };
            target.write(|| {
                mesh.draw_faces(&program, [low, high], |quads| {
                    frame.draw_instances(&program, DEPTH_ONLY, viewport, quads, tiles.len() as u32);
                });
                Ok::<(), CoreError>(())
            })?;
        }
        frame.bind_screen()
    }
}

fn depth_texture(frame: &Frame, width: u32, height: u32) -> DepthTexture2D {
    DepthTexture2D::new::<f16>(frame.context(), width, height, Wrapping::ClampToEdge, Wrapping::ClampToEdge)
}

fn sky_tile(map: u32) -> ScissorBox {
    let [x, y] = [map % SKY_COLUMNS, map / SKY_COLUMNS].map(|at| (at * SKY_MAP_SIZE) as i32);
    ScissorBox { x, y, width: SKY_MAP_SIZE, height: SKY_MAP_SIZE }
}
