use super::extent;
use crate::nanobots::{Matrix, Offset, Region, Voxel};
use crate::render::{Camera, World};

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

/// The cell in which a ray crosses the height `level`. It may be just outside the cube.
pub(super) fn on_level(eye: World, ray: World, level: f64) -> Option<Voxel> {
    let depth = (level - eye.y) / ray.y;
    let at = (eye + ray * depth).map(|part| part.floor().clamp(-1.0, 255.0) as i32);
    (depth > 0.0).then_some(Voxel::new(at.x, level as i32, at.z))
}

/// The outward normal of the face by which a ray enters `voxel`.
pub(super) fn entry_face(voxel: Voxel, eye: World, ray: World) -> Offset {
    let [min, max] = extent(Region::at(voxel));
    let entry = |axis: usize| ((min[axis] - eye[axis]) / ray[axis]).min((max[axis] - eye[axis]) / ray[axis]);
    let axis = (0..3).max_by(|&a, &b| entry(a).total_cmp(&entry(b))).unwrap_or(1);
    let [x, y, z] = [0, 1, 2].map(|other| if other == axis { -ray[axis].signum() as i32 } else { 0 });
    Offset::new(x, y, z)
}

/// The unit steps along the floor that are nearest to rightwards and to away, as the camera sees them.
pub fn floor_axes(camera: &Camera) -> [Offset; 2] {
    let World { x, z, .. } = camera.axes()[0];
    let right =
        if x.abs() > z.abs() { Offset::new(x.signum() as i32, 0, 0) } else { Offset::new(0, 0, z.signum() as i32) };
    [right, Offset::new(-right.z, 0, right.x)]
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
