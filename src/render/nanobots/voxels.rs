//! A matrix on the graphics card, in chunks that are meshed again only when they change.

use super::corner;
use super::mesher::{CHUNK, FACES, mesh};
use super::shadows::{Shadows, shadowed_shaders};
use crate::nanobots::{MAX_RESOLUTION, Matrix, Offset, Region, Voxel};
use crate::render::colour::Colour;
use crate::render::gpu::{OVERLAY, SOLID, Shader, TRANSLUCENT, texture};
use crate::render::{Camera, Frame, World};
use std::ops::Range;
use three_d::{CoreError, Cull, InnerSpace, Interpolation, Program, RenderStates, Vec3, VertexBuffer, WriteMask, vec3};

static SHADOWED: [Shader; 2] = shadowed_shaders!("voxel.vert", "voxel.frag");
static UNSHADOWED: Shader = Shader {
    vertex: concat!(include_str!("light.glsl"), include_str!("voxel.vert")),
    fragment: concat!(include_str!("light.glsl"), include_str!("voxel.frag")),
};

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
    /// Those that fall on it.
    pub shadows: Option<&'a Shadows>,
}

impl<'a> Material<'a> {
    /// With no cuts and no shadows.
    pub fn plain(palette: &'a dyn Fn(u8) -> Colour, blend: Blend) -> Self {
        Self { palette, height: None, cuts: vec3(-1.0, -1.0, -1.0), blend, shadows: None }
    }
}

struct Chunk {
    origin: Voxel,
    vertices: Option<VertexBuffer<u32>>,
    /// Where the vertices of each direction end.
    ends: [u32; 6],
    is_stale: bool,
}

impl Chunk {
    /// A range of vertices with every face that is turned to some point between `low` and `high`.
    fn facing(&self, [low, high]: [World; 2]) -> Range<u32> {
        let (min, max) = (corner(self.origin), corner(self.origin + Offset::new(CHUNK, CHUNK, CHUNK)));
        let is_seen = |[normal, ..]: &[Offset; 3]| {
            let axis = (normal.y.abs() + 2 * normal.z.abs()) as usize;
            if normal.x + normal.y + normal.z > 0 { high[axis] > min[axis] } else { low[axis] < max[axis] }
        };
        let start = FACES.iter().position(is_seen).and_then(|first| first.checked_sub(1));
        start.map_or(0, |before| self.ends[before])..FACES.iter().rposition(is_seen).map_or(0, |last| self.ends[last])
    }
}

pub(super) struct VoxelMesh {
    shown: Matrix,
    chunks: Vec<Chunk>,
}

impl VoxelMesh {
    pub fn new(resolution: i32) -> Self {
        let last = CHUNKS_PER_SIDE - 1;
        let places = Region::between(Voxel::ORIGIN, Voxel::new(last, last, last)).voxels();
        let origins = places.map(|at| Voxel::ORIGIN + (at - Voxel::ORIGIN) * CHUNK);
        let chunks = origins.map(|origin| Chunk { origin, vertices: None, ends: [0; 6], is_stale: false });
        Self { shown: Matrix::empty(resolution), chunks: chunks.collect() }
    }

    pub fn shown(&self) -> &Matrix {
        &self.shown
    }

    pub fn vertex_count(&self) -> u32 {
        self.chunks.iter().map(|chunk| chunk.ends[5]).sum()
    }

    /// Takes effect as [`Self::mesh`] catches up. Returns whether anything changes.
    pub fn show(&mut self, matrix: Matrix) -> bool {
        let mut has_changed = false;
        for Region { min, max } in matrix.differences(&self.shown) {
            // A voxel shades its neighbours, which may lie in the next chunk.
            mark_stale(
                &mut self.chunks,
                Region { min: min + Offset::new(-1, -1, -1), max: max + Offset::new(1, 1, 1) },
            );
            has_changed = true;
        }
        self.shown = matrix;
        has_changed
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
            chunk.ends = mesh(&self.shown, chunk.origin, tone, &mut vertices);
            chunk.vertices = (!vertices.is_empty()).then(|| VertexBuffer::new_with_data(frame.context(), &vertices));
            chunk.is_stale = false;
            *budget = budget.saturating_sub(SCAN_COST + vertices.len());
        }
        true
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera, material: &Material) -> Result<(), CoreError> {
        if self.vertex_count() == 0 {
            return Ok(());
        }
        // A depth-only pass first leaves only its nearest surface to blend.
        let (opacity, passes): (f32, &[RenderStates]) = match material.blend {
            Blend::Solid => (1.0, &[RenderStates { blend: three_d::Blend::Disabled, ..SOLID }]),
            Blend::Ghost(opacity) => (opacity, &[RenderStates { write_mask: WriteMask::DEPTH, ..SOLID }, TRANSLUCENT]),
            Blend::XRay(opacity) => (opacity, &[OVERLAY]),
        };
        let colours: Vec<[u8; 4]> = (0..=255).map(|tone| (material.palette)(tone).bytes()).collect();
        // Making a texture unbinds the last one that was used, so this comes before the shadow maps are bound.
        let palette = texture(frame, &colours, [256, 1], Interpolation::Nearest);
        let program = match material.shadows {
            Some(shadows) => shadows.program(frame, &SHADOWED)?,
            None => frame.program(&UNSHADOWED)?,
        };
        program.use_texture("palette", &palette);
        program.use_uniform("toClip", camera.clip_matrix(vec3(0.0, 0.0, 0.0)));
        program.use_uniform("height", material.height.unwrap_or(0) as f32);
        program.use_uniform("cuts", material.cuts);
        program.use_uniform("opacity", opacity);
        // The bias puts a translucent face behind a solid one in the same place.
        program.use_uniform("depthBias", if material.blend == Blend::Solid { 0.0f32 } else { 4e-6 });
        for &states in passes {
            self.draw_faces(&program, [camera.eye(); 2], |vertices| {
                frame.draw_instances(
                    &program,
                    RenderStates { cull: Cull::Back, ..states },
                    frame.viewport,
                    vertices,
                    1,
                );
            });
        }
        Ok(())
    }

    /// Binds each chunk, nearest first, and has `draw` draw the faces that are turned to a point of the box `eyes`.
    pub fn draw_faces(&self, program: &Program, eyes: [World; 2], draw: impl Fn(Range<u32>)) {
        let meshes = self.chunks.iter().filter_map(|chunk| Some((chunk, chunk.vertices.as_ref()?)));
        let mut nearest_first: Vec<_> = meshes.collect();
        nearest_first.sort_by_cached_key(|(chunk, _)| (corner(chunk.origin) - eyes[0]).magnitude2() as i64);
        for (chunk, vertices) in nearest_first {
            let range = chunk.facing(eyes);
            if !range.is_empty() {
                program.use_uniform("origin", corner(chunk.origin).map(|part| part as f32));
                program.use_vertex_attribute("vertex", vertices);
                draw(range);
            }
        }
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
