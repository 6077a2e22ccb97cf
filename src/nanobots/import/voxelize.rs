//! Turns triangles into voxels.
//!
//! A voxel is Full if its centre is inside the mesh, which rays along the three axes vote on. Where that leaves
//! a part under two voxels thick, every voxel that its surface passes through is added, so that it holds together.

use super::grid::Grid;
use super::mesh::{Mesh, normal};
use super::{Fill, ImportError, ImportSettings, Progress, Sampled, Up, counted, fitting_scale};
use std::array::from_fn;

const DEFAULT_RESOLUTION: i32 = 50;
/// A surface that only grazes a voxel does not pass through it.
const GRAZE: f64 = 1e-4;
/// Corners are snapped to a lattice this much finer than the voxels, so that ray tests are exact.
const FINE: i64 = 1 << 12;
/// In voxel faces: the whole of a sphere at the greatest resolution, 500 times over.
const MAX_AREA: f64 = 1e8;

type Corners = [[f64; 3]; 3];

pub(super) fn sample(
    mesh: &Mesh,
    up: Up,
    settings: &ImportSettings,
    progress: Progress,
) -> Result<Sampled, ImportError> {
    let resolution = settings.resolution.unwrap_or(DEFAULT_RESOLUTION);
    let [one, other] = mesh.bounds.map(|corner| up.turn(corner));
    let (min, extent): ([f64; 3], [f64; 3]) =
        (from_fn(|axis| one[axis].min(other[axis])), from_fn(|axis| (one[axis] - other[axis]).abs()));
    let scale = fitting_scale(extent, resolution);
    let size = extent.map(|length| ((length * scale).round() as i32).max(1));
    // Each axis stretches by under half a voxel, which puts the faces of a box on those of its voxels.
    let place = |corner: [f32; 3]| {
        let corner = up.turn(corner.map(f64::from));
        from_fn(|axis| {
            if extent[axis] > 0.0 { (corner[axis] - min[axis]) / extent[axis] * f64::from(size[axis]) } else { 0.5 }
        })
    };
    let (mut area, mut volume) = (0.0, 0.0);
    for corners in mesh.triangles.iter().map(|corners| corners.map(place)) {
        let normal = normal(corners);
        area += normal.iter().map(|part| part.abs()).sum::<f64>() / 2.0;
        volume += (0..3).map(|axis| normal[axis] * corners[0][axis]).sum::<f64>();
    }
    if area > MAX_AREA {
        return Err(ImportError::TooLarge(
            "the mesh has too much surface for this resolution; choose a lower one".into(),
        ));
    }
    let mut each_triangle = |pass: u8, visit: &mut dyn FnMut(Corners)| {
        for (index, corners) in mesh.triangles.iter().enumerate() {
            if index % 20_000 == 0 {
                progress("Voxelising", (f32::from(pass) + index as f32 / mesh.triangles.len() as f32) / 4.0);
            }
            visit(corners.map(place));
        }
    };

    let mut grid = Grid::new(size, 0);
    each_triangle(0, &mut |corners| mark_surface(&mut grid, corners, volume.signum()));
    let is_open = mesh.open_edges > 0;
    if !(is_open && settings.fill == Fill::Shell) {
        let mut votes = Grid::new(size, 0);
        for axis in 0..3 {
            let mut crossings = Grid::new(size, 0);
            each_triangle(1 + axis as u8, &mut |corners| mark_crossings(&mut crossings, corners, axis));
            vote(&mut votes, &crossings, axis, mesh.is_oriented);
        }
        let solid = Grid::new(size, 0).merged(&votes, |_, votes| u8::from(votes as i8 > 0));
        let near_thick = solid.clone().blended(true, u8::min).blended(false, u8::max).grown();
        let thin = near_thick.merged(&grid, |near_thick, surface| surface & !near_thick);
        grid = grid.merged(&thin.grown(), u8::min).merged(&solid, u8::max);
    }

    let remedy = match settings.fill {
        Fill::Solid => "Gaps were bridged where most directions agree on the inside; a shell keeps just the surface.",
        Fill::Shell => "Its surface is kept as it is.",
    };
    let warning = is_open.then(|| format!("The mesh is open along {}. {remedy}", counted(mesh.open_edges, "edge")));
    let notes = vec![format!("Read {}.", counted(mesh.triangles.len() as u64, "triangle"))];
    Ok(Sampled { grid, resolution, palette: Vec::new(), corner: None, notes, warnings: Vec::from_iter(warning) })
}

/// A triangle after up to four cuts.
#[derive(Clone, Copy)]
struct Polygon {
    corners: [[f64; 3]; 8],
    count: usize,
}

impl Polygon {
    /// The cells along `axis` that it reaches into.
    fn cells(&self, axis: usize) -> std::ops::Range<i32> {
        let along = self.corners[..self.count].iter().map(|corner| corner[axis]);
        let (min, max) = along.fold((f64::MAX, 0.0), |(min, max), at| (at.min(min), at.max(max)));
        (min + GRAZE) as i32..(max - GRAZE) as i32 + 1
    }

    /// The part on the side of `level` that `sign` points to.
    fn cut(&self, axis: usize, level: f64, sign: f64) -> Self {
        let mut part = Self { count: 0, ..*self };
        let mut push = |corner| {
            part.corners[part.count.min(7)] = corner;
            part.count = (part.count + 1).min(8);
        };
        for index in 0..self.count {
            let (from, to) = (self.corners[index], self.corners[if index + 1 < self.count { index + 1 } else { 0 }]);
            let (before, after) = (sign * (from[axis] - level), sign * (to[axis] - level));
            if before >= 0.0 {
                push(from);
            }
            if before * after < 0.0 {
                push(from_fn(|axis| from[axis] + (to[axis] - from[axis]) * before / (before - after)));
            }
        }
        part
    }

