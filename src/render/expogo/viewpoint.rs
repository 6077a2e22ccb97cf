//! Where the camera goes by itself.

use super::painter::spot;
use super::plane::Grid;
use super::trail::Hop;
use super::{REACH, Scene, Tracking, jumper, markers, world_point};
use crate::expogo::{Direction, Point};
use crate::render::camera::{Limits, Pose};
use crate::render::{Camera, World};
use three_d::{InnerSpace, vec3};

/// Far enough round that both axes are seen from the side, but not so far that north stops being up.
const HOME: Pose = Pose { centre: vec3(0.0, 0.0, 0.0), distance: 20.0, yaw: 0.6, pitch: 0.72 };
/// The least distance at which a path is framed, which leaves some cells round it to pick.
const NEAREST_PATH: f64 = 12.5;
/// The same where the subject is the next jump.
const NEAREST_JUMP: f64 = 8.0;
/// The camera comes in when it is this many times further off than it need be; or the second, if the reader put it there.
const SLACK: [f64; 2] = [1.7, 4.0];
/// A target that is more than this many of the next jump away is left out of the frame, or the jump would be a speck.
const MOST_JUMP_LENGTHS: f64 = 10.0;
/// The width that halving wants for each cell between the origin and the target, so that its two jumps stay large.
const HALVING_CELL_PIXELS: f64 = 120.0;
/// Room for a hop's label.
const LABEL_PIXELS: f64 = 26.0;

pub fn camera() -> Camera {
    let reach = REACH as f64;
    Camera::new(HOME, Limits { distance: [6.0, 32.0 * reach], pitch: [0.25, 1.57], reach, anchors_to_ground: true })
}

/// Turns the camera to look straight down, or back to its initial angle.
pub fn set_flat(camera: &mut Camera, is_flat: bool, is_animated: bool) {
    camera.set_flat(is_flat);
    camera.go_to(Pose { yaw: HOME.yaw, pitch: HOME.pitch, ..camera.destination() }, is_animated);
}

/// Centres the camera on `cell` if that is near the edge of the picture, or beyond it.
pub fn keep_in_view(camera: &mut Camera, cell: &Point) {
    if let Some(centre) = world_point(cell).filter(|&at| !camera.sees(at + (at - camera.pose().centre) * 0.2)) {
        camera.go_to(Pose { centre, ..camera.destination() }, true);
    }
}

fn is_uncovered(camera: &Camera, point: World) -> bool {
    let [first, last] = camera.free_area();
    camera.project(point).is_some_and(|at| (0..2).all(|axis| (first[axis]..last[axis]).contains(&at[axis])))
}

/// What a picture must show.
#[derive(Default)]
struct Subject {
    hops: Vec<Hop>,
    /// Cells with a ring or the jumper on them.
    cells: Vec<World>,
}

impl Subject {
    /// The points that bound it. They depend on the camera, since arcs lean, and markers keep their size on screen.
    fn outline(&self, camera: &Camera) -> Vec<World> {
        let [right, up, _] = camera.axes();
        let unit_at = |cell: World| spot(camera, 1.0, cell).map_or(0.0, |spot| spot.scale * spot.pixel);
        let mut points = Vec::new();
        for arc in self.hops.iter().map(|hop| hop.arc(camera)) {
            points.extend([0.0, 0.15, 0.3, 0.5, 0.7, 0.85, 1.0].map(|t| arc.at(t)));
            let (top, middle) = (arc.at(0.5), (arc.hop.from + arc.hop.to) / 2.0);
            let room = LABEL_PIXELS * camera.pixel_length(top);
            points.extend([top + up * room, top + (top - middle).normalize_to(room)]);
            points.extend([right, -right, -up].map(|side| arc.hop.to + side * markers::PAD * unit_at(arc.hop.to)));
        }
        for &cell in &self.cells {
            let unit = unit_at(cell);
            let [across, down] = [right, -up * camera.pose().pitch.sin()].map(|axis| axis * markers::TARGET * unit);
            points.extend([cell - across, cell + across, cell + down, cell + up * jumper::HEIGHT * unit]);
        }
        points
    }

    fn framed(&self, camera: &Camera, pose: Pose) -> Pose {
        let ends = self.hops.iter().map(|hop| hop.to).chain(self.cells.iter().copied());
        let rough = camera.framed(pose, ends);
        (0..3).fold(rough, |last, _| camera.framed(pose, self.outline(&camera.at(last))))
    }
}

