#!/bin/sh
# Makes the WOFF2 files of the web pages from the TrueType files beside them. Needs fonttools and brotli.
set -eu
cd "$(dirname "$0")"

subset() {
    pyftsubset "$1.ttf" --output-file="$1$2.woff2" --flavor=woff2 --no-hinting --unicodes="$3" --layout-features="$4"
}

# The flattened accents of the maths font have no anchors, so in a PDF they would sit left of a capital.
pyftsubset STIXTwoMath-Regular.ttf --output-file=STIXTwoMath-Regular.ttf --unicodes='*' --name-IDs='*' \
    --notdef-outline --layout-features=ccmp,cv03,dtls,ss01,ssty

# Typst applies the font's widest kerning to a subscript with a dot, which sets the i of Y_i adrift.
python3 -c '
from fontTools.ttLib import TTFont
font = TTFont("STIXTwoMath-Regular.ttf", recalcTimestamp=False)
for glyph in font["MATH"].table.MathGlyphInfo.MathKernInfo.MathKernInfoRecords:
    for kern in getattr(glyph.BottomRightMathKern, "KernValue", []):
        kern.Value = min(kern.Value, 0)
font.save("STIXTwoMath-Regular.ttf")
'

# These ranges stand again in ../styles/fonts.css.
common=20-17F,218-21B,2C6-2DD,391-3C9,3D1,3D5,3F5,2000-206F,20AC,2122,2212
rare=180-217,21C-2C5,2DE-390,3CA-3D0,3D2-3D4,3D6-3F4,3F6-1FFF,2070-20AB,20AD-2121,2123-2211,2213-FFFF

for style in Regular Italic Bold BoldItalic; do
    subset "STIXTwoText-$style" "" "$common" ccmp,kern,liga,mark,pnum
    subset "STIXTwoText-$style" -rare "$rare" ccmp,kern,mark
done
subset JetBrainsMono-Regular "" "$common,2190-21FF,2500-257F" ccmp
subset STIXTwoMath-Regular "" 20-FF,131,237,2B9-3FF,2000-23FF,25A0-2606,2660-266F,2713,27C0-27FF,2980-2AFF,1D400-1D7FF \
    ccmp,dtls,ssty
