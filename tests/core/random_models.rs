//! Seeded well-formed models that are hard to plan: noise, nested hollows, hanging parts and thin wires.

use cubelab::nanobots::{Matrix, Offset, Region, Voxel, floating_part};
use rand_pcg::{Pcg32, rand_core::Rng};

struct ModelBuilder {
    rng: Pcg32,
    model: Matrix,
    /// The voxels that a well-formed model may use.
    bounds: Region,
}

/// The seed selects the kind of model. Every fortieth is empty.
pub fn random_model(resolution: i32, seed: u64) -> Matrix {
    let bounds = Region::between(Voxel::new(1, 0, 1), Voxel::new(resolution - 2, resolution - 2, resolution - 2));
    let mut builder = ModelBuilder { rng: Pcg32::new(seed, 7), model: Matrix::empty(resolution), bounds };
    match seed % 8 {
        _ if seed.is_multiple_of(40) => {}
        0 => builder.noise(bounds, 95),
        1 => builder.noise(bounds, 42),
        2 => builder.noise(bounds, 72),
        3 => builder.nested_shells(),
        4 => builder.hanging_spiral(),
        5 => (0..4).for_each(|_| builder.room()),
        6 => (0..5).for_each(|_| builder.wire()),
        _ => {
            builder.nested_shells();
            builder.hanging_spiral();
            builder.room();
            builder.wire();
        }
    }
    builder.model.without(&floating_part(&builder.model))
}

impl ModelBuilder {
    fn below(&mut self, limit: i32) -> i32 {
        (self.rng.next_u32() % limit as u32) as i32
    }

    fn anywhere(&mut self) -> Voxel {
        let max = self.bounds.max;
        Voxel::new(1 + self.below(max.x), self.below(max.y + 1), 1 + self.below(max.z))
    }

    fn noise(&mut self, region: Region, percent: i32) {
        for voxel in region.voxels() {
            let is_full = self.below(100) < percent;
            self.model.set(voxel, is_full);
        }
    }

    fn line(&mut self, from: Voxel, to: Voxel) {
        self.model.set_all(Region::between(from, to), true);
    }

    /// Adds a box with walls one voxel thick. Returns its inside, if it is large enough to have one.
    fn shell(&mut self, region: Region) -> Option<Region> {
        self.model.set_all(region, true);
        let inside = Region { min: region.min + Offset::new(1, 1, 1), max: region.max + Offset::new(-1, -1, -1) };
        inside.overlap(inside).inspect(|&inside| self.model.set_all(inside, false))
    }

    fn room(&mut self) {
        let region = Region::between(self.anywhere(), self.anywhere());
        self.shell(region);
        self.line(region.min, Voxel { y: 0, ..region.min });
    }

    /// Each shell hangs by one voxel from the roof of the one around it.
    fn nested_shells(&mut self) {
        let mut region = self.bounds;
        while let Some(inside) = self.shell(region) {
            let inner = Region { min: inside.min + Offset::new(1, 1, 1), max: inside.max + Offset::new(-1, -1, -1) };
            let Some(inner) = inner.overlap(inner) else { break };
            let x = inner.min.x + self.below(inner.max.x - inner.min.x + 1);
            self.model.set(Voxel { x, y: inside.max.y, z: inner.max.z }, true);
            region = inner;
        }
    }

    /// Winds down from the top of a mast, and never reaches the floor.
    fn hanging_spiral(&mut self) {
        let top = Voxel { y: self.bounds.max.y, ..self.bounds.min };
        self.line(self.bounds.min, top);
        let (low, high, drop) = (3.min(self.bounds.max.x), self.bounds.max.x, 1 + self.below(2));
        let mut at = Voxel { x: high, ..top };
        self.line(top, at);
        for [x, z] in [[high, high], [low, high], [low, low], [high, low]].into_iter().cycle() {
            let turn = Voxel { x, z, ..at };
            self.line(at, turn);
            if at.y <= drop {
                break;
            }
            at = Voxel { y: at.y - drop, ..turn };
            self.line(turn, at);
        }
    }

    fn wire(&mut self) {
        let mut at = Voxel { y: 0, ..self.anywhere() };
        for _ in 0..12 {
            let aim = self.anywhere();
            let next =
                [Voxel { x: aim.x, ..at }, Voxel { y: aim.y, ..at }, Voxel { z: aim.z, ..at }][self.below(3) as usize];
            self.line(at, next);
            at = next;
        }
    }
}