impl Scene {
    fn target(&self) -> Option<World> {
        world_point(&self.current.as_ref()?.target)
    }

    fn is_attempt(&self) -> bool {
        self.current.as_ref().is_some_and(|route| route.is_attempt)
    }

    fn subject(&self, includes_kept: bool) -> Subject {
        let mut subject = Subject { hops: self.next_hops().map(|(hop, _)| hop).collect(), cells: vec![HOME.centre] };
        for route in self.kept.iter().filter(|_| includes_kept).chain(&self.current) {
            let (end, next_length) = (route.trail.ground_at(f64::MAX), (route.path.0.len() as f64).exp2());
            let is_near =
                |target: &World| !route.is_attempt || (target - end).magnitude() < MOST_JUMP_LENGTHS * next_length;
            subject.hops.extend(&route.trail.hops);
            subject.cells.extend(world_point(&route.target).filter(is_near).into_iter().chain([end]));
        }
        subject
    }

    /// The first jumps in every direction, and for halving the target too if the picture has room.
    fn tracked_subject(&self, camera: &Camera, tracking: Tracking) -> Subject {
        let is_halving = tracking == Tracking::Halving;
        let hop = |direction| Hop::new(&Point::default(), direction, usize::from(!is_halving));
        let hops = Direction::ALL.into_iter().filter_map(hop).collect();
        let most_cells = (camera.size().x / HALVING_CELL_PIXELS).min(8.0);
        let target = self.target().filter(|at| is_halving && at.magnitude() < most_cells);
        Subject { hops, cells: target.into_iter().collect() }
    }

    fn best_pose(&self, camera: &Camera, angle: Pose) -> Pose {
        if self.current.is_none() && self.kept.is_empty() {
            return Pose { yaw: angle.yaw, pitch: angle.pitch, ..HOME };
        }
        let distance = if self.is_attempt() { NEAREST_JUMP } else { NEAREST_PATH };
        self.subject(true).framed(camera, Pose { centre: HOME.centre, distance, ..angle })
    }

    /// Frames all the paths, or what `tracking` follows; from the initial angle if `resets_angle`.
    pub fn fit(&mut self, camera: &mut Camera, tracking: Option<Tracking>, resets_angle: bool, is_animated: bool) {
        let angle = if resets_angle { HOME } else { camera.destination() };
        let pose = match tracking {
            Some(tracking) => {
                let pose = Pose { centre: HOME.centre, distance: NEAREST_JUMP, ..angle };
                let pose = self.tracked_subject(camera, tracking).framed(camera, pose);
                let grid = self.tracked_grid.get_or_insert(Grid::UNIT);
                Pose { centre: grid.world(pose.centre), distance: pose.distance * grid.cell, ..pose }
            }
            None => {
                self.tracked_grid = None;
                self.best_pose(camera, angle)
            }
        };
        camera.go_to(pose, is_animated);
    }

    /// Frames the paths, unless the current one is in view and large enough already. `is_placed` says that the reader
    /// chose the view. If that is a close-up of a far target, the camera stays close, and this returns true.
    pub fn reframe(&mut self, camera: &mut Camera, is_placed: bool, is_animated: bool) -> bool {
        let pose = camera.destination();
        let (settled, best) = (camera.at(pose), self.best_pose(camera, pose));

        let is_close_up =
            is_placed && !self.is_attempt() && best.distance > 2.0 * pose.distance && !settled.sees(HOME.centre);
        if let Some(centre) =
            self.target().filter(|at| is_close_up && (at - pose.centre).magnitude() < 2.0 * pose.distance)
        {
            if !is_uncovered(&settled, centre) {
                camera.go_to(Pose { centre, ..pose }, is_animated);
            }
            return true;
        }
        let is_in_view = self.subject(false).outline(&settled).into_iter().all(|point| is_uncovered(&settled, point));
        if !is_in_view || pose.distance > SLACK[usize::from(is_placed)] * best.distance {
            self.fit(camera, None, false, is_animated);
        }
        false
    }

