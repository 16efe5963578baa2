//! Counting in digits, letters and Roman numerals.

use super::{Delimiter, Numerals, Ordering};

impl Ordering {
    /// Of an item, counted from 0: "3", "c" or "iii".
    pub fn numeral(self, index: usize) -> String {
        let number = self.start.saturating_add(index as u64);
        match self.numerals {
            Numerals::LowerAlpha if number > 0 => letters(number),
            Numerals::UpperAlpha if number > 0 => letters(number).to_uppercase(),
            Numerals::LowerRoman if (1..4000).contains(&number) => roman(number),
            Numerals::UpperRoman if (1..4000).contains(&number) => roman(number).to_uppercase(),
            _ => number.to_string(),
        }
    }

    /// "3.", "c)" or "(iii)".
    pub fn marker(self, index: usize) -> String {
        let numeral = self.numeral(index);
        match self.delimiter {
            Delimiter::Period => format!("{numeral}."),
            Delimiter::Paren => format!("{numeral})"),
            Delimiter::Parens => format!("({numeral})"),
        }
    }
}

/// "a" for 1, and "aa" for 27.
pub fn letters(number: u64) -> String {
    let (rest, last) = ((number - 1) / 26, (number - 1) % 26);
    let mut text = if rest > 0 { letters(rest) } else { String::new() };
    text.push(char::from(b'a' + last as u8));
    text
}

pub fn roman(mut number: u64) -> String {
    const VALUES: [u64; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    const SIGNS: [&str; 13] = ["m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"];
    let mut text = String::new();
    for (value, sign) in VALUES.into_iter().zip(SIGNS) {
        text.push_str(&sign.repeat((number / value) as usize));
        number %= value;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_count_on_from_the_start() {
        let marker = |start, numerals, delimiter, index| Ordering { start, numerals, delimiter }.marker(index);
        assert_eq!(marker(3, Numerals::Decimal, Delimiter::Period, 1), "4.");
        assert_eq!(marker(1, Numerals::LowerAlpha, Delimiter::Parens, 25), "(z)");
        assert_eq!(marker(1, Numerals::UpperAlpha, Delimiter::Paren, 27), "AB)");
        assert_eq!(marker(1994, Numerals::UpperRoman, Delimiter::Period, 0), "MCMXCIV.");
        assert_eq!(marker(0, Numerals::LowerRoman, Delimiter::Period, 0), "0.");
    }
}