    fn for_each_slice(&self, axis: usize, mut visit: impl FnMut(i32, &Self)) {
        let cells = self.cells(axis);
        if cells.len() == 1 {
            return visit(cells.start, self);
        }
        for cell in cells {
            visit(cell, &self.cut(axis, cell.into(), 1.0).cut(axis, (cell + 1).into(), -1.0));
        }
    }
}

/// `outward` is 1 if the triangle's normal points out of the solid, and otherwise -1.
fn mark_surface(grid: &mut Grid<u8>, corners: Corners, outward: f64) {
    let (normal, size) = (normal(corners), grid.size());
    let length = normal.iter().map(|part| part.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let mut polygon = Polygon { corners: [[0.0; 3]; 8], count: 3 };
    for (moved, corner) in polygon.corners.iter_mut().zip(corners) {
        // A face that lies between two voxels belongs to the inner one.
        let inward = |axis: usize| corner[axis] - 4.0 * GRAZE * outward * normal[axis] / length;
        *moved = from_fn(|axis| inward(axis).clamp(2.0 * GRAZE, f64::from(size[axis]) - 2.0 * GRAZE));
    }
    // The longest axis needs no cuts, which is what makes a long sliver cheap.
    let mut axes = [0, 1, 2];
    axes.sort_unstable_by_key(|&axis| polygon.cells(axis).len());
    let ([first, second, last], strides, origin) = (axes, grid.strides(), grid.offset([0; 3]));
    polygon.for_each_slice(first, |a, slab| {
        slab.for_each_slice(second, |b, strip| {
            let start = origin + a as usize * strides[first] + b as usize * strides[second];
            strip.cells(last).for_each(|c| grid.cells[start + c as usize * strides[last]] = 1);
        });
    });
}

/// For each ray along `axis` that the triangle crosses, adds 1 or -1 to the first cell whose centre lies beyond it.
fn mark_crossings(crossings: &mut Grid<u8>, corners: Corners, axis: usize) {
    let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
    // Rays run through the multiples of `FINE`.
    let mut points = corners.map(|corner| {
        let fine = |at: f64| (at * FINE as f64 + 0.5) as i64 - FINE / 2;
        (fine(corner[u]), fine(corner[v]), corner[axis])
    });
    let [a, b, c] = points;
    let area = (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
    if area == 0 {
        return;
    }
    let slope_u = ((b.2 - a.2) * (c.1 - a.1) as f64 - (c.2 - a.2) * (b.1 - a.1) as f64) / area as f64;
    let slope_v = ((c.2 - a.2) * (b.0 - a.0) as f64 - (b.2 - a.2) * (c.0 - a.0) as f64) / area as f64;
    points.sort_unstable_by_key(|point| point.0);
    let [low, middle, high] = points;
    // Every range is half-open, so a ray through a shared edge crosses just one triangle.
    let rounded_up = |over: i64, under: i64| (over + under - 1).div_euclid(under);
    for row in rounded_up(low.0, FINE)..rounded_up(high.0, FINE) {
        let first_ray = |from: (i64, i64, f64), to: (i64, i64, f64)| {
            rounded_up(from.1 * (to.0 - from.0) + (to.1 - from.1) * (row * FINE - from.0), (to.0 - from.0) * FINE)
        };
        let short = if row * FINE < middle.0 { first_ray(low, middle) } else { first_ray(middle, high) };
        let long = first_ray(low, high);
        for column in short.min(long)..short.max(long) {
            let depth = a.2 + slope_u * (row * FINE - a.0) as f64 + slope_v * (column * FINE - a.1) as f64;
            let mut cell = [((depth + 0.5) as i32).clamp(0, crossings.size()[axis]); 3];
            (cell[u], cell[v]) = (row as i32, column as i32);
            crossings[cell] = crossings[cell].wrapping_add_signed(area.signum() as i8);
        }
    }
}

/// Each ray adds 1 to the cells that it finds inside, and -1 to the others. One that passed through a hole adds nothing.
fn vote(votes: &mut Grid<u8>, crossings: &Grid<u8>, axis: usize, is_oriented: bool) {
    let (stride, length) = (crossings.strides()[axis], crossings.size()[axis] as usize);
    // The rays of a slab advance together, which reads memory in order.
    let slab = stride * (length + 2);
    let mut windings = vec![0u8; slab];
    for (votes, crossings) in votes.cells.chunks_mut(slab).zip(crossings.cells.chunks(slab)) {
        for at in stride..slab {
            windings[at] = windings[at - stride].wrapping_add(crossings[at]);
        }
        let totals = windings[slab - stride..].iter().cycle();
        for ((vote, &winding), &total) in votes.iter_mut().zip(&windings).zip(totals) {
            // The nonzero rule unites solids that overlap, but needs consistent winding; otherwise it is even-odd.
            let is_inside = if is_oriented && total == 0 { winding != 0 } else { winding % 2 == 1 };
            *vote = vote.wrapping_add_signed(if total % 2 == 1 {
                0
            } else if is_inside {
                1
            } else {
                -1
            });
        }
    }
}
