//! Unicode's mathematical alphabets, which are how a maths font is asked for bold or script letters.

use super::tree::{Face, Family};

/// The character that shows `letter` in `face`, or the letter itself where Unicode has none.
pub fn styled(letter: char, face: Face) -> char {
    let (latin, greek, digits) = starts(face);
    if latin.is_none() {
        return letter;
    }
    let from = |start: Option<u32>, offset: u32| start.and_then(|start| char::from_u32(start + offset));
    let found = match letter {
        'A'..='Z' => from(latin, letter as u32 - 'A' as u32),
        'a'..='z' => from(latin, letter as u32 - 'a' as u32 + 26),
        '0'..='9' => from(digits, letter as u32 - '0' as u32),
        'Α'..='Ω' => from(greek, letter as u32 - 'Α' as u32),
        '∇' => from(greek, 25),
        'α'..='ω' => from(greek, letter as u32 - 'α' as u32 + 26),
        'ı' if face.italic => Some('𝚤'),
        'ȷ' if face.italic => Some('𝚥'),
        _ => "∂ϵϑϰϕϱϖ".chars().position(|variant| variant == letter).and_then(|at| from(greek, 51 + at as u32)),
    };
    found.map_or(letter, fill_hole)
}

/// Where the face's Latin letters, Greek letters and digits begin.
fn starts(face: Face) -> (Option<u32>, Option<u32>, Option<u32>) {
    let bold_digits = face.bold.then_some(0x1D7CE);
    let serif_greek = match (face.bold, face.italic) {
        (false, false) => None,
        (true, false) => Some(0x1D6A8),
        (false, true) => Some(0x1D6E2),
        (true, true) => Some(0x1D71C),
    };
    let (latin, greek, digits) = match (face.family, face.bold, face.italic) {
        (Family::Serif, false, false) => return (None, None, None),
        (Family::Serif, true, false) => (0x1D400, serif_greek, bold_digits),
        (Family::Serif, false, true) => (0x1D434, serif_greek, None),
        (Family::Serif, true, true) => (0x1D468, serif_greek, bold_digits),
        (Family::Script, false, _) => (0x1D49C, serif_greek, None),
        (Family::Script, true, _) => (0x1D4D0, serif_greek, bold_digits),
        (Family::Fraktur, false, _) => (0x1D504, serif_greek, None),
        (Family::Fraktur, true, _) => (0x1D56C, serif_greek, bold_digits),
        (Family::DoubleStruck, ..) => (0x1D538, serif_greek, Some(0x1D7D8)),
        (Family::Sans, false, false) => (0x1D5A0, serif_greek, Some(0x1D7E2)),
        (Family::Sans, true, false) => (0x1D5D4, Some(0x1D756), Some(0x1D7EC)),
        (Family::Sans, false, true) => (0x1D608, serif_greek, Some(0x1D7E2)),
        (Family::Sans, true, true) => (0x1D63C, Some(0x1D790), Some(0x1D7EC)),
        (Family::Mono, ..) => (0x1D670, serif_greek, Some(0x1D7F6)),
    };
    (Some(latin), greek, digits)
}

/// Letters that Unicode had before it had the alphabets left holes in them.
fn fill_hole(letter: char) -> char {
    const HOLES: [(u32, char); 24] = [
        (0x1D455, 'ℎ'),
        (0x1D49D, 'ℬ'),
        (0x1D4A0, 'ℰ'),
        (0x1D4A1, 'ℱ'),
        (0x1D4A3, 'ℋ'),
        (0x1D4A4, 'ℐ'),
        (0x1D4A7, 'ℒ'),
        (0x1D4A8, 'ℳ'),
        (0x1D4AD, 'ℛ'),
        (0x1D4BA, 'ℯ'),
        (0x1D4BC, 'ℊ'),
        (0x1D4C4, 'ℴ'),
        (0x1D506, 'ℭ'),
        (0x1D50B, 'ℌ'),
        (0x1D50C, 'ℑ'),
        (0x1D515, 'ℜ'),
        (0x1D51D, 'ℨ'),
        (0x1D53A, 'ℂ'),
        (0x1D53F, 'ℍ'),
        (0x1D545, 'ℕ'),
        (0x1D547, 'ℙ'),
        (0x1D548, 'ℚ'),
        (0x1D549, 'ℝ'),
        (0x1D551, 'ℤ'),
    ];
    if !(HOLES[0].0..=HOLES[HOLES.len() - 1].0).contains(&u32::from(letter)) {
        return letter;
    }
    HOLES.binary_search_by_key(&(letter as u32), |hole| hole.0).map_or(letter, |at| HOLES[at].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_land_on_their_unicode_names() {
        let face = |family, bold, italic| Face { family, bold, italic };
        assert_eq!(styled('R', face(Family::DoubleStruck, false, false)), '\u{211D}');
        assert_eq!(styled('1', face(Family::DoubleStruck, false, false)), '\u{1D7D9}');
        assert_eq!(styled('L', face(Family::Script, false, false)), '\u{2112}');
        assert_eq!(styled('h', face(Family::Serif, false, true)), '\u{210E}');
        assert_eq!(styled('Σ', face(Family::Serif, true, false)), '\u{1D6BA}');
        assert_eq!(styled('θ', face(Family::Serif, true, true)), '\u{1D73D}');
        assert_eq!(styled('ϵ', face(Family::Serif, true, true)), '\u{1D750}');
        assert_eq!(styled('é', face(Family::Serif, true, true)), 'é');
    }
}
