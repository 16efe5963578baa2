//! Colours as TeX authors name them.

/// Those of xcolor's `dvipsnames` that are not CSS names.
const DVIPS: [(&str, &str); 30] = [
    ("Apricot", "#fbb982"),
    ("Bittersweet", "#c04f17"),
    ("BlueGreen", "#00b3b8"),
    ("BrickRed", "#b6321c"),
    ("BurntOrange", "#f7921d"),
    ("CarnationPink", "#f282b4"),
    ("Cerulean", "#00a2e3"),
    ("Dandelion", "#fdbc42"),
    ("Emerald", "#00a99d"),
    ("JungleGreen", "#00a99a"),
    ("Mahogany", "#a9341f"),
    ("Melon", "#f89e7b"),
    ("Mulberry", "#a93c93"),
    ("NavyBlue", "#006eb8"),
    ("OliveGreen", "#3c8031"),
    ("Peach", "#f7965a"),
    ("Periwinkle", "#7977b8"),
    ("PineGreen", "#008b72"),
    ("ProcessBlue", "#00b0f0"),
    ("RawSienna", "#974006"),
    ("RedOrange", "#f26035"),
    ("RedViolet", "#a1246b"),
    ("Rhodamine", "#ef559f"),
    ("RoyalPurple", "#613f99"),
    ("RubineRed", "#ed017d"),
    ("Sepia", "#671800"),
    ("TealBlue", "#00aeb3"),
    ("VioletRed", "#ef58a0"),
    ("WildStrawberry", "#ee2967"),
    ("YellowOrange", "#faa21a"),
];

/// Red, green and blue for a CSS name, a hexadecimal code or a mix such as `red!50!black`.
pub fn color(name: &str) -> Option<[u8; 3]> {
    let mut parts = name.split('!').map(str::trim);
    let mut mixed = unmixed(parts.next()?)?;
    while let Some(percent) = parts.next() {
        let share = percent.parse::<f32>().ok()?.clamp(0.0, 100.0) / 100.0;
        let other = unmixed(parts.next().unwrap_or("white"))?;
        mixed = [0, 1, 2].map(|at| (f32::from(mixed[at]) * share + f32::from(other[at]) * (1.0 - share)).round() as u8);
    }
    Some(mixed)
}

/// A colour given with xcolor's model, as in `\color[rgb]{1,0,0}`.
pub fn in_model(model: &str, value: &str) -> Option<[u8; 3]> {
    let numbers = || value.split(',').map(|part| part.trim().parse::<f32>().ok()).collect::<Option<Vec<_>>>();
    let scaled = |parts: [f32; 3], top: f32| parts.map(|part| (part * 255.0 / top).round() as u8);
    match model {
        "rgb" => Some(scaled(numbers()?.try_into().ok()?, 1.0)),
        "RGB" => Some(scaled(numbers()?.try_into().ok()?, 255.0)),
        "gray" => Some(scaled([*numbers()?.first()?; 3], 1.0)),
        _ => color(value),
    }
}

pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}

fn unmixed(name: &str) -> Option<[u8; 3]> {
    let name = DVIPS.iter().find(|entry| entry.0 == name).map_or(name, |entry| entry.1);
    let parsed: svgtypes::Color = name.parse().or_else(|_| format!("#{name}").parse()).ok()?;
    Some([parsed.red, parsed.green, parsed.blue])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_codes_and_mixes() {
        assert_eq!(color("red"), Some([255, 0, 0]));
        assert_eq!(color("1F77B4"), Some([0x1f, 0x77, 0xb4]));
        assert_eq!(color("blue!20"), Some([204, 204, 255]));
        assert_eq!(color("red!60!black"), Some([153, 0, 0]));
        assert_eq!(in_model("rgb", "0, 0.2, 1"), Some([0, 51, 255]));
        assert_eq!(color("reddish"), None);
    }
}
