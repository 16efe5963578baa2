//! Numbers as spreadsheets write them, with either decimal mark.

/// The value of a cell if `decimal` is the decimal mark, and other marks group thousands.
pub fn read(cell: &str, decimal: char) -> Option<f64> {
    let (cell, unit) = cell.strip_suffix('%').map_or((cell, 1.0), |share| (share.trim_end(), 100.0));
    let (digits, negative) = match cell.strip_prefix(['-', '−', '–']) {
        Some(digits) => (digits, true),
        None => (cell.strip_prefix('+').unwrap_or(cell), false),
    };
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((digits, "0"));
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let groups: Vec<&str> =
        whole.split([if decimal == ',' { '.' } else { ',' }, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let grouped = groups.len() == 1
        || ((1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3));
    let plain = groups.iter().chain([&fraction]).all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let value: f64 = format!("{}.{fraction}e{}", groups.concat(), exponent.replace('−', "-"))
        .parse()
        .ok()
        .filter(|_| grouped && plain)?;
    value.is_finite().then_some(if negative { -value } else { value } / unit)
}

/// The decimal mark of a cell that is a number with only one of them.
pub fn sure_mark(cell: &str) -> Option<char> {
    match (read(cell, '.'), read(cell, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

pub fn is_number(cell: &str) -> bool {
    read(cell, '.').or_else(|| read(cell, ',')).is_some()
}

/// The ways in which spreadsheets and statistics programs write "no value".
pub fn is_missing(cell: &str) -> bool {
    cell.starts_with('#') && cell.ends_with(['!', '?'])
        || ["", "na", "n/a", "#n/a", "nan", "null", ".", "-", "–", "—", "?"]
            .iter()
            .any(|mark| cell.eq_ignore_ascii_case(mark))
}
