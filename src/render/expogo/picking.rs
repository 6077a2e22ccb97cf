//! What lies under the pointer, and where the arrow keys lead.

use super::markers::TARGET;
use super::painter::spot;
use super::world_point;
use crate::expogo::{Attempt, Direction, Point};
use crate::render::{Camera, Pixel};
use three_d::{InnerSpace, vec3};

/// A finger may miss by this much.
const LEAST_REACH_PIXELS: f64 = 22.0;

pub fn cell_at(camera: &Camera, pixel: Pixel) -> Option<Point> {
    camera.ground_at(pixel).map(|ground| Point::new(ground.x.round() as i64, ground.z.round() as i64))
}

pub fn project(camera: &Camera, x: f64, y: f64) -> Option<Pixel> {
    camera.project(vec3(x, 0.0, y))
}

/// How many pixels `pixel` is from `cell`, if that is close enough to count as a tap on it.
fn miss(camera: &Camera, cell: &Point, pixel: Pixel) -> Option<f64> {
    let spot = spot(camera, 1.0, world_point(cell)?)?;
    let reach = (0.6 / spot.pixel).max(TARGET * spot.scale).max(LEAST_REACH_PIXELS);
    Some((spot.at - pixel).magnitude()).filter(|&miss| miss < reach)
}

/// The reader's next jump that lands nearest to `pixel`, unless the jumper's own cell is nearer still.
pub fn next_jump_at(camera: &Camera, attempt: &Attempt, pixel: Pixel) -> Option<Direction> {
    let landings = attempt.next_jumps().into_iter().map(|jump| (Some(jump.direction), attempt.landing(jump.direction)));
    let misses = landings.chain([(None, attempt.position())]);
    let misses = misses.filter_map(|(direction, cell)| Some((direction, miss(camera, &cell, pixel)?)));
    misses.min_by(|a, b| a.1.total_cmp(&b.1))?.0
}

/// Whether a press at `pixel` takes hold of the target. During an attempt, a nearer landing comes first.
pub fn is_on_target(camera: &Camera, target: &Point, attempt: Option<&Attempt>, pixel: Pixel) -> bool {
    let landing = attempt.and_then(|attempt| Some(attempt.landing(next_jump_at(camera, attempt, pixel)?)));
    let rival = landing.and_then(|landing| miss(camera, &landing, pixel));
    miss(camera, target, pixel).is_some_and(|miss| miss <= rival.unwrap_or(f64::MAX))
}

/// The compass direction nearest to a screen direction, given as quarter turns clockwise from up.
pub fn direction_on_screen(camera: &Camera, quarter_turns: u8) -> Direction {
    let turned = (camera.destination().yaw / std::f64::consts::FRAC_PI_2).round() + f64::from(quarter_turns);
    Direction::ALL[turned.rem_euclid(4.0) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::camera::Pose;
    use crate::render::expogo::camera;
    use three_d::vec2;

    #[test]
    fn a_click_takes_the_nearest_landing_however_close_together_they_are() {
        let target = Point::new(2, 1);
        let attempt = Attempt::new(target.clone());
        for (distance, yaw) in [(12.0, 0.5), (90.0, 0.5), (90.0, 2.0), (300.0, -1.0)] {
            let camera = camera().at(Pose { centre: vec3(0.0, 0.0, 0.0), distance, yaw, pitch: 0.7 });
            let at = |x, y| project(&camera, x, y).unwrap();
            for (direction, (x, y)) in Direction::ALL.into_iter().zip([(0., 1.), (1., 0.), (0., -1.), (-1., 0.)]) {
                for part in [0.7, 1.0, 1.3] {
                    assert_eq!(next_jump_at(&camera, &attempt, at(x * part, y * part)), Some(direction), "{distance}");
                }
                assert!(!is_on_target(&camera, &target, Some(&attempt), at(x, y)));
            }
            assert!(is_on_target(&camera, &target, Some(&attempt), at(2.0, 1.0)));
            assert_eq!(next_jump_at(&camera, &attempt, at(0.0, 0.0)), None);
            assert_eq!(next_jump_at(&camera, &attempt, vec2(5.0, 5.0)), None);
        }
    }
}
