//! A model with colours.

use super::{Matrix, Voxel};

/// Each voxel has a tone. Tone 0 is no colour, and tone n is `palette[n - 1]`.
#[derive(Clone, Debug)]
pub struct Sculpture {
    pub matrix: Matrix,
    pub palette: Vec<[u8; 3]>,
    /// One for every voxel of the cube, or none while all are 0.
    tones: Vec<u8>,
}

impl From<Matrix> for Sculpture {
    fn from(matrix: Matrix) -> Self {
        Self { matrix, palette: Vec::new(), tones: Vec::new() }
    }
}

impl Sculpture {
    pub fn tone(&self, voxel: Voxel) -> u8 {
        self.tones.get(self.index(voxel)).copied().unwrap_or(0)
    }

    pub fn colour(&self, tone: u8) -> Option<[u8; 3]> {
        self.palette.get(usize::from(tone.checked_sub(1)?)).copied()
    }

    pub fn has_tones(&self) -> bool {
        !self.tones.is_empty()
    }

    pub fn fill(&mut self, voxel: Voxel, tone: u8) {
        self.matrix.set(voxel, true);
        if tone != 0 && self.tones.is_empty() {
            self.tones = vec![0; (self.matrix.resolution() as usize).pow(3)];
        }
        let index = self.index(voxel);
        if let Some(slot) = self.tones.get_mut(index) {
            *slot = tone;
        }
    }

    fn index(&self, Voxel { x, y, z }: Voxel) -> usize {
        let side = self.matrix.resolution();
        ((y * side + x) * side + z) as usize
    }
}
