//! The endless chequered plane, its grid lines and the numbers along its axes.

use super::labels::{badge_reach, beside};
use super::map::MapTexture;
use super::painter::Painter;
use crate::render::gpu::{OVERLAY, Shader};
use crate::render::{Camera, Frame, Label, World, progress};
use three_d::{Blend, CoreError, InnerSpace, Mat3, RenderStates, Vec3, vec2, vec3};

macro_rules! shader {
    ($($part:literal),*) => {
        Shader {
            vertex: include_str!("plane.vert"),
            fragment: concat!($("#define ", $part, "\n",)* include_str!("plane.frag")),
        }
    };
}
static CELLS: Shader = shader!("CELLS");
static CELLS_AND_LINES: Shader = shader!("CELLS", "LINES");
static LINES: Shader = shader!("LINES");
static MAP: Shader = shader!("CELLS", "LINES", "MAP");

/// The cells that a pixel covers when grid lines start to appear, and when the last tiles have faded.
const MOST_FOR_CELLS_ALONE: f64 = 0.05;
const MOST_FOR_CELLS: f64 = 0.8;
const NUMBER_SIZE: f64 = 10.5;

pub(super) fn to_f32(vector: World) -> Vec3 {
    vector.map(|part| part as f32)
}

/// Where the plane's origin lies in the world, and how wide its cells are there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    pub origin: World,
    pub cell: f64,
}

impl Grid {
    pub const UNIT: Self = Self { origin: vec3(0.0, 0.0, 0.0), cell: 1.0 };

    fn local(self, point: World) -> World {
        (point - self.origin) / self.cell
    }

    pub fn world(self, point: World) -> World {
        self.origin + point * self.cell
    }

    /// Moves the camera so that it sees `to` as it now sees this grid.
    pub fn move_camera_to(self, to: Self, camera: &mut Camera) {
        camera.transform(|centre, distance| (to.world(self.local(centre)), distance * to.cell / self.cell));
    }

    pub fn draw(
        self,
        frame: &mut Frame,
        camera: &Camera,
        map: Option<&MapTexture>,
        opacity: f64,
    ) -> Result<(), CoreError> {
        let (pose, [right, up, forward], focal) = (camera.pose(), camera.axes(), camera.focal());
        let (centre, distance) = (self.local(pose.centre), pose.distance / self.cell);
        // Only the centre's place within a repeat of the pattern goes to the shader, so `f32` is enough.
        let repeating = |spacing: f64, repeat: f64| {
            to_f32(
                vec3(centre.x.rem_euclid(spacing * repeat), centre.z.rem_euclid(spacing * repeat), distance) / spacing,
            )
        };
        let pixel = camera.pixel_length(pose.centre) / self.cell;
        // Software WebGL runs every line of a shader for every pixel, so the parts that cannot be seen are left out.
        let (shader, has_cells, has_lines) = match map {
            Some(_) => (&MAP, true, true),
            None if pixel < MOST_FOR_CELLS_ALONE => (&CELLS, true, false),
            None if pixel < MOST_FOR_CELLS => (&CELLS_AND_LINES, true, true),
            None => (&LINES, false, true),
        };
        let program = frame.program(shader)?;
        program.use_uniform("rays", Mat3::from_cols(to_f32(right / focal.x), to_f32(up / focal.y), to_f32(forward)));
        program.use_uniform("eye", to_f32(-forward));
        program.use_uniform("origin", vec2(centre.x, centre.z).map(|part| (-part / distance) as f32));
        program.use_uniform("ink", frame.theme.ink().rgb);
        program.use_uniform("background", frame.background.rgb);
        program.use_uniform("ground", frame.tint(0xfcfbf9, 0x232839).rgb);
        program.use_uniform("opacity", opacity as f32);
        if has_cells {
            program.use_uniform("cells", repeating(1.0, 2.0));
            program.use_uniform("tile", frame.tint(0xefeeeb, 0x2b3145).rgb);
        }
        if has_lines {
            program.use_uniform("gridLines", repeating(10f64.powf((pixel * 12.0).log10().ceil().max(1.0)), 100.0));
            program
                .use_uniform("lineOpacity", 0.09 * progress(pixel, MOST_FOR_CELLS_ALONE, MOST_FOR_CELLS_ALONE) as f32);
        }
        if let Some(map) = map {
            program.use_uniform("mapPlacement", map.placement(camera));
            program.use_texture("mapColours", &map.colours);
        }
        let states = if opacity < 1.0 { OVERLAY } else { RenderStates { blend: Blend::Disabled, ..OVERLAY } };
        program.draw_arrays(states, frame.viewport, 3);
        Ok(())
    }

