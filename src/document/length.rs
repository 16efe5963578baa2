//! Lengths on the page.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Points(f32),
    /// A part of the room, from 0 to 1.
    Share(f32),
}

impl Length {
    /// The size of the text on paper, in points.
    pub const EM: f32 = 11.0;

    /// As CSS or TeX writes it. A bare number is in pixels.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let (number, unit) =
            text.split_at(text.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(text.len()));
        let number = number.parse::<f32>().ok().filter(|number| (1e-3..1e6).contains(number))?;
        let points = match unit.trim() {
            "%" => return Some(Self::Share((number / 100.0).min(1.0))),
            "" | "px" => 0.75,
            "pt" => 1.0,
            "in" => 72.0,
            "cm" => 72.0 / 2.54,
            "mm" => 72.0 / 25.4,
            "em" | "rem" => Self::EM,
            "ex" => Self::EM / 2.0,
            _ => return None,
        };
        Some(Self::Points(number * points))
    }

    /// In points, in a `room` of that many.
    pub fn within(self, room: f32) -> f32 {
        match self {
            Self::Points(points) => points.min(room),
            Self::Share(share) => share * room,
        }
    }
}
