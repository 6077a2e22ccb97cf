//! Matter that is arriving or leaving: a voxel pops, a region sweeps out, and what is new glows and settles.

use super::extent;
use crate::nanobots::{Bot, Command, Edit, RECENT_STEPS, Region, Replay, Voxel};
use crate::render::colour::Colour;
use crate::render::gpu::{SOLID, TRANSLUCENT};
use crate::render::shape_batch::ShapeBatch;
use crate::render::{Camera, Frame, World, ease_in_out};
use three_d::{CoreError, VectorSpace, vec3};

const GLOW: Colour = Colour::hex(0xffe9a8);
const DISSOLVING: Colour = Colour::hex(0xff7a45);
const GLOW_SECONDS: f64 = 0.4;
/// At more steps a second than this, a step has too few frames to be animated.
const MAX_ANIMATED_PACE: f64 = 30.0;

/// What a step fills and voids, within `visible`. A group's region is listed once.
fn edits(step: impl Iterator<Item = (Bot, Option<Command>)>, visible: Region) -> impl Iterator<Item = (Edit, Region)> {
    step.filter_map(move |(bot, command)| {
        let (Command::Single(_, near) | Command::Group { near, .. }) = command? else { return None };
        let (edit, region) = command?.work(bot.position).filter(|(_, region)| region.min == bot.position + near)?;
        Some((edit, region.overlap(visible)?))
    })
}

/// The box that a region has grown to, `phase` of the way through its step, and the axis that it grows along.
fn grown(region: Region, phase: f64) -> ([World; 2], Option<usize>) {
    let [min, mut max] = extent(region);
    if region.min == region.max {
        // It overshoots, and comes back to its size.
        let size = 1.0 + 4.0 * (phase - 1.0).powi(3) + 3.0 * (phase - 1.0).powi(2);
        return ([min.lerp(max, 0.5 - size / 2.0), min.lerp(max, 0.5 + size / 2.0)], None);
    }
    let axis = [0, 2, 1].into_iter().max_by_key(|&axis| (max[axis] - min[axis]) as i32).unwrap_or(1);
    max[axis] = min.lerp(max, ease_in_out(phase))[axis];
    ([min, max], Some(axis))
}

pub(super) struct EditsPainter<'a> {
    pub replay: &'a Replay,
    pub camera: &'a Camera,
    pub visible: Region,
    /// From 0 to 1 through the next step.
    pub phase: f64,
    /// Steps a second, or 0 unless it is playing forwards.
    pub pace: f64,
    /// The colour that a voxel has once it is filled.
    pub colour_of: &'a dyn Fn(Voxel) -> Colour,
}

