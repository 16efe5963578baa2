//! The sizes of pictures, and the words that stand for what paper cannot show.

use crate::document::{Image, Target};

/// At this scale a plot's labels are a little smaller than the text.
pub const PLOT_POINTS_PER_PIXEL: f32 = 0.66;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Points(f32),
    /// A part of the room, from 0 to 1.
    Share(f32),
}

/// The image's `width` or `height` attribute.
pub fn requested_length(image: &Image, name: &str) -> Option<Length> {
    let text = image.attrs.get(name)?.trim();
    let (number, unit) =
        text.split_at(text.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(text.len()));
    let number = number.parse::<f32>().ok().filter(|number| (1e-3..1e6).contains(number))?;
    let points = match unit.trim() {
        "%" => return Some(Length::Share((number / 100.0).min(1.0))),
        "" | "px" => 0.75,
        "pt" => 1.0,
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 72.0 / 25.4,
        "em" | "rem" => 11.0,
        _ => return None,
    };
    Some(Length::Points(number * points))
}

/// What names an image that is not drawn: a video, a picture on the web, a missing file.
pub fn attachment_text(image: &Image) -> String {
    match &image.target {
        Target::Missing(name) => format!("Missing image {name} {}", image.alt).trim_end().to_owned(),
        _ if !image.alt.is_empty() => image.alt.clone(),
        Target::File(resource) => resource.output.name().to_owned(),
        Target::Url(url) | Target::Written(url) if !url.starts_with("data:") => url.clone(),
        _ => "Image".to_owned(),
    }
}
