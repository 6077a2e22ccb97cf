//! A camera's pose as text: `yaw,pitch,distance,x,y,z`, with the angles in degrees.

use super::camera::{Camera, Pose};
use three_d::vec3;

#[derive(Debug, thiserror::Error)]
#[error(
    "use yaw and pitch in degrees, such as 30,45; a distance above 0 may follow, and then the x, y and z to look at"
)]
pub struct InvalidView;

impl Camera {
    pub fn view(&self) -> String {
        let Pose { centre, distance, yaw, pitch } = self.destination();
        // A ten-thousandth of the distance is less than a pixel.
        let places = (4.0 - distance.log10().floor()).max(0.0) as i32;
        let angles = [yaw.to_degrees().rem_euclid(360.0), pitch.to_degrees()].map(|angle| rounded(angle, 2));
        let lengths = [distance, centre.x, centre.y, centre.z].map(|length| rounded(length, places));
        [&angles[..], &lengths].concat().join(",")
    }

    /// Keeps the current distance and centre if `view` omits them.
    ///
    /// The caller supplies `parse_float`, since Rust's own would add 13 KB to each first picture.
    pub fn set_view(&mut self, view: &str, parse_float: impl Fn(&str) -> Option<f64>) -> Result<(), InvalidView> {
        let number = |word: &str| {
            parse_float(word.trim_end_matches('°').trim_end_matches("deg")).filter(|number| number.is_finite())
        };
        let words = view.split([',', ' ']).filter(|word| !word.is_empty());
        let numbers: Vec<f64> = words.map(number).collect::<Option<_>>().ok_or(InvalidView)?;
        let Pose { centre, distance, .. } = self.destination();
        let (yaw, pitch, distance, centre) = match numbers[..] {
            [yaw, pitch] => (yaw, pitch, distance, centre),
            [yaw, pitch, distance] if distance > 0.0 => (yaw, pitch, distance, centre),
            [yaw, pitch, distance, x, y, z] if distance > 0.0 => (yaw, pitch, distance, vec3(x, y, z)),
            _ => return Err(InvalidView),
        };
        self.go_to(Pose { centre, distance, yaw: yaw.to_radians(), pitch: pitch.to_radians() }, false);
        Ok(())
    }
}

fn rounded(value: f64, places: i32) -> String {
    let scale = 10f64.powi(places);
    // Adding zero turns −0 into 0.
    ((value * scale).round() / scale + 0.0).to_string()
}