impl EditsPainter<'_> {
    pub fn draw(&self, frame: &mut Frame) -> Result<(), CoreError> {
        let [mut solid, mut glow] = [(); 2].map(|()| ShapeBatch::new(frame, self.camera));
        if self.phase > 0.0 && self.pace <= MAX_ANIMATED_PACE {
            for (edit, region) in edits(self.replay.upcoming(), self.visible) {
                self.add_sweep(&mut solid, &mut glow, edit, region);
            }
        }
        let span = (GLOW_SECONDS * self.pace).min(RECENT_STEPS.into());
        for (age, step) in (0..).map(|steps| (f64::from(steps) + self.phase) / span).zip(self.replay.recent_steps()) {
            if !(0.0..1.0).contains(&age) {
                break;
            }
            for (_, region) in edits(step.iter().copied(), self.visible).filter(|(edit, _)| *edit == Edit::Fill) {
                let fresh = (1.0 - age).powi(2);
                add_halo(&mut glow, extent(region), 0.02 + 0.1 * fresh, GLOW.faded(0.4 * fresh));
            }
        }
        solid.draw(frame, SOLID)?;
        glow.draw(frame, TRANSLUCENT)
    }

    fn add_sweep(&self, solid: &mut ShapeBatch, glow: &mut ShapeBatch, edit: Edit, region: Region) {
        let ([min, max], axis) = grown(region, self.phase);
        let light = if edit == Edit::Fill { GLOW } else { DISSOLVING };
        match (edit, axis) {
            (Edit::Void, _) => {}
            (Edit::Fill, None) => solid.block(min, max, (self.colour_of)(region.min)),
            (Edit::Fill, Some(_)) => self.add_faces(solid, [min, max]),
        }
        add_halo(glow, [min, max], 0.03, light.faded(if edit == Edit::Fill { 0.3 } else { 0.55 }));
        if let Some(axis) = axis {
            let mut behind_front = min;
            behind_front[axis] = min[axis].max(max[axis] - 0.3);
            add_halo(glow, [behind_front, max], 0.12, light.faded(0.9));
            let [min, max] = extent(region);
            glow.wire_box(min, max, 1.0, light.shaded(0.85).faded(0.7));
        }
    }

    /// The faces of a box that the camera can see, in their voxels' colours, with a quad for each run of one colour.
    fn add_faces(&self, batch: &mut ShapeBatch, [min, max]: [World; 2]) {
        let eye = self.camera.eye();
        for (axis, across, along) in [(0, 1, 2), (1, 0, 2), (2, 1, 0)] {
            let cells = |axis: usize| (min[axis] as i32..max[axis].ceil() as i32).map(f64::from);
            let (mut from, mut to) = (min, max);
            if eye[axis] > min[axis] {
                from[axis] = max[axis].ceil() - 1.0;
            }
            to[axis] = max[axis].min(from[axis] + 1.0);
            for row in cells(across) {
                (from[across], to[across], from[along]) = (row, max[across].min(row + 1.0), min[along]);
                let colour_at = |mut at: World, cell: f64| {
                    at[along] = cell;
                    (self.colour_of)(Voxel::new(at.x as i32, at.y as i32, at.z as i32))
                };
                for cell in cells(along) {
                    let colour = colour_at(from, cell);
                    to[along] = max[along].min(cell + 1.0);
                    if to[along] == max[along] || colour_at(from, cell + 1.0) != colour {
                        batch.face(from, to, axis, colour);
                        from[along] = to[along];
                    }
                }
            }
        }
    }
}

fn add_halo(batch: &mut ShapeBatch, [min, max]: [World; 2], margin: f64, colour: Colour) {
    let margin = vec3(margin, margin, margin);
    batch.block(min - margin, max + margin, colour);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nanobots::Offset;

    #[test]
    fn a_voxel_overshoots_and_a_region_only_grows_and_both_end_at_their_size() {
        let start = Voxel::new(3, 1, 4);
        for (far, overshoots) in [(Offset::ZERO, true), (Offset::new(0, 7, 0), false), (Offset::new(9, 2, 5), false)] {
            let region = Region::between(start, start + far);
            let volume = |phase| {
                let ([min, max], _) = grown(region, phase);
                (max.x - min.x) * (max.y - min.y) * (max.z - min.z) / f64::from(region.volume())
            };
            let volumes: Vec<f64> = (0..=20).map(|part| volume(f64::from(part) / 20.0)).collect();
            assert_eq!((volumes[0], grown(region, 1.0).0), (0.0, extent(region)));
            assert_eq!(volumes.is_sorted(), !overshoots);
        }
    }

    #[test]
    fn a_group_s_region_is_listed_once_and_only_where_it_is_visible() {
        let region = Region::between(Voxel::new(2, 1, 2), Voxel::new(6, 5, 2));
        let group = region.corners().map(|corner| {
            let near = Offset::new(0, 0, 1);
            let far = (region.min - corner) + (region.max - corner);
            (
                Bot { id: 1, position: corner + near * -1, seeds: 0 },
                Some(Command::Group { edit: Edit::Fill, near, far }),
            )
        });
        let below = |y| Region::between(Voxel::ORIGIN, Voxel::new(9, y, 9));
        let lower_part = Region { max: Voxel::new(6, 3, 2), ..region };
        assert_eq!(edits(group.clone(), below(3)).collect::<Vec<_>>(), [(Edit::Fill, lower_part)]);
        assert_eq!(edits(group, below(0)).count(), 0);
    }
}
