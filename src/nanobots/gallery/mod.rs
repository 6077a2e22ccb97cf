//! Models generated from formulas.
//!
//! A formula gives the material, if any, at a point whose x and z run from -1 to 1 across the floor, and whose y
//! runs from 0 to 2, so the same shape can be sampled at any resolution. Its second argument, `grain`, is the side
//! of a voxel, so that it can keep thin parts in one piece.

mod lessons;
mod materials;
mod showpieces;

use super::flood::floating_part;
use super::{Matrix, Model, Voxel};
use materials::Material;

type Formula = fn([f32; 3], f32) -> Option<Material>;

pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    /// The default.
    pub resolution: i32,
    formula: Formula,
}

pub static ENTRIES: [Entry; 15] = [
    entry("pagoda", "Pagoda", 45, showpieces::pagoda),
    entry("rook", "Rook", 40, showpieces::rook),
    entry("knot", "Trefoil knot", 48, showpieces::knot),
    entry("sponge", "Menger sponge", 29, showpieces::sponge),
    entry("staircase", "Spiral staircase", 36, showpieces::staircase),
    entry("temple", "Round temple", 72, showpieces::temple),
    entry("lighthouse", "Lighthouse", 81, showpieces::lighthouse),
    entry("gyroid", "Gyroid", 64, showpieces::gyroid),
    entry("willow", "Weeping willow", 81, showpieces::willow),
    entry("arch", "Arch", 16, lessons::arch),
    entry("umbrella", "Tilted umbrella", 27, lessons::umbrella),
    entry("chandelier", "Chandelier", 25, lessons::chandelier),
    entry("box", "Sealed box", 14, lessons::sealed_box),
    entry("shells", "Nested shells", 27, lessons::shells),
    entry("rooms", "Two rooms", 21, lessons::rooms),
];

const fn entry(name: &'static str, title: &'static str, resolution: i32, formula: Formula) -> Entry {
    Entry { name, title, resolution, formula }
}

pub fn find(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name.trim()))
}

impl Entry {
    pub fn generate(&self) -> Matrix {
        self.generate_at(self.resolution)
    }

    /// Samples the shape inside the margins and drops any fragment that is not grounded.
    ///
    /// # Panics
    /// If `resolution` is not one that a [`Matrix`] can have.
    pub fn generate_at(&self, resolution: i32) -> Matrix {
        let sampled = Matrix::from_fn(resolution, |voxel| self.material(voxel, resolution).is_some());
        sampled.without(&floating_part(&sampled))
    }

    /// The shape of [`Self::generate_at`] in its own colours.
    pub fn model_at(&self, resolution: i32) -> Model {
        let mut model = Model::from(Matrix::empty(resolution));
        for voxel in self.generate_at(resolution).voxels() {
            let [_, colour @ ..] = self.material(voxel, resolution).unwrap_or_default().to_be_bytes();
            let index = model.palette.iter().position(|&known| known == colour).unwrap_or_else(|| {
                model.palette.push(colour);
                model.palette.len() - 1
            });
            model.fill(voxel, index as u8 + 1);
        }
        model
    }

    fn material(&self, Voxel { x, y, z }: Voxel, resolution: i32) -> Option<Material> {
        let room = resolution - 2;
        let scale = |index: i32| (2 * index + 1) as f32 / room as f32;
        let has_room = [x - 1, y, z - 1].iter().all(|index| (0..room).contains(index));
        has_room.then(|| (self.formula)([scale(x - 1) - 1.0, scale(y), scale(z - 1) - 1.0], 2.0 / room as f32))?
    }
}

fn length<const N: usize>(parts: [f32; N]) -> f32 {
    parts.iter().map(|part| part * part).sum::<f32>().sqrt()
}

/// How far `value` is from the nearest multiple of `period`, with its sign.
fn wrap(value: f32, period: f32) -> f32 {
    value - (value / period).round() * period
}
