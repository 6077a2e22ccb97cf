//! The Full voxels, with the shadows that they cast on themselves and on the floor.

use super::shadows::Shadows;
use super::voxels::VoxelMesh;
use crate::nanobots::Matrix;
use crate::render::Frame;
use three_d::CoreError;

pub(super) struct Solid {
    pub mesh: VoxelMesh,
    pub shadows: Shadows,
    /// Of the renderer that it was made for.
    pub generation: u32,
    /// Whether the shadows are another mesh's.
    has_stand_in: bool,
}

impl Solid {
    pub fn new(frame: &Frame, resolution: i32) -> Self {
        let (mesh, shadows) = (VoxelMesh::new(resolution), Shadows::new(frame, resolution));
        Self { mesh, shadows, generation: frame.generation(), has_stand_in: false }
    }

    pub fn show(&mut self, matrix: Matrix) {
        let has_only_grown = matrix.includes(self.mesh.shown());
        if self.mesh.show(matrix) {
            self.shadows.invalidate(has_only_grown);
        }
    }

    /// Call once the meshes are complete. A `stand_in` casts the shadows instead.
    pub fn cast_shadows(&mut self, frame: &mut Frame, stand_in: Option<&VoxelMesh>) -> Result<(), CoreError> {
        if std::mem::replace(&mut self.has_stand_in, stand_in.is_some()) != stand_in.is_some() {
            self.shadows.invalidate(false);
        }
        self.shadows.update(frame, stand_in.unwrap_or(&self.mesh))
    }
}
