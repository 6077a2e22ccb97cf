use three_d::{Vec3, Vec4, vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    pub(super) fn pick(self, light: u32, dark: u32) -> Colour {
        Colour::hex(if self == Self::Light { light } else { dark })
    }

    /// These match the stage's colours in the style sheet.
    pub(super) fn paper(self) -> Colour {
        self.pick(0xf6f5f1, 0x14171f)
    }

    pub(super) fn ink(self) -> Colour {
        self.pick(0x1e2433, 0xe9ecf3)
    }
}

/// sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub rgb: Vec3,
    pub alpha: f32,
}

impl Colour {
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { rgb: vec3(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0), alpha: 1.0 }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { alpha: self.alpha * opacity as f32, ..self }
    }

    pub fn shaded(self, light: f32) -> Self {
        Self { rgb: self.rgb * light, ..self }
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self { rgb: self.rgb + (other.rgb - self.rgb) * share, ..self }
    }

    /// The colour `along` (0 to 1) a gradient through evenly spaced `stops`.
    pub fn ramp(stops: &[u32], along: f32) -> Self {
        let at = along.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let index = (at as usize).min(stops.len() - 2);
        Self::hex(stops[index]).mixed(Self::hex(stops[index + 1]), at - index as f32)
    }

    /// Black or white, whichever reads better on this colour.
    pub fn lettering(self) -> Self {
        let Vec3 { x, y, z } = self.rgb.map(|channel| channel * channel);
        if 0.21 * x + 0.72 * y + 0.07 * z > 0.31 { Self::hex(0x1e2433) } else { Self::WHITE }
    }

    pub fn premultiplied(self) -> Vec4 {
        (self.rgb * self.alpha).extend(self.alpha)
    }

    pub fn bytes(self) -> [u8; 4] {
        [self.rgb.x, self.rgb.y, self.rgb.z, self.alpha].map(|channel| (channel * 255.0).round() as u8)
    }

    pub fn css(self) -> String {
        format!("#{:08x}", u32::from_be_bytes(self.bytes()))
    }
}
