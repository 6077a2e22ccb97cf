//! Cuts a model into shards: sectors of equal volume around an axis. Worms gives one to each bot.

use super::grid::Grid;
use crate::nanobots::geometry::FACES;
use crate::nanobots::{Matrix, Voxel};
use serde::Deserialize;

/// Candidate axes are scored on a coarse copy with at most about this many voxels.
const TRIAL_VOXELS: u64 = 12_000;
/// The most sectors that an axis is scored with. Narrower ones are mostly cut off from the floor whatever the axis.
const TRIAL_SECTORS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sharding {
    Vertical,
    /// The axis leans and the cuts rotate, so that as much as possible of each shard is grounded by itself.
    #[default]
    Angled,
}

/// A line through the middle of the voxel at `centre`, whose coordinates may be fractional.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShardAxis {
    pub centre: [f32; 3],
    /// How far it goes along x and z for each layer up.
    pub lean: [f32; 2],
    /// The angle of the first cut, in quarter turns.
    pub turn: f32,
}

pub struct Shards {
    pub axis: ShardAxis,
    /// The shard of each voxel, in the order of [`Matrix::voxels`].
    pub of_voxels: Vec<u8>,
}

impl Shards {
    /// The shards' volumes differ by at most one voxel.
    pub fn cut(model: &Matrix, count: u8, sharding: Sharding) -> Self {
        let voxels: Vec<Voxel> = model.voxels().collect();
        let mut axis = ShardAxis { centre: centroid(&voxels), ..ShardAxis::default() };
        if sharding == Sharding::Angled && count > 1 && !voxels.is_empty() {
            axis = ShardAxis { centre: axis.centre, ..best_axis(model, usize::from(count).min(TRIAL_SECTORS)) };
        }
        Self { of_voxels: axis.sectors(&voxels, count.into()), axis }
    }
}

impl ShardAxis {
    /// Grows with the angle around the axis, from 0 to 4. Unlike an arctangent it is the same on every platform.
    fn bearing(self, Voxel { x, y, z }: Voxel) -> f32 {
        let height = y as f32 - self.centre[1];
        let east = x as f32 - self.centre[0] - self.lean[0] * height;
        let north = z as f32 - self.centre[2] - self.lean[1] * height;
        let slope = east / (east.abs() + north.abs()).max(f32::EPSILON);
        (if north < 0.0 { 3.0 + slope } else { 1.0 - slope } + 4.0 - self.turn) % 4.0
    }

    fn sectors(self, voxels: &[Voxel], count: usize) -> Vec<u8> {
        // Non-negative floats sort in the same order as their bits.
        let key = |(index, &voxel): (u64, &Voxel)| u64::from(self.bearing(voxel).to_bits()) << 32 | index;
        let mut order: Vec<u64> = (0..).zip(voxels).map(key).collect();
        order.sort_unstable();
        let mut sectors = vec![0; voxels.len()];
        for (rank, key) in (0u64..).zip(order) {
            sectors[key as u32 as usize] = (rank * count as u64 / voxels.len() as u64) as u8;
        }
        sectors
    }
}

fn centroid(voxels: &[Voxel]) -> [f32; 3] {
    let mean = |axis: usize| voxels.iter().map(|&voxel| f64::from(<[i32; 3]>::from(voxel)[axis])).sum::<f64>();
    [0, 1, 2].map(|axis| (mean(axis) / voxels.len().max(1) as f64) as f32)
}

