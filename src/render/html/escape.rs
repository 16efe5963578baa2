//! Users' text stays text.

/// Appends `text`, made safe both between tags and inside a double-quoted attribute.
pub fn push(out: &mut String, text: &str) {
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            _ => continue,
        };
        out.extend([&text[done..at], entity]);
        done = at + 1;
    }
    out.push_str(&text[done..]);
}
