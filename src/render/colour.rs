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

    /// This and `ink` match the default colours in assets/styles/shell.css.
    pub(super) fn background(self) -> Colour {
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

    /// Gives neighbouring numbers very different hues.
    pub fn distinct(number: u8) -> Self {
        const GOLDEN_TURN: f32 = 0.381_966;
        let hue = 0.03 + f32::from(number) * GOLDEN_TURN;
        // Hues nearly repeat after 13, 21 and 34 steps, so the lightness varies too.
        let (floor, range) = [(0.3, 0.66), (0.16, 0.6), (0.52, 0.46)][usize::from(number / 12 % 3)];
        let channel = |phase: f32| floor + range * (((hue + phase).fract() * 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
        Self { rgb: vec3(channel(0.0), channel(2.0 / 3.0), channel(1.0 / 3.0)), alpha: 1.0 }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { alpha: self.alpha * opacity as f32, ..self }
    }

    pub fn shaded(self, light: f32) -> Self {
        Self { rgb: self.rgb * light, ..self }
    }

    pub fn mixed(self, other: Self, fraction: f32) -> Self {
        Self { rgb: self.rgb + (other.rgb - self.rgb) * fraction, ..self }
    }

    /// The colour `along` (0 to 1) a gradient through evenly spaced `stops`.
    pub fn ramp(stops: &[u32], along: f32) -> Self {
        let at = along.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let index = (at as usize).min(stops.len() - 2);
        Self::hex(stops[index]).mixed(Self::hex(stops[index + 1]), at - index as f32)
    }

    /// The colour for text on this one: near-black or white, whichever has more contrast.
    pub fn text_colour(self) -> Self {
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
