//! A matrix on the graphics card, in chunks that are meshed again only when they change.

use super::corner;
use super::mesher::{CHUNK, mesh};
use crate::nanobots::{Matrix, Offset, Region, Voxel};
use crate::render::colour::Colour;
use crate::render::gpu::{SOLID, Shader, TRANSLUCENT};
use crate::render::{Camera, Frame};
use std::collections::BTreeMap;
use three_d::{
    CoreError, Cull, InnerSpace, Interpolation, RenderStates, Texture2D, TextureDataType, VertexBuffer, Wrapping,
    WriteMask,
};

static SHADER: Shader = Shader { vertex: include_str!("voxel.vert"), fragment: include_str!("voxel.frag") };

pub(super) fn texture<T: TextureDataType>(frame: &Frame, data: &[T], [width, height]: [u32; 2]) -> Texture2D {
    let (smooth, edge) = (Interpolation::Linear, Wrapping::ClampToEdge);
    let texture = Texture2D::new_empty::<T>(frame.context(), width, height, smooth, smooth, None, edge, edge);
    texture.fill(data);
    texture
}

pub(super) struct Paint<'a> {
    /// Gives the colour of each tone.
    pub palette: &'a dyn Fn(u8) -> Colour,
    /// When set, the tone follows the height up to this one.
    pub height: Option<i32>,
    pub opacity: f32,
}

pub(super) struct Voxels {
    /// What the chunks were meshed from.
    meshed: Matrix,
    spare: Matrix,
    chunks: BTreeMap<[i32; 3], VertexBuffer<u32>>,
    generation: u32,
}

impl Voxels {
    pub fn new(resolution: i32) -> Self {
        let empty = Matrix::empty(resolution);
        Self { meshed: empty.clone(), spare: empty, chunks: BTreeMap::new(), generation: 0 }
    }

    pub fn shown(&self) -> &Matrix {
        &self.meshed
    }

    /// Whether the chunks belong to the context that `frame` draws with.
    pub fn is_current(&self, frame: &Frame) -> bool {
        self.generation == frame.generation()
    }

    /// Shows `matrix` up to layer `top`.
    pub fn update(&mut self, frame: &Frame, matrix: &Matrix, top: i32) {
        if !self.is_current(frame) {
            *self = Self { generation: frame.generation(), ..Self::new(matrix.resolution()) };
        }
        self.spare.copy_layers(matrix, top);
        std::mem::swap(&mut self.meshed, &mut self.spare);
        let mut is_stale = [[[false; 8]; 8]; 8];
        for Region { min, max } in self.meshed.differences(&self.spare) {
            // A voxel shades its neighbours, which may lie in the next chunk.
            let chunk = |at: Voxel| Voxel::new(at.x / CHUNK, at.y / CHUNK, at.z / CHUNK);
            for at in Region::between(chunk(min + Offset::new(-1, -1, -1)), chunk(max + Offset::new(1, 1, 1))).voxels()
            {
                is_stale[at.x as usize][at.y as usize][at.z as usize] = true;
            }
        }
        let mut vertices = Vec::new();
        for at in Region::between(Voxel::ORIGIN, Voxel::new(7, 7, 7)).voxels() {
            if is_stale[at.x as usize][at.y as usize][at.z as usize] {
                let key @ [x, y, z] = [at.x, at.y, at.z].map(|part| part * CHUNK);
                vertices.clear();
                mesh(&self.meshed, matrix, Voxel::new(x, y, z), |_| 0, &mut vertices);
                self.chunks.remove(&key);
                if !vertices.is_empty() {
                    self.chunks.insert(key, VertexBuffer::new_with_data(frame.context(), &vertices));
                }
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera, paint: &Paint) -> Result<(), CoreError> {
        let program = frame.program(&SHADER)?;
        let colours: Vec<[u8; 4]> = (0..=255).map(|tone| (paint.palette)(tone).bytes()).collect();
        let palette = texture(frame, &colours, [256, 1]);
        let is_ghost = paint.opacity < 1.0;
        program.use_texture("palette", &palette);
        program.use_uniform("height", paint.height.unwrap_or(0) as f32);
        program.use_uniform("opacity", paint.opacity);
        // A ghost yields to solid faces in the same place.
        program.use_uniform("depthBias", if is_ghost { 2e-6f32 } else { 0.0 });

        let mut nearest_first: Vec<_> =
            self.chunks.iter().map(|(&[x, y, z], vertices)| (corner(Voxel::new(x, y, z)), vertices)).collect();
        nearest_first.sort_unstable_by_key(|(origin, _)| origin.dot(camera.axes()[2]) as i32);
        // Laying down a ghost's depth first leaves only its nearest surface to blend.
        let passes: &[RenderStates] =
            if is_ghost { &[RenderStates { write_mask: WriteMask::DEPTH, ..SOLID }, TRANSLUCENT] } else { &[SOLID] };
        for &states in passes {
            for &(origin, vertices) in &nearest_first {
                program.use_uniform("toClip", camera.clip_matrix(origin));
                program.use_uniform("floorLevel", origin.y as f32);
                program.use_vertex_attribute("vertex", vertices);
                frame.draw_quads(&program, RenderStates { cull: Cull::Back, ..states }, vertices.vertex_count());
            }
        }
        Ok(())
    }
}
