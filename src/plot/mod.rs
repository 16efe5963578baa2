//! Chart data to SVG, with plotters. Knows nothing of statistics.

/// A finished picture.
#[derive(Debug)]
pub struct Drawing {
    /// A whole `<svg>` element, fit both to stand alone and to be inlined in a page.
    pub svg: String,
    /// The natural size, in CSS pixels.
    pub width: u32,
    pub height: u32,
}
