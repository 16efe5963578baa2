//! The name that a misspelling most likely meant.

use unicode_normalization::UnicodeNormalization;

/// The candidate closest to `word`, if any is close enough to be a slip of the fingers.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let allowed = lower.chars().count().div_ceil(3).min(4);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= 4 * allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Whether `word` is so close to `meant` that it can hardly be another word: a change of case, `_` for `-`,
/// and one slip of the fingers, or two in a long word.
pub fn is_slip(word: &str, meant: &str) -> bool {
    let allowed = if meant.len() >= 8 { 2 } else { 1 };
    let plain = |text: &str| text.to_lowercase().replace('_', "-");
    word != meant
        && word.len().abs_diff(meant.len()) <= 2 * allowed
        && strsim::osa_distance(&plain(word), &plain(meant)) <= allowed
}

/// The words and numbers in a name such as `hw1_AnswerKey`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.nfc().collect();
    let continues = |before: &char, next: &char| {
        let in_word = before.is_alphabetic() && next.is_alphabetic() && !(before.is_lowercase() && next.is_uppercase());
        in_word || (before.is_numeric() && next.is_numeric())
    };
    let runs = characters.chunk_by(continues).filter(|run| run[0].is_alphanumeric());
    runs.map(|run| run.iter().collect::<String>().to_lowercase()).collect()
}
