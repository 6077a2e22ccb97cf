use crate::nanobots::{Matrix, Voxel};
use crate::render::World;

/// The first Full voxel along a ray, found by stepping from face to face.
pub(super) fn first_hit(matrix: &Matrix, eye: World, ray: World) -> Option<Voxel> {
    let side = f64::from(matrix.resolution());
    let crossings = |axis: usize| [-eye[axis] / ray[axis], (side - eye[axis]) / ray[axis]];
    let entry = (0..3).map(crossings).map(|[a, b]| a.min(b)).fold(0.0, f64::max);
    let mut cell = (eye + ray * (entry + 1e-9)).map(f64::floor);
    loop {
        let voxel =
            Some(Voxel::new(cell.x as i32, cell.y as i32, cell.z as i32)).filter(|&voxel| matrix.contains(voxel))?;
        if matrix.is_full(voxel) {
            return Some(voxel);
        }
        let exit = |axis: usize| ((cell[axis] + f64::from(ray[axis] > 0.0) - eye[axis]) / ray[axis]).abs();
        let axis = (0..3).filter(|&axis| ray[axis] != 0.0).min_by(|&a, &b| exit(a).total_cmp(&exit(b)))?;
        cell[axis] += ray[axis].signum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_creeping_along_the_ray() {
        let matrix = Matrix::from_fn(9, |Voxel { x, y, z }| (x * 5 + y * 3 + z * 7) % 11 == 0);
        for turn in 0..300 {
            let wobble = |rate: f64| (f64::from(turn) * rate).sin();
            let eye = World::new(4.3 + 12.0 * wobble(1.1), 4.4 + 12.0 * wobble(2.3), 4.6 + 12.0 * wobble(3.7));
            let ray = World::new(4.5 + 6.0 * wobble(0.7), 4.5 + 6.0 * wobble(1.9), 4.5) - eye;
            let cells = (0..400_000).map(|step| (eye + ray * (f64::from(step) * 1e-4)).map(|part| part.floor() as i32));
            let expected =
                cells.map(|at| Voxel::new(at.x, at.y, at.z)).find(|&at| matrix.contains(at) && matrix.is_full(at));
            assert_eq!(first_hit(&matrix, eye, ray), expected, "ray {turn}");
        }
    }
}
