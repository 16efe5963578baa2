//! How the columns of an environment are aligned and ruled.

use crate::math::tree::Align;

/// How each of `count` columns is aligned, and which have a rule before them.
pub fn alignment(environment: &str, columns: &str, count: usize) -> (Vec<Align>, Vec<usize>) {
    let all = |align| (vec![align; count], Vec::new());
    match environment {
        "array" | "darray" | "subarray" | "tabular" => {
            let (mut align, mut rules) = column_letters(columns);
            align.resize(count, Align::Center);
            rules.iter_mut().for_each(|rule| *rule = count.min(*rule));
            rules.dedup();
            (align, rules)
        }
        _ if environment.ends_with("matrix") => all(column_letters(columns).0.pop().unwrap_or(Align::Center)),
        _ if environment.ends_with("cases") || environment.starts_with("multline") => all(Align::Left),
        _ if count == 1 && !environment.contains("align") && environment != "split" => all(Align::Center),
        _ => ([Align::Right, Align::Left].into_iter().cycle().take(count).collect(), Vec::new()),
    }
}

/// Reads a description such as `l|*{3}{c}@{}p{2cm}`.
fn column_letters(columns: &str) -> (Vec<Align>, Vec<usize>) {
    const MOST_REPEATS: usize = 100;
    let (mut align, mut rules) = (Vec::new(), Vec::new());
    let mut rest = columns;
    let mut repeated = String::new();
    while let Some(letter) = repeated.pop().or_else(|| next_char(&mut rest)) {
        match letter {
            'l' | 'p' | 'm' | 'b' => align.push(Align::Left),
            'c' => align.push(Align::Center),
            'r' => align.push(Align::Right),
            '|' | ':' => rules.push(align.len()),
            '{' => drop(until_brace(&mut rest)),
            '*' => {
                let mut braced = || next_char(&mut rest).map(|_| until_brace(&mut rest)).unwrap_or_default();
                let times = braced().parse().unwrap_or(1).min(MOST_REPEATS);
                repeated =
                    braced().chars().rev().filter(|letter| "lcr|".contains(*letter)).collect::<String>().repeat(times);
            }
            _ => {}
        }
    }
    (align, rules)
}

fn next_char(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

/// Takes the rest of a group whose `{` has been read.
fn until_brace<'a>(rest: &mut &'a str) -> &'a str {
    let mut depth = 1;
    let end = rest.find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    });
    let (inside, after) = end.map_or((*rest, ""), |end| (&rest[..end], &rest[end + 1..]));
    *rest = after;
    inside
}