    /// Numbers each axis, or a line near the centre if the axis is out of view.
    pub fn number_axes(self, painter: &mut Painter, opacity: f64) {
        let camera = painter.camera;
        let pixel = camera.pixel_length(camera.pose().centre) / self.cell;
        let centre = self.local(camera.pose().centre);
        for (along, across, name) in [(0, 2, "x"), (2, 0, "y")] {
            let digits = (centre[along].abs() / pixel / 50.0).max(1.0).log10();
            let step = round_step(pixel * (76.0 + 10.0 * digits));
            let mut base = centre.map(|part| (part / step).round() * step);
            let mut on_axis = base;
            on_axis[across] = 0.0;
            let is_on_axis = camera.sees(self.world(on_axis));
            base[across] = if is_on_axis { 0.0 } else { centre[across] - 150.0 * pixel };
            let place = |tick: i32| {
                let mut point = base;
                point[along] += f64::from(tick) * step;
                (point, camera.project(self.world(point)))
            };
            for tick in -14..=14 {
                let ((point, Some(at)), (_, Some(next))) = (place(tick), place(tick + 1)) else { continue };
                let is_crossing =
                    if is_on_axis { point[along] == 0.0 } else { along == 2 && point.z < centre.z - 90.0 * pixel };
                if camera.sees(self.world(point)) && (next - at).magnitude() > 34.0 && !is_crossing {
                    let number = abbreviate(point[along] as i64);
                    let text = if is_on_axis { number } else { format!("{name} {number}") };
                    let fade = (2.0 - camera.clip(self.world(point)).w * 0.9).clamp(0.0, 1.0);
                    let reach = badge_reach(&text, NUMBER_SIZE) - vec2(3.0, 2.0);
                    let below = vec2(at.y - next.y, next.x - at.x).normalize();
                    let below = below * (below.y - 0.3 * below.x).signum();
                    if let Some(rect) = painter.labels.find_room(reach, [beside(at, below, 3.0, reach)]) {
                        let colour = painter.theme.ink().faded(0.56 * fade * opacity);
                        painter.labels.add(rect, Label::plain(text, rect.centre, NUMBER_SIZE, colour));
                    }
                }
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20… that is at least `length`.
fn round_step(length: f64) -> f64 {
    let decade = 10f64.powf(length.max(1.0).log10().floor());
    decade * [1.0, 2.0, 5.0].into_iter().find(|step| step * decade >= length).unwrap_or(10.0)
}

/// Uses k, M, B or T only where no digit is lost.
fn abbreviate(number: i64) -> String {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "B"), (1_000_000, "M"), (1000, "k")];
    let magnitude = number.abs();
    if let Some((unit, suffix)) = units.into_iter().find(|&(unit, _)| magnitude >= unit && magnitude % (unit / 10) == 0)
    {
        let (whole, tenths) = (with_separators(number / unit), magnitude % unit / (unit / 10));
        return if tenths == 0 { format!("{whole}{suffix}") } else { format!("{whole}.{tenths}{suffix}") };
    }
    with_separators(number)
}

fn with_separators(number: i64) -> String {
    let digits = number.abs().to_string();
    let mut text = String::from(if number < 0 { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

#[test]
fn numbers_are_shortened_only_where_nothing_is_lost() {
    let numbers = [0, -5, 1000, 1024, -1_200_000, 1_250_000, 999_999_995, 4_000_000_000_000];
    assert_eq!(numbers.map(abbreviate), ["0", "−5", "1k", "1,024", "−1.2M", "1,250k", "999,999,995", "4T"]);
}
