//! An attempt: what is built, the ghost of the rest, the bots, and where the chosen tool can be used.

use super::edits::EditsPainter;
use super::overlays::Tint;
use super::palette::{BOT, Colouring};
use super::picking::{entry_face, first_hit, on_level};
use super::pilot_guides::Guides;
use super::solid::Solid;
use super::sprites::{self, Sprite};
use super::voxels::{Blend, Material, VoxelMesh};
use super::{HOME, MESH_BUDGET, bots, extent, floor, middle};
use crate::nanobots::attempt::Tool;
use crate::nanobots::{Edit, Harmonics, Matrix, Model, OverlayKind, Region, Replay, Voxel};
use crate::render::camera::Pose;
use crate::render::gpu::{Detail, TRANSLUCENT};
use crate::render::shape_batch::{ShapeBatch, corners};
use crate::render::{Camera, Frame, Label, Pixel, World};
use three_d::{CoreError, InnerSpace, Zero, vec2, vec3};

/// Steep, so that cells in the air are easy to tell apart, and close, since a level is tiny.
const POSE: Pose = Pose { pitch: 0.6, distance: 14.0, yaw: 0.5, ..HOME };
/// In voxels. It is less than in a replay, so that a bot hides no cell but its own.
const BOT_WIDTH: f64 = 0.8;
const MIN_BOT_PIXELS: f64 = 12.0;
const MISS_PIXELS: f64 = 9.0;
/// With more bots than this, only the chosen one shows its number.
const MAX_NUMBERED: usize = 3;

pub struct PilotView<'a> {
    /// From 0 to 1 through the next step.
    pub phase: f64,
    /// Steps a second, or 0 at rest.
    pub pace: f64,
    /// Whatever is above this layer is drawn as glass, and cannot be picked.
    pub cut: Option<i32>,
    pub selected: u8,
    pub guides: Guides<'a>,
}

struct Meshes {
    solid: Solid,
    ghost: VoxelMesh,
    glass: VoxelMesh,
}

pub struct PilotScene {
    /// The source and the target together, in their colours.
    colours: Model,
    target: Matrix,
    meshes: Option<Meshes>,
}

fn below(matrix: &Matrix, cut: Option<i32>) -> Region {
    let cube = matrix.cube();
    Region { max: Voxel { y: cut.unwrap_or(cube.max.y), ..cube.max }, ..cube }
}

impl PilotScene {
    /// Where both models have a voxel, it has the target's colour.
    pub fn new(source: &Model, target: &Model) -> Self {
        let mut colours = target.clone();
        let first_tone = u8::try_from(colours.palette.len()).unwrap_or(u8::MAX);
        colours.palette.extend(&source.palette);
        for voxel in source.matrix.without(&target.matrix).voxels() {
            let tone = Some(source.tone(voxel)).filter(|&tone| tone > 0).and_then(|tone| tone.checked_add(first_tone));
            colours.fill(voxel, tone.unwrap_or(0));
        }
        Self { colours, target: target.matrix.clone(), meshes: None }
    }

    pub fn fit(&self, camera: &mut Camera, is_animated: bool) {
        // The model with room for bots round it, and home.
        let [min, max] = extent(self.colours.matrix.bounds().unwrap_or(self.target.cube()));
        let around = corners(min - vec3(1.0, 0.0, 1.0), max + vec3(1.0, 0.0, 1.0)).map(|at| World { y: 0.0, ..at });
        let points =
            [around, corners(min, max + vec3(0.0, 0.7, 0.0)), corners(vec3(-0.3, 0.0, -0.3), vec3(1.0, 1.2, 1.0))]
                .concat();
        camera.go_to(camera.framed(POSE, points), is_animated);
    }