/// Hill-climbs to the axis whose shards have the most self-grounded voxels. Starts from the better of the vertical and
/// the line from the model's base to its centroid.
fn best_axis(model: &Matrix, count: usize) -> ShardAxis {
    let scale = (1..).find(|scale: &i32| model.count() <= TRIAL_VOXELS * scale.pow(3) as u64).unwrap_or(1);
    let mut coarse = Matrix::empty((model.resolution() - 1) / scale + 1);
    model.voxels().for_each(|Voxel { x, y, z }| coarse.set(Voxel::new(x / scale, y / scale, z / scale), true));
    let voxels: Vec<Voxel> = coarse.voxels().collect();
    let (centre, foot) = (centroid(&voxels), centroid(&voxels[..voxels.partition_point(|voxel| voxel.y == 0)]));
    let mut grid = Grid::new(coarse.resolution(), 0);
    let mut score = |axis: ShardAxis| (self_grounded(&mut grid, &voxels, &axis.sectors(&voxels, count)), axis);
    // A leaning axis makes the bots travel further, so small gains are ignored.
    let margin = voxels.len() / 50;
    let mut best = score(ShardAxis { centre, ..ShardAxis::default() });
    let mut consider = |best: &mut (usize, ShardAxis), axis: ShardAxis| {
        let scored = score(axis);
        *best = if scored.0 > best.0 + margin { scored } else { *best };
    };
    consider(
        &mut best,
        ShardAxis { centre, lean: [0, 2].map(|axis| (centre[axis] - foot[axis]) / centre[1].max(1.0)), turn: 0.0 },
    );
    for stride in [0.2, 0.1, 0.05] {
        for [x, z] in [[stride, 0.0], [-stride, 0.0], [0.0, stride], [0.0, -stride]] {
            let axis = ShardAxis { lean: [best.1.lean[0] + x, best.1.lean[1] + z], ..best.1 };
            consider(&mut best, axis);
        }
    }
    for turn in [0.25, 0.5, 0.75, 1.0] {
        let axis = ShardAxis { turn, ..best.1 };
        consider(&mut best, axis);
    }
    best.1
}

/// Counts the voxels that reach the floor without leaving their shard. `grid` is scratch, all zero before and after.
fn self_grounded(grid: &mut Grid<u8>, voxels: &[Voxel], shards: &[u8]) -> usize {
    voxels.iter().zip(shards).for_each(|(&voxel, shard)| grid[voxel] = shard + 1);
    let floor = voxels.iter().take_while(|voxel| voxel.y == 0);
    let mut stack: Vec<(Voxel, u8)> = floor.map(|&voxel| (voxel, std::mem::take(&mut grid[voxel]))).collect();
    let mut count = 0;
    while let Some((voxel, shard)) = stack.pop() {
        count += 1;
        for next in FACES.map(|face| voxel + face) {
            if grid[next] == shard {
                grid[next] = 0;
                stack.push((next, shard));
            }
        }
    }
    voxels.iter().for_each(|&voxel| grid[voxel] = 0);
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nanobots::{floating_part, gallery};

    fn standing_share(model: &Matrix, shards: &Shards, count: u8) -> f64 {
        let standing = (0..count).map(|shard| {
            let mut part = Matrix::empty(model.resolution());
            model.voxels().zip(&shards.of_voxels).for_each(|(voxel, &own)| part.set(voxel, own == shard));
            part.count() - floating_part(&part).count()
        });
        standing.sum::<u64>() as f64 / model.count() as f64
    }

    #[test]
    fn volumes_are_equal() {
        let model = gallery::find("knot").expect("it is in the gallery").generate();
        for (count, sharding) in [(1, Sharding::Angled), (7, Sharding::Vertical), (40, Sharding::Angled)] {
            let shards = Shards::cut(&model, count, sharding).of_voxels;
            for shard in 0..count {
                let volume = shards.iter().filter(|&&own| own == shard).count();
                assert!(volume.abs_diff(shards.len() / usize::from(count)) <= 1);
            }
        }
    }

    #[test]
    fn leaning_lets_the_shards_of_a_tilted_umbrella_stand() {
        let model = gallery::find("umbrella").expect("it is in the gallery").generate();
        let [upright, leaning] =
            [Sharding::Vertical, Sharding::Angled].map(|sharding| Shards::cut(&model, 4, sharding));
        assert_eq!(upright.axis.lean, [0.0; 2]);
        assert!(standing_share(&model, &upright, 4) < 0.6);
        assert!(standing_share(&model, &leaning, 4) > 0.9);
    }
}
