//! A matrix on the graphics card, in chunks that are meshed again only when they change.

use super::corner;
use super::mesher::{CHUNK, mesh};
use crate::nanobots::{MAX_RESOLUTION, Matrix, Offset, Region, Voxel};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, SOLID, Shader, TRANSLUCENT, texture};
use crate::render::{Camera, Frame};
use three_d::{CoreError, Cull, InnerSpace, Interpolation, RenderStates, Vec3, VertexBuffer, WriteMask};

static SHADER: Shader = Shader { vertex: include_str!("voxel.vert"), fragment: include_str!("voxel.frag") };

const CHUNKS_PER_SIDE: i32 = (MAX_RESOLUTION + CHUNK - 1) / CHUNK;
/// Scanning a chunk costs about as much as making this many vertices.
const SCAN_COST: usize = 3000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blend {
    Solid,
    /// Translucent at this opacity, with only the nearest surface drawn.
    Ghost(f32),
    /// Seen through whatever is in front, at this opacity.
    XRay(f32),
}

pub(super) struct Material<'a> {
    /// Gives the colour of each tone.
    pub palette: &'a dyn Fn(u8) -> Colour,
    /// When set, the tone follows the height up to this one.
    pub height: Option<i32>,
    /// Faces on these planes across x, y and z are drawn as caps.
    pub cuts: Vec3,
    pub blend: Blend,
}

struct Chunk {
    origin: Voxel,
    vertices: Option<VertexBuffer<u32>>,
    is_stale: bool,
}

pub(super) struct VoxelMesh {
    shown: Matrix,
    chunks: Vec<Chunk>,
}

impl VoxelMesh {
    pub fn new(resolution: i32) -> Self {
        let last = CHUNKS_PER_SIDE - 1;
        let places = Region::between(Voxel::ORIGIN, Voxel::new(last, last, last)).voxels();
        let chunk =
            |at| Chunk { origin: Voxel::ORIGIN + (at - Voxel::ORIGIN) * CHUNK, vertices: None, is_stale: false };
        Self { shown: Matrix::empty(resolution), chunks: places.map(chunk).collect() }
    }

    pub fn shown(&self) -> &Matrix {
        &self.shown
    }

    /// Takes effect as [`Self::mesh`] catches up.
    pub fn show(&mut self, matrix: Matrix) {
        for Region { min, max } in matrix.differences(&self.shown) {
            // A voxel shades its neighbours, which may lie in the next chunk.
            mark_stale(
                &mut self.chunks,
                Region { min: min + Offset::new(-1, -1, -1), max: max + Offset::new(1, 1, 1) },
            );
        }
        self.shown = matrix;
    }

    /// For when the tones in `region` have changed, though its shape has not.
    pub fn invalidate(&mut self, region: Region) {
        mark_stale(&mut self.chunks, region);
    }

    /// Meshes stale chunks until `budget`, in vertices, runs out. Returns whether all are done.
    pub fn mesh(&mut self, frame: &Frame, tone: &dyn Fn(Voxel) -> u8, budget: &mut usize) -> bool {
        let mut vertices = Vec::new();
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.is_stale) {
            if *budget == 0 {
                return false;
            }
            vertices.clear();
            mesh(&self.shown, chunk.origin, tone, &mut vertices);
            chunk.vertices = (!vertices.is_empty()).then(|| VertexBuffer::new_with_data(frame.context(), &vertices));
            chunk.is_stale = false;
            *budget = budget.saturating_sub(SCAN_COST + vertices.len());
        }
        true
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera, material: &Material) -> Result<(), CoreError> {
        // A depth-only pass first leaves only its nearest surface to blend.
        let (opacity, passes): (f32, &[RenderStates]) = match material.blend {
            Blend::Solid => (1.0, &[SOLID]),
            Blend::Ghost(opacity) => (opacity, &[RenderStates { write_mask: WriteMask::DEPTH, ..SOLID }, TRANSLUCENT]),
            Blend::XRay(opacity) => (opacity, &[OVERLAY]),
        };
        let program = frame.program(&SHADER)?;
        let colours: Vec<[u8; 4]> = (0..=255).map(|tone| (material.palette)(tone).bytes()).collect();
        let palette = texture(frame, &colours, [256, 1], Interpolation::Nearest);
        program.use_texture("palette", &palette);
        program.use_uniform("height", material.height.unwrap_or(0) as f32);
        program.use_uniform("cuts", material.cuts);
        program.use_uniform("opacity", opacity);
        // The bias puts a translucent face behind a solid one in the same place.
        program.use_uniform("depthBias", if material.blend == Blend::Solid { 0.0f32 } else { 4e-6 });

        let meshes = self.chunks.iter().filter_map(|chunk| Some((corner(chunk.origin), chunk.vertices.as_ref()?)));
        let mut nearest_first: Vec<_> = meshes.collect();
        nearest_first.sort_unstable_by_key(|(origin, _)| origin.dot(camera.axes()[2]) as i32);
        for &states in passes {
            for &(origin, vertices) in &nearest_first {
                program.use_uniform("toClip", camera.clip_matrix(origin));
                program.use_uniform("origin", origin.map(|part| part as f32));
                program.use_vertex_attribute("vertex", vertices);
                frame.draw_quads(&program, RenderStates { cull: Cull::Back, ..states }, vertices.vertex_count());
            }
        }
        Ok(())
    }
}

fn mark_stale(chunks: &mut [Chunk], Region { min, max }: Region) {
    for y in min.y / CHUNK..max.y / CHUNK + 1 {
        for x in min.x / CHUNK..max.x / CHUNK + 1 {
            for z in min.z / CHUNK..max.z / CHUNK + 1 {
                chunks[((y * CHUNKS_PER_SIDE + x) * CHUNKS_PER_SIDE + z) as usize].is_stale = true;
            }
        }
    }
}
