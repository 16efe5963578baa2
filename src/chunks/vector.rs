//! Quarto draws a chunk's plots as PDF when it renders for print, and no page can show one as an image.

use std::sync::Arc;

use hayro_svg::hayro_interpret::InterpreterSettings;
use hayro_svg::hayro_interpret::font::{FontData, FontQuery, StandardFont};
use hayro_svg::hayro_syntax::Pdf;
use hayro_svg::{RenderCache, SvgRenderSettings};
use typst_assets::pdf as fonts;

/// The first page, on white. `None` if the file cannot be read.
pub fn to_svg(pdf: &[u8]) -> Option<String> {
    let document = Pdf::new(pdf.to_vec()).ok()?;
    let font_resolver = Arc::new(|query: &FontQuery| {
        let font = match query {
            FontQuery::Standard(font) => *font,
            FontQuery::Fallback(wanted) => wanted.pick_standard_font(),
        };
        Some((Arc::new(stand_in(font)) as FontData, 0))
    });
    let settings = InterpreterSettings { font_resolver, ..InterpreterSettings::default() };
    let white = SvgRenderSettings { bg_color: [u8::MAX; 4] };
    Some(hayro_svg::convert(document.pages().first()?, &RenderCache::new(), &settings, &white))
}

/// R embeds none of PDF's standard fonts.
fn stand_in(font: StandardFont) -> &'static [u8] {
    use StandardFont::*;
    match font {
        Helvetica => fonts::SANS,
        HelveticaOblique => fonts::SANS_ITALIC,
        HelveticaBold | HelveticaBoldOblique => fonts::SANS_BOLD,
        TimesRoman => fonts::SERIF,
        TimesItalic => fonts::SERIF_ITALIC,
        TimesBold | TimesBoldItalic => fonts::SERIF_BOLD,
        Courier | CourierOblique | CourierBold | CourierBoldOblique => fonts::FIXED,
        Symbol => fonts::SYMBOL,
        ZapfDingBats => fonts::DING_BATS,
    }
}
