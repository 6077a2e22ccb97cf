//! Well-formed models unlike the contest's, each of which is the worst case for some part of a planner.

use cubelab::nanobots::{Matrix, Region, Voxel, floating_part};
use rand_pcg::{Pcg32, rand_core::Rng};

#[derive(Clone, Copy, Debug)]
pub enum Hard {
    /// Each voxel is there or not at random.
    Noise,
    Cube,
    /// A cube without its centre voxel.
    Pitted,
    /// A cube in which every eighth voxel is a hollow.
    Hollows,
    /// One voxel, as far from the origin as the floor goes.
    Corner,
    /// One thread that winds over every second layer.
    Snake,
    /// One thread that climbs round the sides.
    Spiral,
}

impl Hard {
    pub fn model(self, resolution: i32) -> Matrix {
        let last = resolution - 2;
        let allowed = Region::between(Voxel::new(1, 0, 1), Voxel::new(last, last, last));
        let solid = |is_full: &mut dyn FnMut(Voxel) -> bool| {
            Matrix::from_fn(resolution, |voxel| allowed.contains(voxel) && is_full(voxel))
        };
        let mut rng = Pcg32::new(1, 1);
        let model = match self {
            Self::Noise => solid(&mut |_| rng.next_u32().is_multiple_of(2)),
            Self::Cube => solid(&mut |_| true),
            Self::Pitted => solid(&mut |voxel| voxel != [resolution / 2; 3].into()),
            Self::Hollows => {
                solid(&mut |Voxel { x, y, z }| [x, y + 1, z].map(|part| part % 2) != [0; 3] || x.max(y).max(z) == last)
            }
            Self::Corner => solid(&mut |voxel| voxel == Voxel::new(last, 0, last)),
            Self::Snake => thread(resolution, snake(last)),
            Self::Spiral => thread(resolution, spiral(last)),
        };
        model.without(&floating_part(&model))
    }
}

/// Straight lines from each bend to the next.
fn thread(resolution: i32, bends: Vec<Voxel>) -> Matrix {
    let mut model = Matrix::empty(resolution);
    bends.windows(2).for_each(|pair| model.set_all(Region::between(pair[0], pair[1]), true));
    model
}

fn snake(last: i32) -> Vec<Voxel> {
    let row = |x: i32| if x % 4 == 1 { [(x, 1), (x, last)] } else { [(x, last), (x, 1)] };
    let mut layer: Vec<(i32, i32)> = (1..=last).step_by(2).flat_map(row).collect();
    let mut bends = Vec::new();
    for y in (0..last).step_by(2) {
        bends.extend(layer.iter().map(|&(x, z)| Voxel::new(x, y, z)));
        layer.reverse();
    }
    bends
}

fn spiral(last: i32) -> Vec<Voxel> {
    let corner = |turn: i32, y: i32| {
        let (x, z) = [(1, 1), (last, 1), (last, last), (1, last)][turn as usize % 4];
        Voxel::new(x, y, z)
    };
    (0..last / 2).flat_map(|turn| [corner(turn, 2 * turn), corner(turn + 1, 2 * turn)]).collect()
}