    /// Zooms in on the target until single cells are visible.
    pub fn visit_target(&self, camera: &mut Camera, is_animated: bool) {
        if let Some(centre) = self.target() {
            camera.go_to(Pose { centre, distance: HOME.distance, ..camera.destination() }, is_animated);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expogo::{Attempt, shortest_path};
    use proptest::prelude::*;
    use three_d::vec2;

    const FAR: i64 = 1_000_000_000_000;

    fn figure() -> (Scene, Camera) {
        let mut camera = camera();
        camera.resize(vec2(800.0, 450.0));
        (Scene::default(), camera)
    }

    fn pick(scene: &mut Scene, camera: &mut Camera, (x, y): (i64, i64), is_placed: bool) {
        let target = Point::new(x, y);
        scene.show(&target, shortest_path(&target).unwrap_or_default());
        scene.reframe(camera, is_placed, true);
    }

    fn cell_pixels(camera: &Camera) -> f64 {
        camera.at(camera.destination()).pixel_length(camera.destination().centre).recip()
    }

    #[test]
    fn the_camera_comes_back_in_for_a_nearer_target_even_while_it_is_flying_out() {
        for (is_placed, has_arrived) in [(false, false), (false, true), (true, false), (true, true)] {
            let (mut scene, mut camera) = figure();
            pick(&mut scene, &mut camera, (FAR, 1 - FAR), is_placed);
            if has_arrived {
                camera.go_to(camera.destination(), false);
            }
            assert!(cell_pixels(&camera) < 1e-9);
            pick(&mut scene, &mut camera, (2, 3), is_placed);
            assert!(cell_pixels(&camera) > 40.0);
        }
    }

    #[test]
    fn the_camera_stays_put_for_a_path_that_is_well_in_view() {
        let (mut scene, mut camera) = figure();
        for target in [(2, 3), (-2, -1), (1, 1), (0, 0)] {
            pick(&mut scene, &mut camera, target, false);
            assert_eq!(camera.destination(), HOME);
        }
    }

    #[test]
    fn a_close_up_of_a_far_target_lasts_while_its_neighbours_are_picked() {
        let (mut scene, mut camera) = figure();
        pick(&mut scene, &mut camera, (FAR, 1), false);
        scene.visit_target(&mut camera, false);
        let close_up = camera.pose();
        pick(&mut scene, &mut camera, (FAR + 2, -1), true);
        assert_eq!(camera.destination(), close_up);
        pick(&mut scene, &mut camera, (FAR + 30, 1), true);
        assert_eq!(camera.destination(), Pose { centre: vec3(FAR as f64 + 30.0, 0.0, 1.0), ..close_up });
        pick(&mut scene, &mut camera, (-FAR, 1), true);
        assert!(cell_pixels(&camera) < 1e-9);
    }

    #[test]
    fn the_first_jump_of_an_attempt_is_large_enough_to_click_however_far_the_target() {
        for (x, y) in [(2, 3), (-3, -20), (9, 0), (1000, -777), (FAR, 1)] {
            let (mut scene, mut camera) = figure();
            scene.show_attempt(&Attempt::new(Point::new(x, y)));
            scene.reframe(&mut camera, false, false);
            assert!(camera.pixel_length(HOME.centre).recip() > 20.0, "({x}, {y})");
        }
    }

    proptest! {
        #![proptest_config(crate::render::seeded())]

        #[test]
        fn a_fitted_path_is_clear_of_the_insets_and_needs_no_second_fit(
            (x, y, shift) in (-FAR..FAR, -FAR..FAR, 0..40u32),
            (width, height) in (320.0..1200.0, 300.0..700.0),
            insets in [0.0..60.0, 0.0..60.0, 0.0..60.0, 0.0..60.0f64],
            is_flat: bool,
        ) {
            let (mut scene, mut camera) = figure();
            camera.resize(vec2(width, height));
            camera.set_insets(insets);
            set_flat(&mut camera, is_flat, false);
            let target = Point::new((x >> shift) | 1_i64, (y >> shift) & !1_i64);
            scene.show(&target, shortest_path(&target).unwrap());
            scene.fit(&mut camera, None, false, false);
            let [top, right, bottom, left] = insets;
            for arc in scene.subject(true).hops.into_iter().map(|hop| hop.arc(&camera)) {
                for at in (0..=20).map(|step| camera.project(arc.at(f64::from(step) / 20.0)).unwrap()) {
                    prop_assert!((left..width - right).contains(&at.x) && (top..height - bottom).contains(&at.y));
                }
            }
            let fitted = camera.pose();
            scene.reframe(&mut camera, false, true);
            prop_assert_eq!(camera.destination(), fitted);
        }
    }
}
