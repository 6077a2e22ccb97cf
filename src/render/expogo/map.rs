//! Colours the cells around the camera by their shortest paths.

use crate::expogo::{Direction, path_summary};
use crate::render::colour::Colour;
use crate::render::gpu::texture;
use crate::render::{Camera, Frame};
use serde::Deserialize;
use three_d::{Interpolation, Texture2D, Vec3, vec3};

/// Samples along each side.
const SIDE: i64 = 1024;
/// The sampled square moves this many samples at a time, so that most frames can reuse the texture.
const SNAP: i64 = 64;
const BY_JUMPS: [u32; 8] = [0xf2c14e, 0xf08a5d, 0xe5639b, 0xa873e8, 0x5f8df2, 0x36bfd0, 0x4cc78a, 0xb5d156];
const BY_DIRECTION: [u32; 4] = [0x5f8df2, 0xf2c14e, 0xe5639b, 0x36c5b0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MapKind {
    Jumps,
    First,
    Last,
}

impl MapKind {
    /// The group that a cell is coloured by, from 1; 0 if it has no path.
    fn class(self, x: i64, y: i64) -> u8 {
        path_summary(x, y).map_or(0, |path| match self {
            Self::Jumps => path.jumps as u8,
            Self::First => path.first as u8 + 1,
            Self::Last => path.last as u8 + 1,
        })
    }

    fn colour(self, class: u8) -> Colour {
        let colours: &[u32] = if self == Self::Jumps { &BY_JUMPS } else { &BY_DIRECTION };
        Colour::hex(colours[(usize::from(class) + colours.len() - 1) % colours.len()])
    }

    /// The names and CSS colours of the classes around the camera.
    pub fn legend(self, camera: &Camera) -> Vec<(String, String)> {
        let entry = |name: String, class| (name, self.colour(class).css());
        if self != Self::Jumps {
            return Direction::ALL.map(|direction| entry(direction.name().to_owned(), direction as u8 + 1)).to_vec();
        }
        let pose = camera.pose();
        let most = self.class((pose.centre.x.abs() + pose.centre.z.abs() + pose.distance * 1.5) as i64 | 1, 0);
        (most.saturating_sub(BY_JUMPS.len() as u8) + 1..=most).map(|jumps| entry(jumps.to_string(), jumps)).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Extent {
    kind: MapKind,
    /// The first sample's cell.
    corner: [i64; 2],
    /// Cells from one sample to the next.
    stride: i64,
    generation: u32,
}

/// The colours of a square of cells around the camera, on the GPU.
pub(super) struct MapTexture {
    extent: Extent,
    pub colours: Texture2D,
}

impl MapTexture {
    /// Reuses `old` if it has the same samples.
    pub fn covering(frame: &Frame, camera: &Camera, kind: MapKind, old: Option<Self>) -> Self {
        let pose = camera.pose();
        let stride = (((pose.distance * 4.0) as i64 / SIDE) as u64 + 1).next_power_of_two() as i64;
        let snap = |centre: f64| (centre as i64 / (SNAP * stride) * SNAP - SIDE / 2) * stride;
        let corner = [snap(pose.centre.x), snap(pose.centre.z)];
        let extent = Extent { kind, corner, stride, generation: frame.generation() };
        old.filter(|old| old.extent == extent).unwrap_or_else(|| Self::sample(frame, extent))
    }

    fn sample(frame: &Frame, extent: Extent) -> Self {
        let Extent { kind, corner: [left, bottom], stride, .. } = extent;
        let palette: Vec<[u8; 4]> = (0..=64).map(|class| kind.colour(class).bytes()).collect();
        let mut colours = vec![[0; 4]; (SIDE * SIDE) as usize];
        for (row, line) in (0..SIDE).rev().zip(colours.chunks_mut(SIDE as usize)) {
            for (column, colour) in (0..).zip(line) {
                // An unreachable cell is sampled at a neighbour; the shader leaves it blank. First jumps repeat
                // every four cells, so on a distant map the samples cycle through the neighbours, to show the true mix.
                let (x, y) = (left + column * stride, bottom + row * stride);
                let turn = if kind == MapKind::First { (column + 2 * row) % 4 } else { 0 };
                let (dx, dy) =
                    if (x + y) & 1 == 1 { (0, 0) } else { [(1, 0), (0, 1), (-1, 0), (0, -1)][turn as usize] };
                *colour = palette[usize::from(kind.class(x + dx, y + dy))];
            }
        }
        Self { extent, colours: texture(frame, &colours, [SIDE as u32; 2], Interpolation::Linear) }
    }

    /// The camera's centre in texture coordinates, and then its distance in widths of the texture.
    pub fn placement(&self, camera: &Camera) -> Vec3 {
        let (pose, Extent { corner, stride, .. }) = (camera.pose(), self.extent);
        let offset =
            vec3(pose.centre.x - corner[0] as f64 + 0.5, pose.centre.z - corner[1] as f64 + 0.5, pose.distance);
        offset.map(|part| (part / (SIDE * stride) as f64) as f32)
    }
}