    /// The cell that `tool` means at `pixel`. In the open that is one in `layer`.
    pub fn aim(
        &self,
        built: &Matrix,
        camera: &Camera,
        pixel: Pixel,
        tool: Tool,
        (layer, cut): (i32, Option<i32>),
    ) -> Option<Voxel> {
        let (eye, ray) = (camera.eye(), camera.ray(pixel));
        let is_filling = tool.edit() == Some(Edit::Fill);
        let opaque = if is_filling { built.joined_with(&self.target) } else { built.clone() }.within(below(built, cut));
        // A near miss of a voxel that has work on it counts as a hit.
        let misses =
            [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(|(x, y)| vec2(x, y) * MISS_PIXELS);
        let mut hits = misses.into_iter().filter_map(|miss| first_hit(&opaque, eye, camera.ray(pixel + miss)));
        if let Some(hit) = hits.find(|&hit| tool.edit().is_some() && built.is_full(hit) != is_filling) {
            return Some(hit);
        }
        // Markers in the air are at their cells' centres, whereas matter stands on its layer's floor.
        let in_layer = on_level(eye, ray, f64::from(layer) + if tool.edit().is_some() { 0.0 } else { 0.5 });
        let aimed = match first_hit(&opaque, eye, ray) {
            Some(hit) if hit.y < layer => in_layer,
            Some(hit) => Some(hit + entry_face(hit, eye, ray)),
            None => in_layer.filter(|_| tool != Tool::Void),
        };
        aimed.filter(|&cell| built.contains(cell))
    }

    /// The id of the bot that is seen at `pixel`.
    pub fn pick_bot(replay: &Replay, camera: &Camera, pixel: Pixel, cut: Option<i32>) -> Option<u8> {
        let depth = |voxel| (middle(voxel) - camera.eye()).magnitude();
        let in_front = first_hit(&replay.matrix().within(below(replay.matrix(), cut)), camera.eye(), camera.ray(pixel));
        let is_seen = |at: Voxel| {
            let radius = 0.5 * bot_width(camera, middle(at)) / camera.pixel_length(middle(at));
            camera.project(middle(at)).is_some_and(|centre| (centre - pixel).magnitude() < radius)
                && in_front.is_none_or(|voxel| depth(at) < depth(voxel))
        };
        let seen = replay.state().bots.iter().filter(|bot| is_seen(bot.position));
        seen.min_by(|a, b| depth(a.position).total_cmp(&depth(b.position))).map(|bot| bot.id)
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        camera: &Camera,
        replay: &Replay,
        view: &PilotView,
    ) -> Result<(), CoreError> {
        let (built, side) = (replay.matrix(), self.target.resolution());
        let visible = below(built, view.cut);
        self.meshes.take_if(|meshes| meshes.solid.generation != frame.generation());
        let Meshes { solid, ghost, glass } = self.meshes.get_or_insert_with(|| Meshes {
            solid: Solid::new(frame, side),
            ghost: VoxelMesh::new(side),
            glass: VoxelMesh::new(side),
        });
        let all = built.joined_with(&self.target);
        solid.show(built.within(visible));
        ghost.show(self.target.without(built).within(visible));
        glass.show(all.without(&all.within(visible)));
        let (budget, colours) = (&mut { MESH_BUDGET }, &self.colours);
        let tone = |voxel| colours.tone(voxel);
        frame.is_unfinished = ![&mut solid.mesh, ghost, glass].into_iter().all(|mesh| mesh.mesh(frame, &tone, budget));
        if frame.is_unfinished {
            return Ok(());
        }
        solid.cast_shadows(frame, None)?;
        if frame.detail == Detail::Preparing {
            return Ok(());
        }

        let height = (!colours.has_tones()).then_some(side);
        let palette = |tone| match height {
            Some(_) => Colouring::Height.colour(tone),
            None => Tint(OverlayKind::Colours, colours).colour(tone),
        };
        floor::draw(frame, camera, &solid.shadows, 1.0, replay.state().harmonics == Harmonics::High)?;
        let shadows = Some(&solid.shadows);
        solid.mesh.draw(frame, camera, &Material { height, shadows, ..Material::plain(&palette, Blend::Solid) })?;
        let colour_of = |voxel: Voxel| palette(height.map_or(tone(voxel), |height| (255 * voxel.y / height) as u8));
        EditsPainter { replay, camera, visible, phase: view.phase, pace: view.pace, colour_of: &colour_of }
            .draw(frame)?;
        view.guides.draw_in_air(frame, camera, side)?;
        let mut sprites = draw_bots(frame, camera, replay, view)?;
        let pale = frame.theme.pick(0x8b9df0, 0x93a9ff);
        ghost.draw(frame, camera, &Material::plain(&|tone| palette(tone).mixed(pale, 0.8), Blend::Ghost(0.5)))?;
        view.guides.draw_on_matter(frame, camera)?;
        glass.draw(frame, camera, &Material { height, ..Material::plain(&palette, Blend::Ghost(0.16)) })?;
        // Again, faintly and over everything, so that a bot behind the model can be found.
        sprites.iter_mut().for_each(|sprite| (sprite.colour, sprite.is_on_top) = (sprite.colour.faded(0.4), true));
        sprites::draw(frame, camera, &mut sprites)
    }
}

fn bot_width(camera: &Camera, at: World) -> f64 {
    BOT_WIDTH.max(MIN_BOT_PIXELS * camera.pixel_length(at))
}

fn draw_bots(frame: &mut Frame, camera: &Camera, replay: &Replay, view: &PilotView) -> Result<Vec<Sprite>, CoreError> {
    let (accent, ink) = (frame.theme.pick(0x5548e0, 0x9d95ff), frame.theme.ink());
    let (mut plumb_lines, mut sprites) = (ShapeBatch::new(frame, camera), Vec::new());
    let count = replay.state().bots.len();
    let are_several = count > 1;
    for (bot, command) in replay.upcoming() {
        let (centre, is_selected) = (bots::position(bot, command, view.phase), bot.id == view.selected);
        let colour = if is_selected && are_several { accent.mixed(BOT, 0.35) } else { BOT };
        let width = bot_width(camera, centre);
        sprites.push(Sprite { centre, width, gaze: World::zero(), colour, is_on_top: false });
        // The line shows how high it is, and over which cell.
        let foot = World { y: 0.02, ..centre };
        plumb_lines.line(&[foot, centre], 1.0, ink.faded(0.3));
        plumb_lines.ring(foot, [0.0, 0.28], ink.faded(0.16));
        if let Some(pixel) = camera.project(centre).filter(|_| are_several && (is_selected || count <= MAX_NUMBERED)) {
            let (at, fill) =
                (pixel - vec2(0.0, 0.8 * width / camera.pixel_length(centre)), if is_selected { accent } else { BOT });
            // Where badges overlap, the earlier one is kept.
            frame
                .labels
                .insert(if is_selected { 0 } else { frame.labels.len() }, Label::badge(bot.id, at, fill).sized(10.0));
        }
    }
    plumb_lines.draw(frame, TRANSLUCENT)?;
    sprites::draw(frame, camera, &mut sprites).map(|()| sprites)
}
