//! The endless chequered plane, its ruling and the numbers along it.

use crate::render::gpu::{OVERLAY, Shader};
use crate::render::{Camera, Frame, Label, World};
use three_d::{CoreError, InnerSpace, Mat3, Vec3, vec2, vec3};

static SHADER: Shader = Shader { vertex: include_str!("plane.vert"), fragment: include_str!("plane.frag") };

fn single(vector: World) -> Vec3 {
    vector.map(|part| part as f32)
}

pub(super) fn draw(frame: &mut Frame, camera: &Camera) -> Result<(), CoreError> {
    let (pose, [right, up, forward], focal) = (camera.pose(), camera.axes(), camera.focal());
    let centre = pose.centre;
    // Only the centre's place within a repeat of the pattern goes to the shader, so `f32` is enough.
    let pattern = |spacing: f64, repeat: f64| {
        single(
            vec3(centre.x.rem_euclid(spacing * repeat), centre.z.rem_euclid(spacing * repeat), pose.distance) / spacing,
        )
    };
    let ruling = 10f64.powf((camera.pixel_length(centre) * 4.0).log10().ceil().max(1.0));
    let program = frame.program(&SHADER)?;
    program.use_uniform("rays", Mat3::from_cols(single(right / focal.x), single(up / focal.y), single(forward)));
    program.use_uniform("eye", single(-forward));
    program.use_uniform("cells", pattern(1.0, 2.0));
    program.use_uniform("rules", pattern(ruling, 100.0));
    program.use_uniform("origin", vec2(centre.x, centre.z).map(|part| (-part / pose.distance) as f32));
    program.use_uniform("ink", frame.theme.ink().rgb);
    program.use_uniform("tile", frame.theme.pick(0xe2e0d7, 0x252b3a).rgb);
    program.draw_arrays(OVERLAY, frame.viewport, 3);
    number_axes(frame, camera);
    Ok(())
}

/// The least of 1, 2, 5, 10, 20… that is at least `length`.
fn round_step(length: f64) -> f64 {
    let decade = 10f64.powf(length.max(1.0).log10().floor());
    decade * [1.0, 2.0, 5.0].into_iter().find(|step| step * decade >= length).unwrap_or(10.0)
}

/// Numbers each axis or, when it is out of sight, a line beside the centre.
fn number_axes(frame: &mut Frame, camera: &Camera) {
    let centre = camera.pose().centre;
    let pixel = camera.pixel_length(centre);
    let digits = centre.x.abs().max(centre.z.abs()).max(pixel * 100.0).log10();
    let step = round_step(pixel * (40.0 + 11.0 * digits));
    for (along, across, name) in [(0, 2, "x"), (2, 0, "y")] {
        let mut base = centre.map(|part| (part / step).round() * step);
        let mut on_axis = base;
        on_axis[across] = 0.0;
        let is_on_axis = camera.sees(on_axis);
        base[across] = if is_on_axis { 0.0 } else { base[across] - step };
        let place = |tick: i32| {
            let mut point = base;
            point[along] += f64::from(tick) * step;
            (point, camera.project(point))
        };
        for tick in -14..=14 {
            let ((point, Some(at)), (_, Some(next))) = (place(tick), place(tick + 1)) else { continue };
            let is_crossing = if is_on_axis { point[along] == 0.0 } else { tick == -1 };
            let room = (next - at).magnitude();
            if camera.sees(point) && room > 26.0 && !is_crossing {
                let number = abbreviate(point[along] as i64);
                let text = if is_on_axis { number } else { format!("{name} {number}") };
                let opacity = 0.62 * (2.0 - camera.clip(point).w * 0.7).clamp(0.0, 1.0);
                frame.labels.push(Label::plain(text, at, 11.0, frame.theme.ink().faded(opacity)));
            }
        }
    }
}

/// Exact, and short where the number is round.
pub(super) fn abbreviate(number: i64) -> String {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "B"), (1_000_000, "M"), (1000, "k")];
    let fitting = units.into_iter().find(|&(unit, _)| number % unit == 0 && (1..1000).contains(&(number.abs() / unit)));
    let (unit, suffix) = fitting.unwrap_or((1, ""));
    let digits = (number.abs() / unit).to_string();
    let mut text = String::from(if number < 0 { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text + suffix
}
