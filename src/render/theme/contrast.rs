//! Shades of a brand's colour that can be read on each theme's paper.

/// Red, green and blue.
pub type Color = [u8; 3];

/// The grounds of `styles/theme.css` that text has least contrast with: those of code and of boxes.
const LIGHT_GROUND: Color = [0xee, 0xee, 0xec];
const DARK_GROUND: Color = [0x26, 0x29, 0x2f];

/// WCAG asks for 4.5 in text and 3 in lines. Light text on a dark ground needs more to read as well.
const TEXT_CONTRAST: [f32; 2] = [4.6, 6.0];
const LINE_CONTRAST: [f32; 2] = [3.0, 4.5];

/// A colour for each theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shades {
    pub light: Color,
    pub dark: Color,
}

impl Shades {
    pub fn for_text(color: Color) -> Self {
        Self::with_contrast(color, TEXT_CONTRAST)
    }

    pub fn for_lines(color: Color) -> Self {
        Self::with_contrast(color, LINE_CONTRAST)
    }

    fn with_contrast(color: Color, [light, dark]: [f32; 2]) -> Self {
        Self { light: nearest(color, 0, LIGHT_GROUND, light), dark: nearest(color, 255, DARK_GROUND, dark) }
    }
}

/// `color`, mixed with as little black or white as gives it this contrast.
fn nearest(color: Color, grey: u8, ground: Color, least: f32) -> Color {
    let mixed =
        |percent: u16| color.map(|part| ((u16::from(part) * (100 - percent) + u16::from(grey) * percent) / 100) as u8);
    (0..100).map(mixed).find(|shade| contrast(*shade, ground) >= least).unwrap_or([grey; 3])
}

fn contrast(one: Color, other: Color) -> f32 {
    let (one, other) = (luminance(one) + 0.05, luminance(other) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(color: Color) -> f32 {
    let [red, green, blue] = color
        .map(|part| f32::from(part) / 255.0)
        .map(|part| if part <= 0.04045 { part / 12.92 } else { libm::powf((part + 0.055) / 1.055, 2.4) });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// In degrees. `None` for a colour so near to grey that it would not tell one curve from another.
pub fn hue(color: Color) -> Option<f32> {
    let [red, green, blue] = color.map(f32::from);
    let (across, up) = (red - (green + blue) / 2.0, 0.866 * (green - blue));
    (libm::hypotf(across, up) > 40.0).then(|| libm::atan2f(up, across).to_degrees())
}
